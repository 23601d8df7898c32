// The solid objects that clumps meet. Collapse asks for them, and never moves them.
#ifndef GAME_COLLAPSE_BYSTANDERS_H
#define GAME_COLLAPSE_BYSTANDERS_H
#include "game/collapse/clump.h"
#include "game/physics/crowd.h"

// {0} has none.
typedef struct {
    // At least those that reach into the ball. They last until the next call.
    GameBodies (*find)(void *context, CoreVec3 centre, double radius);
    void *context;
} GameBystanders;

static inline GameBodies game_bystanders_of(GameBystanders bystanders, const GameClump *clump,
                                            double margin) {
    if (!bystanders.find) return (GameBodies){0};
    CoreVec3 centre = core_vec3_add(core_cell_corner(clump->home), clump->pose.position);
    return bystanders.find(bystanders.context, centre, clump->radius + margin);
}

// Rubble that came to rest on a small creature would hang in the air when it walked off.
static inline bool game_stops_clumps(const GameBody *body) {
    const double least_volume = 8;
    return body->is_static || body->size.x * body->size.y * body->size.z >= least_volume;
}
#endif
