#include "app/serve/steward.h"

#include "app/serve/beat.h"
#include "core/base/host.h"
#include "engine/scene/abandon.h"

#include <string.h>

#define IDLE_SECONDS 0.1

bool app_steward_open(AppSteward *steward, const EngineSceneOptions *scene,
                      const NetServerOptions *options, CoreError *error) {
    *steward = (AppSteward){.scene = engine_scene_read(scene, error)};
    if (!steward->scene) return false;
    steward->session =
        engine_game_open(steward->scene, &(EngineGameOptions){.is_dedicated = true}, error);
    if (steward->session)
        steward->server = net_server_open(steward->scene, steward->session, options, error);
    if (steward->server) return true;
    engine_game_close(steward->session);
    engine_scene_abandon(steward->scene);
    return engine_tell_error(&scene->host, error);
}

static void follow(AppSteward *steward, bool has_game, CoreError *error) {
    steward->state = APP_GOING;
    if (has_game && net_server_follow(steward->server, steward->scene, error)) return;
    steward->failure = *error;
    steward->should_quit = true;
}

void app_steward_restart(AppSteward *steward) {
    CoreError error;
    follow(steward, engine_game_restart(steward->session, &error), &error);
    if (!steward->should_quit) net_server_announce(steward->server, "The game starts again");
}

// Unlike a restart, this loses nothing that the players carry.
static void resume(AppSteward *steward) {
    CoreError error;
    follow(steward, engine_game_move(steward->session, steward->scene, &error), &error);
}

bool app_steward_reload(AppSteward *steward) {
    EngineScene *old = steward->scene, *next = engine_scene_reload(old, &(EngineReloadFailure){0});
    if (!next) return false;
    steward->scene = next;
    resume(steward);
    engine_scene_close(old);
    return true;
}

// A script may also fail as a guest comes or goes, and so outside any tick.
static void play(AppSteward *steward, bool is_tick_due, double now) {
    CoreError error;
    if (is_tick_due ? !net_server_tick(steward->server, &error)
                    : !game_check(engine_game(steward->session), &error)) {
        engine_tell_error(engine_scene_host(steward->scene), &error);
        net_server_announce(steward->server, "The game has met an error, and goes on in %d seconds",
                            APP_PAUSE_SECONDS);
        steward->state = APP_STOPPED;
        steward->pause_ends = now + APP_PAUSE_SECONDS;
        return;
    }
    const GameOutcome outcome = game_outcome(engine_game(steward->session));
    if (outcome == GAME_UNDECIDED || steward->state != APP_GOING) return;
    net_server_announce(steward->server, "The game is over (%s), and starts again in %d seconds",
                        game_outcome_name(outcome), APP_PAUSE_SECONDS);
    steward->state = APP_DECIDED;
    steward->pause_ends = now + APP_PAUSE_SECONDS;
}

static void autosave(AppSteward *steward, double now) {
    CoreError error;
    const EngineSaveNews news = engine_scene_autosave(steward->scene, now, &error);
    const char *message = news == ENGINE_SAVE_FAILED ? error.message : "";
    if (news == ENGINE_SAVE_QUIET || strcmp(steward->save_failure.message, message) == 0) return;
    core_fail(&steward->save_failure, "%s", message);
    if (message[0]) core_warn(engine_scene_host(steward->scene), "not saved: %s", message);
    net_server_announce(steward->server, "The world %s",
                        message[0] ? "cannot be saved just now" : "is saved again");
}

double app_steward_step(AppSteward *steward, double now) {
    net_server_poll(steward->server, now);
    if (steward->state != APP_GOING && now >= steward->pause_ends)
        (steward->state == APP_DECIDED ? app_steward_restart : resume)(steward);
    if (steward->should_quit) return 0;
    // With nobody there the world stands still, and so is not saved over and over.
    const bool is_idle =
        steward->state == APP_STOPPED || net_server_room(steward->server)->player_count == 0;
    const bool is_tick_due = app_take_beat(&steward->tick_due, now, !is_idle);
    if (steward->state != APP_STOPPED) play(steward, is_tick_due, now);
    autosave(steward, now);
    return is_idle ? now + IDLE_SECONDS : steward->tick_due;
}

bool app_steward_close(AppSteward *steward, CoreError *error) {
    net_server_close(steward->server);
    const bool is_saved = engine_scene_save(steward->scene, error);
    engine_game_close(steward->session);
    engine_scene_close(steward->scene);
    return is_saved;
}
