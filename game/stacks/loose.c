// Stacks that lie in the level. Each is an object of the kind Stack, which holds it in one slot.
#include "core/math/maths.h"
#include "game/stacks/stacks.h"
#include "game/systems/systems.h"

#define THROW_SPEED 6.0
#define SCATTER_SPEED 2.0
#define RISE_SPEED 3.0
#define GOLDEN_ANGLE 137.5 // Spreads any number of them evenly.

enum { DROP_STEPS = 200 };

static GameObject *drop(Game *game, GameStack stack, CoreVec3 position, GdlDatum sender) {
    const GameKind *kind = game_meaning(game->catalog.words[GAME_WORD_STACK])->item;
    if (!kind || stack.count == 0 || !core_is_in_world(position) ||
        !gdl_machine_spend(&game->machine, DROP_STEPS))
        return NULL;
    GameObject *object = game_spawn_in_level(game, kind, position, sender, gdl_none());
    return object && game_write_stacks(game, &(GameStacks){game_datum_of(object), 1, 1, {stack}})
               ? object
               : NULL;
}

GameObject *game_drop_stack(Game *game, GameStack stack, CoreVec3 position) {
    return drop(game, stack, position, gdl_none());
}

// The holder is the sender of "Spawned", so that a thrower need not pick it up again at once.
static bool spill(Game *game, GameStacks *stacks, int slot, int count, bool is_thrown) {
    const bool is_cell = stacks->holder.type == GDL_TYPE_POSITION;
    const GameObject *holder = is_cell ? NULL : game_resolve(game, &stacks->holder);
    if (holder && holder->level == GAME_CARRIED) holder = holder->player->object;
    if (holder && !game_is_placed(game, holder)) return false;
    GameStack *source = &stacks->at[slot], spilt = *source;
    spilt.count = core_max(core_min(count, source->count), 0);
    const CoreVec3 place =
        holder ? holder->position : core_cell_centre(game_cell_at(stacks->holder.position));
    GameObject *object = drop(game, spilt, place, game_datum_of(holder));
    if (!object) return false;
    source->count -= spilt.count;
    is_thrown = is_thrown && holder && game_is_player(holder);
    object->body.velocity =
        is_thrown ? core_vec3_scale(core_vec3_from_angles(holder->yaw, holder->pitch), THROW_SPEED)
                  : core_vec3_scale(core_vec3_from_angles(slot * GOLDEN_ANGLE, 0), SCATTER_SPEED);
    object->body.velocity.y += RISE_SPEED;
    return true;
}

bool game_spill_stack(Game *game, GdlDatum holder, int slot, int count) {
    GameStacks stacks;
    game_read_stacks(game, holder, &stacks);
    return slot >= 0 && slot < stacks.count && spill(game, &stacks, slot, count, true) &&
           game_write_stacks(game, &stacks);
}

bool game_spill_stacks(Game *game, GdlDatum holder) {
    GameStacks stacks;
    game_read_stacks(game, holder, &stacks);
    bool has_changed = false, is_empty = true;
    for (int slot = 0; slot < stacks.count; slot++) {
        has_changed |= spill(game, &stacks, slot, GDL_MAX_STACK_SIZE, false);
        is_empty &= stacks.at[slot].count == 0;
    }
    return (!has_changed || game_write_stacks(game, &stacks)) && is_empty;
}
