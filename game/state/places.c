// Where objects are: on their carriers, near a focus or not, and where they look from.
#include "game/state/state.h"

enum { MOST_CARRIERS = 1024 };

void game_place(GameObject *object, CoreVec3 position) {
    object->position = object->last_position = position;
    object->body.position = core_vec3_subtract(position, object->kind->offset);
    object->body.velocity = object->velocity = core_vec3(0, 0, 0);
    object->body.is_grounded = false;
    object->steering = (GameSteering){0};
}

void game_detach(const Game *game, GameObject *rider) {
    rider->carrier = (GameId){0};
    game_refresh_traits(game, rider);
}

// To the last, adding up where each rides. A saved game could hold a ring, so the climb is bounded.
static const GameObject *climb_carriers(const Game *game, const GameObject *object,
                                        CoreVec3 *offset) {
    for (int i = 0; object->carrier.number && i < MOST_CARRIERS; i++) {
        const GameObject *carrier = game_find(game, object->carrier);
        if (!carrier || carrier->level == GAME_CARRIED) break;
        *offset = core_vec3_add(*offset, object->carried_at);
        object = carrier;
    }
    return object;
}

// Where its carriers put it, whether or not those between have moved yet.
void game_follow_carrier(const Game *game, GameObject *object) {
    CoreVec3 offset = core_vec3(0, 0, 0), last_position = object->last_position;
    const GameObject *root = climb_carriers(game, object, &offset);
    game_place(object, core_vec3_add(root->position, core_vec3_turn(offset, root->yaw)));
    object->last_position = last_position;
    game_set_yaw(object, root->yaw);
}

const GameObject *game_root_carrier(const Game *game, const GameObject *object) {
    return climb_carriers(game, object, &(CoreVec3){0});
}

void game_bring_riders(Game *game, const GameObject *carrier) {
    for (int i = 0; i < game->roster.objects.count; i++) {
        GameObject *object = game->roster.objects.at[i];
        if (object == carrier || object->level == GAME_CARRIED ||
            game_root_carrier(game, object) != carrier)
            continue;
        game_follow_carrier(game, object);
        object->last_position = object->position;
        object->look.yaw = object->last_look.yaw = object->yaw;
        object->level = carrier->level;
        object->is_awake = game->roster.has_changed = true;
    }
}

void game_list_foci(Game *game) {
    GamePins *foci = &game->registers.foci;
    foci->count = 0;
    for (int i = 0; i < game->players.count; i++) game_add_pin(foci, i, game->players.at[i]->focus);
    game_sort_pins(foci);
}

// A rider wakes and sleeps with its carrier, or it could be left behind.
bool game_is_near_focus(const Game *game, const GameObject *object, double limit) {
    const GameObject *root = object->carrier.number ? game_root_carrier(game, object) : object;
    if (object->never_sleeps || root->never_sleeps) return true;
    return game_nearest_pin(&game->registers.foci, root->position).square <= limit * limit;
}

bool game_may_stay_awake(const Game *game, const GameObject *object) {
    return game_is_near_focus(game, object, game->paging.reach + GAME_SLEEP_MARGIN);
}

CoreBox game_box_near_player(const GamePlayer *player, int32_t reach) {
    const CoreCell cell = game_cell_at(player->object ? player->object->position : player->focus);
    return core_box_intersect(core_box_grow(core_box_cube(cell, 0), reach), core_box_world());
}

CoreVec3 game_eye(const GameObject *object) {
    const GdlCamera *camera = &game_syntax_of(object)->camera;
    if (object->kind->type != GDL_TYPE_PLAYER || camera->is_third_person) return object->position;
    return core_vec3_subtract(object->position, core_vec3_turn(camera->center, object->yaw));
}

GameRay game_gaze(const GameObject *object, double range) {
    return (GameRay){game_eye(object), core_vec3_from_angles(object->yaw, object->pitch),
                     fmin(range, GAME_MAX_TRACE_RANGE), 0};
}
