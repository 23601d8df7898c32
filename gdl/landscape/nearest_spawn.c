// Halves boxes, the nearer half first, and drops those that are further than the best so far.
#include "gdl/landscape/nearest_spawn.h"

#include <string.h>

enum { LEAF_SIDE = 8 };

typedef struct {
    GdlSpawnSearch search; // Its radius shrinks to the best distance.
    GdlSpawnFinder *finder, *sieve;
    CoreCell best;
    bool is_found, is_ended;
} Hunt;

static bool is_wanted(void *context, const GdlLand *spawn) {
    return strcmp(spawn->spawn_name, ((const Hunt *)context)->search.kind) == 0;
}

// To the nearest middle of one of its cells, or less.
static double distance_to(const Hunt *hunt, CoreBox box) {
    CoreVec3 way = hunt->search.from;
    for (int axis = 0; axis < 3; axis++)
        way.at[axis] -=
            core_clamp_real(way.at[axis], box.low.at[axis] + 0.5, box.high.at[axis] - 0.5);
    return core_vec3_length(way);
}

static bool note_spawn(void *context, CoreCell cell, const GdlLand *spawn) {
    Hunt *hunt = context;
    const double distance = distance_to(hunt, core_box_cube(cell, 0));
    if (!is_wanted(hunt, spawn) || distance > hunt->search.radius) return true;
    hunt->search.radius = distance;
    hunt->best = cell;
    hunt->is_found = true;
    return true;
}

static bool may_work(Hunt *hunt, int64_t amount) {
    hunt->is_ended = hunt->is_ended || !hunt->search.may_work(hunt->search.context, amount);
    return !hunt->is_ended;
}

static void look_in(Hunt *hunt, CoreBox box) {
    if (core_box_is_empty(box) || distance_to(hunt, box) > hunt->search.radius ||
        !may_work(hunt, 1))
        return;
    box = gdl_spawn_bounds(hunt->sieve, box);
    if (core_box_is_empty(box)) return;
    int axis = 0;
    int64_t longest = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t side = (int64_t)box.high.at[i] - box.low.at[i];
        if (side > longest) axis = i;
        if (side > longest) longest = side;
    }
    if (longest <= LEAF_SIDE) {
        if (may_work(hunt, (int64_t)core_box_volume(box)))
            gdl_find_spawns(hunt->finder, box, note_spawn, hunt);
        return;
    }
    CoreBox halves[2] = {box, box};
    halves[0].high.at[axis] = halves[1].low.at[axis] = (int32_t)(box.low.at[axis] + longest / 2);
    const int nearer = distance_to(hunt, halves[1]) < distance_to(hunt, halves[0]);
    look_in(hunt, halves[nearer]);
    look_in(hunt, halves[!nearer]);
}

bool gdl_find_nearest_spawn(const GdlLandscape *landscape, GdlSpawnFinder *finder,
                            GdlSpawnSearch search, CoreCell *cell) {
    Hunt hunt = {search, .finder = finder};
    hunt.sieve = gdl_spawn_sieve_create(landscape, is_wanted, &hunt);
    if (!hunt.sieve) return false;
    look_in(&hunt, core_box_intersect(gdl_spawn_extent(hunt.sieve), core_box_world()));
    gdl_spawn_finder_destroy(hunt.sieve);
    *cell = hunt.best;
    return hunt.is_found && !hunt.is_ended;
}
