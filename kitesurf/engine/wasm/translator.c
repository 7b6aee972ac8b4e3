/* Validates a function and translates it, in one pass.
 * https://webassembly.github.io/spec/core/appendix/algorithm.html */

#include <stdlib.h>

#include "code.h"
#include "operators.h"

enum {
    MAX_LOCALS = 50000,
    MAX_FRAME_SIZE = UINT16_MAX,
    EMPTY_BLOCK_TYPE = 0x40,
    EXTENDED_PREFIX = 0xfc,
    SIMD_PREFIX = 0xfd,
};

static const uint32_t NONE = UINT32_MAX;
static const char MISMATCH[] = "type mismatch", OUT_OF_MEMORY[] = "out of memory";

/* A value on the operand stack. It is put in its own slot only if it has to be. */
typedef struct {
    ValueType type;
    enum : uint8_t { IN_OWN_SLOT, IN_LOCAL, CONSTANT } place;
    uint16_t own_slot;
    uint32_t value; /* The local, or the constant. */
} Operand;

typedef struct {
    Opcode op;
    FunctionType type;
    uint32_t height;
    bool is_unreachable;
    uint32_t start;      /* Where a loop's branches go, or the jump of an `if`. */
    uint32_t last_break; /* Jumps to the end, linked through their immediates until it is known. */
} Block;

typedef struct {
    Reader reader;
    Module *module;
    VECTOR(ValueType) locals;
    VECTOR(Operand) stack;
    VECTOR(Block) blocks;
    VECTOR(Instruction) code;
    uint32_t frame_size;
    uint32_t producer; /* The instruction that made the latest value, if no label has followed. */
} Translator;

static bool check(Translator *t, bool condition, const char *error) {
    return require(&t->reader, condition, error);
}

static void emit(Translator *t, Instruction instruction) {
    Instruction *added = APPEND(t->code);
    if (added)
        *added = instruction;
    check(t, added, OUT_OF_MEMORY);
}

static Block *innermost(Translator *t) {
    return &t->blocks.items[t->blocks.count - 1];
}

/* The operand stack */

static uint16_t slot_at(const Translator *t, uint32_t height) {
    return t->locals.count + height;
}

static void push_operand(Translator *t, Operand operand) {
    uint32_t size = t->locals.count + t->stack.count + 1;
    operand.own_slot = size - 1;
    Operand *added =
        check(t, size <= MAX_FRAME_SIZE, "too many operands") ? APPEND(t->stack) : NULL;
    if (check(t, added, OUT_OF_MEMORY))
        *added = operand;
    if (size > t->frame_size)
        t->frame_size = size;
}

static void push_all(Translator *t, TypeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        push_operand(t, (Operand){.type = list.types[i]});
}

static bool matches(ValueType actual, ValueType expected) {
    return actual == expected || actual == UNKNOWN || expected == UNKNOWN;
}

static Operand pop(Translator *t, ValueType expected) {
    if (t->stack.count == innermost(t)->height) {
        check(t, innermost(t)->is_unreachable, "too few operands");
        return (Operand){.type = UNKNOWN};
    }
    Operand operand = t->stack.items[--t->stack.count];
    check(t, matches(operand.type, expected), MISMATCH);
    return operand;
}

static void copy_to(Translator *t, uint16_t slot, Operand operand) {
    if (operand.place == CONSTANT)
        return emit(t, (Instruction){OP_I64_CONST, slot, 0, 0, operand.value});
    uint16_t source = operand.place == IN_LOCAL ? operand.value : operand.own_slot;
    if (source != slot)
        emit(t, (Instruction){OP_LOCAL_GET, slot, source, 0, 0});
}

static void settle(Translator *t, Operand *operand) {
    copy_to(t, operand->own_slot, *operand);
    operand->place = IN_OWN_SLOT;
}

/* A slot that holds the operand. */
static uint16_t slot_of(Translator *t, Operand operand) {
    if (operand.place == IN_LOCAL)
        return operand.value;
    settle(t, &operand);
    return operand.own_slot;
}

