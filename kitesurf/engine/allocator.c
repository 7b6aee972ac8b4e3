/* A two-level segregated-fit allocator. With the toolchain's own, scripts take a third more memory.
 *
 * Blocks tile the heap, and no two free ones are neighbours. Each free block is in the bin for its
 * size, and bitmaps tell which bins have any, so every operation takes constant time. */

#include "allocator.h"

#include <malloc.h>
#include <stdint.h>
#include <string.h>

enum {
    PAGE_BYTES = 64 * 1024,
    LEAST_GROWTH_PAGES = 4,
    LARGEST_REQUEST = 1 << 30,
    ALIGNMENT = 8,
    BIN_BITS = 4,
    BINS_PER_LEVEL = 1 << BIN_BITS,
    EXACT_BELOW = ALIGNMENT * BINS_PER_LEVEL, /* Level 0 has a bin for each size below this. */
    LEVELS = 26,
};

enum { IN_USE = 1, FOLLOWS_FREE = 2, FLAGS = ALIGNMENT - 1 };

typedef struct Block {
    uint32_t previous_size; /* If the previous block is free. Otherwise, the last of its data. */
    uint32_t size_and_flags;
    struct Block *next_free, *previous_free; /* If this one is in use, its data starts here. */
} Block;

enum { HEADER_BYTES = offsetof(Block, next_free), OVERHEAD = sizeof(uint32_t) };

typedef struct {
    int level, index;
} Bin;

extern char __heap_base;

static Block *bins[LEVELS][BINS_PER_LEVEL];
static uint32_t occupied_levels, occupied_bins[LEVELS];
static Block *sentinel; /* An empty block, in use, at the end of memory. */
static size_t limit = SIZE_MAX, in_use;
static bool refused;

static uint32_t size_of(const Block *block) {
    return block->size_and_flags & ~FLAGS;
}

static Block *block_at(void *base, ptrdiff_t offset) {
    return (Block *)((char *)base + offset);
}

static Block *next_of(Block *block) {
    return block_at(block, size_of(block));
}

static Block *previous_of(Block *block) {
    return block_at(block, -(ptrdiff_t)block->previous_size);
}

static uint32_t block_size_for(size_t length) {
    uint32_t size = (length + OVERHEAD + FLAGS) & ~FLAGS;
    return size < sizeof(Block) ? sizeof(Block) : size;
}

static Bin bin_for(uint32_t size) {
    if (size < EXACT_BELOW)
        return (Bin){0, size / ALIGNMENT};
    int log = 31 - __builtin_clz(size);
    return (Bin){log - __builtin_ctz(EXACT_BELOW) + 1, (size >> (log - BIN_BITS)) % BINS_PER_LEVEL};
}

static void add_to_bin(Block *block, uint32_t size) {
    Bin bin = bin_for(size);
    block->size_and_flags = size;
    next_of(block)->previous_size = size;
    next_of(block)->size_and_flags |= FOLLOWS_FREE;
    block->previous_free = NULL;
    block->next_free = bins[bin.level][bin.index];
    if (block->next_free)
        block->next_free->previous_free = block;
    bins[bin.level][bin.index] = block;
    occupied_bins[bin.level] |= 1u << bin.index;
    occupied_levels |= 1u << bin.level;
}

static void remove_from_bin(Block *block) {
    if (block->next_free)
        block->next_free->previous_free = block->previous_free;
    if (block->previous_free) {
        block->previous_free->next_free = block->next_free;
        return;
    }
    Bin bin = bin_for(size_of(block));
    bins[bin.level][bin.index] = block->next_free;
    if (!block->next_free)
        occupied_bins[bin.level] &= ~(1u << bin.index);
    if (!occupied_bins[bin.level])
        occupied_levels &= ~(1u << bin.level);
}

/* Frees a block, joining it to its free neighbours. */
static void release(Block *block) {
    uint32_t size = size_of(block);
    Block *next = next_of(block);
    if (!(next->size_and_flags & IN_USE)) {
        remove_from_bin(next);
        size += size_of(next);
    }
    if (block->size_and_flags & FOLLOWS_FREE) {
        block = previous_of(block);
        remove_from_bin(block);
        size += size_of(block);
    }
    add_to_bin(block, size);
}

/* Puts the start of a block that is in no bin to use, and frees the rest. */
static void *use(Block *block, uint32_t size) {
    uint32_t spare = size_of(block) - size;
    block->size_and_flags |= IN_USE;
    next_of(block)->size_and_flags &= ~FOLLOWS_FREE;
    if (spare >= sizeof(Block)) {
        block->size_and_flags -= spare;
        next_of(block)->size_and_flags = spare;
        release(next_of(block));
    }
    in_use += size_of(block);
    return block_at(block, HEADER_BYTES);
}

