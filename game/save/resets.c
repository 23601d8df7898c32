// The saved form of how often each level was reset.
#include "game/save/sections.h"

static bool was_ever_reset(const Game *game, const GameLevel *level) {
    (void)game;
    return level->resets || level->awaits_reset;
}

static void archive_level_resets(GameArchive *archive, GameLevel *level) {
    game_archive_int32(archive, &level->resets);
    level->awaits_reset = game_archive_integer(archive, level->awaits_reset, 0, 1);
}

void game_archive_resets(GameArchive *archive) {
    game_archive_each_level(archive, was_ever_reset, archive_level_resets);
}

bool game_has_resets(const Game *game) {
    return game_any_level_has(game, GAME_RESETS_SECTION, was_ever_reset);
}