static uint16_t pop_slot(Translator *t, ValueType expected) {
    return slot_of(t, pop(t, expected));
}

/* Checks the top of the stack, and has it lie in a row of slots. Gives the first of them. */
static uint16_t settle_top(Translator *t, TypeList list) {
    uint32_t present = t->stack.count - innermost(t)->height;
    if (present >= list.count)
        present = list.count;
    else
        check(t, innermost(t)->is_unreachable, "too few operands");
    for (uint32_t depth = 1; depth <= present; depth++) {
        Operand *operand = &t->stack.items[t->stack.count - depth];
        check(t, matches(operand->type, list.types[list.count - depth]), MISMATCH);
        settle(t, operand);
    }
    return slot_at(t, t->stack.count - present);
}

static uint16_t pop_row(Translator *t, TypeList list) {
    uint16_t first = settle_top(t, list);
    t->stack.count = first - t->locals.count;
    return first;
}

static void produce(Translator *t, ValueType type, Instruction instruction) {
    instruction.d = slot_at(t, t->stack.count);
    t->producer = t->code.count;
    emit(t, instruction);
    push_operand(t, (Operand){.type = type});
}

/* The last instruction, if it made the operand and nothing else can have. */
static Instruction *producer_of(Translator *t, Operand operand) {
    if (operand.place != IN_OWN_SLOT || t->producer == NONE || t->producer + 1 != t->code.count)
        return NULL;
    Instruction *last = &t->code.items[t->producer];
    return last->d == operand.own_slot ? last : NULL;
}

static void set_local(Translator *t, uint32_t local, Operand operand) {
    for (uint32_t i = 0; i < t->stack.count; i++) {
        if (t->stack.items[i].place == IN_LOCAL && t->stack.items[i].value == local)
            settle(t, &t->stack.items[i]);
    }
    Instruction *producer = producer_of(t, operand);
    if (producer)
        producer->d = local;
    else
        copy_to(t, local, operand);
    t->producer = NONE;
}

/* Control */

static TypeList label_types(const Block *block) {
    return block->op == OP_LOOP ? block->type.params : block->type.results;
}

static void land_here(Translator *t, uint32_t jump) {
    t->code.items[jump].immediate = t->code.count - jump;
}

static void emit_jump(Translator *t, Block *target, Instruction jump) {
    if (target->op == OP_LOOP) {
        jump.immediate = target->start - t->code.count;
    } else {
        jump.immediate = target->last_break;
        target->last_break = t->code.count;
    }
    emit(t, jump);
}

/* The values that it carries must have been settled, from `first`. */
static void emit_branch(Translator *t, Block *target, uint16_t first) {
    uint16_t destination = slot_at(t, target->height);
    uint16_t count = first == destination ? 0 : label_types(target).count;
    emit_jump(t, target, (Instruction){OP_BR, destination, first, count, 0});
}

/* Gives a jump on the condition, taking over an `i32.eqz` that made it. */
static Instruction test(Translator *t, Operand condition, Opcode op) {
    Instruction *producer = producer_of(t, condition);
    if (!producer || producer->op != OP_I32_EQZ)
        return (Instruction){.op = op, .a = slot_of(t, condition)};
    t->code.count--;
    t->producer = NONE;
    return (Instruction){.op = op == OP_IF ? OP_BR_IF : OP_IF, .a = producer->a};
}

static void end_reachable_code(Translator *t) {
    t->stack.count = innermost(t)->height;
    innermost(t)->is_unreachable = true;
}

static FunctionType read_block_type(Translator *t) {
    Reader *reader = &t->reader;
    const uint8_t *start = reader->at;
    int64_t index = read_leb128(reader, 33, true);
    if (index >= 0)
        return *wasm_function_type(reader, t->module, index);
    if (*start == EMPTY_BLOCK_TYPE || reader->error)
        return (FunctionType){0};
    reader->at = start;
    wasm_read_value_type(reader);
    return (FunctionType){.results = {(const ValueType *)start, 1}};
}

