// The saved form of the players' open screens. One goes by its name, so it outlasts a change to the
// text: a new parameter is None, and a screen that is gone is closed.
#include "game/paging/paging.h"
#include "game/save/sections.h"
#include "game/screens/opening.h"

static bool has_any(const GamePlayer *player) {
    return player->screens.open.definition || player->screens.inputs > 0;
}

bool game_has_screens(const Game *game) {
    for (int i = 0; i < game->everyone.count; i++)
        if (has_any(game->everyone.at[i])) return true;
    return false;
}

// An object that is gone closes the screen, which it would not if it were written as None.
static void archive_argument(GameArchive *archive, GdlDatum *argument) {
    bool is_gone = argument->type & GDL_TYPE_OBJECT && !game_resolve(archive->game, argument);
    game_archive_flag(archive, &is_gone);
    if (is_gone)
        *argument = (GdlDatum){GDL_TYPE_ITEM, .object = 0};
    else
        game_archive_held_datum(archive, argument);
}

static void archive_open_screen(GameArchive *archive, GameOpenScreen *open) {
    const char *name = game_archive_name(archive, open->definition ? open->definition->name : "");
    if (!name[0]) return;
    GameOpenScreen saved = *open;
    saved.level = game_archive_level_key(archive, saved.level);
    for (int i = 0; i < GDL_MAX_OPENING_ARGUMENTS; i++)
        archive_argument(archive, &saved.arguments[i]);
    if (!archive->is_reading || archive->fault.status) return;
    saved.definition = game_find_screen(archive->game, name);
    if (saved.definition) *open = saved;
}

void game_archive_screens(GameArchive *archive) {
    const GamePlayers *players = &archive->game->everyone;
    for (int i = 0; i < players->count && !archive->fault.status; i++) {
        GameScreens *screens = &players->at[i]->screens;
        game_archive_tick(archive, &screens->inputs);
        archive_open_screen(archive, &screens->open);
    }
}
