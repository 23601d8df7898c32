#include "app/window/player_state.h"

bool app_player_is_in_game(const AppPlayer *player) {
    return app_gameplay_is_played(&player->gameplay) && !player->is_editing;
}

AppExplorer app_player_as_drawn(const AppPlayer *player) {
    AppExplorer explorer = player->explorer;
    explorer.outlook.options.view.lod =
        fmax(explorer.outlook.options.view.lod, player->painter.coarse_lod);
    explorer.outlook.options.view.samples =
        app_painter_resting_samples(&player->painter, explorer.outlook.options.view.pass);
    return explorer;
}
