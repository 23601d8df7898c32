#include "game/cells/tasks.h"

#include "game/cells/entries.h"
#include "game/paging/paging.h"
#include "game/records/records.h"

#include <stdlib.h>

static uint64_t hash_cell(CoreCell cell) { return game_hash_cell(0, cell); }

GameCellTask *game_find_cell_task(const GameCells *cells, CoreCell cell) {
    CORE_EACH_CANDIDATE (entry, &cells->task_index, hash_cell(cell)) {
        GameCellTask *task = cells->tasks.at[entry];
        if (!task->self.is_removed && core_cell_equal(task->subject.cell, cell)) return task;
    }
    return NULL;
}

// There is room.
static void index_task(GameCells *cells, int place) {
    const GameCellSubject *subject = &cells->tasks.at[place]->subject;
    if (!subject->is_gone)
        (void)core_index_add(&cells->task_index, hash_cell(subject->cell), place);
}

// Takes the task. False when out of memory.
static bool add_task(Game *game, GameCells *cells, GameCellTask *task) {
    if (!core_index_reserve(&cells->task_index, (size_t)cells->tasks.count + 1) ||
        !CORE_APPEND(cells->tasks, task)) {
        game_free_cell_task(game, task);
        return false;
    }
    index_task(cells, cells->tasks.count - 1);
    return true;
}

void game_archive_cell_subject(GameArchive *archive, GameCellSubject *subject) {
    game_archive_cell_near_world(archive, &subject->cell, 0);
    subject->voxel = game_archive_permanent(archive, subject->voxel, false);
    game_archive_flag(archive, &subject->is_gone);
    game_archive_bytes(archive, &subject->remains);
    subject->player =
        (int)game_archive_integer(archive, subject->player, GAME_NO_PLAYER, GAME_MAX_PLAYERS - 1);
}

void game_write_cell_task(GameArchive *archive, GameCellTask *task) {
    game_archive_cell_subject(archive, &task->subject);
    game_archive_held_scripts(archive, &task->self);
}

void game_read_cell_task(GameArchive *archive, GameCells *cells) {
    GameCellTask *task = calloc(1, sizeof *task);
    game_archive_has_memory(archive, task != NULL);
    if (!task) return;
    game_archive_cell_subject(archive, &task->subject);
    game_archive_held_scripts(archive, &task->self);
    if (archive->fault.status)
        game_free_cell_task(archive->game, task);
    else
        game_archive_has_memory(archive, add_task(archive->game, cells, task));
}

static void wake(Game *game, GameEntryKey key) {
    CoreBytes packed = game_swap_entry(game, key, GAME_ENTRY_TASKS, (CoreBytes){0});
    GameArchive archive = game_archive_reader(game, packed);
    while (archive.at < archive.size && !archive.fault.status)
        game_read_cell_task(&archive, &game_current(game)->cells);
    CoreError error;
    if (packed.size && !game_archive_finish(&archive, &error)) game_fail_paging(game, &error);
    core_bytes_free(&packed);
}

// Several cells may have gone from one place, so their tasks follow one another in its entry.
static void put_to_sleep(Game *game, GameCellTask *task) {
    const GameCellSubject *subject = &task->subject;
    const GameEntryKey key = {
        subject->cell, subject->is_gone ? game->catalog.words[GAME_WORD_NOTHING] : subject->voxel};
    const CoreBytes earlier = game_peek_entry(game, key, GAME_ENTRY_TASKS);
    GameArchive archive = {.game = game};
    if (subject->is_gone && earlier.size) game_archive_put(&archive, earlier.bytes, earlier.size);
    game_write_cell_task(&archive, task);
    CoreBytes spare = {archive.output, archive.at};
    CoreError error;
    if (game_archive_finish(&archive, &error))
        spare = game_swap_entry(game, key, GAME_ENTRY_TASKS, spare);
    else
        game_fail_paging(game, &error);
    core_bytes_free(&spare);
    task->self.is_removed = true;
}

GameCellTask *game_open_cell_task(Game *game, GameCellSubject subject) {
    const GameCells *cells = &game_current(game)->cells;
    if (!subject.is_gone && !game_find_cell_task(cells, subject.cell))
        wake(game, (GameEntryKey){subject.cell, subject.voxel});
    GameCellTask *task = subject.is_gone ? NULL : game_find_cell_task(cells, subject.cell);
    if (task && task->subject.voxel == subject.voxel) {
        task->subject.player = subject.player;
        core_bytes_free(&subject.remains);
        return task;
    }
    if (task) put_to_sleep(game, task); // Its cell changed unseen.
    task = calloc(1, sizeof *task);
    if (game_has_memory(game, task != NULL) && task)
        task->subject = subject;
    else
        core_bytes_free(&subject.remains);
    return task;
}