/* Frees all from `start` to the end of memory, where the sentinel then is. */
static void extend_heap(Block *start, uint32_t flags) {
    sentinel = (Block *)(__builtin_wasm_memory_size(0) * PAGE_BYTES - HEADER_BYTES);
    sentinel->size_and_flags = IN_USE;
    start->size_and_flags = ((char *)sentinel - (char *)start) | flags;
    release(start);
}

/* Grows memory until it ends in a free block of at least this size. */
static Block *free_block_at_end(uint32_t size) {
    if (!sentinel)
        extend_heap((Block *)(((uintptr_t)&__heap_base + FLAGS) & ~FLAGS), 0);
    uint32_t follows_free = sentinel->size_and_flags & FOLLOWS_FREE;
    uint32_t present = follows_free ? sentinel->previous_size : 0;
    if (present < size) {
        size_t pages = (size - present + PAGE_BYTES - 1) / PAGE_BYTES;
        if (pages < LEAST_GROWTH_PAGES)
            pages = LEAST_GROWTH_PAGES;
        if (__builtin_wasm_memory_size(0) + pages > limit / PAGE_BYTES ||
            __builtin_wasm_memory_grow(0, pages) == SIZE_MAX)
            return NULL;
        extend_heap(sentinel, follows_free);
    }
    return previous_of(sentinel);
}

static Block *find_free_block(uint32_t size) {
    Bin bin = bin_for(size);
    Block *first = bins[bin.level][bin.index];
    if (first && size_of(first) >= size)
        return first;
    uint32_t larger = occupied_bins[bin.level] & (~1u << bin.index);
    if (!larger) {
        uint32_t levels = occupied_levels & (~1u << bin.level);
        if (!levels)
            return free_block_at_end(size);
        bin.level = __builtin_ctz(levels);
        larger = occupied_bins[bin.level];
    }
    return bins[bin.level][__builtin_ctz(larger)];
}

static void *try_malloc(size_t length) {
    uint32_t size = block_size_for(length);
    Block *block = length > LARGEST_REQUEST ? NULL : find_free_block(size);
    if (!block)
        return NULL;
    remove_from_bin(block);
    return use(block, size);
}

/* The last block grows with memory itself, so a large buffer is not held twice. */
static bool resize_in_place(Block *block, uint32_t size) {
    uint32_t old_size = size_of(block);
    if (size > old_size) {
        Block *next = next_of(block);
        bool is_free = !(next->size_and_flags & IN_USE);
        bool is_last = (is_free ? next_of(next) : next) == sentinel;
        if (is_last ? !free_block_at_end(size - old_size)
                    : !is_free || old_size + size_of(next) < size)
            return false;
        remove_from_bin(next);
        block->size_and_flags += size_of(next);
    }
    in_use -= old_size;
    use(block, size);
    return true;
}

void *try_realloc(void *pointer, size_t length) {
    if (!pointer || length > LARGEST_REQUEST)
        return try_malloc(length);
    if (resize_in_place(block_at(pointer, -HEADER_BYTES), block_size_for(length)))
        return pointer;
    void *moved = try_malloc(length);
    if (moved) {
        memcpy(moved, pointer, malloc_usable_size(pointer));
        free(pointer);
    }
    return moved;
}

static void *note_refusal(void *pointer) {
    refused |= !pointer;
    return pointer;
}

void *malloc(size_t length) {
    return note_refusal(try_malloc(length));
}

void *realloc(void *pointer, size_t length) {
    return note_refusal(try_realloc(pointer, length));
}

void *calloc(size_t count, size_t size) {
    size_t length;
    void *pointer = malloc(__builtin_mul_overflow(count, size, &length) ? SIZE_MAX : length);
    return pointer ? memset(pointer, 0, length) : NULL;
}

void free(void *pointer) {
    if (!pointer)
        return;
    Block *block = block_at(pointer, -HEADER_BYTES);
    in_use -= size_of(block);
    release(block);
}

size_t malloc_usable_size(void *pointer) {
    return pointer ? size_of(block_at(pointer, -HEADER_BYTES)) - OVERHEAD : 0;
}

void EXPORT(set_memory_limit)(size_t bytes) {
    limit = bytes;
    refused = false;
}

size_t memory_limit(void) {
    return limit;
}

size_t memory_in_use(void) {
    return in_use;
}

bool EXPORT(memory_was_refused)(void) {
    return refused;
}
