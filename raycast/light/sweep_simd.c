#include "raycast/light/sweep.h"

#include "raycast/trace/maths.h"
#include "svo/light/light.h"

enum { BATCH_LINES = 64, BATCH = BATCH_LINES * RAYCAST_TABLE_WAYS };

// The faces of a vector of keys.
typedef struct {
    Floats centre[3];
    Floats near;  // How far from a face a change may matter, whatever the sun does.
    Floats reach; // The same for the still light of the cells round it, but for what lies above.
} Faces;

SIMD_INLINE Faces faces_of(Uints seal_low, Uints seal_high) {
    enum { BITS = RAYCAST_FACE_KEY_OFFSET_BITS };
    const Uints high = RAYCAST_SEAL_HIGH(seal_low, seal_high),
                low = RAYCAST_SEAL_LOW(seal_low, high);
    const Uints offsets[3] = {low, high >> (2 * BITS - 32), low >> BITS | high << (32 - BITS)};
    const Ints detail = (Ints)(high >> (RAYCAST_FACE_KEY_DETAIL_SHIFT - 32) & 31);
    const Floats side = (Floats)((detail + 127) << 23);
    Faces faces;
    const Ints is_fine = ints_equal(detail, ints(0));
    // Light reads five cells round a face. A change can turn a solid box into a brick of coarse
    // cells, and so reach the whole of that brick.
    faces.near = floats_select(is_fine, floats(6), side * (6.0f + CORE_BLOCK_SIDE));
    faces.reach = floats_select(is_fine, floats(SVO_LIGHT_REACH + 2),
                                side * (float)(SVO_COARSE_LIGHT_REACH + 4));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints offset =
            (Ints)(offsets[axis] & ((1U << BITS) - 1)) - RAYCAST_FACE_KEY_OFFSET_ZERO;
        faces.centre[axis] = (floats_from_ints(offset) + 0.5f) * side;
    }
    return faces;
}

SIMD_INLINE Ints may_be_stale(const Faces *faces, const RaycastChanged *changed, int box, int sun) {
    Floats low[3], high[3], distance = floats(0);
    Ints is_in_reach = ints(-1);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = changed->low[box][axis] - faces->centre[axis];
        high[axis] = changed->high[box][axis] - faces->centre[axis];
        distance += floats_max(floats_max(low[axis], -high[axis]), floats(0));
        is_in_reach &= floats_less(-faces->reach, high[axis]);
        if (axis != 1) is_in_reach &= floats_less(low[axis], faces->reach);
    }
    const Floats margin = faces->near + distance * changed->spread;
    Floats enter = floats(0), leave = floats(INFINITY);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats at_low = (low[axis] - margin) * changed->inverse_suns[sun][axis];
        const Floats at_high = (high[axis] + margin) * changed->inverse_suns[sun][axis];
        enter = floats_max(floats_min(at_low, at_high), enter);
        leave = floats_min(floats_max(at_low, at_high), leave);
    }
    return is_in_reach | floats_less_equal(enter, leave);
}

// The entries that are in use, side by side.
typedef struct {
    uint32_t lows[BATCH + SIMD_LANES], highs[BATCH + SIMD_LANES];
    uint8_t slots[BATCH + 1];
    size_t count;
} Seals;
_Static_assert(BATCH <= UINT8_MAX + 1, "a slot must fit a byte");

SIMD_INLINE void list_seals(const RaycastTableLine *lines, size_t line_count, Seals *seals) {
    size_t count = 0;
    for (size_t line = 0; line < line_count; line++) {
        SIMD_UNROLL
        for (int way = 0; way < RAYCAST_TABLE_WAYS; way++) {
            const uint64_t seal = raycast_line_seal(&lines[line], way);
            seals->lows[count] = (uint32_t)seal;
            seals->highs[count] = (uint32_t)(seal >> 32);
            seals->slots[count] = (uint8_t)(RAYCAST_TABLE_WAYS * line + (size_t)way);
            count += seal != 0;
        }
    }
    ints_store(&seals->lows[count], ints(0));
    ints_store(&seals->highs[count], ints(0));
    seals->count = count;
}

static void sweep_batch(RaycastTableLine *lines, size_t line_count, const RaycastChanged *changed,
                        int sun) {
    Seals seals;
    list_seals(lines, line_count, &seals);
    for (size_t first = 0; first < seals.count; first += SIMD_LANES) {
        const Faces faces =
            faces_of((Uints)ints_load(&seals.lows[first]), (Uints)ints_load(&seals.highs[first]));
        Ints is_stale = ints(0);
        for (int box = 0; box < changed->count; box++)
            is_stale |= may_be_stale(&faces, changed, box, sun);
        is_stale &= ints_less(SIMD_LANE_INDEX, ints((int32_t)(seals.count - first)));
        for (unsigned rest = ints_sign_bits(is_stale); rest; rest &= rest - 1) {
            const int slot = seals.slots[first + (size_t)__builtin_ctz(rest)];
            RaycastTableLine *line = &lines[slot / RAYCAST_TABLE_WAYS];
            atomic_store_explicit(&line->check[slot % RAYCAST_TABLE_WAYS], 0, memory_order_relaxed);
            atomic_store_explicit(&line->value[slot % RAYCAST_TABLE_WAYS], 0, memory_order_relaxed);
        }
    }
}

void SIMD_NAME(raycast_sweep)(RaycastTableLine *lines, size_t count, const RaycastChanged *changed,
                              int sun) {
    for (size_t first = 0; first < count; first += BATCH_LINES)
        sweep_batch(&lines[first], count - first < BATCH_LINES ? count - first : BATCH_LINES,
                    changed, sun);
}
