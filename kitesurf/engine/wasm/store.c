#include "store.h"

#include <stdio.h>
#include <stdlib.h>

#include "allocator.h"

JSClassID wasm_classes[CLASS_COUNT];

/* Marks what an object holds, or with no marker frees it. */
static void visit(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
#define HELD(value) (mark ? JS_MarkValue(rt, value, mark) : JS_FreeValueRT(rt, value))
    JSClassID id;
    External it = {.state = JS_GetAnyOpaque(object, &id)};
    if (!it.state)
        return;
    if (id == wasm_classes[FUNCTION]) {
        HELD(it.function->owner);
        HELD(it.function->host);
    } else if (id == wasm_classes[TABLE]) {
        for (uint32_t i = 0; i < it.table->type.minimum; i++)
            HELD(referent(it.table->elements[i]));
    } else if (id == wasm_classes[MEMORY]) {
        HELD(it.memory->buffer);
    } else if (id == wasm_classes[GLOBAL] && is_reference(it.global->type.value_type)) {
        HELD(referent(it.global->value));
    } else if (id == wasm_classes[CLASS_INSTANCE]) {
        Instance *instance = it.state;
        HELD(instance->module_object);
        for (uint32_t i = 0; i < instance->external_count; i++)
            HELD(instance->externals[i].object);
    }
#undef HELD
}

static void finalize(JSRuntime *rt, JSValueConst object) {
    JSClassID id;
    External it = {.state = JS_GetAnyOpaque(object, &id)};
    if (!it.state)
        return;
    if (id == wasm_classes[CLASS_MODULE])
        return wasm_free_module(rt, it.state);
    visit(rt, object, NULL);
    if (id == wasm_classes[TABLE])
        free(it.table->elements);
    if (id == wasm_classes[MEMORY])
        free(it.memory->data);
    free(it.state);
}

static JSValue call(JSContext *ctx, JSValueConst callee, JSValueConst this_value, int argc,
                    JSValueConst *argv, int flags) {
    return wasm_call(ctx, JS_GetOpaque(callee, wasm_classes[FUNCTION]), argc, argv);
}

void wasm_register_classes(JSRuntime *rt) {
    static const char *const NAMES[CLASS_COUNT] = {
        "Function",           "WebAssembly.Table",  "WebAssembly.Memory",
        "WebAssembly.Global", "WebAssembly.Module", "WebAssembly.Instance",
        "CompileError",       "LinkError",          "RuntimeError",
    };
    for (int class = 0; class < CLASS_COUNT; class++) {
        JSClassDef definition = {NAMES[class], finalize, visit, class == FUNCTION ? call : NULL,
                                 NULL};
        JS_NewClass(rt, JS_NewClassID(rt, &wasm_classes[class]), &definition);
    }
}

bool wasm_throw(JSContext *ctx, Class class, const char *message) {
    JSValue error = JS_NewPlainError(ctx, "%s", message);
    if (JS_IsException(error))
        return false;
    JSValue prototype = JS_GetClassProto(ctx, wasm_classes[class]);
    JS_SetPrototype(ctx, error, prototype);
    JS_FreeValue(ctx, prototype);
    JS_Throw(ctx, error);
    return false;
}

JSValue wasm_new_object(JSContext *ctx, int class, void *state) {
    JSValue object = state ? JS_NewObjectClass(ctx, wasm_classes[class]) : JS_ThrowOutOfMemory(ctx);
    if (JS_IsException(object))
        free(state);
    else
        JS_SetOpaque(object, state);
    return object;
}

/* Functions */

bool wasm_add_function(JSContext *ctx, Instance *instance, uint32_t index, JSValueConst host) {
    Function *function = malloc(sizeof(Function));
    JSValue object = wasm_new_object(ctx, FUNCTION, function);
    if (JS_IsException(object))
        return false;
    const FunctionType *type = instance->module->spaces[FUNCTION].items[index].function_type;
    *function =
        (Function){type, instance, JS_DupValue(ctx, instance->self), JS_DupValue(ctx, host), index};
    instance->spaces[FUNCTION][index] = (External){object, {function}};
    char name[11];
    snprintf(name, sizeof(name), "%u", index);
    JSValue length = JS_NewUint32(ctx, type->params.count);
    return JS_DefinePropertyValueStr(ctx, object, "length", length, JS_PROP_CONFIGURABLE) >= 0 &&
           JS_DefinePropertyValueStr(ctx, object, "name", JS_NewString(ctx, name),
                                     JS_PROP_CONFIGURABLE) >= 0;
}

bool wasm_refer_to_function(JSContext *ctx, Instance *instance, uint32_t index, Slot *reference) {
    External *external = &instance->spaces[FUNCTION][index];
    if (!external->state && !wasm_add_function(ctx, instance, index, JS_UNDEFINED))
        return false;
    *reference = reference_to(external->object);
    return true;
}

/* Tables, memories and globals */

