// Runs the handlers of cells. What they set off waits for the next tick, so no chain can run away.
#include "core/base/spelling.h"
#include "game/cells/attributes.h"
#include "game/cells/events.h"
#include "game/cells/tasks.h"
#include "game/systems/cells.h"

enum {
    // A tick starts no more events once they have taken this many steps, which it gets besides its
    // own. It is about a thousand edits.
    EVENT_ALLOWANCE = 250000,
    STEPS_PER_EVENT = 40,
    STEPS_PER_TASK = 200, // Each brings so many to the tick's budget.
    REVIEW_TICKS = 30,
};

static void attend(Game *game, GameCellTask *task, uint64_t event_number) {
    const GameCellSubject *subject = &task->subject;
    GdlMachine *machine = &game->machine;
    GamePlayer *player = game_find_player(game, subject->player);
    const char *traced = game->options.traced_kind;
    game->minds.cell = task;
    game->minds.thinker = &task->self;
    game->minds.concerned = player;
    machine->self = gdl_position(core_cell_corner(subject->cell));
    machine->player = game_datum_of(
        player ? player->object : game_nearest_player(game, core_cell_centre(subject->cell)));
    machine->occasion = game_hash_cell(event_number, subject->cell);
    machine->is_tracing = traced && core_spelling_is_same(traced, subject->voxel->text);
}

static void go_on(Game *game, GameCellTask *task) {
    for (int i = 0; i < task->self.reaction_count && !task->self.is_removed; i++) {
        if (!gdl_mind_is_running(&task->self.reactions[i])) continue;
        attend(game, task, 0);
        game_tick_handler(game, &task->self.reactions[i]);
    }
}

static bool takes(Game *game, const GameHandler *handler, const GameCellSubject *subject) {
    const int names = handler->routine->definition->trigger.voxel_count + handler->need_count;
    if (!gdl_machine_spend(&game->machine, 1 + names) ||
        !game_handler_is_for(game, handler, game_meaning(subject->voxel)->voxel))
        return false;
    for (int i = 0; i < handler->need_count; i++)
        if (game_cell_attribute(game, subject->cell, handler->needs[i]).type == GDL_TYPE_NONE)
            return false;
    return true;
}

// Once one has changed the cell, the rest have no cell to run for.
static void run_handlers(Game *game, GameCellTask *task, const GameCellEvent *event) {
    for (const GameHandler *handler = game_meaning(event->name)->cell_handlers;
         handler && task->subject.voxel == event->subject.voxel; handler = handler->next) {
        attend(game, task, ++game->minds.delivered_events);
        GdlMind *mind = takes(game, handler, &task->subject)
                            ? game_reaction(game, &task->self, handler->routine)
                            : NULL;
        if (!mind) continue;
        GamePlayer *prompter = event->prompt_end ? game->minds.concerned : NULL;
        game_note_event(game, &task->self, handler->routine,
                        (GamePrompting){prompter, event->prompt_end});
        game_restart_handler(game, mind, event->sender, event->value);
        game_tick_handler(game, mind);
    }
}

// A cell that was placed and is gone again still hears of it, so that counts of them come right.
static void deliver(Game *game, GameCellEvent event) {
    const bool is_late = !event.subject.is_gone &&
                         event.subject.voxel != game_voxel_name_at(game, event.subject.cell);
    if (is_late && event.name != game->catalog.cell_event_names[GDL_CELL_PLACED]) {
        core_bytes_free(&event.subject.remains);
        return;
    }
    event.subject.is_gone |= is_late;
    GameCellTask *task = game_open_cell_task(game, event.subject);
    if (!task) return;
    run_handlers(game, task, &event);
    game->minds.cell = NULL;
    game->minds.thinker = NULL;
    task->self.is_removed |= is_late;
    game_close_cell_task(game, task);
}

static void deliver_events(Game *game, int count) {
    GdlMachine *machine = &game->machine;
    const int64_t own_steps = machine->steps_left;
    machine->steps_left += EVENT_ALLOWANCE;
    for (; count > 0 && machine->steps_left > own_steps && !machine->is_stopped; count--) {
        machine->steps_left -= core_min(STEPS_PER_EVENT, (int)(machine->steps_left - own_steps));
        deliver(game, game_take_cell_event(&game_current(game)->cells));
    }
    if (machine->steps_left > own_steps) machine->steps_left = own_steps;
}

void game_run_cells(Game *game) {
    const GameCells *cells = &game_current(game)->cells;
    game_send_treads(game);
    game_send_random_ticks(game);
    const int waiting = game_waiting_cell_events(cells);
    game_settle_cell_tasks(game, game->machine.tick % REVIEW_TICKS == 0);
    game->machine.steps_left += (int64_t)cells->tasks.count * STEPS_PER_TASK;
    for (int i = 0; i < cells->tasks.count && !game->machine.is_stopped; i++)
        go_on(game, cells->tasks.at[i]);
    game->minds.cell = NULL;
    game->minds.thinker = NULL;
    deliver_events(game, waiting);
}
