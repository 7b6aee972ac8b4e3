/* A page's WebAssembly module, decoded. https://webassembly.github.io/spec/core/
 *
 * This is WebAssembly 2.0 without SIMD, and with tail calls and extended constant expressions. */

#pragma once

#include "quickjs.h"
#include "reader.h"

typedef enum : uint8_t {
    UNKNOWN = 0, /* Of a value in code that is never reached. */
    I32 = 0x7f,
    I64 = 0x7e,
    F32 = 0x7d,
    F64 = 0x7c,
    FUNCREF = 0x70,
    EXTERNREF = 0x6f,
} ValueType;

static inline bool is_reference(ValueType type) {
    return type == FUNCREF || type == EXTERNREF;
}

typedef struct {
    const ValueType *types; /* In the module's bytes. */
    uint32_t count;
} TypeList;

typedef struct {
    TypeList params, results;
    JSAtom signature; /* Equal for equal types, of any module. */
} FunctionType;

typedef enum { FUNCTION, TABLE, MEMORY, GLOBAL, KIND_COUNT } Kind;

enum {
    PAGE_SIZE = 65536,
    MAX_PAGES = 65536,
    MAX_TABLE_SIZE = 10000000,
};

/* The type of a table, a memory or a global. */
typedef struct {
    ValueType value_type;
    bool is_mutable, has_maximum;
    uint32_t minimum, maximum;
} StorageType;

/* A function, table, memory or global, imported or defined. */
typedef struct {
    union {
        const FunctionType *function_type;
        StorageType storage_type;
    };
    Span source;        /* A function's body, or a global's first value. */
    bool is_referenced; /* Whether `ref.func` may name the function. */
    struct Code *code;  /* Once the function has been called. */
} Entity;

typedef struct {
    Span module, name; /* An export has only a name. */
    Kind kind;
    uint32_t index;
} Link;

typedef enum { ACTIVE, PASSIVE, DECLARATIVE } SegmentMode;

/* Of elements or of data. */
typedef struct {
    SegmentMode mode;
    ValueType element_type;
    bool has_expressions; /* Rather than the indices of functions. */
    uint32_t target, count;
    Span offset, items;
} Segment;

typedef struct {
    Span name, content;
} CustomSection;

#define VECTOR(type)              \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Adds an item of zeros and gives its address, or NULL if there is no memory. */
#define APPEND(vector)                                                              \
    ((typeof((vector).items))wasm_append((void **)&(vector).items, &(vector).count, \
                                         &(vector).capacity, sizeof(*(vector).items)))
void *wasm_append(void **items, uint32_t *count, uint32_t *capacity, size_t item_size);

typedef struct {
    VECTOR(FunctionType) types;
    VECTOR(Entity) spaces[KIND_COUNT];
    uint32_t imported[KIND_COUNT]; /* Those come first in their space. */
    VECTOR(Link) imports, exports;
    VECTOR(Segment) elements, data;
    VECTOR(CustomSection) custom_sections;
    bool has_start, has_data_count;
    uint32_t start, data_count;
    uint32_t length;
    uint8_t bytes[];
} Module;

/* Decodes and validates a copy of the bytes. On failure, gives NULL and the reason. */
Module *wasm_decode(JSContext *ctx, const uint8_t *bytes, size_t length, const char **error);
void wasm_free_module(JSRuntime *rt, Module *module);

ValueType wasm_read_value_type(Reader *reader);
ValueType wasm_read_reference_type(Reader *reader);

/* The entity that the next index names. After an error, one that is safe to look at. */
Entity *wasm_read_entity(Reader *reader, Module *module, Kind kind, uint32_t *index);
const FunctionType *wasm_function_type(Reader *reader, const Module *module, uint64_t index);