static void push_block(Translator *t, Opcode op, FunctionType type) {
    Block *block = APPEND(t->blocks);
    if (block)
        *block = (Block){op, type, t->stack.count, false, t->code.count, NONE};
    check(t, block, OUT_OF_MEMORY);
    push_all(t, type.params);
    t->producer = NONE;
}

static void open_block(Translator *t, Opcode op) {
    FunctionType type = read_block_type(t);
    Instruction jump = op == OP_IF ? test(t, pop(t, I32), OP_IF) : (Instruction){0};
    /* Settling an operand later, on one path only, would leave it unset on the others. */
    for (uint32_t i = 0; i < t->stack.count; i++)
        settle(t, &t->stack.items[i]);
    pop_row(t, type.params);
    push_block(t, op, type);
    if (op == OP_IF)
        emit(t, jump);
}

static void end_arm(Translator *t) {
    pop_row(t, innermost(t)->type.results);
    check(t, t->stack.count == innermost(t)->height, "too many operands");
    t->producer = NONE;
}

static void open_else(Translator *t, bool is_written) {
    Block *block = innermost(t);
    end_arm(t);
    if (is_written)
        emit_jump(t, block, (Instruction){.op = OP_BR});
    if (check(t, block->op == OP_IF, "`else` without `if`"))
        land_here(t, block->start);
    block->op = OP_ELSE;
    block->is_unreachable = false;
    push_all(t, block->type.params);
}

static void close_block(Translator *t) {
    if (innermost(t)->op == OP_IF)
        open_else(t, false);
    end_arm(t);
    Block block = t->blocks.items[--t->blocks.count];
    for (uint32_t jump = block.last_break, earlier; jump != NONE && !t->reader.error;
         jump = earlier) {
        earlier = t->code.items[jump].immediate;
        land_here(t, jump);
    }
    push_all(t, block.type.results);
    if (t->blocks.count == 0)
        emit(t, (Instruction){OP_RETURN, 0, slot_at(t, 0), block.type.results.count, 0});
}

static Block *read_label(Translator *t) {
    uint32_t depth = read_u32(&t->reader);
    return innermost(t) - (check(t, depth < t->blocks.count, "unknown label") ? depth : 0);
}

static void branch_if(Translator *t) {
    Block *target = read_label(t);
    TypeList carried = label_types(target);
    if (carried.count == 0)
        return emit_jump(t, target, test(t, pop(t, I32), OP_BR_IF));
    Instruction skip = test(t, pop(t, I32), OP_IF);
    uint16_t first = pop_row(t, carried);
    skip.immediate = 2;
    emit(t, skip);
    emit_branch(t, target, first);
    push_all(t, carried);
}

static void branch_by_table(Translator *t) {
    uint32_t count = read_u32(&t->reader), arity = 0;
    uint16_t index = pop_slot(t, I32);
    for (uint64_t i = 0; i <= count && !t->reader.error; i++) {
        Block *target = read_label(t);
        uint16_t first = settle_top(t, label_types(target));
        if (i == 0) {
            arity = label_types(target).count;
            emit(t, (Instruction){OP_BR_TABLE, 0, index, 0, count});
        }
        check(t, label_types(target).count == arity, MISMATCH);
        emit_branch(t, target, first);
    }
    end_reachable_code(t);
}

static void return_results(Translator *t) {
    TypeList results = t->blocks.items[0].type.results;
    emit(t, (Instruction){OP_RETURN, 0, pop_row(t, results), results.count, 0});
    end_reachable_code(t);
}

static StorageType read_storage(Translator *t, Kind kind, uint32_t *index) {
    return wasm_read_entity(&t->reader, t->module, kind, index)->storage_type;
}

