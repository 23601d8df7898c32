#include "game/calls/audience.h"

static bool is_for_all(const GdlMachine *machine) {
    const Game *game = game_of(machine);
    return game->players.count > 1 && machine->self.type == GDL_TYPE_LEVEL &&
           !game->minds.concerned &&
           machine->node->syntax->expression->call.receiver->kind == GDL_EXPRESSION_PLAYER;
}

GdlResults game_tell_audience(GdlMachine *machine, const GdlDatum *arguments, GdlAction *action) {
    if (!is_for_all(machine)) return action(machine, arguments);
    const GamePlayers *players = &game_of(machine)->players;
    GdlDatum own[1 + GDL_MAX_PARAMETERS];
    memcpy(own, arguments,
           (size_t)(1 + gdl_builtin_parameter_count(machine->node->builtin)) * sizeof *own);
    GdlResults results = 0;
    for (int i = 0; i < players->count && gdl_machine_spend(machine, 1); i++) {
        own[0] = game_datum_of(players->at[i]->object);
        results |= action(machine, own);
    }
    return gdl_succeeds_if(results & GDL_SUCCESS);
}
