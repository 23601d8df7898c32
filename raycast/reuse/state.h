// What lasts from frame to frame, and the ways of drawing one.
#ifndef RAYCAST_REUSE_STATE_H
#define RAYCAST_REUSE_STATE_H
#include "raycast/renderer.h"
#include "raycast/reuse/stirring.h"

typedef struct {
    int samples;         // That it was drawn with at rest, or 0 if it is not exact.
    int calm;            // Frames since something moved in it.
    bool is_out_of_date; // The sun has moved on, or a cell that it may reflect has cooled.
} RaycastTileState;

typedef struct RaycastReuse {
    RaycastRenderer *renderer;
    const CoreChanges *changes;
    int growth_budget;

    // Of one size of picture.
    CoreImage picture, spare;
    CoreImage fresh; // The one pixel in four that a moving frame casts.
    RaycastTileDepths *depths, *fresh_depths;
    RaycastTileState *tiles;
    bool *is_wanted, *is_provisional, *is_stirred;
    uint32_t *corrections;
    int columns, tile_count;

    // Of the last frame.
    bool has_picture, is_settled, shows_ripples;
    RenderDrawing drawing;
    CoreCamera camera;
    RenderOptions options; // Its pointers may dangle.
    RaycastSeen seen;
    RaycastStirs stirs;
    uint64_t changes_seen, walls_seen; // The second is a hash.
    int phase;                         // Which pixel of the four was fresh.
    int still_frames, next_tile;

    RenderStats stats; // Of this frame, so far.
} RaycastReuse;

// Renders, and adds to the stats.
bool raycast_reuse_cast(RaycastReuse *reuse, const CoreCamera *camera, RenderOptions options,
                        const RaycastPart *part, CoreImage *image, CoreError *error);

bool raycast_draw_quarter(RaycastReuse *reuse, const CoreCamera *camera,
                          const RenderOptions *options, CoreError *error);
// `is_stirred` marks the tiles that must be drawn again.
bool raycast_draw_resting(RaycastReuse *reuse, const CoreCamera *camera,
                          const RenderOptions *options, CoreError *error);
#endif
