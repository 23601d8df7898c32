#include "game/view/targets.h"

#include "game/view/camera.h"
#include "game/view/drawing.h"
#include "game/view/pointer.h"

#define FACE_SLACK 0.02 // In cells, along the line of sight.

// From an object's position, along its own axes.
typedef struct {
    CoreVec3 low, high;
} Extent;

static void include(Extent *extent, const GdlAppearance *appearance, CoreVec3 centre) {
    for (int axis = 0; axis < 3; axis++) {
        const double low = centre.at[axis] - appearance->center.at[axis] * appearance->scale,
                     high = low + appearance->size.at[axis] * appearance->scale;
        extent->low.at[axis] = fmin(extent->low.at[axis], low);
        extent->high.at[axis] = fmax(extent->high.at[axis], high);
    }
}

// Of the models that it shows, at rest. With none, of its body.
static Extent extent_of(const GameObject *object) {
    const GdlObject *syntax = game_syntax_of(object);
    const GdlAppearance *own = &syntax->appearance;
    Extent extent = {core_vec3(INFINITY, INFINITY, INFINITY),
                     core_vec3(-INFINITY, -INFINITY, -INFINITY)};
    for (int i = 0; i < syntax->part_count; i++) {
        const GdlPart *part = syntax->parts[i];
        if (part->appearance.model && !(object->hidden_parts >> i & 1))
            include(&extent, &part->appearance,
                    core_vec3_scale(core_vec3_subtract(part->joint, own->center), own->scale));
    }
    if (own->model || extent.low.x > extent.high.x) include(&extent, own, core_vec3(0, 0, 0));
    return extent;
}

GameTarget game_hud_target(const Game *game, const GameHudItem *item, double blend) {
    const GameObject *object = game_object_at_spot(game, (GameSpot){item->object, item->position});
    if (!object) return (GameTarget){item->position, .top = item->position};
    const CoreVec3 position = game_blended_position(object, blend);
    const double yaw = game_blended_look(object, blend).yaw;
    const Extent extent = extent_of(object);
    GameTarget target = {
        .centre = core_vec3_add(
            position, core_vec3_turn(game_mix_points(extent.low, extent.high, 0.5), yaw))};
    for (int axis = 0; axis < 3; axis++) {
        target.sides[axis].at[axis] = extent.high.at[axis] - extent.low.at[axis];
        target.sides[axis] = core_vec3_turn(target.sides[axis], yaw);
    }
    target.top = core_vec3(position.x, position.y + extent.high.y, position.z);
    return target;
}

bool game_has_drawn_object(const Game *game, uint32_t number) {
    const GameObject *object = game_find_by_number(game, number);
    return object && game_is_placed(game, object) && !object->is_hidden;
}

bool game_find_aimed_cell(Game *game, int viewer, double range, CoreCell *cell) {
    const GamePlayer *player = game_find_player(game, viewer);
    if (!player || !player->object || !game->terrain) return false;
    const GameRay ray = game_shows_pointer(game, viewer) ? game_pointer_ray(game, player, range)
                                                         : game_gaze(player->object, range);
    GameHit hit = {0};
    game_start_looking(game);
    const bool is_found = game_trace_aimed_cell(game, ray, player->object, &hit);
    game_stop_looking(game);
    *cell = hit.cell;
    return is_found;
}

GameViewer game_viewer(const Game *game, int viewer, double blend) {
    const GamePlayer *player = game_find_player(game, viewer);
    if (!player) return (GameViewer){0};
    GameViewer about = {
        .is_camera_placed = game_is_directed(game, player->display, GAME_CAMERA_PLACE, blend),
        .is_camera_turned = game_is_directed(game, player->display, GAME_CAMERA_GAZE, blend)};
    if (!player->object) return about;
    about.has_body = true;
    about.is_grounded = player->object->body.is_grounded;
    about.position = game_blended_position(player->object, blend);
    about.yaw = player->object->yaw;
    if (game_is_first_person(game, player->object, blend))
        about.seen_from_within = player->object->id.number;
    return about;
}

bool game_shows_point(Game *game, CoreVec3 eye, CoreVec3 point) {
    const CoreVec3 way = core_vec3_subtract(point, eye);
    const GameRay ray = {eye, way, core_vec3_length(way) - FACE_SLACK, 0};
    return !game->terrain || ray.range <= 0 ||
           !game_trace_cells(game->terrain, &ray, GAME_SOLID, &(GameHit){0});
}

CoreMaterialId game_drawn_material(Game *game, CoreCell cell) {
    return game->terrain ? game_terrain_joined(game->terrain, cell) : CORE_AIR;
}

CoreSource game_level_cells(const Game *game) {
    return game->terrain ? game_terrain_source(game->terrain) : (CoreSource){0};
}

GameDrawList game_last_draw_list(const Game *game) {
    return (GameDrawList){game->view.instances.at, .count = game->view.instances.count};
}
