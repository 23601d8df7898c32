// The saved form of what a level has only while it is live.
#include "game/state/stages.h"
#include "game/save/sections.h"

#include <stdlib.h>

void game_archive_touches(GameArchive *archive) {
    GamePairs *pairs = &archive->game->motion.touching;
    int count = game_archive_count(archive, pairs->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        uint64_t pair = game_archive_bits(archive, archive->is_reading ? 0 : pairs->at[i]);
        if (archive->is_reading) game_archive_has_memory(archive, CORE_APPEND(*pairs, pair));
    }
}

static int count_stages(const Game *game) {
    int count = 0;
    for (int i = 0; i < game->level_count; i++) count += game->levels[i].stage != NULL;
    return count;
}

bool game_has_other_stages(const Game *game) { return count_stages(game) > 0; }

static void archive_stage(GameArchive *archive, GameStage *stage) {
    Game *game = archive->game;
    game_swap_stage(game, stage);
    game_archive_real(archive, &game->paging.reach, GAME_MOST_WAKE_DISTANCE);
    game_archive_touches(archive);
    game_archive_particles(archive);
    game_swap_stage(game, stage);
}

// That of a level which the text lacks is dropped, as when its last player leaves.
static void read_stage(GameArchive *archive) {
    Game *game = archive->game;
    const int level = game_archive_level_number(archive, -1);
    GameStage *stage = calloc(1, sizeof *stage);
    game_archive_has_memory(archive, stage != NULL);
    if (!stage) return;
    archive_stage(archive, stage);
    game_archive_require(archive, !game_is_live(game, level), "a level comes twice");
    if (level >= 0 && !archive->fault.status) {
        game->levels[level].stage = stage;
        return;
    }
    free(stage->motion.touching.at);
    free(stage);
}

void game_archive_stages(GameArchive *archive) {
    const Game *game = archive->game;
    const int count = game_archive_count(archive, count_stages(game), GAME_MAX_PLAYERS);
    for (int i = 0; archive->is_reading && i < count && !archive->fault.status; i++)
        read_stage(archive);
    for (int i = 0; !archive->is_reading && i < game->level_count; i++) {
        if (!game->levels[i].stage) continue;
        game_archive_level_number(archive, i);
        archive_stage(archive, game->levels[i].stage);
    }
}
