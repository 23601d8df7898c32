// A hash table from faces to words, which all threads share with no lock. It may lose any entry.
#ifndef RAYCAST_LIGHT_FACE_TABLE_H
#define RAYCAST_LIGHT_FACE_TABLE_H
#include "core/simd/simd_eight.h"
#include "render/daylight.h"

#include <stdatomic.h>

// From its lowest bit, a face's key holds a cell's x, z and y, each as an offset from an anchor in
// cells of its level of detail, then that level, which face it is, and the density of its samples.
// No face has the key 0.
enum {
    RAYCAST_FACE_KEY_OFFSET_BITS = 18,
    RAYCAST_FACE_KEY_OFFSET_ZERO = 1 << (RAYCAST_FACE_KEY_OFFSET_BITS - 1),
    RAYCAST_FACE_KEY_DETAIL_SHIFT = 54,
    RAYCAST_FACE_KEY_FACE_SHIFT = 59,
    RAYCAST_FACE_KEY_DENSITY_SHIFT = 62,
};

static inline int raycast_face_key_detail(uint64_t key) {
    return (int)(key >> RAYCAST_FACE_KEY_DETAIL_SHIFT & 31);
}

enum { RAYCAST_TABLE_WAYS = 4 };

// `check` ties the key to the value, so a torn entry matches no key.
typedef struct {
    _Alignas(64) _Atomic uint64_t check[RAYCAST_TABLE_WAYS];
    _Atomic uint64_t value[RAYCAST_TABLE_WAYS];
} RaycastTableLine;

// Starts as {0}. A key belongs to a pair of lines, with the other faces of its cell. The pairs of
// one phase lie together, to be emptied together.
typedef struct {
    RaycastTableLine *lines;
    int line_level;
} RaycastFaceTable;

enum { RAYCAST_PHASE_LEVEL = 5, RAYCAST_LEAST_LINE_LEVEL = RAYCAST_PHASE_LEVEL + 1 };
_Static_assert(1 << RAYCAST_PHASE_LEVEL == RENDER_PHASES, "a phase must fill the top bits");

static inline size_t raycast_table_bytes(const RaycastFaceTable *table) {
    return table->lines ? sizeof *table->lines << table->line_level : 0;
}

static inline size_t raycast_lines_a_phase(const RaycastFaceTable *table) {
    return ((size_t)1 << table->line_level) / RENDER_PHASES;
}

// The hashes are macros because they serve both one key and a vector of them, as two words each.
#define RAYCAST_STIR(word) (((word) ^ (word) >> 15) * 0x85ebca6bU)
#define RAYCAST_KEY_CELL(high) ((high) & ((1U << (RAYCAST_FACE_KEY_FACE_SHIFT - 32)) - 1))
// An entry's `check` holds the seal under its value. Each word stirs the other, so a torn entry
// reads as a key that nobody asks for.
#define RAYCAST_SEAL_LOW(low, high) ((low) ^ (high)*0x9e3779b1U)
#define RAYCAST_SEAL_HIGH(seal_low, high) ((high) ^ RAYCAST_STIR(seal_low))
// The pair of lines in a table of any size is given by the top bits of this.
#define RAYCAST_KEY_PLACE(low, high, phase)                                                        \
    ((phase) << (32 - RAYCAST_PHASE_LEVEL) |                                                       \
     RAYCAST_STIR((low)*0x9e3779b1U ^ RAYCAST_KEY_CELL(high)) >> RAYCAST_PHASE_LEVEL)
#define RAYCAST_FIRST_LINE(table, place) ((place) >> (33 - (table)->line_level) << 1)

static inline uint64_t raycast_seal(uint64_t key) {
    const uint32_t high = (uint32_t)(key >> 32), low = RAYCAST_SEAL_LOW((uint32_t)key, high);
    return low | (uint64_t)RAYCAST_SEAL_HIGH(low, high) << 32;
}
static inline uint64_t raycast_unseal(uint64_t seal) {
    const uint32_t high = RAYCAST_SEAL_HIGH((uint32_t)seal, (uint32_t)(seal >> 32));
    return RAYCAST_SEAL_LOW((uint32_t)seal, high) | (uint64_t)high << 32;
}

static inline uint32_t raycast_key_place(uint64_t key) {
    const uint32_t phase = (uint32_t)render_phase(
        (uint32_t)key, (uint32_t)(key >> 2 * RAYCAST_FACE_KEY_OFFSET_BITS),
        (uint32_t)(key >> RAYCAST_FACE_KEY_OFFSET_BITS), raycast_face_key_detail(key));
    return RAYCAST_KEY_PLACE((uint32_t)key, (uint32_t)(key >> 32), phase);
}

static inline RaycastTableLine *raycast_table_pair(const RaycastFaceTable *table, uint32_t place) {
    return &table->lines[RAYCAST_FIRST_LINE(table, place)];
}

// A line's values as they were when it was searched, and then the 0 that stands for a miss.
typedef union {
    Ints8 all;
    uint64_t ways[RAYCAST_TABLE_WAYS + 1];
    int32_t halves[RAYCAST_TABLE_WAYS + 1][2];
} RaycastLineValues;

// Gives the way that holds the key, or RAYCAST_TABLE_WAYS. A vector is not loaded atomically, but
// the check catches any tear.
SIMD_INLINE size_t raycast_line_search(const RaycastTableLine *line, uint64_t seal,
                                       RaycastLineValues *values) {
    typedef volatile Ints8 __attribute__((may_alias)) SharedWords;
    const Ints8 loaded = *(const SharedWords *)line->value;
    values->all = loaded;
    const unsigned matches = ints8_equal_pairs(*(const SharedWords *)line->check ^ loaded, seal);
    return (size_t)__builtin_ctz(matches | 1U << RAYCAST_TABLE_WAYS);
}

SIMD_INLINE bool raycast_line_find(const RaycastTableLine *line, uint64_t seal, uint64_t *value) {
    RaycastLineValues values;
    values.ways[RAYCAST_TABLE_WAYS] = 0;
    const size_t way = raycast_line_search(line, seal, &values);
    *value = values.ways[way];
    return way < RAYCAST_TABLE_WAYS;
}

// Only a full line has pushed entries on.
static inline bool raycast_line_is_full(const RaycastTableLine *line) {
    return atomic_load_explicit(&line->check[RAYCAST_TABLE_WAYS - 1], memory_order_relaxed) != 0;
}

// Puts an entry first in a pair of lines. Older ones move on, and the oldest makes way.
void raycast_pair_push(RaycastTableLine *pair, uint64_t seal, uint64_t value);

// A table of wide entries keeps one word of each in either line of its pair.
SIMD_INLINE bool raycast_pair_find(const RaycastTableLine *pair, uint64_t seal, uint64_t words[2]) {
    const bool has_first = raycast_line_find(&pair[0], seal, &words[0]);
    return raycast_line_find(&pair[1], seal, &words[1]) && has_first;
}
void raycast_pair_store(RaycastTableLine *pair, uint64_t seal, const uint64_t words[2]);

// 0 for a way that is empty.
static inline uint64_t raycast_line_seal(const RaycastTableLine *line, int way) {
    return atomic_load_explicit(&line->check[way], memory_order_relaxed) ^
           atomic_load_explicit(&line->value[way], memory_order_relaxed);
}
#endif
