// Objects are indexed as the sun sees them, where a ray to it is a point. Their kind in the index
// is their size: the power of two that holds their reach. Their id is their slot, which paging
// leaves alone.
#include "game/view/shade.h"

#include "game/light/meter.h"
#include "game/state/bulk.h"
#include "game/view/clumps.h"
#include "render/daylight.h"

#include <stdlib.h>

enum { SIZES = 32, STEPS_AN_OBJECT = 2, POINTS_A_STEP = 4, STEPS_AN_INSTANCE = 20 };

static CoreVec3 under_sun(const GameShade *shade, CoreVec3 point) {
    return core_vec3_subtract(point, core_vec3_scale(shade->sun, core_vec3_dot(point, shade->sun)));
}

// With a cell to spare, for one that is drawn below its position just after a step.
static double reach_of(GameShade *shade, const GameKind *kind) {
    double *reach = &shade->reaches[kind->number];
    if (*reach == 0) *reach = game_kind_bulk(kind).reach + 1;
    return *reach;
}

static bool add_to_index(GameShade *shade, const GameObject *object) {
    if (!object->kind->is_visible) return true;
    int size = 0;
    while (size < SIZES - 1 && (double)(1U << size) < reach_of(shade, object->kind)) size++;
    shade->sizes |= 1U << size;
    return game_index_add(shade->index, object->id.slot, size, under_sun(shade, object->position));
}

static bool update_walls(Game *game) {
    game->view.instances.count = 0;
    return game_draw_walls(game) && game_terrain_set_walls(game->terrain, game->view.instances.at,
                                                           game->view.instances.count);
}

static bool update_index(Game *game, CoreVec3 sun) {
    GameShade *shade = &game->view.shade;
    if (!shade->index) shade->index = game_index_create();
    if (!shade->reaches)
        shade->reaches = calloc((size_t)game->catalog.kind_count + 1, sizeof *shade->reaches);
    if (!shade->index || !shade->reaches) return false;
    if (!shade->is_fresh || !core_vec3_equal(shade->sun, sun)) {
        game_index_clear(shade->index);
        *shade = (GameShade){shade->index, shade->reaches, sun, .is_fresh = true};
    }
    gdl_machine_spend(&game->machine,
                      (int64_t)STEPS_AN_OBJECT * (game->roster.placed.count - shade->listed));
    bool has_new_walls = shade->listed == 0;
    while (shade->listed < game->roster.placed.count) {
        const GameObject *object = game->roster.placed.at[shade->listed++];
        has_new_walls |= object->body.is_static;
        if (!add_to_index(shade, object)) return false;
    }
    return !has_new_walls || update_walls(game);
}

typedef struct {
    Game *game;
    CoreVec3 from, direction;
    double distance;
    bool has_memory;
} Search;

// A creature is not in its own shade, wherever in its body the point is. A house may be.
static bool is_asked_about(const GameObject *object, CoreVec3 point) {
    return core_vec3_equal(object->position, point) ||
           (!object->body.is_static &&
            game_body_gap(&object->body, &(GameBody){.position = point}) == 0);
}

static bool consider(void *context, uint32_t slot, CoreVec3 offset, double distance_squared) {
    (void)offset, (void)distance_squared;
    Search *search = context;
    Game *game = search->game;
    const GameObject *object = game->roster.by_slot.at[slot];
    const CoreVec3 to_object = core_vec3_subtract(object->position, search->from);
    const double along =
        core_clamp_real(core_vec3_dot(to_object, search->direction), 0, search->distance);
    const CoreVec3 miss = core_vec3_subtract(to_object, core_vec3_scale(search->direction, along));
    if (core_vec3_length(miss) < reach_of(&game->view.shade, object->kind) &&
        game_is_placed(game, object) && !is_asked_about(object, search->from))
        search->has_memory = game_draw_object(game, object, 1);
    return search->has_memory;
}

static bool list_along(Game *game, CoreVec3 from, CoreVec3 direction, double distance) {
    const GameShade *shade = &game->view.shade;
    Search search = {game, from, direction, distance, true};
    const CoreVec3 half = under_sun(shade, core_vec3_scale(direction, distance / 2));
    GameQuery query = {.centre = core_vec3_add(under_sun(shade, from), half)};
    for (uint32_t sizes = shade->sizes; sizes && search.has_memory; sizes &= sizes - 1) {
        query.kind = __builtin_ctz(sizes);
        query.radius = core_vec3_length(half) + (1U << query.kind);
        game_index_visit(shade->index, &query, consider, &search);
    }
    return search.has_memory;
}

bool game_list_shade(Game *game, CoreVec3 point, RenderScene *scene) {
    const CoreVec3 sun = render_daylight_direction(scene);
    if (!update_index(game, sun)) return false;
    const uint64_t work = game_index_work(game->view.shade.index);
    game->view.instances.count = 0;
    bool is_listed =
        game_draw_clumps(game, 1) && list_along(game, point, sun, GAME_METER_SHADOW_DISTANCE);
    for (int i = 0; is_listed && i < scene->light_count; i++) {
        const CoreVec3 offset = core_vec3_subtract(scene->lights[i].position, point);
        const double distance = core_vec3_length(offset);
        if (distance > 0 && distance < scene->lights[i].range)
            is_listed = list_along(game, point, core_vec3_scale(offset, 1 / distance), distance);
    }
    gdl_machine_spend(&game->machine,
                      (int64_t)(game_index_work(game->view.shade.index) - work) / POINTS_A_STEP +
                          (int64_t)STEPS_AN_INSTANCE * game->view.instances.count);
    scene->instances = game->view.instances.at;
    scene->instance_count = game->view.instances.count;
    return is_listed;
}
