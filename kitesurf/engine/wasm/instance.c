/* Instantiation, and the instructions that it shares with running code.
 * https://webassembly.github.io/spec/core/exec/modules.html#instantiation */

#include <stdio.h>
#include <stdlib.h>

#include "store.h"

enum { MAX_CONSTANT_DEPTH = 32 };

static Slot arithmetic(Opcode op, Slot a, Slot b) {
    int which = op - (op >= OP_I64_ADD ? OP_I64_ADD : OP_I32_ADD);
    return (Slot){.I64 = which == 0 ? a.I64 + b.I64 : which == 1 ? a.I64 - b.I64 : a.I64 * b.I64};
}

/* https://webassembly.github.io/spec/core/valid/instructions.html#constant-expressions */
Slot wasm_read_constant(JSContext *ctx, Reader *reader, Module *module, Instance *instance,
                        ValueType expected) {
    Slot values[MAX_CONSTANT_DEPTH] = {0};
    ValueType types[MAX_CONSTANT_DEPTH];
    uint32_t count = 0, index;
    for (Opcode op; (op = read_byte(reader)) != OP_END && !reader->error;) {
        Slot value = {.I64 = 0};
        ValueType type = I32;
        switch (op) {
        case OP_I32_CONST:
            value.I64 = read_leb128(reader, 32, true);
            break;
        case OP_I64_CONST:
            type = I64;
            value.I64 = read_leb128(reader, 64, true);
            break;
        case OP_F32_CONST:
        case OP_F64_CONST:
            type = op == OP_F32_CONST ? F32 : F64;
            value.I64 = read_fixed(reader, type == F32 ? 4 : 8);
            break;
        case OP_REF_NULL:
            type = wasm_read_reference_type(reader);
            break;
        case OP_REF_FUNC:
            type = FUNCREF;
            wasm_read_entity(reader, module, FUNCTION, &index)->is_referenced = true;
            if (instance)
                wasm_refer_to_function(ctx, instance, index, &value);
            break;
        case OP_GLOBAL_GET: {
            StorageType global = wasm_read_entity(reader, module, GLOBAL, &index)->storage_type;
            require(reader, !global.is_mutable, "a constant reads a mutable global");
            type = global.value_type;
            if (instance)
                value = instance->spaces[GLOBAL][index].global->value;
            break;
        }
        case OP_I64_ADD ... OP_I64_MUL:
            type = I64;
            [[fallthrough]];
        case OP_I32_ADD ... OP_I32_MUL:
            if (require(reader, count >= 2 && types[count - 1] == type && types[count - 2] == type,
                        "type mismatch")) {
                count -= 2;
                value = arithmetic(op, values[count], values[count + 1]);
            }
            break;
        default:
            require(reader, false, "an expression is not constant");
        }
        if (require(reader, count < MAX_CONSTANT_DEPTH, "a constant expression is too deep")) {
            types[count] = type;
            values[count++] = value;
        }
    }
    require(reader, count == 1 && types[0] == expected, "type mismatch");
    return values[0];
}

static Slot evaluate(JSContext *ctx, Instance *instance, Reader *reader, ValueType type) {
    return wasm_read_constant(ctx, reader, instance->module, instance, type);
}

/* Bulk instructions */

static bool within(JSContext *ctx, uint32_t start, uint32_t count, uint32_t size, Kind kind) {
    return (uint64_t)start + count <= size ||
           wasm_throw(ctx, RUNTIME_ERROR,
                      kind == TABLE ? "table index is out of bounds"
                                    : "memory access out of bounds");
}

static bool in_table(JSContext *ctx, const Table *table, uint32_t start, uint32_t count) {
    return within(ctx, start, count, table->type.minimum, TABLE);
}

static bool in_memory(JSContext *ctx, const Memory *memory, uint32_t start, uint32_t count) {
    return within(ctx, start, count, memory_bytes(memory), MEMORY);
}

static bool init_table(JSContext *ctx, Instance *instance, Table *table, uint32_t index,
                       uint32_t to, uint32_t from, uint32_t count) {
    const Segment *segment = &instance->module->elements.items[index];
    uint32_t size = instance->dropped_elements[index] ? 0 : segment->count;
    if (!in_table(ctx, table, to, count) || !within(ctx, from, count, size, TABLE))
        return false;
    Reader reader = reader_of(segment->items);
    for (uint32_t i = 0; i < from + count; i++) {
        Slot value;
        if (segment->has_expressions)
            value = evaluate(ctx, instance, &reader, segment->element_type);
        else if (!wasm_refer_to_function(ctx, instance, read_u32(&reader), &value))
            return false;
        if (i >= from)
            wasm_assign(ctx, segment->element_type, &table->elements[to + i - from], value);
    }
    return true;
}

