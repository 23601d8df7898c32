// Drawing part of a picture, which is how raycast/reuse saves work.
#ifndef RAYCAST_FRAME_PART_H
#define RAYCAST_FRAME_PART_H
#include "raycast/frame/tuning.h"
#include "raycast/trace/beam.h"
#include "render/options.h"

#define RAYCAST_HELD_DEPTH (-1.0f) // Of a thing in the viewer's hand, which moves with the eye.

// A plane that reflects.
typedef struct {
    int axis;
    int32_t plane; // Of the lattice.
    float offset;  // From that up the axis, on a shape. Under 1.
} RaycastMirror;

enum { RAYCAST_NOTED_MIRRORS = 3 };

// What a tile shows. Distances are along unit rays, and infinite for sky.
typedef struct {
    float nearest[2 * RAYCAST_BLOCKS]; // In the upper and the lower half of each block.
    float least, most; // Of the surfaces that it shows. For none, the least is the greater.
    RaycastMirror mirrors[RAYCAST_NOTED_MIRRORS];
    int mirror_count;
    bool mirrors_anything; // It has more mirrors than those, or shows an object in one.
    bool has_ripples;
} RaycastTileDepths;

static inline int raycast_half_block_at(int x, int y) {
    return 2 * raycast_block_of(raycast_vector_at(x, y)) + y / 2 % 2;
}

// Arrays have an entry for each tile of the image, row by row. The camera has perspective.
struct RaycastPart {
    // With 2, the image's pixel (x, y) is the picture's (left + 2 x, top + 2 y), which may lie
    // outside it.
    int step;
    const bool *is_wanted;     // NULL for all. The other tiles are left as they are.
    bool *is_provisional;      // Receives whether a tile was drawn coarser for now. May be NULL.
    RaycastTileDepths *depths; // Filled in by the colour pass. May be NULL.
};

static inline int raycast_tiles_across(int pixels) {
    return (pixels + RAYCAST_TILE_SIDE - 1) / RAYCAST_TILE_SIDE;
}
#endif
