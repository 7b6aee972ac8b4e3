/* The regular instructions, for the translator to check and the interpreter to run.
 * https://webassembly.github.io/spec/core/exec/numerics.html
 *
 * Integers are unsigned. DIVISOR, SIGNED_DIVISOR and FITS are the interpreter's, and may trap. */

#pragma once

/* X(opcode, type, type in memory) */
#define LOADS(X)           \
    X(0x28, I32, uint32_t) \
    X(0x29, I64, uint64_t) \
    X(0x2a, F32, float)    \
    X(0x2b, F64, double)   \
    X(0x2c, I32, int8_t)   \
    X(0x2d, I32, uint8_t)  \
    X(0x2e, I32, int16_t)  \
    X(0x2f, I32, uint16_t) \
    X(0x30, I64, int8_t)   \
    X(0x31, I64, uint8_t)  \
    X(0x32, I64, int16_t)  \
    X(0x33, I64, uint16_t) \
    X(0x34, I64, int32_t)  \
    X(0x35, I64, uint32_t)

/* X(opcode, type, type in memory) */
#define STORES(X)          \
    X(0x36, I32, uint32_t) \
    X(0x37, I64, uint64_t) \
    X(0x38, F32, float)    \
    X(0x39, F64, double)   \
    X(0x3a, I32, uint8_t)  \
    X(0x3b, I32, uint16_t) \
    X(0x3c, I64, uint8_t)  \
    X(0x3d, I64, uint16_t) \
    X(0x3e, I64, uint32_t)

/* X(opcode, type of `a` and `b`, type of result, result) */
#define I32_BINARY_OPERATORS(X)                                                  \
    X(0x46, I32, I32, a == b)                                                    \
    X(0x47, I32, I32, a != b)                                                    \
    X(0x48, I32, I32, (int32_t)a < (int32_t)b)                                   \
    X(0x49, I32, I32, a < b)                                                     \
    X(0x4a, I32, I32, (int32_t)a > (int32_t)b)                                   \
    X(0x4b, I32, I32, a > b)                                                     \
    X(0x4c, I32, I32, (int32_t)a <= (int32_t)b)                                  \
    X(0x4d, I32, I32, a <= b)                                                    \
    X(0x4e, I32, I32, (int32_t)a >= (int32_t)b)                                  \
    X(0x4f, I32, I32, a >= b)                                                    \
    X(0x6a, I32, I32, a + b)                                                     \
    X(0x6b, I32, I32, a - b)                                                     \
    X(0x6c, I32, I32, a *b)                                                      \
    X(0x6d, I32, I32, SIGNED_DIVISOR(32) ? (int32_t)a / (int32_t)b : 0)          \
    X(0x6e, I32, I32, DIVISOR ? a / b : 0)                                       \
    X(0x6f, I32, I32, DIVISOR && (int32_t)b != -1 ? (int32_t)a % (int32_t)b : 0) \
    X(0x70, I32, I32, DIVISOR ? a % b : 0)                                       \
    X(0x71, I32, I32, a &b)                                                      \
    X(0x72, I32, I32, a | b)                                                     \
    X(0x73, I32, I32, a ^ b)                                                     \
    X(0x74, I32, I32, a << (b & 31))                                             \
    X(0x75, I32, I32, (int32_t)a >> (b & 31))                                    \
    X(0x76, I32, I32, a >> (b & 31))                                             \
    X(0x77, I32, I32, __builtin_rotateleft32(a, b))                              \
    X(0x78, I32, I32, __builtin_rotateright32(a, b))

