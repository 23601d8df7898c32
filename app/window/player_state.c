#include "app/window/player_state.h"

#include "engine/scene/editor_rule.h"

bool app_player_is_in_game(const AppPlayer *player) {
    return app_gameplay_is_played(&player->gameplay) && !player->is_editing;
}

bool app_player_may_edit(const AppPlayer *player) {
    const NetGuest *guest = player->gameplay.sharing.guest;
    return !player->title && engine_scene_has_editor(player->keeper.scene) &&
           (!guest || engine_replica_may_edit(net_guest_replica(guest)));
}

const UiForm *app_player_company_form(const AppPlayer *player) {
    return player->chat.is_open     ? &player->chat.sheet.form
           : player->lounge.is_open ? &player->lounge.sheet.form
                                    : NULL;
}

AppExplorer app_player_as_drawn(const AppPlayer *player) {
    AppExplorer explorer = player->explorer;
    explorer.outlook.options.view.lod =
        fmax(explorer.outlook.options.view.lod, player->painter.coarse_lod);
    explorer.outlook.options.view.samples =
        app_painter_resting_samples(&player->painter, explorer.outlook.options.view.pass);
    if (player->tracing.is_on) {
        explorer.outlook.technique = engine_path_technique();
        explorer.outlook.options.view.samples = 0;
    }
    return explorer;
}
