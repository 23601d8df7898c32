// Hands the objects to physics, and turns what happened there into events.
#include "game/physics/current.h"
#include "game/systems/systems.h"

#include <stdlib.h>

bool game_create_motion(Game *game) {
    game->motion.crowd = game_crowd_create();
    game->motion.pathfinder = game_pathfinder_create();
    return game->motion.crowd && game->motion.pathfinder;
}

void game_free_motion(Game *game) {
    GameMotion *motion = &game->motion;
    game_crowd_destroy(motion->crowd);
    game_pathfinder_destroy(motion->pathfinder);
    free(motion->touching.at);
    free(motion->touches.at);
    free((void *)motion->movers.at);
    free((void *)motion->bodies.at);
}

void game_teleport(Game *game, GameObject *object, CoreVec3 position) {
    GameBody before = object->body;
    game_relocate(game, object, position);
    game_detach(game, object);
    if (!before.is_ghost && !game_is_player(object) && game_is_placed(game, object))
        game_has_memory(game, game_crowd_note_shift(game->motion.crowd, &before, &object->body));
}

void game_turn(Game *game, GameObject *object, double yaw) {
    if (!object->body.is_static || object->body.is_ghost || !game_is_placed(game, object)) {
        game_set_yaw(object, yaw);
        return;
    }
    GameBody before = object->body;
    game_set_yaw(object, yaw);
    game_has_memory(game, game_crowd_note_shift(game->motion.crowd, &before, &object->body));
}

static void apply_intent(GameObject *object) {
    const GameIntent *intent = &object->intent;
    CoreVec3 walk = intent->steer;
    if (intent->right != 0 || intent->forward != 0)
        walk = core_vec3_add(
            walk, core_vec3_turn(core_vec3(intent->right, 0, -intent->forward), object->yaw));
    object->body.walk = walk;
    object->intent = (GameIntent){0};
}

static void drift(Game *game, GameBody *body) {
    if (!game->flow || body->submerged == 0) return;
    body->walk = core_vec3_add(body->walk, game_current_in(game->terrain, game_body_cells(body)));
}

static bool gather_bodies(Game *game, bool will_step) {
    game->motion.movers.count = game->motion.bodies.count = 0;
    for (int i = 0; i < game->roster.awake.count; i++) {
        GameObject *object = game->roster.awake.at[i];
        game_prefetch_object(&game->roster.awake, i, offsetof(GameObject, body.gravity_scale));
        if (object->level == GAME_CARRIED) continue;
        if (will_step) apply_intent(object);
        if (will_step) drift(game, &object->body);
        object->body.kind = object->kind->number;
        if (!CORE_APPEND(game->motion.movers, object) ||
            !CORE_APPEND(game->motion.bodies, &object->body))
            return false;
    }
    return true;
}

static void read_place(GameObject *object) {
    GameBody *body = &object->body;
    if (body->is_static && !body->was_held) return;
    object->position = core_vec3_add(body->position, object->kind->offset);
    if (body->was_held) {
        object->last_position = object->position;
        object->yaw = body->turn.yaw;
    }
    if (body->carried_yaw != 0)
        game_set_yaw(object, game_wrap_degrees(object->yaw + body->carried_yaw));
    body->was_held = false;
    body->carried_yaw = 0;
}

static void read_body(Game *game, GameObject *object) {
    const GameBody *body = &object->body;
    read_place(object);
    if (body->landing_speed > 0)
        game_send_engine_event(game, object, GDL_EVENT_LANDED, gdl_none(),
                               gdl_float(body->landing_speed));
}

// What rode on an object that is gone, or elsewhere, is let go.
static void ride(Game *game, GameObject *object) {
    const GameObject *carrier = game_find(game, object->carrier);
    if (carrier && game_is_placed(game, carrier)) {
        game_follow_carrier(game, object);
    } else {
        game_detach(game, object);
    }
}

