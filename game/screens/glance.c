#include "game/screens/glance.h"

enum { GLANCE_STEPS = GAME_STEPS_PER_TICK / 4 };

void game_begin_glance(Game *game, const GamePlayer *viewer, GameGlance *glance) {
    GdlMachine *machine = &game->machine;
    glance->steps_left = machine->steps_left;
    glance->node = machine->node;
    glance->greediest = machine->greediest;
    glance->greediest_bytes = machine->greediest_bytes;
    glance->is_stopped = machine->is_stopped;
    glance->stop_place = machine->stop_place;
    if (machine->is_stopped) glance->stop_cause = machine->stop_cause;
    memcpy(glance->blocks_paid_for, game->minds.blocks_paid_for, sizeof glance->blocks_paid_for);

    machine->steps_left = GLANCE_STEPS;
    machine->node = NULL;
    machine->is_stopped = false;
    machine->stop_place = (GdlPlace){0};
    machine->self = machine->player = game_datum_of(viewer->object);
    machine->occasion = viewer->object_number;
    game->paging.is_sealed = true;
}

void game_end_glance(Game *game, const GameGlance *glance, GdlPlace place) {
    GdlMachine *machine = &game->machine;
    const bool has_run_away = machine->is_stopped && machine->stop_cause.status == VXK_BAD_GAME;
    if (has_run_away) {
        machine->is_stopped = false;
        gdl_machine_warn(machine, machine->stop_place.line ? machine->stop_place : place,
                         "the rest of this screen is left out: %s",
                         machine->steps_left < 0 ? "it takes too much work"
                                                 : machine->stop_cause.message);
    }
    game->paging.is_sealed = false;
    memcpy(game->minds.blocks_paid_for, glance->blocks_paid_for, sizeof glance->blocks_paid_for);
    machine->steps_left = glance->steps_left;
    machine->node = glance->node;
    machine->greediest = glance->greediest;
    machine->greediest_bytes = glance->greediest_bytes;
    machine->is_stopped |= glance->is_stopped;
    machine->stop_place = glance->stop_place;
    if (glance->is_stopped) machine->stop_cause = glance->stop_cause;
}

bool game_screen_says(Game *game, const GamePlayer *viewer, const GameOpenScreen *screen,
                      GdlWidgetKey key, bool usual) {
    const GdlLiveValue *value = gdl_widget_property(&screen->definition->screen->head, key);
    if (!value) return usual;
    GameGlance glance;
    game_begin_glance(game, viewer, &glance);
    const GdlDatum answer = gdl_evaluate_formula(&game->machine, value->formula, screen->arguments);
    const bool is_true = game->machine.is_stopped ? usual : gdl_is_true(&answer);
    game_end_glance(game, &glance, value->syntax->place);
    return is_true;
}
