// Finds objects by place and kind, in memory or not.
#include "game/paging/paging.h"
#include "game/search/search.h"

#include <stdlib.h>

enum { POINTS_PER_STEP = 4, STEPS_PER_QUERY = 4 };

typedef struct Walk Walk;
struct Walk {
    Game *game;
    const GameSearch *search;
    bool is_awake;   // Of the index at hand,
    uint32_t except; // and an id in it.
    void (*ask)(Walk *walk, GameIndex *index, const GameQuery *query);

    GameObject *nearest;
    int64_t count;
    CoreVec3 *centroid;
};

static GameObject *object_of(const Walk *walk, uint32_t id) {
    return game_indexed_object(walk->game, id, walk->is_awake);
}

static bool is_other(void *context, uint32_t id) { return id != ((const Walk *)context)->except; }

static bool is_wanted(void *context, uint32_t id) {
    const Walk *walk = context;
    const GameObject *object = object_of(walk, id);
    if (id == walk->except || !game_is_placed(walk->game, object)) return false;
    if (walk->search->accepts && !walk->search->accepts(walk->search->context, object))
        return false;
    if (!walk->search->flag) return true;
    GdlDatum flag = game_attribute(walk->game, object, walk->search->flag);
    return gdl_is_true(&flag);
}

static void ask_everywhere(Walk *walk) {
    Game *game = walk->game;
    const GameSearch *search = walk->search;
    // Most searches need not touch the objects themselves, which are far apart in memory.
    bool must_look = search->flag || search->accepts || game->roster.has_changed;
    GameQuery query = {search->centre, search->radius, GAME_ANY_KIND,
                       must_look ? is_wanted : is_other, walk};
    bool has_sleepers =
        game->roster.placed.count > game->roster.awake.count - game_carried_count(game) ||
        game->roster.has_changed;
    for (int is_awake = 1; is_awake >= !has_sleepers; is_awake--) {
        GameIndex *index = game_index_of(game, is_awake);
        walk->is_awake = is_awake;
        walk->except = search->except ? game_id_in_index(search->except, is_awake) : UINT32_MAX;
        uint64_t work = game_index_work(index);
        int kinds = search->kind ? search->kind->family.count : 1;
        for (int i = 0; i < kinds; i++) {
            if (search->kind) query.kind = search->kind->family.at[i];
            walk->ask(walk, index, &query);
        }
        gdl_machine_spend(&game->machine,
                          (int64_t)kinds * STEPS_PER_QUERY +
                              (int64_t)(game_index_work(index) - work) / POINTS_PER_STEP);
    }
}

static double distance_squared(const Walk *walk, const GameObject *object) {
    CoreVec3 gap = core_vec3_subtract(object->position, walk->search->centre);
    return core_vec3_dot(gap, gap);
}

static void ask_nearest(Walk *walk, GameIndex *index, const GameQuery *query) {
    uint32_t id = 0;
    if (!game_index_nearest(index, query, &id)) return;
    GameObject *found = object_of(walk, id), *best = walk->nearest;
    double gain = best ? distance_squared(walk, best) - distance_squared(walk, found) : 0;
    if (!best || gain > 0 || (gain == 0 && found->order < best->order)) walk->nearest = found;
}

GameObject *game_nearest(Game *game, const GameSearch *search) {
    Walk walk = {game, search, .ask = ask_nearest};
    ask_everywhere(&walk);
    GameSearch nearer = *search;
    // The margin lets in one that ties, despite rounding.
    if (walk.nearest && game->paging.count)
        nearer.radius = fmin(search->radius, sqrt(distance_squared(&walk, walk.nearest)) + 1);
    if (!game_may_find_paged(game, &nearer)) return walk.nearest;
    int count = game->roster.objects.count;
    (search->flag || search->accepts ? game_page_in_within : game_page_in_nearest)(game, &nearer);
    if (game->roster.objects.count > count) ask_everywhere(&walk);
    return walk.nearest;
}

static void ask_count(Walk *walk, GameIndex *index, const GameQuery *query) {
    CoreVec3 centroid = core_vec3(0, 0, 0), *mean = walk->centroid;
    uint32_t count = game_index_count(index, query, mean ? &centroid : NULL);
    walk->count += count;
    if (!mean || count == 0) return;
    CoreVec3 pull =
        core_vec3_scale(core_vec3_subtract(centroid, *mean), count / (double)walk->count);
    *mean = count == walk->count ? centroid : core_vec3_add(*mean, pull);
}

int64_t game_count(Game *game, const GameSearch *search, CoreVec3 *centroid) {
    Walk walk = {game, search, .ask = ask_count, .centroid = centroid};
    if (centroid) *centroid = search->centre;
    if (centroid || search->flag || search->accepts)
        game_page_in_within(game, search);
    else
        walk.count = game_count_out_of_memory(game, search);
    ask_everywhere(&walk);
    return walk.count;
}

static void ask_within(Walk *walk, GameIndex *index, const GameQuery *query) {
    Game *game = walk->game;
    uint32_t count = 0;
    const uint32_t *ids = game_index_within(index, query, &count);
    for (uint32_t i = 0; i < count; i++)
        game_has_memory(game, CORE_APPEND(game->registers.found, object_of(walk, ids[i])));
    walk->count += count > 0;
}

static int compare_orders(const void *a, const void *b) {
    uint32_t first = (*(GameObject *const *)a)->order, second = (*(GameObject *const *)b)->order;
    return (first > second) - (first < second);
}

const GameObjects *game_within(Game *game, const GameSearch *search) {
    Walk walk = {game, search, .ask = ask_within};
    game->registers.found.count = 0;
    game_page_in_within(game, search);
    ask_everywhere(&walk);
    if (walk.count > 1)
        qsort((void *)game->registers.found.at, (size_t)game->registers.found.count,
              sizeof(GameObject *), compare_orders);
    gdl_machine_spend(&game->machine, game->registers.found.count);
    return &game->registers.found;
}

GameBodies game_obstacles(Game *game) {
    if (!game->registers.are_obstacles_fresh) game->registers.obstacles.count = 0;
    for (int i = 0; !game->registers.are_obstacles_fresh && i < game->roster.awake.count; i++) {
        GameObject *object = game->roster.awake.at[i];
        if (object->body.is_static && !object->body.is_ghost && game_is_placed(game, object))
            game_has_memory(game, CORE_APPEND(game->registers.obstacles, &object->body));
    }
    game->registers.are_obstacles_fresh = true;
    return (GameBodies){game->registers.obstacles.at, (uint32_t)game->registers.obstacles.count};
}

bool game_is_cell_taken(Game *game, CoreCell cell) {
    GameSearch search = {core_cell_centre(cell), .radius = game->catalog.widest_reach + 2};
    const GameObjects *near = game_within(game, &search);
    for (int i = 0; i < near->count; i++) {
        const GameBody *body = &near->at[i]->body;
        if (!body->is_ghost && game_body_reaches(body, core_box_cube(cell, 0))) return true;
    }
    return false;
}
