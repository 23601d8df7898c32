// The saved form of levels, which go by their keys.
#include "game/paging/paging.h"
#include "game/records/ledger.h"
#include "game/records/records.h"
#include "game/save/sections.h"

static void write_each_level(GameArchive *archive, bool (*has_any)(const Game *, const GameLevel *),
                             void (*archive_level)(GameArchive *, GameLevel *)) {
    const Game *game = archive->game;
    const GameShelvedLevels *shelved = &game->shelved_levels;
    int count = 0;
    for (int i = 0; i < game->level_count; i++) count += has_any(game, &game->levels[i]);
    for (int i = 0; i < shelved->count; i++) count += shelved->at[i].section == archive->section;
    game_archive_count(archive, count, 0);
    for (int i = 0; i < game->level_count; i++) {
        if (!has_any(game, &game->levels[i])) continue;
        game_archive_level_number(archive, i);
        archive_level(archive, &game->levels[i]);
    }
    for (int i = 0; i < shelved->count; i++)
        if (shelved->at[i].section == archive->section)
            game_archive_put(archive, shelved->at[i].bytes.bytes, shelved->at[i].bytes.size);
}

static void read_level(GameArchive *archive, void (*archive_level)(GameArchive *, GameLevel *)) {
    Game *game = archive->game;
    size_t start = archive->at;
    int number = game_archive_level_number(archive, -1);
    if (number >= 0) {
        archive_level(archive, &game->levels[number]);
        return;
    }
    GameLevel spare = {0};
    archive->is_skimming = true;
    archive_level(archive, &spare);
    archive->is_skimming = false;
    game_free_level(game, &spare);
    GameShelvedLevels *shelved = &game->shelved_levels;
    if (game_archive_has_memory(
            archive, CORE_APPEND(*shelved, (GameShelvedLevel){.section = archive->section})))
        game_archive_keep(archive, start, &shelved->at[shelved->count - 1].bytes);
}

void game_archive_each_level(GameArchive *archive, bool (*has_any)(const Game *, const GameLevel *),
                             void (*archive_level)(GameArchive *, GameLevel *)) {
    if (!archive->is_reading) {
        write_each_level(archive, has_any, archive_level);
        return;
    }
    int count = game_archive_count(archive, 0, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) read_level(archive, archive_level);
}

bool game_any_level_has(const Game *game, const char *section,
                        bool (*has_any)(const Game *, const GameLevel *)) {
    for (int i = 0; i < game->level_count; i++)
        if (has_any(game, &game->levels[i])) return true;
    for (int i = 0; i < game->shelved_levels.count; i++)
        if (strcmp(game->shelved_levels.at[i].section, section) == 0) return true;
    return false;
}

// World format 1 listed the chunks that had spawned, and not what they had given. The landscape
// that they were visited under tells that.
static void migrate_visited_chunks(GameArchive *archive, const GameLevel *level) {
    Game *game = archive->game;
    const GameStorage *storage = &game->options.storage;
    int count = game_archive_count(archive, 0, INT32_MAX);
    GdlLandscape *landscape = NULL;
    GdlSpawnFinder *finder = NULL;
    CoreError error;
    if (count && !archive->is_skimming) {
        landscape = storage->compile_landscape(storage->context, level->definition, &error);
        finder = landscape ? gdl_spawn_finder_create(landscape) : NULL;
        if (landscape && !finder) core_fail_out_of_memory(&error);
        if (!finder) game_fail_paging(game, &error);
    }
    for (int i = 0; i < count && !archive->fault.status; i++) {
        CoreCell chunk = core_cell(0, 0, 0);
        game_archive_cell_near_world(archive, &chunk, 0);
        if (finder && !archive->fault.status)
            game_mark_chunk_populated(game, level->key, finder,
                                      core_cell_align(chunk, GAME_CHUNK_LEVEL));
        game_archive_check_paging(archive);
    }
    gdl_spawn_finder_destroy(finder);
    gdl_landscape_destroy(landscape);
}

static void archive_level(GameArchive *archive, GameLevel *level) {
    game_archive_require(archive, !level->self.attributes.count, "a level comes twice");
    game_archive_tick(archive, &level->ticks);
    level->edit_hash = game_archive_bits(archive, level->edit_hash);
    migrate_visited_chunks(archive, level);
    game_archive_held_scripts(archive, &level->self);
    game_archive_check_paging(archive);
}

static bool is_any(const Game *game, const GameLevel *level) {
    (void)game, (void)level;
    return true;
}

void game_archive_levels(GameArchive *archive) {
    game_archive_each_level(archive, is_any, archive_level);
}
