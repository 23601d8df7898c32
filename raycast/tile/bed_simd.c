#include "raycast/tile/bed.h"

#include "raycast/tile/worker.h"

#define DEEP_CELLS 12.0f   // Under so many coarse cells, their rounding does not show.
#define MOST_ROUNDING 1.6f // In coarse cells. A bed that is farther off was edited, or is a cliff.

static Floats find_depths(RaycastWorker *worker, size_t vector, unsigned lanes) {
    const Ints *cell = worker->view.hits[vector].cell, detail = worker->view.detail[vector];
    const int last = CORE_BLOCK_SIDE - 1;
    const Ints columns = (cell[0] >> detail & last) + (cell[2] >> detail & last) * CORE_BLOCK_SIDE;
    Ints depths = ints(CORE_UNSOUNDED);
    while (lanes) {
        const int lane = __builtin_ctz(lanes), level = CORE_BLOCK_LEVEL + detail[lane];
        const CoreCell first = raycast_cell_in_lane(cell, lane);
        // Blocks that lie side by side take different places.
        SvoSounded *block = &worker->sounded[(first.x >> level & 3) | (first.z >> level & 3) << 2];
        svo_reader_sound(worker->tracer.reader, first, detail[lane], block);
        const Ints apart =
            ((cell[0] ^ first.x) | (cell[1] ^ first.y) | (cell[2] ^ first.z)) >> level;
        const Ints alike = ints_equal(apart | (detail ^ detail[lane]), ints(0));
        const Ints words = columns >> 2;
        depths = ints_select(
            alike, ints_gather(block->soundings.depths, &words) >> (columns & 3) * 8 & 255, depths);
        lanes &= ~ints_sign_bits(alike);
    }
    return floats_from_ints(depths);
}

Floats raycast_sound_bed(RaycastWorker *worker, size_t vector, Ints lanes, Floats length) {
    const Ints detail = worker->view.detail[vector];
    const Floats descent = -worker->paths.of[vector].direction[1], drop = length * descent;
    const Floats side = (Floats)((detail + 127) << 23);
    lanes &= floats_less(drop, DEEP_CELLS * side);
    if (!ints_sign_bits(lanes)) return length;
    const Floats depth = find_depths(worker, vector, ints_sign_bits(lanes));
    const Floats near =
        floats_min(floats_max(depth, drop - MOST_ROUNDING * side), drop + MOST_ROUNDING * side);
    return floats_select(lanes & floats_less_equal(depth, floats(CORE_DEEPEST_SOUNDING)),
                         near / descent, length);
}
