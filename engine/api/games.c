// Playing games.
#include "engine/api/games.h"

#include "engine/viewpoints/public.h"
#include "game/inspect.h"
#include "game/state/stages.h"

_Static_assert((int)VXK_TICKS_PER_SECOND == (int)GAME_TICKS_PER_SECOND, "the header has the rate");
_Static_assert((int)VXK_MAX_PLAYERS == (int)GAME_MAX_PLAYERS &&
                   (int)VXK_NO_PLAYER == (int)GAME_NO_PLAYER,
               "the header numbers players as the game does");

static bool has_game(const VxkWorld *world, CoreError *error) {
    return ENGINE_GIVEN(world, error) &&
           ENGINE_REQUIRE(world->session, error, "the world has no game: open it with `plays`");
}

Game *engine_game_of(const VxkWorld *world, CoreError *error) {
    return has_game(world, error) && engine_check_world(world, error) ? engine_game(world->session)
                                                                      : NULL;
}

Game *engine_game_with_player(const VxkWorld *world, int player, CoreError *error) {
    Game *game = engine_game_of(world, error);
    return game && ENGINE_REQUIRE(game_is_playing(game, player), error, "the game has no player %d",
                                  player)
               ? game
               : NULL;
}

bool vxk_game_tick(VxkWorld *world, int64_t ticks, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return engine_game_of(world, error) && ENGINE_REQUIRE(ticks >= 0, error, "ticks is negative") &&
           engine_game_run(world->session, ticks, error) && engine_scene_check(world->scene, error);
}

static bool send(VxkWorld *world, int player, GameInputEvent event, CoreError *error) {
    event.player = player;
    const char *name = event.text;
    char line[GAME_INPUT_LINE_BYTES];
    const bool is_sound =
        engine_game_with_player(world, player, error) && ENGINE_GIVEN(name, error) &&
        ENGINE_REQUIRE(isfinite(event.value), error, "an axis needs a finite value") &&
        ENGINE_REQUIRE(game_input_format(&event, line), error,
                       "a control's name has 1 to %d bytes, and no quote or control code",
                       GAME_MAX_INPUT_TEXT_BYTES);
    if (!is_sound) return false;
    event.tick = engine_game_ticks(world->session);
    engine_warn_if_unread(&world->controls, world->scene, engine_scene_path(world->scene), &event);
    return engine_game_send(world->session, &event, error);
}

bool vxk_game_button(VxkWorld *world, int player, const char *name, bool is_down, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    GameInputEvent event = {.kind = is_down ? GAME_INPUT_PRESS : GAME_INPUT_RELEASE, .text = name};
    return send(world, player, event, error);
}

bool vxk_game_axis(VxkWorld *world, int player, const char *name, double value, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    GameInputEvent event = {.kind = GAME_INPUT_AXIS, .text = name, .value = value};
    return send(world, player, event, error);
}

bool vxk_game_add_player(VxkWorld *world, int *player, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    const Game *game = engine_game_of(world, error);
    if (!game || !ENGINE_GIVEN(player, error)) return false;
    int number = 0;
    while (game_player_name(game, number)) number++;
    if (!ENGINE_REQUIRE(number < GAME_MAX_PLAYERS, error, "a game has at most %d players",
                        GAME_MAX_PLAYERS) ||
        !vxk_game_join(world, number, NULL, error))
        return false;
    *player = number;
    return true;
}

bool vxk_game_join(VxkWorld *world, int player, const char *name, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    const Game *game = engine_game_of(world, error);
    GameInputEvent event = {.kind = GAME_INPUT_JOIN, .text = name ? name : "", .player = player};
    CoreError cause;
    return game &&
           ENGINE_REQUIRE(game_may_join(game, player, event.text, &cause), error, "%s",
                          cause.message) &&
           engine_game_send(world->session, &event, error);
}

bool vxk_game_send_away(VxkWorld *world, int player, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    GameInputEvent event = {.kind = GAME_INPUT_AWAY, .text = "", .player = player};
    return engine_game_with_player(world, player, error) &&
           engine_game_send(world->session, &event, error);
}

bool vxk_game_remove_player(VxkWorld *world, int player, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    const Game *game = engine_game_of(world, error);
    GameInputEvent event = {.kind = GAME_INPUT_LEAVE, .text = "", .player = player};
    return game && (game_is_away(game, player) || engine_game_with_player(world, player, error)) &&
           engine_game_send(world->session, &event, error);
}

bool vxk_game_watch(VxkWorld *world, int player, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return engine_game_with_player(world, player, error) &&
           engine_game_watch(world->session, player, error);
}

bool vxk_game_set_smooth(VxkWorld *world, bool is_smooth, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    const GameInputEvent event = game_surface_event(is_smooth);
    return engine_game_of(world, error) && engine_game_send(world->session, &event, error);
}

bool vxk_game_restart(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!has_game(world, error)) return false;
    if (engine_game_restart(world->session, error)) return true;
    engine_game_close(world->session);
    world->session = NULL;
    return false;
}

bool vxk_game_end_recording(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return has_game(world, error) && engine_game_end_recording(world->session, error);
}

bool vxk_game_info(VxkWorld *world, VxkGameInfo *info, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_of(world, error);
    if (!game || !ENGINE_GIVEN(info, error)) return false;
    int player_count = 0;
    for (int i = 0; i < game_player_count(game); i++)
        player_count += game_has_player(game, game_player_at(game, i));
    *info = (VxkGameInfo){engine_game_ticks(world->session), game_outcome_name(game_outcome(game)),
                          player_count, game_level_population(game), game_awake_count(game)};
    return true;
}

bool vxk_game_hash(VxkWorld *world, uint64_t *hash, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_of(world, error);
    return game && ENGINE_GIVEN(hash, error) && game_state_hash(game, hash, error);
}

bool vxk_game_camera(VxkWorld *world, int player, double blend, double turn, VxkCamera *camera,
                     VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_with_player(world, player, error);
    if (!game || !ENGINE_GIVEN(camera, error) ||
        !ENGINE_REQUIRE(blend >= 0 && blend <= 1 && isfinite(turn), error,
                        "blend must be from 0 to 1, and turn finite"))
        return false;
    double fov = camera->fov == 0 ? CORE_DEFAULT_FOV : camera->fov;
    if (!engine_check_fov(fov, error)) return false;
    const int watched = game_turn_to_player(game, player);
    *camera = engine_public_camera(game_camera_turned(game, player, blend, fov, turn, 0));
    game_turn_to(game, watched);
    return true;
}