static void call(Translator *t, Opcode op) {
    Instruction instruction = {.op = op};
    const FunctionType *type;
    if (op == OP_CALL || op == OP_RETURN_CALL) {
        type = wasm_read_entity(&t->reader, t->module, FUNCTION, &instruction.immediate)
                   ->function_type;
    } else {
        uint32_t table;
        instruction.immediate = read_u32(&t->reader);
        type = wasm_function_type(&t->reader, t->module, instruction.immediate);
        check(t, read_storage(t, TABLE, &table).value_type == FUNCREF, MISMATCH);
        instruction.d = table;
        instruction.b = pop_slot(t, I32);
    }
    instruction.a = pop_row(t, type->params);
    emit(t, instruction);
    push_all(t, type->results);
    /* A function of the host's is called in the ordinary way, and comes back to this. */
    if (op == OP_RETURN_CALL || op == OP_RETURN_CALL_INDIRECT) {
        check(t, type->results.count == t->blocks.items[0].type.results.count, MISMATCH);
        return_results(t);
    }
}

/* Other instructions */

static void select_operand(Translator *t, bool is_typed) {
    ValueType type = UNKNOWN;
    if (is_typed && check(t, read_u32(&t->reader) == 1, "invalid arity"))
        type = wasm_read_value_type(&t->reader);
    uint16_t condition = pop_slot(t, I32);
    Operand second = pop(t, type), first = pop(t, type);
    if (!is_typed) {
        type = first.type == UNKNOWN ? second.type : first.type;
        check(t, matches(first.type, second.type) && !is_reference(type), MISMATCH);
    }
    produce(t, type, (Instruction){OP_SELECT, 0, slot_of(t, first), slot_of(t, second), condition});
}

static void access_local(Translator *t, Opcode op) {
    uint32_t local = read_u32(&t->reader);
    if (!check(t, local < t->locals.count, "unknown local"))
        return;
    ValueType type = t->locals.items[local];
    if (op != OP_LOCAL_GET)
        set_local(t, local, pop(t, type));
    if (op != OP_LOCAL_SET)
        push_operand(t, (Operand){.type = type, .place = IN_LOCAL, .value = local});
}

static void constant(Translator *t, ValueType type, uint64_t bits) {
    if (bits >> 32 == 0)
        push_operand(t, (Operand){.type = type, .place = CONSTANT, .value = bits});
    else
        produce(t, type, (Instruction){OP_I64_CONST, 0, bits >> 32, bits >> 48, bits});
}

static void access_memory(Translator *t, Opcode op, ValueType type, size_t size, bool is_store) {
    check(t, read_u32(&t->reader) <= (uint32_t)__builtin_ctz(size), "alignment is too large");
    check(t, t->module->spaces[MEMORY].count > 0, "unknown memory");
    Instruction instruction = {.op = op, .immediate = read_u32(&t->reader)};
    if (is_store)
        instruction.b = pop_slot(t, type);
    instruction.a = pop_slot(t, I32);
    if (is_store)
        emit(t, instruction);
    else
        produce(t, type, instruction);
}

static void binary(Translator *t, Opcode op, ValueType type, ValueType result) {
    Operand b = pop(t, type);
    uint16_t a = pop_slot(t, type);
    if (type == I32 && b.place == CONSTANT)
        produce(t, result, (Instruction){op + OP_WITH_CONSTANT, 0, a, 0, b.value});
    else
        produce(t, result, (Instruction){op, 0, a, slot_of(t, b), 0});
}

static uint32_t read_data_index(Translator *t) {
    uint32_t index = read_u32(&t->reader);
    check(t, index < t->module->data_count, "unknown data segment");
    return index;
}

static ValueType read_element_index(Translator *t, uint32_t *index) {
    *index = read_u32(&t->reader);
    bool exists = check(t, *index < t->module->elements.count, "unknown element segment");
    return exists ? t->module->elements.items[*index].element_type : UNKNOWN;
}

