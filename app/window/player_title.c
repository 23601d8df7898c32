#include "app/window/player_title.h"

#include "app/window/porch.h"
#include "engine/hud/screens.h"

enum { ICON_SIDE = 128 };
#define LONGEST_STEP 0.1 // Seconds.

void app_player_show_icon(const AppPlayer *player) {
    const GdlFace *face = app_face_of(player->keeper.scene);
    if (!face || !face->icon.string || !player->gameplay.session) return;
    uint32_t pixels[ICON_SIDE * ICON_SIDE] = {0};
    UiSurface icon = {pixels, ICON_SIDE, ICON_SIDE, ICON_SIDE, 1};
    UiBrush brush = ui_brush(&icon, player->typeface);
    ui_icon_draw(&brush, engine_game_icons(engine_game(player->gameplay.session)),
                 face->icon.string, (UiArea){0, 0, ICON_SIDE, ICON_SIDE}, 1);
    app_window_set_icon(player->window, &icon);
}

static void move_camera(AppPlayer *player, double seconds) {
    AppTitle *title = player->title;
    AppFlight *flight = &player->explorer.outlook.flight;
    if (title->seconds == 0 && player->gameplay.session)
        title->eye = app_backdrop_lift(
            player->keeper.scene,
            game_camera(engine_game(player->gameplay.session), 0, 1, flight->fov));
    title->seconds += fmin(seconds, LONGEST_STEP);
    AppBackdropView view = app_backdrop_view(player->keeper.scene, &title->eye, title->seconds);
    *flight = app_flight_start(view.position, view.target, flight->fov, flight->speed);
    player->explorer.is_picture_stale = true;
}

static void step_doorway(AppPlayer *player, AppInput *input, double seconds) {
    AppDoorway *doorway = player->doorway;
    app_porch_step(doorway, &player->gameplay.brush, input, seconds);
    input->signal_count = 0;
    if (input->values[APP_ACTION_QUIT] > 0) app_doorway_hang_up(doorway);
    input->values[APP_ACTION_QUIT] += app_doorway_has_arrived(doorway);
}

void app_player_step_title(AppPlayer *player, AppInput *input, double seconds) {
    AppGameplay *gameplay = &player->gameplay;
    move_camera(player, seconds);
    input->values[APP_ACTION_HELP] = input->values[APP_ACTION_INSPECT] = 0;
    input->values[APP_AXIS_MOUSE_X] = input->values[APP_AXIS_MOUSE_Y] = 0;
    if (gameplay->menu.page != APP_PAGE_NONE) return;
    if (player->doorway->is_open) {
        step_doorway(player, input, seconds);
        return;
    }
    AppTitleNews news =
        app_title_step(player->title, player->keeper.scene, &gameplay->brush, input, seconds);
    input->signal_count = 0;
    if (input->values[APP_ACTION_QUIT] > 0) player->title->chosen[0] = '\0';
    input->values[APP_ACTION_QUIT] += news.is_over;
    gameplay->menu.brush = gameplay->brush;
    if (news.joins)
        app_doorway_open(player->doorway, &gameplay->brush, player->title->navigator.has_pad);
    if (news.menu) app_menu_open(&gameplay->menu, news.menu, player->title->navigator.has_pad);
}
