#include "game/systems/arrival.h"

#include "game/systems/start.h"
#include "game/systems/systems.h"

enum { MOST_RINGS = 12 }; // Of places round a start: enough for all players, on half of the ground.
#define ELBOW_ROOM 0.5    // Between neighbours there.
#define MOST_STEP 1.5     // Up or down, from a start to such a place.

// Moves it out of any solid cells. False unless that leaves it near, and no wetter than it was.
static bool step_clear(Game *game, GameObject *player) {
    GameBody body = player->body;
    if (!game_body_is_trapped(&body, game->terrain)) return true;
    bool was_wet = game_terrain_find(game->terrain, game_body_cells(&body), GAME_LIQUID);
    game_body_step(&body, game->terrain, 0);
    double distance = core_vec3_length(core_vec3_subtract(body.position, player->body.position));
    game_place(player, core_vec3_add(body.position, player->kind->offset));
    return !body.is_buried && distance <= GAME_START_REACH && (was_wet || body.submerged == 0);
}

static void stand_on(GameObject *player, CoreVec3 ground) {
    game_place(player, core_vec3_add(ground, core_vec3(0, player->kind->offset.y, 0)));
}

static void stand_on_dry_ground(Game *game, GameObject *player, CoreVec3 from) {
    CoreVec3 ground, floor;
    if (!game_find_dry_ground(svo_edits_source(game->ground.edits), from, &ground)) return;
    CoreBox under = core_box_cube(game_cell_at(core_vec3(ground.x, ground.y - 1, ground.z)), 0);
    if (game_terrain_find(game->terrain, under, GAME_PASSABLE | GAME_SHAPED) &&
        game_find_ground(game, ground, &floor))
        ground = floor;
    stand_on(player, ground);
}

static bool meets_another(const Game *game, const GameObject *player, const GameBody *body) {
    for (int i = 0; i < game->players.count; i++) {
        const GameObject *other = game->players.at[i]->object;
        if (other && other != player && game_is_placed(game, other) &&
            game_body_gap(body, &other->body) == 0)
            return true;
    }
    return false;
}

static CoreVec3 middle_of(const GameBody *body) {
    return core_vec3_add(body->position, core_vec3(0, body->size.y / 2, 0));
}

// Of its base above the ground. INFINITY if there is none.
static double height_of(Game *game, const GameBody *body) {
    CoreVec3 ground;
    return game_find_ground(game, middle_of(body), &ground) ? body->position.y - ground.y
                                                            : INFINITY;
}

// It must be no worse than the start: as far from the ground, as dry, and behind no wall.
static bool is_as_good(Game *game, const GameBody *start, GameBody *body) {
    const double wanted = height_of(game, start), height = height_of(game, body);
    if (height != wanted && !(fabs(height - wanted) <= MOST_STEP)) return false;
    if (height < 0) body->position.y -= height;
    const CoreVec3 way = core_vec3_subtract(middle_of(body), middle_of(start));
    const GameRay ray = {middle_of(start), way, core_vec3_length(way), 0};
    return core_is_in_world(body->position) && !game_body_is_trapped(body, game->terrain) &&
           game_terrain_find(game->terrain, game_body_cells(body), GAME_LIQUID) <=
               game_terrain_find(game->terrain, game_body_cells(start), GAME_LIQUID) &&
           !game_trace_cells(game->terrain, &ray, GAME_SOLID, &(GameHit){0});
}

static bool try_place(Game *game, GameObject *player, int across, int along) {
    const double step = fmax(player->body.size.x, player->body.size.z) + ELBOW_ROOM;
    GameBody body = player->body;
    body.position = core_vec3_add(body.position, core_vec3(across * step, 0, along * step));
    if (meets_another(game, player, &body) || !is_as_good(game, &player->body, &body)) return false;
    game_place(player, core_vec3_add(body.position, player->kind->offset));
    return true;
}

// With no such place it stays, and bodies push each other apart.
static void make_room(Game *game, GameObject *player) {
    if (player->body.is_ghost || !meets_another(game, player, &player->body)) return;
    for (int ring = 1; ring <= MOST_RINGS; ring++)
        for (int aside = 0; aside < 2 * ring; aside++) {
            const int offset = aside % 2 ? (aside + 1) / 2 : -aside / 2;
            if (try_place(game, player, ring, offset) || try_place(game, player, -ring, -offset) ||
                try_place(game, player, -offset, ring) || try_place(game, player, offset, -ring))
                return;
        }
}

// With no spawn point, or one deep in rock, the player starts on the nearest dry ground.
void game_place_at_start(Game *game, GameObject *player) {
    const GdlLevel *level = game_level(game);
    CoreVec3 from = level->has_spawn_point ? level->spawn_point : core_vec3(0.5, 0, 0.5);
    game_place(player, from);
    if (!level->has_spawn_point || !step_clear(game, player)) {
        stand_on_dry_ground(game, player, from);
        step_clear(game, player);
    }
    make_room(game, player);
    game_set_yaw(player, game_wrap_degrees(level->yaw));
    player->pitch = level->pitch;
    player->look = player->last_look = (GameLook){.yaw = player->yaw};
    game_detach(game, player);
}

static bool stand_on_top(Game *game, GameObject *player, CoreVec3 from) {
    CoreVec3 ground;
    if (!game_find_ground(game, from, &ground)) return false;
    stand_on(player, ground);
    return step_clear(game, player);
}

void game_place_again(Game *game, GameObject *player) {
    const CoreVec3 middle = middle_of(&player->body);
    player->body.vain_search = 0;
    player->last_position = player->position;
    player->last_look = player->look;
    if (player->carrier.number) return;
    if (step_clear(game, player) || stand_on_top(game, player, middle))
        make_room(game, player);
    else
        game_place_at_start(game, player);
}