/* The instructions that take their operands in a row, and leave any result at its start. */
static void bulk(Translator *t, Opcode op) {
    uint32_t target = 0, source = 0;
    ValueType type, operands[] = {I32, I32, I32}, result = UNKNOWN;
    TypeList row = {operands, 3};
    switch (op) {
    case OP_MEMORY_INIT:
        source = read_data_index(t);
        [[fallthrough]];
    case OP_MEMORY_FILL:
        read_storage(t, MEMORY, &target);
        break;
    case OP_MEMORY_COPY:
        read_storage(t, MEMORY, &target);
        read_storage(t, MEMORY, &source);
        break;
    case OP_MEMORY_SIZE:
    case OP_MEMORY_GROW:
        read_storage(t, MEMORY, &target);
        row.count = op == OP_MEMORY_GROW;
        result = I32;
        break;
    case OP_DATA_DROP:
        source = read_data_index(t);
        row.count = 0;
        break;
    case OP_ELEM_DROP:
        read_element_index(t, &source);
        row.count = 0;
        break;
    case OP_TABLE_INIT:
        type = read_element_index(t, &source);
        check(t, read_storage(t, TABLE, &target).value_type == type, MISMATCH);
        break;
    case OP_TABLE_COPY:
        type = read_storage(t, TABLE, &target).value_type;
        check(t, read_storage(t, TABLE, &source).value_type == type, MISMATCH);
        break;
    case OP_TABLE_GET:
        result = read_storage(t, TABLE, &target).value_type;
        row.count = 1;
        break;
    case OP_TABLE_SET:
    case OP_TABLE_FILL:
        operands[1] = read_storage(t, TABLE, &target).value_type;
        row.count = op == OP_TABLE_SET ? 2 : 3;
        break;
    case OP_TABLE_SIZE:
    case OP_TABLE_GROW:
        operands[0] = read_storage(t, TABLE, &target).value_type;
        row.count = op == OP_TABLE_GROW ? 2 : 0;
        result = I32;
        break;
    default:
        check(t, false, (int)op == SIMD_PREFIX ? "SIMD is not supported" : "unsupported opcode");
    }
    emit(t, (Instruction){op, target, pop_row(t, row), 0, source});
    if (result != UNKNOWN)
        push_operand(t, (Operand){.type = result});
}

static unsigned read_opcode(Translator *t) {
    unsigned op = read_byte(&t->reader);
    if (op != EXTENDED_PREFIX) {
        check(t, op < OP_EXTENDED || op == SIMD_PREFIX, "unsupported opcode");
        return op;
    }
    uint32_t number = read_u32(&t->reader);
    check(t, number <= OP_TABLE_FILL - OP_EXTENDED, "unsupported opcode");
    return OP_EXTENDED + (uint8_t)number;
}

