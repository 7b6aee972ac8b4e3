/* Runs the code of code.h. Calls within WebAssembly use no C stack. */

#include <stdlib.h>

#include "embedding.h"
#include "operators.h"
#include "store.h"

enum {
    STACK_SLOTS = 80 * 1024,
    JUMPS_BETWEEN_POLLS = 10000,
};

typedef struct {
    const Instruction *call;
    Slot *frame;
    Instance *instance;
} Caller;

/* Frames grow up from the start of the stack, and callers down from its end. */
static Slot *stack, *stack_top;
static Caller *last_caller;
/* How many calls from JavaScript are under way, and what they may still refer to. */
static int depth;
static VECTOR(JSValue) released;

void wasm_release(JSContext *ctx, JSValue value) {
    if (depth == 0 || !JS_VALUE_HAS_REF_COUNT(value))
        return JS_FreeValue(ctx, value);
    JSValue *kept = APPEND(released);
    if (kept)
        *kept = value;
}

static bool has_room(JSContext *ctx, const Slot *end, const Caller *callers) {
    if ((const char *)end <= (const char *)(callers - 1))
        return true;
    JS_ThrowRangeError(ctx, "Maximum call stack size exceeded");
    return false;
}

/* Takes over the value. */
static bool take_from_js(JSContext *ctx, ValueType type, JSValue value, Slot *slot) {
    bool is_converted = !JS_IsException(value) && wasm_from_js(ctx, type, value, slot);
    if (is_reference(type))
        wasm_release(ctx, value);
    else
        JS_FreeValue(ctx, value);
    return is_converted;
}

/* Several results come as an array of the right length: the guest sees to that. */
static bool call_host(JSContext *ctx, const Function *function, Slot *frame) {
    TypeList params = function->type->params, results = function->type->results;
    JSValue arguments[params.count + 1];
    for (uint32_t i = 0; i < params.count; i++)
        arguments[i] = wasm_to_js(ctx, params.types[i], frame[i]);
    stack_top = frame + results.count;
    JSValue result = JS_Call(ctx, function->host, JS_UNDEFINED, params.count, arguments);
    for (uint32_t i = 0; i < params.count; i++)
        JS_FreeValue(ctx, arguments[i]);
    if (results.count == 1)
        return take_from_js(ctx, results.types[0], result, frame);
    bool succeeded = !JS_IsException(result);
    for (uint32_t i = 0; succeeded && i < results.count; i++)
        succeeded =
            take_from_js(ctx, results.types[i], JS_GetPropertyUint32(ctx, result, i), frame + i);
    JS_FreeValue(ctx, result);
    return succeeded;
}

static const Code *code_of(JSContext *ctx, Module *module, uint32_t index) {
    Entity *function = &module->spaces[FUNCTION].items[index];
    const char *error;
    if (!function->code && !(function->code = wasm_translate(module, function, &error)))
        JS_ThrowOutOfMemory(ctx);
    return function->code;
}

static const Function *find_indirect(JSContext *ctx, const Instance *instance,
                                     const Instruction *call, uint32_t index) {
    const Table *table = instance->spaces[TABLE][call->d].table;
    const char *error = "table index is out of bounds";
    if (index < table->type.minimum) {
        const Function *function =
            JS_GetOpaque(referent(table->elements[index]), wasm_classes[FUNCTION]);
        if (function &&
            function->type->signature == instance->module->types.items[call->immediate].signature)
            return function;
        error = "null function or function signature mismatch";
    }
    wasm_throw(ctx, RUNTIME_ERROR, error);
    return NULL;
}

static inline void move_slots(Slot *to, const Slot *from, uint32_t count) {
#pragma clang loop vectorize(disable) unroll(disable)
    for (uint32_t i = 0; i < count; i++)
        to[i] = from[i];
}

