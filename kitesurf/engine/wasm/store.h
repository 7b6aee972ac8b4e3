/* What exists while a module runs. https://webassembly.github.io/spec/core/exec/runtime.html
 *
 * Each thing is the state of a JavaScript object, so QuickJS's collector frees it. A reference is a
 * JSValue, encoded so that null is zero. Tables and globals count theirs; the stack's are kept
 * alive by wasm_release(). */

#pragma once

#include "code.h"

typedef enum {
    /* The first four are those of `Kind`. */
    CLASS_MODULE = KIND_COUNT,
    CLASS_INSTANCE,
    /* These only hold each realm's prototypes. */
    COMPILE_ERROR,
    LINK_ERROR,
    RUNTIME_ERROR,
    CLASS_COUNT,
} Class;

extern JSClassID wasm_classes[CLASS_COUNT];

typedef struct {
    StorageType type; /* Its `minimum` is the present size. So for a memory. */
    Slot *elements;
} Table;

typedef struct {
    StorageType type;
    uint8_t *data;
    JSValue buffer; /* Undefined until it is asked for. */
} Memory;

typedef struct {
    StorageType type;
    Slot value;
} Global;

typedef struct {
    const FunctionType *type;
    struct Instance *instance;
    JSValue owner; /* The instance's object. */
    JSValue host;  /* What an imported function calls, and otherwise undefined. */
    uint32_t index;
} Function;

typedef struct {
    JSValue object;
    union {
        void *state; /* NULL for a function to which nothing has yet referred. */
        Function *function;
        Table *table;
        Memory *memory;
        Global *global;
    };
} External;

typedef struct Instance {
    Module *module;
    JSValue self; /* Not counted. */
    JSValue module_object;
    External *spaces[KIND_COUNT];
    bool *dropped_elements, *dropped_data;
    uint32_t external_count;
    External externals[];
} Instance;

static inline Slot reference_to(JSValueConst value) {
    return (Slot){.I64 = value ^ JS_NULL};
}

static inline JSValue referent(Slot reference) {
    return reference.I64 ^ JS_NULL;
}

static inline uint32_t memory_bytes(const Memory *memory) {
    return memory->type.minimum * PAGE_SIZE;
}

/* store.c. Functions that give a bool have thrown if it is false. */

void wasm_register_classes(JSRuntime *rt);
bool wasm_throw(JSContext *ctx, Class error, const char *message);

/* Takes over the state, which is from malloc(), even if it fails. */
JSValue wasm_new_object(JSContext *ctx, int class, void *state);
JSValue wasm_new_storage(JSContext *ctx, Kind kind, StorageType type, Slot value);
/* Makes the object of function `index`, which calls `host` unless that is undefined. */
bool wasm_add_function(JSContext *ctx, Instance *instance, uint32_t index, JSValueConst host);
bool wasm_refer_to_function(JSContext *ctx, Instance *instance, uint32_t index, Slot *reference);

void wasm_assign(JSContext *ctx, ValueType type, Slot *place, Slot value);
/* These give the old size, or -1. */
int32_t wasm_grow_table(JSContext *ctx, Table *table, uint32_t count, Slot value);
int32_t wasm_grow_memory(JSContext *ctx, Memory *memory, uint32_t pages);

/* A reference is borrowed from the value. */
bool wasm_from_js(JSContext *ctx, ValueType type, JSValueConst value, Slot *slot);
JSValue wasm_to_js(JSContext *ctx, ValueType type, Slot slot);

/* instance.c */

/* With no context and no instance, this only validates the expression. */
Slot wasm_read_constant(JSContext *ctx, Reader *reader, Module *module, Instance *instance,
                        ValueType type);
JSValue wasm_instantiate(JSContext *ctx, JSValueConst module, JSValueConst imports);
bool wasm_run_bulk(JSContext *ctx, Instance *instance, const Instruction *instruction, Slot *row);

/* interpreter.c */

JSValue wasm_call(JSContext *ctx, Function *function, int argc, JSValueConst *argv);
/* Frees the value, once no code is running that may have it on its stack. */
void wasm_release(JSContext *ctx, JSValue value);
