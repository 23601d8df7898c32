// The bodies of the built-ins that act on the game. Their rows are in gdl/behavior/builtin_table.c.
#ifndef GAME_CALLS_CALLS_H
#define GAME_CALLS_CALLS_H
#include "game/systems/systems.h"

// An argument that the machine has checked is a living object, or the level.
static inline GameObject *game_argument(const GdlMachine *machine, const GdlDatum *argument) {
    const Game *game = game_of(machine);
    if (argument->type == GDL_TYPE_LEVEL) return &game_current(game)->self;
    return game->roster.by_slot.at[game_id_from_bits(argument->object).slot];
}

// The player whose object a Player argument is.
static inline GamePlayer *game_player_argument(const GdlMachine *machine,
                                               const GdlDatum *argument) {
    return game_argument(machine, argument)->player;
}

// Where a target is. False for an object in another level.
static inline bool game_locate(const GdlMachine *machine, const GdlDatum *target, CoreVec3 *point) {
    if (target->type == GDL_TYPE_POSITION) {
        *point = target->position;
        return true;
    }
    const GameObject *object = game_argument(machine, target);
    *point = object->position;
    if (object->level == GAME_CARRIED && object->player) object = object->player->object;
    return object->level == game_of(machine)->level;
}

// The cell at a position, once the script has paid for reading it.
CoreCell game_pay_for_cell(GdlMachine *machine, const GdlDatum *position);
bool game_pay_for_ray(GdlMachine *machine, double length); // False if it can hit nothing.

// Describes a walk to a target. False if that is in another level, or the walker is.
bool game_plan_journey(GdlMachine *machine, const GdlDatum *walker_and_target, double reach,
                       GameJourney *journey);
#endif