void wasm_assign(JSContext *ctx, ValueType type, Slot *place, Slot value) {
    Slot old = *place;
    *place = value;
    if (is_reference(type) && old.I64 != value.I64) {
        JS_DupValue(ctx, referent(value));
        wasm_release(ctx, referent(old));
    }
}

/* A page copes with a refusal here, so it does not end the VM. */
static bool extend_with_zeros(JSContext *ctx, void **data, size_t size, uint64_t new_size) {
    if (new_size > memory_limit())
        return false;
    char *moved = try_realloc(*data, new_size);
    if (!moved) {
        JS_RunGC(JS_GetRuntime(ctx));
        moved = try_realloc(*data, new_size);
    }
    if (moved) {
        memset(moved + size, 0, new_size - size);
        *data = moved;
    }
    return moved;
}

int32_t wasm_grow_table(JSContext *ctx, Table *table, uint32_t count, Slot value) {
    uint32_t old_size = table->type.minimum;
    uint64_t size = (uint64_t)old_size + count;
    if (size > table->type.maximum || size > MAX_TABLE_SIZE ||
        !extend_with_zeros(ctx, (void **)&table->elements, old_size * sizeof(Slot),
                           size * sizeof(Slot)))
        return -1;
    table->type.minimum = size;
    for (uint32_t i = old_size; i < size; i++)
        wasm_assign(ctx, table->type.value_type, &table->elements[i], value);
    return old_size;
}

int32_t wasm_grow_memory(JSContext *ctx, Memory *memory, uint32_t pages) {
    uint32_t old_size = memory->type.minimum;
    uint64_t size = (uint64_t)old_size + pages;
    if (size > memory->type.maximum ||
        !extend_with_zeros(ctx, (void **)&memory->data, memory_bytes(memory), size * PAGE_SIZE))
        return -1;
    memory->type.minimum = size;
    JSValue buffer = memory->buffer;
    memory->buffer = JS_UNDEFINED;
    JS_DetachArrayBuffer(ctx, buffer);
    JS_FreeValue(ctx, buffer);
    return old_size;
}

JSValue wasm_new_storage(JSContext *ctx, Kind kind, StorageType type, Slot value) {
    size_t size = kind == TABLE ? sizeof(Table) : kind == MEMORY ? sizeof(Memory) : sizeof(Global);
    External it = {.state = calloc(1, size)};
    JSValue object = wasm_new_object(ctx, kind, it.state);
    if (JS_IsException(object))
        return object;
    StorageType empty = type;
    empty.minimum = 0;
    bool fits = true;
    if (kind == TABLE) {
        it.table->type = empty;
        fits = wasm_grow_table(ctx, it.table, type.minimum, value) == 0;
    } else if (kind == MEMORY) {
        *it.memory = (Memory){empty, NULL, JS_UNDEFINED};
        fits = wasm_grow_memory(ctx, it.memory, type.minimum) == 0;
    } else {
        it.global->type = type;
        wasm_assign(ctx, type.value_type, &it.global->value, value);
    }
    if (fits)
        return object;
    JS_FreeValue(ctx, object);
    return JS_ThrowRangeError(
        ctx, "Out of memory: a WebAssembly %s of %u %s does not fit in the page's %zu bytes",
        kind == TABLE ? "table" : "memory", type.minimum, kind == TABLE ? "elements" : "pages",
        memory_limit());
}

/* https://webassembly.github.io/spec/js-api/#towebassemblyvalue */
bool wasm_from_js(JSContext *ctx, ValueType type, JSValueConst value, Slot *slot) {
    double number;
    switch (type) {
    case I32:
        return JS_ToInt32(ctx, (int32_t *)&slot->I32, value) == 0;
    case I64:
        return JS_ToBigInt64(ctx, (int64_t *)&slot->I64, value) == 0;
    case F32:
    case F64:
        if (JS_ToFloat64(ctx, &number, value) != 0)
            return false;
        *slot = type == F32 ? (Slot){.F32 = number} : (Slot){.F64 = number};
        return true;
    case FUNCREF:
        if (!JS_IsNull(value) && JS_GetClassID(value) != wasm_classes[FUNCTION]) {
            JS_ThrowTypeError(ctx, "The value is neither null nor a WebAssembly function.");
            return false;
        }
        [[fallthrough]];
    default:
        *slot = reference_to(value);
        return true;
    }
}

/* https://webassembly.github.io/spec/js-api/#tojsvalue */
JSValue wasm_to_js(JSContext *ctx, ValueType type, Slot slot) {
    switch (type) {
    case I32:
        return JS_NewInt32(ctx, slot.I32);
    case I64:
        return JS_NewBigInt64(ctx, slot.I64);
    case F32:
        return JS_NewNumber(ctx, slot.F32);
    case F64:
        return JS_NewNumber(ctx, slot.F64);
    default:
        return JS_DupValue(ctx, referent(slot));
    }
}