/* X(opcode, type of `a` and `b`, type of result, result) */
#define OTHER_BINARY_OPERATORS(X)                                                \
    X(0x51, I64, I32, a == b)                                                    \
    X(0x52, I64, I32, a != b)                                                    \
    X(0x53, I64, I32, (int64_t)a < (int64_t)b)                                   \
    X(0x54, I64, I32, a < b)                                                     \
    X(0x55, I64, I32, (int64_t)a > (int64_t)b)                                   \
    X(0x56, I64, I32, a > b)                                                     \
    X(0x57, I64, I32, (int64_t)a <= (int64_t)b)                                  \
    X(0x58, I64, I32, a <= b)                                                    \
    X(0x59, I64, I32, (int64_t)a >= (int64_t)b)                                  \
    X(0x5a, I64, I32, a >= b)                                                    \
    X(0x5b, F32, I32, a == b)                                                    \
    X(0x5c, F32, I32, a != b)                                                    \
    X(0x5d, F32, I32, a < b)                                                     \
    X(0x5e, F32, I32, a > b)                                                     \
    X(0x5f, F32, I32, a <= b)                                                    \
    X(0x60, F32, I32, a >= b)                                                    \
    X(0x61, F64, I32, a == b)                                                    \
    X(0x62, F64, I32, a != b)                                                    \
    X(0x63, F64, I32, a < b)                                                     \
    X(0x64, F64, I32, a > b)                                                     \
    X(0x65, F64, I32, a <= b)                                                    \
    X(0x66, F64, I32, a >= b)                                                    \
    X(0x7c, I64, I64, a + b)                                                     \
    X(0x7d, I64, I64, a - b)                                                     \
    X(0x7e, I64, I64, a *b)                                                      \
    X(0x7f, I64, I64, SIGNED_DIVISOR(64) ? (int64_t)a / (int64_t)b : 0)          \
    X(0x80, I64, I64, DIVISOR ? a / b : 0)                                       \
    X(0x81, I64, I64, DIVISOR && (int64_t)b != -1 ? (int64_t)a % (int64_t)b : 0) \
    X(0x82, I64, I64, DIVISOR ? a % b : 0)                                       \
    X(0x83, I64, I64, a &b)                                                      \
    X(0x84, I64, I64, a | b)                                                     \
    X(0x85, I64, I64, a ^ b)                                                     \
    X(0x86, I64, I64, a << (b & 63))                                             \
    X(0x87, I64, I64, (int64_t)a >> (b & 63))                                    \
    X(0x88, I64, I64, a >> (b & 63))                                             \
    X(0x89, I64, I64, __builtin_rotateleft64(a, b))                              \
    X(0x8a, I64, I64, __builtin_rotateright64(a, b))                             \
    X(0x92, F32, F32, a + b)                                                     \
    X(0x93, F32, F32, a - b)                                                     \
    X(0x94, F32, F32, a *b)                                                      \
    X(0x95, F32, F32, a / b)                                                     \
    X(0x96, F32, F32, __builtin_wasm_min_f32(a, b))                              \
    X(0x97, F32, F32, __builtin_wasm_max_f32(a, b))                              \
    X(0x98, F32, F32, __builtin_copysignf(a, b))                                 \
    X(0xa0, F64, F64, a + b)                                                     \
    X(0xa1, F64, F64, a - b)                                                     \
    X(0xa2, F64, F64, a *b)                                                      \
    X(0xa3, F64, F64, a / b)                                                     \
    X(0xa4, F64, F64, __builtin_wasm_min_f64(a, b))                              \
    X(0xa5, F64, F64, __builtin_wasm_max_f64(a, b))                              \
    X(0xa6, F64, F64, __builtin_copysign(a, b))