static bool run(JSContext *ctx, const Function *callee, Slot *frame) {
    Caller *const outermost = last_caller, *callers = last_caller;
    Instance *instance = callee->instance;
    uint32_t index = callee->index;
    const Instruction *pc;
    uint8_t *memory;
    uint64_t memory_size;
    const char *trap;
    static int countdown;

#define TRAP_UNLESS(condition, message) \
    ({                                  \
        if (!(condition)) {             \
            trap = message;             \
            goto trapped;               \
        }                               \
        true;                           \
    })
#define DIVISOR TRAP_UNLESS(b != 0, "divide by zero")
#define SIGNED_DIVISOR(bits)                                              \
    DIVISOR &&TRAP_UNLESS((int##bits##_t)a != INT##bits##_MIN || ~b != 0, \
                          "divide result unrepresentable")
#define FITS(condition) TRAP_UNLESS(condition, "float unrepresentable in integer range")
#define ADDRESS(stored)                                                                 \
    ({                                                                                  \
        uint64_t at = (uint64_t)frame[pc->a].I32 + pc->immediate;                       \
        TRAP_UNLESS(at + sizeof(stored) <= memory_size, "memory access out of bounds"); \
        memory + at;                                                                    \
    })

enter: {
    const Code *code = code_of(ctx, instance->module, index);
    if (!code || !has_room(ctx, frame + code->frame_size, callers))
        return false;
    uint32_t params = instance->module->spaces[FUNCTION].items[index].function_type->params.count;
    for (uint32_t i = params; i < code->local_count; i++)
        ((volatile Slot *)frame)[i].I64 = 0; /* A call of memset costs more than most functions. */
    pc = code->instructions;
}
find_memory: {
    const Memory *own =
        instance->module->spaces[MEMORY].count ? instance->spaces[MEMORY]->memory : NULL;
    memory = own ? own->data : NULL;
    memory_size = own ? memory_bytes(own) : 0;
}
    for (;;) {
        switch ((unsigned)pc->op) {
        case OP_UNREACHABLE:
            trap = "unreachable";
            goto trapped;
        case OP_IF:
            if (frame[pc->a].I32)
                break;
            goto jump;
        case OP_BR_IF:
            if (!frame[pc->a].I32)
                break;
            goto jump;
        case OP_BR_TABLE:
            pc += frame[pc->a].I32 < pc->immediate ? frame[pc->a].I32 + 1 : pc->immediate + 1;
            [[fallthrough]];
        case OP_BR:
            move_slots(frame + pc->d, frame + pc->a, pc->b);
        jump:
            pc += (int32_t)pc->immediate;
            if (--countdown < 0) {
                countdown = JUMPS_BETWEEN_POLLS;
                if (throw_if_interrupted(ctx))
                    return false;
            }
            continue;
        case OP_RETURN:
            move_slots(frame, frame + pc->a, pc->b);
            if (callers == outermost)
                return true;
            pc = callers->call + 1;
            frame = callers->frame;
            instance = callers++->instance;
            goto find_memory;
        case OP_CALL:
        case OP_RETURN_CALL:
            index = pc->immediate;
            callee = index < instance->module->imported[FUNCTION]
                         ? instance->spaces[FUNCTION][index].function
                         : NULL;
            goto call;
        case OP_CALL_INDIRECT:
        case OP_RETURN_CALL_INDIRECT:
            if (!(callee = find_indirect(ctx, instance, pc, frame[pc->b].I32)))
                return false;
        call:
            if (callee && !JS_IsUndefined(callee->host)) {
                last_caller = callers;
                if (!call_host(ctx, callee, frame + pc++->a))
                    return false;
                goto find_memory;
            }
            if (pc->op < OP_RETURN_CALL) {
                *--callers = (Caller){pc, frame, instance};
                frame += pc->a;
            } else {
                const FunctionType *type =
                    callee ? callee->type
                           : instance->module->spaces[FUNCTION].items[index].function_type;
                move_slots(frame, frame + pc->a, type->params.count);
            }
            if (callee) {
                instance = callee->instance;
                index = callee->index;
            }
            goto enter;
        case OP_SELECT:
            frame[pc->d] = frame[frame[pc->immediate].I32 ? pc->a : pc->b];
            break;
        case OP_LOCAL_GET:
            frame[pc->d] = frame[pc->a];
            break;
        case OP_I64_CONST:
            frame[pc->d].I64 = (uint64_t)pc->b << 48 | (uint64_t)pc->a << 32 | pc->immediate;
            break;
        case OP_GLOBAL_GET:
            frame[pc->d] = instance->spaces[GLOBAL][pc->immediate].global->value;
            break;
        case OP_GLOBAL_SET: {
            Global *global = instance->spaces[GLOBAL][pc->immediate].global;
            wasm_assign(ctx, global->type.value_type, &global->value, frame[pc->a]);
            break;
        }
        case OP_REF_IS_NULL:
            frame[pc->d].I32 = frame[pc->a].I64 == 0;
            break;
        case OP_REF_FUNC:
            if (!wasm_refer_to_function(ctx, instance, pc->immediate, frame + pc->d))
                return false;
            break;
#define LOAD(opcode, type, stored)                      \
    case opcode: {                                      \
        stored value;                                   \
        memcpy(&value, ADDRESS(stored), sizeof(value)); \
        frame[pc->d].type = value;                      \
        break;                                          \
    }
#define STORE(opcode, type, stored)                     \
    case opcode: {                                      \
        stored value = frame[pc->b].type;               \
        memcpy(ADDRESS(stored), &value, sizeof(value)); \
        break;                                          \
    }
#define UNARY(opcode, type, result, expression) \
    case opcode: {                              \
        auto a = frame[pc->a].type;             \
        frame[pc->d].result = expression;       \
        break;                                  \
    }
#define OPERATOR(opcode, type, second, result, expression) \
    case opcode: {                                         \
        auto a = frame[pc->a].type;                        \
        auto b = second;                                   \
        frame[pc->d].result = expression;                  \
        break;                                             \
    }
#define BINARY(opcode, type, ...) OPERATOR(opcode, type, frame[pc->b].type, __VA_ARGS__)
#define WITH_CONSTANT(opcode, type, ...) \
    OPERATOR(OP_WITH_CONSTANT + opcode, type, pc->immediate, __VA_ARGS__)
            LOADS(LOAD)
            STORES(STORE)
            UNARY_OPERATORS(UNARY)
            I32_BINARY_OPERATORS(BINARY)
            I32_BINARY_OPERATORS(WITH_CONSTANT)
            OTHER_BINARY_OPERATORS(BINARY)
        default:
            if (!wasm_run_bulk(ctx, instance, pc, frame + pc->a))
                return false;
            pc++;
            goto find_memory;
        }
        pc++;
    }
trapped:
    return wasm_throw(ctx, RUNTIME_ERROR, trap);
}

static JSValue results_to_js(JSContext *ctx, TypeList results, const Slot *frame) {
    if (results.count <= 1)
        return results.count ? wasm_to_js(ctx, results.types[0], frame[0]) : JS_UNDEFINED;
    JSValue values[results.count];
    for (uint32_t i = 0; i < results.count; i++)
        values[i] = wasm_to_js(ctx, results.types[i], frame[i]);
    return JS_NewArrayFrom(ctx, results.count, values);
}

/* https://webassembly.github.io/spec/js-api/#call-an-exported-function */
JSValue wasm_call(JSContext *ctx, Function *function, int argc, JSValueConst *argv) {
    if (!stack) {
        if (!(stack = stack_top = malloc(STACK_SLOTS * sizeof(Slot))))
            return JS_ThrowOutOfMemory(ctx);
        last_caller = (Caller *)(stack + STACK_SLOTS);
    }
    TypeList params = function->type->params, results = function->type->results;
    Slot *frame = stack_top;
    Caller *callers = last_caller;
    depth++;
    stack_top += params.count + results.count;
    bool succeeded = has_room(ctx, stack_top, callers);
    for (uint32_t i = 0; succeeded && i < params.count; i++)
        succeeded =
            wasm_from_js(ctx, params.types[i], (int)i < argc ? argv[i] : JS_UNDEFINED, frame + i);
    if (succeeded)
        succeeded = (JS_IsUndefined(function->host) ? run : call_host)(ctx, function, frame);
    JSValue result = succeeded ? results_to_js(ctx, results, frame) : JS_EXCEPTION;
    stack_top = frame;
    last_caller = callers;
    if (--depth == 0) {
        while (released.count > 0)
            JS_FreeValue(ctx, released.items[--released.count]);
    }
    return result;
}
