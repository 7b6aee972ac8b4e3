/* https://webassembly.github.io/spec/core/binary/modules.html */

#include <stdlib.h>

#include "code.h"
#include "store.h"

enum {
    MAX_ARITY = 1000,
    MAX_TABLES = UINT16_MAX,
    FUNCTION_TYPE_FORM = 0x60,
};

static const char OUT_OF_MEMORY[] = "out of memory";

void *wasm_append(void **items, uint32_t *count, uint32_t *capacity, size_t item_size) {
    if (*count == *capacity) {
        uint32_t larger = *capacity + *capacity / 2 + 4;
        void *moved = realloc(*items, larger * item_size);
        if (!moved)
            return NULL;
        *items = moved;
        *capacity = larger;
    }
    return memset((char *)*items + (*count)++ * item_size, 0, item_size);
}

#define KEEP(reader, vector, value)                   \
    do {                                              \
        typeof((vector).items) kept = APPEND(vector); \
        if (kept)                                     \
            *kept = value;                            \
        require(reader, kept, OUT_OF_MEMORY);         \
    } while (0)

ValueType wasm_read_value_type(Reader *reader) {
    ValueType type = read_byte(reader);
    require(reader, (type >= F64 && type <= I32) || is_reference(type),
            type == 0x7b ? "SIMD is not supported" : "unsupported value type");
    return type;
}

ValueType wasm_read_reference_type(Reader *reader) {
    ValueType type = read_byte(reader);
    require(reader, is_reference(type), "unsupported reference type");
    return type;
}

static const FunctionType NO_TYPE;

const FunctionType *wasm_function_type(Reader *reader, const Module *module, uint64_t index) {
    bool exists = require(reader, index < module->types.count, "unknown type");
    return exists ? &module->types.items[index] : &NO_TYPE;
}

Entity *wasm_read_entity(Reader *reader, Module *module, Kind kind, uint32_t *index) {
    static const char *const UNKNOWN_ENTITY[] = {"unknown function", "unknown table",
                                                 "unknown memory", "unknown global"};
    static Entity nothing = {.function_type = &NO_TYPE};
    *index = read_u32(reader);
    bool exists = require(reader, *index < module->spaces[kind].count, UNKNOWN_ENTITY[kind]);
    return exists ? &module->spaces[kind].items[*index] : &nothing;
}

static bool is_utf8(Span text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    for (Reader reader = reader_of(text); reader.at < reader.end;) {
        uint32_t point = read_byte(&reader);
        if (point < 0x80)
            continue;
        int trailing = point >= 0xf0 ? 3 : point >= 0xe0 ? 2 : 1;
        bool is_valid = point >= 0xc0 && point < 0xf8;
        point &= 0x3f >> trailing;
        for (int i = 0; i < trailing; i++) {
            uint8_t byte = read_byte(&reader);
            is_valid &= byte >> 6 == 2;
            point = point << 6 | (byte & 0x3f);
        }
        if (!is_valid || point < LEAST[trailing] || point > 0x10ffff || point >> 11 == 0xd800 >> 11)
            return false;
    }
    return true;
}

static Span read_name(Reader *reader) {
    Span name = read_sized(reader);
    require(reader, is_utf8(name), "a name is not UTF-8");
    return name;
}

static TypeList read_type_list(Reader *reader) {
    uint32_t count = read_u32(reader);
    TypeList list = {(const ValueType *)reader->at, 0};
    require(reader, count <= MAX_ARITY, "too many parameters or results");
    for (; list.count < count && !reader->error; list.count++)
        wasm_read_value_type(reader);
    return list;
}

static void read_type(JSContext *ctx, Reader *reader, Module *module) {
    require(reader, read_byte(reader) == FUNCTION_TYPE_FORM, "only function types are supported");
    FunctionType type = {.params = read_type_list(reader)};
    type.results = read_type_list(reader);
    if (reader->error)
        return;
    char signature[2 * MAX_ARITY + 1];
    memcpy(signature, type.params.types, type.params.count);
    signature[type.params.count] = ':';
    memcpy(signature + type.params.count + 1, type.results.types, type.results.count);
    type.signature = JS_NewAtomLen(ctx, signature, type.params.count + 1 + type.results.count);
    KEEP(reader, module->types, type);
}

static StorageType read_limits(Reader *reader, ValueType value_type, uint32_t largest) {
    uint8_t flags = read_byte(reader);
    require(reader, flags <= 1, "shared and 64-bit memories are not supported");
    StorageType type = {
        .value_type = value_type, .has_maximum = flags, .minimum = read_u32(reader)};
    type.maximum = type.has_maximum ? read_u32(reader) : largest;
    require(reader, type.minimum <= type.maximum && type.maximum <= largest, "invalid limits");
    return type;
}