/* X(opcode, type of `a`, type of result, result) */
#define UNARY_OPERATORS(X)                                                   \
    X(0x45, I32, I32, !a)                                                    \
    X(0x50, I64, I32, !a)                                                    \
    X(0x67, I32, I32, __builtin_clzg(a, 32))                                 \
    X(0x68, I32, I32, __builtin_ctzg(a, 32))                                 \
    X(0x69, I32, I32, __builtin_popcountg(a))                                \
    X(0x79, I64, I64, __builtin_clzg(a, 64))                                 \
    X(0x7a, I64, I64, __builtin_ctzg(a, 64))                                 \
    X(0x7b, I64, I64, __builtin_popcountg(a))                                \
    X(0x8b, F32, F32, __builtin_fabsf(a))                                    \
    X(0x8c, F32, F32, -a)                                                    \
    X(0x8d, F32, F32, __builtin_ceilf(a))                                    \
    X(0x8e, F32, F32, __builtin_floorf(a))                                   \
    X(0x8f, F32, F32, __builtin_truncf(a))                                   \
    X(0x90, F32, F32, __builtin_rintf(a))                                    \
    X(0x91, F32, F32, __builtin_sqrtf(a))                                    \
    X(0x99, F64, F64, __builtin_fabs(a))                                     \
    X(0x9a, F64, F64, -a)                                                    \
    X(0x9b, F64, F64, __builtin_ceil(a))                                     \
    X(0x9c, F64, F64, __builtin_floor(a))                                    \
    X(0x9d, F64, F64, __builtin_trunc(a))                                    \
    X(0x9e, F64, F64, __builtin_rint(a))                                     \
    X(0x9f, F64, F64, __builtin_sqrt(a))                                     \
    X(0xa7, I64, I32, a)                                                     \
    X(0xa8, F32, I32, FITS(a > -0x1p31 - 1 && a < 0x1p31) ? (int32_t)a : 0)  \
    X(0xa9, F32, I32, FITS(a > -1 && a < 0x1p32) ? (uint32_t)a : 0)          \
    X(0xaa, F64, I32, FITS(a > -0x1p31 - 1 && a < 0x1p31) ? (int32_t)a : 0)  \
    X(0xab, F64, I32, FITS(a > -1 && a < 0x1p32) ? (uint32_t)a : 0)          \
    X(0xac, I32, I64, (int32_t)a)                                            \
    X(0xad, I32, I64, a)                                                     \
    X(0xae, F32, I64, FITS(a >= -0x1p63 && a < 0x1p63) ? (int64_t)a : 0)     \
    X(0xaf, F32, I64, FITS(a > -1 && a < 0x1p64) ? (uint64_t)a : 0)          \
    X(0xb0, F64, I64, FITS(a >= -0x1p63 && a < 0x1p63) ? (int64_t)a : 0)     \
    X(0xb1, F64, I64, FITS(a > -1 && a < 0x1p64) ? (uint64_t)a : 0)          \
    X(0xb2, I32, F32, (int32_t)a)                                            \
    X(0xb3, I32, F32, a)                                                     \
    X(0xb4, I64, F32, (int64_t)a)                                            \
    X(0xb5, I64, F32, a)                                                     \
    X(0xb6, F64, F32, a)                                                     \
    X(0xb7, I32, F64, (int32_t)a)                                            \
    X(0xb8, I32, F64, a)                                                     \
    X(0xb9, I64, F64, (int64_t)a)                                            \
    X(0xba, I64, F64, a)                                                     \
    X(0xbb, F32, F64, a)                                                     \
    X(0xbc, F32, I32, (Slot){.F32 = a}.I32)                                  \
    X(0xbd, F64, I64, (Slot){.F64 = a}.I64)                                  \
    X(0xbe, I32, F32, (Slot){.I32 = a}.F32)                                  \
    X(0xbf, I64, F64, (Slot){.I64 = a}.F64)                                  \
    X(0xc0, I32, I32, (int8_t)a)                                             \
    X(0xc1, I32, I32, (int16_t)a)                                            \
    X(0xc2, I64, I64, (int8_t)a)                                             \
    X(0xc3, I64, I64, (int16_t)a)                                            \
    X(0xc4, I64, I64, (int32_t)a)                                            \
    X(OP_EXTENDED + 0, F32, I32, __builtin_wasm_trunc_saturate_s_i32_f32(a)) \
    X(OP_EXTENDED + 1, F32, I32, __builtin_wasm_trunc_saturate_u_i32_f32(a)) \
    X(OP_EXTENDED + 2, F64, I32, __builtin_wasm_trunc_saturate_s_i32_f64(a)) \
    X(OP_EXTENDED + 3, F64, I32, __builtin_wasm_trunc_saturate_u_i32_f64(a)) \
    X(OP_EXTENDED + 4, F32, I64, __builtin_wasm_trunc_saturate_s_i64_f32(a)) \
    X(OP_EXTENDED + 5, F32, I64, __builtin_wasm_trunc_saturate_u_i64_f32(a)) \
    X(OP_EXTENDED + 6, F64, I64, __builtin_wasm_trunc_saturate_s_i64_f64(a)) \
    X(OP_EXTENDED + 7, F64, I64, __builtin_wasm_trunc_saturate_u_i64_f64(a))
