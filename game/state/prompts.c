// Tells what the player does from what the game does by itself. A tree is prompted for a moment
// after it finds a button down, and so is a handler of the player's "Use", or of an event that a
// prompted tree sends.
#include "game/state/state.h"

enum { PROMPT_TICKS = 2 * GAME_TICKS_PER_SECOND }; // Leaves time for a swing or a wind-up.

// The same across a save.
static uint64_t name_tree(const GameObject *object, const GdlRoutine *routine) {
    uint64_t hash = (uint64_t)object->id.number << 8 | routine->definition->kind;
    for (const char *c = routine->definition->name; *c; c++)
        hash = core_mix64(hash + 1) ^ (unsigned char)*c;
    return hash;
}

int64_t game_new_prompt_end(const Game *game) { return game->machine.tick + PROMPT_TICKS; }

// With no room, the one that would end first makes way.
void game_prompt(Game *game, const GameObject *object, const GdlRoutine *routine, int64_t end) {
    GamePrompt prompt = {name_tree(object, routine), end}, *prompts = game->prompts;
    int kept = 0, first_to_end = 0;
    for (int i = 0; i < game->prompt_count; i++) {
        if (prompts[i].tree == prompt.tree || prompts[i].end <= game->machine.tick) continue;
        prompts[kept] = prompts[i];
        if (prompts[kept].end <= prompts[first_to_end].end) first_to_end = kept;
        kept++;
    }
    prompts[kept < GAME_MAX_PROMPTS ? kept++ : first_to_end] = prompt;
    game->prompt_count = kept;
}

int64_t game_prompt_end(const Game *game) {
    uint64_t tree = 0;
    for (int i = 0; game->thinker && i < game->prompt_count; i++) {
        if (game->prompts[i].end <= game->machine.tick) continue;
        if (!tree) tree = name_tree(game->thinker, game->machine.mind->routine);
        if (game->prompts[i].tree == tree) return game->prompts[i].end;
    }
    return 0;
}

// A creature that the player calls up is still a creature.
void game_credit_player(const Game *game, GameObject *object) {
    object->is_players_work =
        game_prompt_end(game) &&
        (object->kind->type == GDL_TYPE_ITEM || object->body.is_static || !object->mind.routine);
}
