// What an object looks at.
#include "game/fixtures/fixtures.h"
#include "game/systems/systems.h"

enum { DEFAULT_REACH = 4 };

CoreVec3 game_eye(const GameObject *object) {
    const GdlCamera *camera = &game_syntax_of(object)->camera;
    if (object->kind->type != GDL_TYPE_PLAYER || camera->is_third_person) return object->position;
    return core_vec3_subtract(object->position, core_vec3_turn(camera->center, object->yaw));
}

GameRay game_gaze(const GameObject *object, double range) {
    return (GameRay){game_eye(object), core_vec3_from_angles(object->yaw, object->pitch),
                     fmin(range, GAME_MAX_TRACE_RANGE), 0};
}

GameObject *game_trace_objects(Game *game, GameRay ray, const GameObject *viewer) {
    GameHit hit;
    GameRay thin = {ray.origin, core_vec3_normalize(ray.direction), ray.range, 0};
    if (!(ray.range >= 0)) return NULL;
    GameObject *first = NULL;
    if (game_trace_cells(game->terrain, &thin, GAME_SOLID, &hit)) {
        ray.range = hit.distance;
        first = game_owner_of(game, hit.cell);
        if (first && (first == viewer || !first->is_aimable)) first = NULL;
    }
    GameSearch search = {core_vec3_add(ray.origin, core_vec3_scale(thin.direction, ray.range / 2)),
                         ray.range / 2 + 2 * ray.radius + game->widest_reach, .except = viewer};
    const GameObjects *near = game_within(game, &search);
    for (int i = 0; i < near->count; i++) {
        GameObject *object = near->at[i];
        GameBody *body = &object->body;
        if (object->fixture && body->is_ghost) continue; // Shots pass through an open door.
        if (!object->is_aimable || (viewer && object->carrier.number == viewer->id.number) ||
            !game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit) ||
            (first && hit.distance == ray.range))
            continue;
        first = object;
        ray.range = hit.distance;
    }
    return first;
}

void game_use_aimed_object(Game *game) {
    const GameObject *player = game->player;
    if (!player || !game_control(game, game->words[GAME_WORD_USE]).was_pressed) return;
    double reach = game_number_attribute(game, player, GAME_WORD_REACH, DEFAULT_REACH);
    const GameObject *used = game_trace_objects(game, game_gaze(player, reach), player);
    if (!used) used = game_trace_open_fixtures(game, game_gaze(player, reach));
    if (used)
        game_send_event(game, (GameEvent){game_datum_of(used), game_datum_of(player), gdl_none(),
                                          game->engine_handlers[GDL_EVENT_USED],
                                          game_new_prompt_end(game)});
}
