// The saved form of what each level's liquids have yet to do.
#include "game/save/sections.h"

static bool is_stirring(const Game *game, const GameLevel *level) {
    (void)game;
    return !game_is_at_rest(&level->stirring);
}

// Each cell goes by its distance from the last, which is mostly a byte for each axis.
static void archive_stir(GameArchive *archive, GameStir *stir, CoreCell last, int64_t now) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t from = last.at[axis];
        stir->cell.at[axis] =
            (int32_t)(from + game_archive_integer(archive, stir->cell.at[axis] - from,
                                                  CORE_WORLD_MIN - from, CORE_WORLD_MAX - from));
    }
    stir->impetus = (int32_t)game_archive_integer(archive, stir->impetus, 0, GAME_FULL_IMPETUS);
    stir->due = now + game_archive_integer(archive, stir->due > now ? stir->due - now : 0, 0,
                                           GDL_MAX_FLOW_TICKS);
}

static void archive_stirs(GameArchive *archive, GameStirring *stirring, int64_t now) {
    const int count = game_archive_count(archive, stirring->stirs.count, INT32_MAX);
    GameStir stir = {0};
    for (int i = 0; i < count && !archive->fault.status; i++) {
        const CoreCell last = stir.cell;
        if (!archive->is_reading) stir = stirring->stirs.at[i];
        archive_stir(archive, &stir, last, now);
        if (archive->is_reading) game_archive_has_memory(archive, game_add_stir(stirring, stir));
    }
}

// In order, and without the leaves that have been emptied, so that equal sets have one form.
static void archive_marks(GameArchive *archive, GameCellSet *marks) {
    GameCellSet tidy = {0};
    game_archive_has_memory(archive, game_cell_set_add_all(&tidy, marks));
    game_cell_set_sort(&tidy);
    game_archive_cell_set(archive, archive->is_reading ? marks : &tidy);
    game_cell_set_free(&tidy);
}

static void archive_level_liquids(GameArchive *archive, GameLevel *level) {
    game_archive_require(archive, !is_stirring(archive->game, level), "a level comes twice");
    archive_stirs(archive, &level->stirring, archive->game->machine.tick);
    for (int mark = 0; mark < GAME_MARK_COUNT; mark++)
        archive_marks(archive, &level->stirring.marks[mark]);
}

void game_archive_liquids(GameArchive *archive) {
    game_archive_each_level(archive, is_stirring, archive_level_liquids);
}

bool game_has_stirring_liquids(const Game *game) {
    return game_any_level_has(game, GAME_LIQUIDS_SECTION, is_stirring);
}
