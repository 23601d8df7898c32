#include "app/window/player_hosting.h"

#include "app/window/hosting/steady_scene.h"
#include "core/os/clock.h"

static double serve(void *context, double seconds) {
    AppPlayer *player = context;
    const double wait = app_gameplay_serve(&player->gameplay, seconds);
    app_keeper_autosave(&player->keeper, core_clock_seconds());
    return wait;
}

void app_player_stop_deputy(AppPlayer *player) {
    AppPainter *painter = &player->painter;
    if (!painter->deputy) return;
    app_painter_drop_world(painter);
    app_deputy_stop(painter->deputy);
    painter->deputy = NULL;
    core_arena_free(&player->steady.memory);
    player->steady = (AppSteadyView){0};
    player->explorer.is_picture_stale = true;
}

bool app_player_follow_hosting(AppPlayer *player, CoreError *error) {
    AppPainter *painter = &player->painter;
    const bool is_hosting = player->gameplay.sharing.server;
    if (!is_hosting) app_player_stop_deputy(player);
    if (!is_hosting || painter->deputy) return true;
    app_painter_drop_world(painter);
    player->explorer.is_picture_stale = true;
    painter->deputy = app_deputy_start((AppDuty){player, serve}, error);
    return painter->deputy != NULL;
}

static double moment_of(const AppGameplay *gameplay) {
    return (double)engine_game_ticks(gameplay->session) + gameplay->backlog;
}

bool app_player_steady_scene(AppPlayer *player, RenderScene *scene, CoreError *error) {
    AppSteadyView *steady = &player->steady;
    if (!player->painter.deputy) return true;
    core_arena_free(&steady->memory);
    steady->scene = (RenderScene){0};
    if (!app_steady_scene(scene, engine_game(player->gameplay.session), &steady->memory))
        return core_fail_out_of_memory(error);
    steady->scene = *scene;
    steady->moment = moment_of(&player->gameplay);
    return true;
}

void app_player_date_hud(const AppPlayer *player, EngineHudView *view) {
    if (!player->painter.deputy) return;
    view->picture = &player->steady.scene;
    view->lag = core_clamp_real(moment_of(&player->gameplay) - player->steady.moment, 0,
                                APP_MOST_TICKS_A_FRAME);
}