static void translate_instruction(Translator *t, unsigned op) {
    Reader *reader = &t->reader;
    uint32_t index;
    switch (op) {
    case OP_UNREACHABLE:
        emit(t, (Instruction){.op = op});
        return end_reachable_code(t);
    case OP_NOP:
        return;
    case OP_BLOCK ... OP_IF:
        return open_block(t, op);
    case OP_ELSE:
        return open_else(t, true);
    case OP_END:
        return close_block(t);
    case OP_BR: {
        Block *target = read_label(t);
        emit_branch(t, target, settle_top(t, label_types(target)));
        return end_reachable_code(t);
    }
    case OP_BR_IF:
        return branch_if(t);
    case OP_BR_TABLE:
        return branch_by_table(t);
    case OP_RETURN:
        return return_results(t);
    case OP_CALL ... OP_RETURN_CALL_INDIRECT:
        return call(t, op);
    case OP_DROP:
        return (void)pop(t, UNKNOWN);
    case OP_SELECT:
    case OP_TYPED_SELECT:
        return select_operand(t, op == OP_TYPED_SELECT);
    case OP_LOCAL_GET ... OP_LOCAL_TEE:
        return access_local(t, op);
    case OP_GLOBAL_GET: {
        ValueType type = read_storage(t, GLOBAL, &index).value_type;
        return produce(t, type, (Instruction){.op = op, .immediate = index});
    }
    case OP_GLOBAL_SET: {
        StorageType type = read_storage(t, GLOBAL, &index);
        check(t, type.is_mutable, "the global is immutable");
        return emit(t, (Instruction){op, 0, pop_slot(t, type.value_type), 0, index});
    }
    case OP_I32_CONST:
        return constant(t, I32, (uint32_t)read_leb128(reader, 32, true));
    case OP_I64_CONST:
        return constant(t, I64, read_leb128(reader, 64, true));
    case OP_F32_CONST:
        return constant(t, F32, read_fixed(reader, 4));
    case OP_F64_CONST:
        return constant(t, F64, read_fixed(reader, 8));
    case OP_REF_NULL:
        return constant(t, wasm_read_reference_type(reader), 0);
    case OP_REF_IS_NULL: {
        Operand operand = pop(t, UNKNOWN);
        check(t, operand.type == UNKNOWN || is_reference(operand.type), MISMATCH);
        return produce(t, I32, (Instruction){.op = op, .a = slot_of(t, operand)});
    }
    case OP_REF_FUNC:
        check(t, wasm_read_entity(reader, t->module, FUNCTION, &index)->is_referenced,
              "undeclared function reference");
        return produce(t, FUNCREF, (Instruction){.op = op, .immediate = index});
#define LOAD(opcode, type, stored) \
    case opcode:                   \
        return access_memory(t, op, type, sizeof(stored), false);
#define STORE(opcode, type, stored) \
    case opcode:                    \
        return access_memory(t, op, type, sizeof(stored), true);
#define UNARY(opcode, type, result, expression) \
    case opcode:                                \
        return produce(t, result, (Instruction){.op = op, .a = pop_slot(t, type)});
#define BINARY(opcode, type, result, expression) \
    case opcode:                                 \
        return binary(t, op, type, result);
        LOADS(LOAD)
        STORES(STORE)
        UNARY_OPERATORS(UNARY)
        I32_BINARY_OPERATORS(BINARY)
        OTHER_BINARY_OPERATORS(BINARY)
    default:
        return bulk(t, op);
    }
}

static void add_locals(Translator *t, ValueType type, uint32_t count) {
    check(t, count <= MAX_LOCALS - t->locals.count, "too many locals");
    for (; count > 0 && !t->reader.error; count--) {
        ValueType *local = APPEND(t->locals);
        if (check(t, local, OUT_OF_MEMORY))
            *local = type;
    }
}

Code *wasm_translate(Module *module, const Entity *function, const char **error) {
    Translator t = {.reader = reader_of(function->source), .module = module};
    const FunctionType *type = function->function_type;
    for (uint32_t i = 0; i < type->params.count; i++)
        add_locals(&t, type->params.types[i], 1);
    FOR_EACH_ITEM (&t.reader) {
        uint32_t count = read_u32(&t.reader);
        add_locals(&t, wasm_read_value_type(&t.reader), count);
    }
    t.frame_size = t.locals.count;
    push_block(&t, OP_BLOCK, (FunctionType){.results = type->results});
    while (t.blocks.count > 0 && !t.reader.error)
        translate_instruction(&t, read_opcode(&t));
    check(&t, t.reader.at == t.reader.end, "code follows the end of a function");

    size_t size = t.code.count * sizeof(Instruction);
    Code *code = t.reader.error ? NULL : malloc(sizeof(Code) + size);
    if (check(&t, code, OUT_OF_MEMORY)) {
        *code = (Code){.local_count = t.locals.count, .frame_size = t.frame_size};
        memcpy(code->instructions, t.code.items, size);
    }
    *error = t.reader.error;
    free(t.locals.items);
    free(t.stack.items);
    free(t.blocks.items);
    free(t.code.items);
    return code;
}