// A Cooldown that has yet to pass, or a Once that has happened.
static bool remembers(const Game *game, const GdlMind *mind) {
    for (int i = 0; i < mind->routine->node_count; i++) {
        const GdlBuiltin *builtin = mind->routine->nodes[i].builtin;
        if (!builtin || mind->counters[i] == 0) continue;
        if (builtin->tick == gdl_tick_once ||
            (builtin->tick == gdl_tick_cooldown && mind->counters[i] > game->machine.tick))
            return true;
    }
    return false;
}

// The first handler that has state to keep, or NULL.
static const GdlMind *busy_mind(const Game *game, const GameCellTask *task) {
    for (int i = 0; !task->self.is_removed && i < task->self.reaction_count; i++) {
        const GdlMind *mind = &task->self.reactions[i];
        if (gdl_mind_is_running(mind) || (!task->subject.is_gone && remembers(game, mind)))
            return mind;
    }
    return NULL;
}

void game_close_cell_task(Game *game, GameCellTask *task) {
    GameCells *cells = &game_current(game)->cells;
    if (!task->subject.is_gone && game_find_cell_task(cells, task->subject.cell) == task) return;
    const GdlMind *busy = busy_mind(game, task);
    if (busy && cells->tasks.count < GAME_MAX_CELL_TASKS) {
        game_has_memory(game, add_task(game, cells, task));
        return;
    }
    if (busy) {
        gdl_machine_warn(&game->machine, busy->routine->definition->trigger.event.place,
                         "too many cells are busy: while %d are, others wait their turn",
                         GAME_MAX_CELL_TASKS);
        put_to_sleep(game, task);
    }
    game_free_cell_task(game, task);
}

static bool is_far(const Game *game, CoreCell cell) {
    for (int i = 0; i < game->players.count; i++) {
        const int32_t reach = GAME_CELL_WAKE_DISTANCE + GAME_SLEEP_MARGIN;
        if (core_box_contains(game_box_near_player(game->players.at[i], reach), cell)) return false;
    }
    return true;
}

static void drop_idle_tasks(Game *game, bool is_review) {
    GameCells *cells = &game_current(game)->cells;
    int kept = 0;
    for (int i = 0; i < cells->tasks.count; i++) {
        GameCellTask *task = cells->tasks.at[i];
        const bool has_state = busy_mind(game, task) || task->self.shelved;
        if (has_state && !task->self.is_removed && is_review && is_far(game, task->subject.cell))
            put_to_sleep(game, task);
        if (has_state && !task->self.is_removed)
            cells->tasks.at[kept++] = task;
        else
            game_free_cell_task(game, task);
    }
    if (kept == cells->tasks.count) return;
    cells->tasks.count = kept;
    core_index_clear(&cells->task_index);
    for (int i = 0; i < kept; i++) index_task(cells, i);
}

static void wake_near(Game *game, const GamePlayer *player) {
    const GameCells *cells = &game_current(game)->cells;
    GameEntryKeys keys = {0};
    game_list_sleeping_cells(game, game_box_near_player(player, GAME_CELL_WAKE_DISTANCE), &keys);
    for (int i = 0; i < keys.count && cells->tasks.count < GAME_MAX_CELL_TASKS; i++) {
        const GameEntryKey key = keys.at[i];
        if (key.voxel->length == 0 || (key.voxel == game_voxel_name_at(game, key.cell) &&
                                       !game_find_cell_task(cells, key.cell)))
            wake(game, key);
    }
    free(keys.at);
}

void game_settle_cell_tasks(Game *game, bool is_review) {
    const GameCells *cells = &game_current(game)->cells;
    for (int i = 0; i < cells->tasks.count; i++) {
        GameCellTask *task = cells->tasks.at[i];
        if (!task->self.is_removed && !task->subject.is_gone &&
            task->subject.voxel != game_voxel_name_at(game, task->subject.cell))
            put_to_sleep(game, task); // Its cell changed unseen, and may change back.
    }
    drop_idle_tasks(game, is_review);
    for (int i = 0; is_review && i < game->players.count; i++) wake_near(game, game->players.at[i]);
}
