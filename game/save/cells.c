// The saved form of each level's cells that act, but for what is in their entries.
#include "game/cells/events.h"
#include "game/cells/tasks.h"
#include "game/paging/paging.h"
#include "game/save/sections.h"

static int count_tasks(const GameCells *cells) {
    int count = 0;
    for (int i = 0; i < cells->tasks.count; i++) count += !cells->tasks.at[i]->self.is_removed;
    return count;
}

static bool has_cells(const Game *game, const GameLevel *level) {
    (void)game;
    const GameCells *cells = &level->cells;
    return cells->entry_count > 0 || game_waiting_cell_events(cells) > 0 ||
           count_tasks(cells) > 0 || cells->treads.count > 0;
}

static void archive_events(GameArchive *archive, GameCells *cells) {
    const GameCellEvent blank = {.sender = gdl_none(), .value = gdl_none()};
    int count = game_archive_count(archive, game_waiting_cell_events(cells), GAME_MAX_CELL_EVENTS);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        if (archive->is_reading &&
            !game_archive_has_memory(archive, CORE_APPEND(cells->events, blank)))
            return;
        GameCellEvent *event = &cells->events.at[cells->events.first + i];
        game_archive_cell_subject(archive, &event->subject);
        event->name = game_archive_permanent(archive, event->name, false);
        game_archive_held_datum(archive, &event->sender);
        game_archive_held_datum(archive, &event->value);
        game_archive_tick(archive, &event->prompt_end);
    }
}

static void archive_tasks(GameArchive *archive, GameCells *cells) {
    int count = game_archive_count(archive, count_tasks(cells), INT32_MAX);
    for (int i = 0; archive->is_reading && i < count && !archive->fault.status; i++)
        game_read_cell_task(archive, cells);
    for (int i = 0; !archive->is_reading && i < cells->tasks.count; i++)
        if (!cells->tasks.at[i]->self.is_removed) game_write_cell_task(archive, cells->tasks.at[i]);
}

static void archive_treads(GameArchive *archive, GameTreads *treads) {
    int count = game_archive_count(archive, treads->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GameTread tread = i < treads->count ? treads->at[i] : (GameTread){0};
        game_archive_cell_near_world(archive, &tread.cell, 0);
        tread.object = (uint32_t)game_archive_integer(archive, tread.object, 1, UINT32_MAX);
        if (archive->is_reading) game_archive_has_memory(archive, CORE_APPEND(*treads, tread));
    }
}

static void archive_level_cells(GameArchive *archive, GameLevel *level) {
    GameCells *cells = &level->cells;
    game_archive_require(archive, !has_cells(archive->game, level), "a level comes twice");
    cells->entry_count = game_archive_integer(archive, cells->entry_count, 0, INT64_MAX / 2);
    cells->sleeper_count =
        game_archive_integer(archive, cells->sleeper_count, 0, cells->entry_count);
    archive_events(archive, cells);
    archive_tasks(archive, cells);
    archive_treads(archive, &cells->treads);
    game_archive_check_paging(archive);
}

void game_archive_cells(GameArchive *archive) {
    game_archive_each_level(archive, has_cells, archive_level_cells);
}

bool game_has_cells(const Game *game) {
    return game_any_level_has(game, GAME_CELLS_SECTION, has_cells);
}
