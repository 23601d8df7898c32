// The light of faces, kept between frames and shared by all threads. An entry is a pure function of
// its key and the cache's conditions, so losing one costs time and never changes a picture.
#ifndef RAYCAST_LIGHT_FACE_CACHE_H
#define RAYCAST_LIGHT_FACE_CACHE_H
#include "core/simd.h"
#include "raycast/light/daylight.h"

#include <stdatomic.h>

// All that light depends on, besides the face and the world.
typedef struct {
    RaycastShadows shadows;
    double ambient, distance;
    bool has_coarse, is_model, is_reference;
} RaycastLightConditions;

// From its lowest bit, a face's key holds a cell's x, z and y, each as an offset from the cache's
// anchor in cells of its level of detail, then that level, which face it is, and the density of its
// samples.
enum {
    RAYCAST_FACE_KEY_OFFSET_BITS = 18,
    RAYCAST_FACE_KEY_OFFSET_ZERO = 1 << (RAYCAST_FACE_KEY_OFFSET_BITS - 1),
    RAYCAST_FACE_KEY_DETAIL_SHIFT = 54,
    RAYCAST_FACE_KEY_FACE_SHIFT = 59, // Never 0 in the cache.
    RAYCAST_FACE_KEY_DENSITY_SHIFT = 62,
};

static inline int raycast_face_key_detail(uint64_t key) {
    return (int)(key >> RAYCAST_FACE_KEY_DETAIL_SHIFT & 31);
}

// A key's entry is in one of a pair of lines. New entries go into the first and push older ones on
// to the second, which a search seldom has to read.
enum { RAYCAST_CACHE_WAYS = 4 };

// No lock guards an entry. `check` ties the key to the value, so a torn entry matches no key.
typedef struct {
    _Alignas(64) _Atomic uint64_t check[RAYCAST_CACHE_WAYS];
    _Atomic uint64_t value[RAYCAST_CACHE_WAYS];
} RaycastCacheLine;

// Starts as {0}.
typedef struct {
    RaycastCacheLine *lines;
    int line_level;
    CoreCell anchor; // Keys hold cells as offsets from it.
    RaycastLightConditions conditions;
    uint64_t changes_seen;
    size_t faces_seen; // In the last picture, counting each tile's once.
} RaycastFaceCache;

// Sizes the cache for a picture, and empties it if it no longer applies. False when out of memory.
bool raycast_cache_prepare(RaycastFaceCache *cache, const RaycastLightConditions *conditions,
                           CoreCell eye, size_t pixels);
// Drops the entries that the world's changes may have touched, in shadows as well as near by.
void raycast_cache_follow(RaycastFaceCache *cache, const CoreChanges *changes, int threads);
void raycast_cache_free(RaycastFaceCache *cache);
size_t raycast_cache_bytes(const RaycastFaceCache *cache);

static inline uint64_t raycast_cache_scramble(uint64_t bits) { return bits * 0x9e3779b97f4a7c15U; }

// What an entry's `check` holds under its value. Every bit of the key stirs every other, so a torn
// entry reads as a key that nobody asks for.
static inline uint64_t raycast_cache_seal(uint64_t key) {
    uint64_t bits = raycast_cache_scramble(key);
    return bits ^ bits >> 32;
}
static inline uint64_t raycast_cache_unseal(uint64_t seal) {
    return (seal ^ seal >> 32) * 0xf1de83e19937733dU; // The inverse of scrambling's factor.
}

// The faces of one cell share a pair of lines. The lines of one phase lie together, to be emptied
// together.
static inline RaycastCacheLine *raycast_cache_line(const RaycastFaceCache *cache, uint64_t key) {
    enum { PHASE_LEVEL = 5 };
    _Static_assert(1 << PHASE_LEVEL == RAYCAST_PHASES, "a phase must fill the top bits");
    uint64_t cell = key & ~(UINT64_MAX << RAYCAST_FACE_KEY_FACE_SHIFT);
    int phase = raycast_phase((uint32_t)key, (uint32_t)(key >> 2 * RAYCAST_FACE_KEY_OFFSET_BITS),
                              (uint32_t)(key >> RAYCAST_FACE_KEY_OFFSET_BITS),
                              raycast_face_key_detail(key));
    uint64_t place =
        (uint64_t)phase << (64 - PHASE_LEVEL) | raycast_cache_scramble(cell) >> PHASE_LEVEL;
    return &cache->lines[place >> (64 - cache->line_level + 1) << 1];
}

// A key is never 0.
static inline bool raycast_line_find(const RaycastCacheLine *line, uint64_t key, uint64_t *value) {
    uint64_t seal = raycast_cache_seal(key), found = 0, matched = 0;
    SIMD_UNROLL
    for (int way = 0; way < RAYCAST_CACHE_WAYS; way++) { // With no branch to mispredict.
        uint64_t stored = atomic_load_explicit(&line->value[way], memory_order_relaxed);
        uint64_t check = atomic_load_explicit(&line->check[way], memory_order_relaxed);
        uint64_t matches = -(uint64_t)((check ^ stored) == seal);
        found |= stored & matches;
        matched |= matches;
    }
    *value = found;
    return matched != 0;
}

// Only a full line has pushed entries on.
static inline bool raycast_line_is_full(const RaycastCacheLine *line) {
    return atomic_load_explicit(&line->check[RAYCAST_CACHE_WAYS - 1], memory_order_relaxed) != 0;
}

void raycast_cache_store(RaycastFaceCache *cache, uint64_t key, uint64_t value);
#endif
