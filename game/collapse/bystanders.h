// The solid objects that clumps meet. Collapse asks for them, and never moves them.
#ifndef GAME_COLLAPSE_BYSTANDERS_H
#define GAME_COLLAPSE_BYSTANDERS_H
#include "game/collapse/cell_set.h"
#include "game/collapse/clump.h"
#include "game/physics/crowd.h"

// {0} has none.
typedef struct {
    // At least those that reach into the ball. They last until the next call.
    GameBodies (*find)(void *context, CoreVec3 centre, double radius);
    void *context;
    bool (*is_asleep)(void *context, CoreVec3 point); // Nothing moves there. May be NULL.
} GameBystanders;

static inline GameBodies game_bystanders_of(GameBystanders bystanders, const GameClump *clump,
                                            double margin) {
    if (!bystanders.find) return (GameBodies){0};
    CoreVec3 centre = core_vec3_add(core_cell_corner(clump->home), clump->pose.position);
    return bystanders.find(bystanders.context, centre, clump->radius + margin);
}

// Those of the 4 x 4 x 4 cells from `origin` that it reaches into.
static inline SvoMask game_cells_in_body(const GameBody *body, CoreCell origin) {
    CoreBox box = core_box_intersect(game_body_cells(body), core_box_cube(origin, SVO_LEAF_LEVEL));
    SvoMask cells = core_box_is_empty(box) ? 0 : svo_mask_within(box, origin, 0);
    for (SvoMask left = game_body_is_aslant(body) ? cells : 0; left; left &= left - 1)
        if (!game_body_reaches(body,
                               core_box_cube(svo_leaf_cell(origin, __builtin_ctzll(left)), 0)))
            cells ^= left & -left;
    return cells;
}

// Rubble falls round a small creature.
static inline bool game_stops_clumps(const GameBody *body) {
    const double least_volume = 8;
    return body->is_static || body->size.x * body->size.y * body->size.z >= least_volume;
}
#endif
