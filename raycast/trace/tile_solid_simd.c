// A tile's rays against whole boxes.
#include "raycast/trace/tile_walk.h"

SIMD_INLINE uint64_t hit_blocks(RaycastBeam *beam, const RaycastEyeBox *box, int detail,
                                uint64_t blocks, bool is_beside_eye) {
    uint64_t finished = 0;
    RAYCAST_EACH_BLOCK (block, blocks) {
        Ints searching = ints(0);
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const size_t vector = RAYCAST_BLOCK_VECTORS * block + part;
            RaycastSlabs slabs = raycast_eye_slabs(box, &beam->rays[vector], is_beside_eye);
            searching |= raycast_hit_solid(beam, (int)vector, &slabs, detail);
        }
        finished |= (uint64_t)(ints_sign_bits(searching) == 0) << block;
    }
    return finished;
}

SIMD_INLINE void visit(RaycastTileWalk *walk, RaycastEyeBox box, int detail, uint64_t blocks) {
    raycast_add_cost(walk->beam, blocks, 1);
    walk->unfinished &= box.is_beside_eye ? ~hit_blocks(walk->beam, &box, detail, blocks, true)
                                          : ~hit_blocks(walk->beam, &box, detail, blocks, false);
}

void raycast_tile_visit_box(RaycastTileWalk *walk, const CoreBox *box, int detail,
                            uint64_t blocks) {
    visit(walk, raycast_eye_box(&walk->eye, box), detail, blocks);
}

void raycast_tile_visit_solid(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                              int detail, uint64_t blocks) {
    visit(walk, raycast_box_in_sight(parent, index), detail, blocks);
}

bool raycast_tile_enters(const RaycastTileWalk *walk, const RaycastSight *parent, int index,
                         uint64_t blocks) {
    const RaycastEyeBox box = raycast_box_in_sight(parent, index);
    RAYCAST_EACH_VECTOR (vector, blocks) {
        const RaycastRays *rays = &walk->beam->rays[vector];
        const RaycastSlabs slabs = raycast_eye_slabs(&box, rays, true);
        if (ints_sign_bits(raycast_may_enter(&slabs) & rays->key)) return true;
    }
    return false;
}
