/* The values of the binary format. https://webassembly.github.io/spec/core/binary/values.html
 *
 * The first error sticks and ends the input, so a caller need only check before it loops. */

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *start;
    uint32_t length;
} Span;

typedef struct {
    const uint8_t *at, *end;
    const char *error;
} Reader;

static inline Reader reader_of(Span span) {
    return (Reader){span.start, span.start + span.length, NULL};
}

static inline bool require(Reader *reader, bool condition, const char *error) {
    if (!condition && !reader->error) {
        reader->error = error;
        reader->at = reader->end;
    }
    return !reader->error;
}

static inline Span read_span(Reader *reader, uint32_t length) {
    if (!require(reader, length <= (uint32_t)(reader->end - reader->at), "unexpected end"))
        length = 0;
    reader->at += length;
    return (Span){reader->at - length, length};
}

static inline Span span_since(const Reader *reader, const uint8_t *start) {
    return (Span){start, reader->at - start};
}

static inline uint8_t read_byte(Reader *reader) {
    return require(reader, reader->at < reader->end, "unexpected end") ? *reader->at++ : 0;
}

static inline uint64_t read_fixed(Reader *reader, uint32_t length) {
    uint64_t value = 0;
    Span bytes = read_span(reader, length);
    memcpy(&value, bytes.start, bytes.length);
    return value;
}

static inline uint64_t read_leb128(Reader *reader, int bits, bool is_signed) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = read_byte(reader);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (shift + 7 >= bits) {
            int used = bits - shift - is_signed;
            uint8_t rest = byte >> used;
            require(reader, rest == 0 || (is_signed && rest == 0x7f >> used), "integer too large");
        } else if (byte & 0x80) {
            continue;
        }
        bool is_negative = is_signed && (byte & 0x40) && shift + 7 < 64;
        return is_negative ? value | UINT64_MAX << (shift + 7) : value;
    }
}

static inline uint32_t read_u32(Reader *reader) {
    return read_leb128(reader, 32, false);
}

static inline Span read_sized(Reader *reader) {
    return read_span(reader, read_u32(reader));
}

/* Runs the statement that follows once for each item of a vector. */
#define FOR_EACH_ITEM(reader) \
    for (uint32_t left_ = read_u32(reader); left_ > 0 && !(reader)->error; left_--)