static Entity read_entity_type(Reader *reader, Module *module, Kind kind) {
    Entity entity = {0};
    uint32_t count = module->spaces[kind].count;
    if (kind == FUNCTION) {
        entity.function_type = wasm_function_type(reader, module, read_u32(reader));
    } else if (kind == TABLE) {
        require(reader, count < MAX_TABLES, "too many tables");
        entity.storage_type = read_limits(reader, wasm_read_reference_type(reader), UINT32_MAX);
    } else if (kind == MEMORY) {
        require(reader, count == 0, "multiple memories are not supported");
        entity.storage_type = read_limits(reader, UNKNOWN, MAX_PAGES);
    } else {
        entity.storage_type.value_type = wasm_read_value_type(reader);
        uint8_t mutability = read_byte(reader);
        require(reader, mutability <= 1, "invalid mutability");
        entity.storage_type.is_mutable = mutability;
    }
    return entity;
}

static Kind read_kind(Reader *reader) {
    Kind kind = read_byte(reader);
    return require(reader, kind < KIND_COUNT, "unsupported kind of import or export") ? kind : 0;
}

static Span read_constant(Reader *reader, Module *module, ValueType type) {
    const uint8_t *start = reader->at;
    wasm_read_constant(NULL, reader, module, NULL, type);
    return span_since(reader, start);
}

static void read_import(Reader *reader, Module *module) {
    Link import = {.module = read_name(reader)};
    import.name = read_name(reader);
    import.kind = read_kind(reader);
    import.index = module->imported[import.kind]++;
    Entity entity = read_entity_type(reader, module, import.kind);
    KEEP(reader, module->spaces[import.kind], entity);
    KEEP(reader, module->imports, import);
}

static void read_definition(Reader *reader, Module *module, Kind kind) {
    Entity entity = read_entity_type(reader, module, kind);
    if (kind == GLOBAL)
        entity.source = read_constant(reader, module, entity.storage_type.value_type);
    KEEP(reader, module->spaces[kind], entity);
}

static int compare_spans(const void *left, const void *right) {
    const Span *a = left, *b = right;
    return a->length != b->length ? (int)(a->length - b->length)
                                  : memcmp(a->start, b->start, a->length);
}

static void read_exports(Reader *reader, Module *module) {
    VECTOR(Span) names = {0};
    FOR_EACH_ITEM (reader) {
        Link export = {.name = read_name(reader)};
        export.kind = read_kind(reader);
        wasm_read_entity(reader, module, export.kind, &export.index)->is_referenced = true;
        KEEP(reader, module->exports, export);
        KEEP(reader, names, export.name);
    }
    qsort(names.items, names.count, sizeof(Span), compare_spans);
    for (uint32_t i = 1; i < names.count; i++)
        require(reader, compare_spans(names.items + i - 1, names.items + i), "duplicate export");
    free(names.items);
}

static void read_start(Reader *reader, Module *module) {
    const FunctionType *type =
        wasm_read_entity(reader, module, FUNCTION, &module->start)->function_type;
    module->has_start = require(reader, type->params.count + type->results.count == 0,
                                "the start function has parameters or results");
}

static void read_target(Reader *reader, Module *module, Segment *segment, Kind kind,
                        bool is_explicit) {
    segment->target = is_explicit ? read_u32(reader) : 0;
    require(reader, segment->target < module->spaces[kind].count, "unknown table or memory");
    segment->offset = read_constant(reader, module, I32);
}

/* https://webassembly.github.io/spec/core/binary/modules.html#element-section */
static void read_elements(Reader *reader, Module *module) {
    uint32_t flags = read_u32(reader), index;
    require(reader, flags < 8, "invalid element segment");
    Segment segment = {
        .mode = !(flags & 1) ? ACTIVE
                : flags & 2  ? DECLARATIVE
                             : PASSIVE,
        .element_type = FUNCREF,
        .has_expressions = flags & 4,
    };
    if (segment.mode == ACTIVE)
        read_target(reader, module, &segment, TABLE, flags & 2);
    if ((flags & 3) && segment.has_expressions)
        segment.element_type = wasm_read_reference_type(reader);
    else if (flags & 3)
        require(reader, read_byte(reader) == 0, "invalid kind of element");
    segment.count = read_u32(reader);
    const uint8_t *start = reader->at;
    for (uint32_t i = 0; i < segment.count && !reader->error; i++) {
        if (segment.has_expressions)
            read_constant(reader, module, segment.element_type);
        else
            wasm_read_entity(reader, module, FUNCTION, &index)->is_referenced = true;
    }
    segment.items = span_since(reader, start);
    if (segment.mode == ACTIVE && !reader->error) {
        StorageType table = module->spaces[TABLE].items[segment.target].storage_type;
        require(reader, table.value_type == segment.element_type, "type mismatch");
    }
    KEEP(reader, module->elements, segment);
}

