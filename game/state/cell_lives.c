// Visits and frees what a level keeps of its cells.
#include "game/state/state.h"

#include <stdlib.h>

void game_visit_cell_values(const GameCells *cells, void (*visit)(void *context, GdlDatum value),
                            void *context) {
    for (int i = cells->events.first; i < cells->events.count; i++) {
        visit(context, cells->events.at[i].sender);
        visit(context, cells->events.at[i].value);
    }
    for (int i = 0; i < cells->tasks.count; i++)
        game_visit_values(&cells->tasks.at[i]->self, visit, context);
}

void game_free_cell_task(Game *game, GameCellTask *task) {
    if (!task) return;
    game_free_components(game, &task->self);
    core_bytes_free(&task->subject.remains);
    free(task);
}

void game_free_cells(Game *game, GameCells *cells) {
    for (int i = cells->events.first; i < cells->events.count; i++)
        core_bytes_free(&cells->events.at[i].subject.remains);
    for (int i = 0; i < cells->tasks.count; i++) game_free_cell_task(game, cells->tasks.at[i]);
    free(cells->events.at);
    free((void *)cells->tasks.at);
    core_index_free(&cells->task_index);
    free(cells->treads.at);
    *cells = (GameCells){0};
}
