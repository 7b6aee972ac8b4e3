/* The code that the interpreter runs: instructions for a register machine.
 *
 * A call's frame has a slot for each local, and then one for each height of the operand stack. An
 * instruction names the slots that it reads and writes, so most of WebAssembly's `local.get`,
 * `local.set` and `i32.const` need no instruction. A callee's frame starts at its arguments, where
 * it also leaves its results. */

#pragma once

#include "module.h"

typedef union {
    uint32_t I32;
    uint64_t I64; /* Or a reference: see store.h. */
    float F32;
    double F64;
} Slot;

/* WebAssembly's own opcodes, which the instructions keep, and ours. `d` is the slot written. */
typedef enum : uint16_t {
    OP_UNREACHABLE = 0x00,
    OP_NOP,
    OP_BLOCK,
    OP_LOOP,
    OP_IF, /* Jumps by `immediate` if `a` is zero. */
    OP_ELSE,
    OP_END = 0x0b,
    OP_BR,            /* Jumps by `immediate`, having moved `b` slots from `a` to `d`. */
    OP_BR_IF,         /* Jumps by `immediate` unless `a` is zero. */
    OP_BR_TABLE,      /* Picks, by `a`, one of the `immediate` + 1 instructions that follow. */
    OP_RETURN,        /* With `b` results at `a`. */
    OP_CALL,          /* Function `immediate`, with its frame at `a`. */
    OP_CALL_INDIRECT, /* Element `b` of table `d`, which must have type `immediate`. */
    OP_RETURN_CALL,
    OP_RETURN_CALL_INDIRECT,
    OP_DROP = 0x1a,
    OP_SELECT, /* `a` or `b`, by slot `immediate`. */
    OP_TYPED_SELECT,
    OP_LOCAL_GET = 0x20, /* Copies any slot. */
    OP_LOCAL_SET,
    OP_LOCAL_TEE,
    OP_GLOBAL_GET,
    OP_GLOBAL_SET,
    OP_TABLE_GET,
    OP_TABLE_SET,
    OP_MEMORY_SIZE = 0x3f,
    OP_MEMORY_GROW,
    OP_I32_CONST,
    OP_I64_CONST, /* Any constant: `immediate` has its low half, and `a` and `b` the high. */
    OP_F32_CONST,
    OP_F64_CONST,
    OP_I32_EQZ,
    OP_I32_ADD = 0x6a,
    OP_I32_SUB,
    OP_I32_MUL,
    OP_I64_ADD = 0x7c,
    OP_I64_SUB,
    OP_I64_MUL,
    OP_REF_NULL = 0xd0,
    OP_REF_IS_NULL,
    OP_REF_FUNC,
    OP_EXTENDED = 0xe0, /* Plus the number after the prefix. Operands lie in a row from `a`. */
    OP_MEMORY_INIT = OP_EXTENDED + 8,
    OP_DATA_DROP,
    OP_MEMORY_COPY,
    OP_MEMORY_FILL,
    OP_TABLE_INIT, /* `d` is the table, and `immediate` a segment or a second table. */
    OP_ELEM_DROP,
    OP_TABLE_COPY,
    OP_TABLE_GROW,
    OP_TABLE_SIZE,
    OP_TABLE_FILL,
    OP_WITH_CONSTANT = 0x100, /* Plus an operator on two i32, the second being `immediate`. */
} Opcode;

typedef struct {
    Opcode op;
    uint16_t d, a, b;
    uint32_t immediate;
} Instruction;

typedef struct Code {
    uint32_t local_count; /* With the parameters. */
    uint32_t frame_size;
    Instruction instructions[];
} Code;

/* Validates a function's body. The caller frees the result. */
Code *wasm_translate(Module *module, const Entity *function, const char **error);