static bool init_memory(JSContext *ctx, Instance *instance, uint32_t index, uint32_t to,
                        uint32_t from, uint32_t count) {
    Memory *memory = instance->spaces[MEMORY]->memory;
    const Segment *segment = &instance->module->data.items[index];
    uint32_t size = instance->dropped_data[index] ? 0 : segment->count;
    if (!in_memory(ctx, memory, to, count) || !within(ctx, from, count, size, MEMORY))
        return false;
    memcpy(memory->data + to, segment->items.start + from, count);
    return true;
}

static bool fill_table(JSContext *ctx, Table *table, uint32_t to, Slot value, uint32_t count) {
    if (!in_table(ctx, table, to, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        wasm_assign(ctx, table->type.value_type, &table->elements[to + i], value);
    return true;
}

static bool copy_table(JSContext *ctx, Table *target, const Table *source, uint32_t to,
                       uint32_t from, uint32_t count) {
    if (!in_table(ctx, target, to, count) || !in_table(ctx, source, from, count))
        return false;
    for (uint32_t step = 0; step < count; step++) {
        uint32_t i = to <= from ? step : count - 1 - step;
        wasm_assign(ctx, target->type.value_type, &target->elements[to + i],
                    source->elements[from + i]);
    }
    return true;
}

bool wasm_run_bulk(JSContext *ctx, Instance *instance, const Instruction *instruction, Slot *row) {
    const External *tables = instance->spaces[TABLE], *memories = instance->spaces[MEMORY];
    uint32_t target = instruction->d, source = instruction->immediate;
    switch (instruction->op) {
    case OP_MEMORY_SIZE:
        row[0].I32 = memories->memory->type.minimum;
        return true;
    case OP_MEMORY_GROW:
        row[0].I32 = wasm_grow_memory(ctx, memories->memory, row[0].I32);
        return true;
    case OP_MEMORY_INIT:
        return init_memory(ctx, instance, source, row[0].I32, row[1].I32, row[2].I32);
    case OP_MEMORY_COPY:
        return in_memory(ctx, memories->memory, row[0].I32, row[2].I32) &&
               in_memory(ctx, memories->memory, row[1].I32, row[2].I32) &&
               memmove(memories->memory->data + row[0].I32, memories->memory->data + row[1].I32,
                       row[2].I32);
    case OP_MEMORY_FILL:
        return in_memory(ctx, memories->memory, row[0].I32, row[2].I32) &&
               memset(memories->memory->data + row[0].I32, row[1].I32, row[2].I32);
    case OP_DATA_DROP:
        return instance->dropped_data[source] = true;
    case OP_ELEM_DROP:
        return instance->dropped_elements[source] = true;
    case OP_TABLE_GET:
        if (!in_table(ctx, tables[target].table, row[0].I32, 1))
            return false;
        row[0] = tables[target].table->elements[row[0].I32];
        return true;
    case OP_TABLE_SET:
        return fill_table(ctx, tables[target].table, row[0].I32, row[1], 1);
    case OP_TABLE_FILL:
        return fill_table(ctx, tables[target].table, row[0].I32, row[1], row[2].I32);
    case OP_TABLE_INIT:
        return init_table(ctx, instance, tables[target].table, source, row[0].I32, row[1].I32,
                          row[2].I32);
    case OP_TABLE_COPY:
        return copy_table(ctx, tables[target].table, tables[source].table, row[0].I32, row[1].I32,
                          row[2].I32);
    case OP_TABLE_GROW:
        row[0].I32 = wasm_grow_table(ctx, tables[target].table, row[1].I32, row[0]);
        return true;
    case OP_TABLE_SIZE:
        row[0].I32 = tables[target].table->type.minimum;
        return true;
    default:
        __builtin_unreachable();
    }
}

/* Instantiation */

/* https://webassembly.github.io/spec/core/valid/types.html#import-subtyping */
static bool satisfies(External given, Kind kind, const Entity *wanted) {
    if (!given.state)
        return false;
    if (kind == FUNCTION)
        return given.function->type->signature == wanted->function_type->signature;
    StorageType has = *(StorageType *)given.state, needs = wanted->storage_type;
    return has.value_type == needs.value_type && has.is_mutable == needs.is_mutable &&
           has.minimum >= needs.minimum &&
           (!needs.has_maximum || (has.has_maximum && has.maximum <= needs.maximum));
}

static bool link(JSContext *ctx, Instance *instance, const Link *import, JSValueConst value) {
    External given = {value, {JS_GetOpaque(value, wasm_classes[import->kind])}};
    if (import->kind == FUNCTION && !given.state && JS_IsFunction(ctx, value))
        return wasm_add_function(ctx, instance, import->index, value);
    if (satisfies(given, import->kind,
                  &instance->module->spaces[import->kind].items[import->index])) {
        JS_DupValue(ctx, value);
        instance->spaces[import->kind][import->index] = given;
        return true;
    }
    char message[200];
    snprintf(message, sizeof(message),
             "The import \"%.*s\" \"%.*s\" is not of the type that the module declares.",
             import->module.length, import->module.start, import->name.length, import->name.start);
    return wasm_throw(ctx, LINK_ERROR, message);
}

static bool link_imports(JSContext *ctx, Instance *instance, JSValueConst values) {
    bool is_linked = true;
    for (uint32_t i = 0; is_linked && i < instance->module->imports.count; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, values, i);
        is_linked = link(ctx, instance, &instance->module->imports.items[i], value);
        JS_FreeValue(ctx, value);
    }
    return is_linked;
}

static bool allocate_storage(JSContext *ctx, Instance *instance) {
    const Module *module = instance->module;
    for (Kind kind = TABLE; kind < KIND_COUNT; kind++) {
        for (uint32_t i = module->imported[kind]; i < module->spaces[kind].count; i++) {
            const Entity *entity = &module->spaces[kind].items[i];
            Reader reader = reader_of(entity->source);
            Slot value = kind == GLOBAL
                             ? evaluate(ctx, instance, &reader, entity->storage_type.value_type)
                             : (Slot){.I64 = 0};
            JSValue object = wasm_new_storage(ctx, kind, entity->storage_type, value);
            if (JS_IsException(object))
                return false;
            instance->spaces[kind][i] =
                (External){object, {JS_GetOpaque(object, wasm_classes[kind])}};
        }
    }
    return true;
}

static uint32_t offset_of(JSContext *ctx, Instance *instance, const Segment *segment) {
    Reader reader = reader_of(segment->offset);
    return evaluate(ctx, instance, &reader, I32).I32;
}

static bool apply_segments(JSContext *ctx, Instance *instance) {
    const Module *module = instance->module;
    for (uint32_t i = 0; i < module->elements.count; i++) {
        const Segment *segment = &module->elements.items[i];
        if (segment->mode == ACTIVE &&
            !init_table(ctx, instance, instance->spaces[TABLE][segment->target].table, i,
                        offset_of(ctx, instance, segment), 0, segment->count))
            return false;
        instance->dropped_elements[i] = segment->mode != PASSIVE;
    }
    for (uint32_t i = 0; i < module->data.count; i++) {
        const Segment *segment = &module->data.items[i];
        if (segment->mode == ACTIVE &&
            !init_memory(ctx, instance, i, offset_of(ctx, instance, segment), 0, segment->count))
            return false;
        instance->dropped_data[i] = segment->mode != PASSIVE;
    }
    return true;
}

static bool start(JSContext *ctx, Instance *instance) {
    Slot function;
    return !instance->module->has_start ||
           (wasm_refer_to_function(ctx, instance, instance->module->start, &function) &&
            !JS_IsException(JS_Call(ctx, referent(function), JS_UNDEFINED, 0, NULL)));
}

JSValue wasm_instantiate(JSContext *ctx, JSValueConst module_object, JSValueConst imports) {
    Module *module = JS_GetOpaque2(ctx, module_object, wasm_classes[CLASS_MODULE]);
    if (!module)
        return JS_EXCEPTION;
    uint32_t count = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        count += module->spaces[kind].count;
    size_t flag_count = module->elements.count + module->data.count;
    Instance *instance = calloc(1, sizeof(Instance) + count * sizeof(External) + flag_count);
    JSValue object = wasm_new_object(ctx, CLASS_INSTANCE, instance);
    if (JS_IsException(object))
        return object;
    instance->module = module;
    instance->self = object;
    instance->module_object = JS_DupValue(ctx, module_object);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        instance->spaces[kind] = instance->externals + instance->external_count;
        instance->external_count += module->spaces[kind].count;
    }
    instance->dropped_elements = (bool *)(instance->externals + count);
    instance->dropped_data = instance->dropped_elements + module->elements.count;
    if (link_imports(ctx, instance, imports) && allocate_storage(ctx, instance) &&
        apply_segments(ctx, instance) && start(ctx, instance))
        return object;
    JS_FreeValue(ctx, object);
    return JS_EXCEPTION;
}
