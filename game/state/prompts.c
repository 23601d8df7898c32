// Tells what the players do from what the game does by itself. A tree is prompted for a moment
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

GamePrompting game_new_prompting(const Game *game, GamePlayer *player) {
    return (GamePrompting){player, game->machine.tick + PROMPT_TICKS};
}

// With no room, the one that would end first makes way.
void game_prompt(const Game *game, const GameObject *object, const GdlRoutine *routine,
                 GamePrompting prompting) {
    GamePlayer *player = prompting.player;
    GamePrompt prompt = {name_tree(object, routine), prompting.end}, *prompts = player->prompts;
    int kept = 0, first_to_end = 0;
    for (int i = 0; i < player->prompt_count; i++) {
        if (prompts[i].tree == prompt.tree || prompts[i].end <= game->machine.tick) continue;
        prompts[kept] = prompts[i];
        if (prompts[kept].end <= prompts[first_to_end].end) first_to_end = kept;
        kept++;
    }
    prompts[kept < GAME_MAX_PROMPTS ? kept++ : first_to_end] = prompt;
    player->prompt_count = kept;
}

// Of several players, the last to prompt it.
GamePrompting game_prompting(const Game *game) {
    GamePrompting latest = {0};
    uint64_t tree = 0;
    for (int p = 0; game->minds.thinker && p < game->players.count; p++) {
        GamePlayer *player = game->players.at[p];
        for (int i = 0; i < player->prompt_count; i++) {
            GamePrompt prompt = player->prompts[i];
            if (prompt.end <= game->machine.tick || prompt.end <= latest.end) continue;
            if (!tree) tree = name_tree(game->minds.thinker, game->machine.mind->routine);
            if (prompt.tree == tree) latest = (GamePrompting){player, prompt.end};
        }
    }
    return latest;
}

// A creature that the player calls up is still a creature.
void game_credit_player(const Game *game, GameObject *object) {
    object->is_players_work =
        game_prompting(game).player &&
        (object->kind->type == GDL_TYPE_ITEM || object->body.is_static || !object->mind.routine);
}

static GamePlayer *find_errand(const Game *game, uint64_t tree, int *place) {
    for (int i = 0; i < game->players.count; i++) {
        GamePlayer *player = game->players.at[i];
        for (*place = 0; *place < player->errand_count; ++*place)
            if (player->errands[*place] == tree) return player;
    }
    return NULL;
}

static void drop_errand(GamePlayer *player, int place) {
    memmove(&player->errands[place], &player->errands[place + 1],
            (size_t)(--player->errand_count - place) * sizeof *player->errands);
}

// With no room, the oldest makes way: its object has most likely been removed.
void game_note_errand(const Game *game, const GameObject *object, const GdlRoutine *handler,
                      GamePlayer *player) {
    if (game->players.count < 2) return;
    uint64_t tree = name_tree(object, handler);
    int place = 0;
    GamePlayer *last = find_errand(game, tree, &place);
    if (last) drop_errand(last, place);
    if (!player) return;
    if (player->errand_count == GAME_MAX_ERRANDS) drop_errand(player, 0);
    player->errands[player->errand_count++] = tree;
}

GamePlayer *game_errand_owner(const Game *game, const GameObject *object,
                              const GdlRoutine *handler) {
    if (game->players.count < 2) return NULL;
    return find_errand(game, name_tree(object, handler), &(int){0});
}