// One that is carried by what it stands on is not walking.
static void measure_motion(GameObject *object) {
    CoreVec3 start = core_vec3_add(object->last_position, object->body.carried);
    object->velocity =
        core_vec3_scale(core_vec3_subtract(object->position, start), GAME_TICKS_PER_SECOND);
    object->body.carried = core_vec3(0, 0, 0);
    game_animate(object);
}

// What is carried, or rides, waits until all else has moved.
static void read_bodies(Game *game) {
    GameObjects *followers = &game->registers.found;
    followers->count = 0;
    for (int i = 0; i < game->roster.awake.count; i++) {
        GameObject *object = game->roster.awake.at[i];
        game_prefetch_object(&game->roster.awake, i, offsetof(GameObject, steering));
        object->last_position = object->position;
        if (object->level == GAME_CARRIED || object->carrier.number) {
            game_has_memory(game, CORE_APPEND(*followers, object));
            continue;
        }
        read_body(game, object);
        measure_motion(object);
    }
    for (int i = 0; i < followers->count; i++) {
        GameObject *object = followers->at[i];
        if (object->carrier.number)
            ride(game, object);
        else if (object->player)
            game_place(object, object->player->object->position);
        measure_motion(object);
    }
}

// Both lists of pairs are sorted, so one pass finds those that are new.
static void send_touches(Game *game) {
    size_t count = 0;
    const GameTouch *touches = game_crowd_touches(game->motion.crowd, &count);
    GamePairs before = game->motion.touching, now = game->motion.touches;
    now.count = 0;
    int old = 0;
    for (size_t i = 0; i < count && game->catalog.engine_handlers[GDL_EVENT_TOUCHED]; i++) {
        const GameObject *a = game->motion.movers.at[touches[i].first];
        const GameObject *b = game->motion.movers.at[touches[i].second];
        uint64_t pair = (uint64_t)a->id.number << 32 | b->id.number;
        if (!game_has_memory(game, CORE_APPEND(now, pair))) break;
        while (old < before.count && before.at[old] < pair) old++;
        if (old < before.count && before.at[old] == pair) continue;
        game_send_engine_event(game, a, GDL_EVENT_TOUCHED, game_datum_of(b), gdl_none());
        game_send_engine_event(game, b, GDL_EVENT_TOUCHED, game_datum_of(a), gdl_none());
    }
    game->motion.touching = now;
    game->motion.touches = before;
}

void game_move(Game *game) {
    double gravity = game_gravity(game);
    if (!game_has_memory(game, gather_bodies(game, true))) return;
    GameBodies bodies = {game->motion.bodies.at, (uint32_t)game->motion.bodies.count};
    if (!game_has_memory(game, game_crowd_step(game->motion.crowd, bodies, game->terrain, gravity)))
        return;
    read_bodies(game);
    game->registers.awake.is_fresh = false;
    send_touches(game);
}

static void catch_up(Game *game) {
    GameTerrain *terrain = game->terrain;
    if ((!game_crowd_has_shifts(game->motion.crowd) &&
         game_terrain_fresh_edits(terrain).count == 0) ||
        !game_has_memory(game, gather_bodies(game, false)))
        return;
    GameBodies bodies = {game->motion.bodies.at, (uint32_t)game->motion.bodies.count};
    game_has_memory(game,
                    game_crowd_catch_up(game->motion.crowd, bodies, terrain, game_gravity(game)));
    for (int i = 0; i < game->motion.movers.count; i++) {
        GameObject *object = game->motion.movers.at[i];
        object->body.carried = core_vec3(0, 0, 0);
        read_place(object);
    }
    game->registers.awake.is_fresh = false;
}

void game_note_walls_near_players(Game *game) {
    game_terrain_forget_walls(game->terrain);
    for (int i = 0; i < game->players.count; i++) {
        const GameObject *object = game->players.at[i]->object;
        if (object)
            game_has_memory(game,
                            game_terrain_note_walls(game->terrain, game_cell_at(object->position)));
    }
}

// So that a tick leaves nobody in a wall, and a save has nothing more to hold.
void game_finish_moves(Game *game) {
    catch_up(game);
    game_note_walls_near_players(game);
}