static void read_data(Reader *reader, Module *module) {
    uint32_t flags = read_u32(reader);
    require(reader, flags < 3, "invalid data segment");
    Segment segment = {.mode = flags == 1 ? PASSIVE : ACTIVE};
    if (segment.mode == ACTIVE)
        read_target(reader, module, &segment, MEMORY, flags == 2);
    segment.items = read_sized(reader);
    segment.count = segment.items.length;
    KEEP(reader, module->data, segment);
}

/* The code is thrown away: most functions are never called. */
static void read_bodies(Reader *reader, Module *module) {
    uint32_t index = module->imported[FUNCTION], count = module->spaces[FUNCTION].count;
    require(reader, read_u32(reader) == count - index, "functions and bodies differ in number");
    for (; index < count && !reader->error; index++) {
        const char *error = NULL;
        Entity *function = &module->spaces[FUNCTION].items[index];
        function->source = read_sized(reader);
        free(wasm_translate(module, function, &error));
        require(reader, !error, error);
    }
}

typedef enum {
    CUSTOM_SECTION,
    TYPE_SECTION,
    IMPORT_SECTION,
    FUNCTION_SECTION,
    TABLE_SECTION,
    MEMORY_SECTION,
    GLOBAL_SECTION,
    EXPORT_SECTION,
    START_SECTION,
    ELEMENT_SECTION,
    CODE_SECTION,
    DATA_SECTION,
    DATA_COUNT_SECTION,
} SectionId;

static void read_section(JSContext *ctx, Reader *reader, Module *module, SectionId id) {
    switch (id) {
    case CUSTOM_SECTION: {
        CustomSection section = {.name = read_name(reader)};
        section.content = read_span(reader, reader->end - reader->at);
        KEEP(reader, module->custom_sections, section);
        break;
    }
    case TYPE_SECTION:
        FOR_EACH_ITEM (reader)
            read_type(ctx, reader, module);
        break;
    case IMPORT_SECTION:
        FOR_EACH_ITEM (reader)
            read_import(reader, module);
        break;
    case FUNCTION_SECTION ... GLOBAL_SECTION:
        FOR_EACH_ITEM (reader)
            read_definition(reader, module, id - FUNCTION_SECTION);
        break;
    case EXPORT_SECTION:
        read_exports(reader, module);
        break;
    case START_SECTION:
        read_start(reader, module);
        break;
    case ELEMENT_SECTION:
        FOR_EACH_ITEM (reader)
            read_elements(reader, module);
        break;
    case CODE_SECTION:
        read_bodies(reader, module);
        break;
    case DATA_SECTION:
        FOR_EACH_ITEM (reader)
            read_data(reader, module);
        break;
    case DATA_COUNT_SECTION:
        module->has_data_count = true;
        module->data_count = read_u32(reader);
        break;
    default:
        require(reader, false, "unsupported section");
    }
    require(reader, reader->at == reader->end, "a section is longer than its content");
}

static void read_module(JSContext *ctx, Reader *reader, Module *module) {
    require(reader, read_fixed(reader, 4) == 0x6d736100, "expected magic word 00 61 73 6d");
    require(reader, read_fixed(reader, 4) == 1, "unsupported version");
    bool has_bodies = false;
    for (int last_rank = 0; reader->at < reader->end;) {
        SectionId id = read_byte(reader);
        Reader section = reader_of(read_sized(reader));
        if (id != CUSTOM_SECTION) {
            int rank = id == DATA_COUNT_SECTION ? 2 * CODE_SECTION - 1 : 2 * id;
            require(&section, rank > last_rank, "a section is out of order");
            last_rank = rank;
        }
        has_bodies |= id == CODE_SECTION;
        read_section(ctx, &section, module, id);
        require(reader, !section.error, section.error);
    }
    require(reader, has_bodies || module->spaces[FUNCTION].count == module->imported[FUNCTION],
            "functions have no bodies");
    require(reader, !module->has_data_count || module->data_count == module->data.count,
            "the data count is wrong");
}

Module *wasm_decode(JSContext *ctx, const uint8_t *bytes, size_t length, const char **error) {
    Module *module = malloc(sizeof(Module) + length);
    *error = OUT_OF_MEMORY;
    if (!module)
        return NULL;
    *module = (Module){.length = length};
    Reader reader = reader_of((Span){memcpy(module->bytes, bytes, length), length});
    read_module(ctx, &reader, module);
    if (!(*error = reader.error))
        return module;
    wasm_free_module(JS_GetRuntime(ctx), module);
    return NULL;
}

void wasm_free_module(JSRuntime *rt, Module *module) {
    for (uint32_t i = 0; i < module->types.count; i++)
        JS_FreeAtomRT(rt, module->types.items[i].signature);
    for (uint32_t i = 0; i < module->spaces[FUNCTION].count; i++)
        free(module->spaces[FUNCTION].items[i].code);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        free(module->spaces[kind].items);
    free(module->types.items);
    free(module->imports.items);
    free(module->exports.items);
    free(module->elements.items);
    free(module->data.items);
    free(module->custom_sections.items);
    free(module);
}
