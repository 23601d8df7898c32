// Tells what the players do from what the game does by itself. A tree is prompted for a moment
// after it finds a button down, and so is a handler of the player's "Use", or of an event that a
// prompted tree sends. After that moment the prompt lingers, since the tree may be busy with a slow
// build, until the tree goes back to waiting for that button or starts afresh for another event.
#include "game/state/state.h"

#include <stdlib.h>

enum {
    PROMPT_TICKS = 2 * GAME_TICKS_PER_SECOND, // Leaves time for a swing or a wind-up.
    LINGERING_TICKS = 58 * GAME_TICKS_PER_SECOND,
    BUTTON_BITS = 16,
    ERRAND_SLOTS = 1 << 15,
};

static uint64_t hash_name(uint64_t hash, const char *name) {
    for (const char *c = name; *c; c++) hash = core_mix64(hash + 1) ^ (unsigned char)*c;
    return hash;
}

// The same across a save.
static uint64_t name_tree(const GameObject *object, const GdlRoutine *routine) {
    return hash_name((uint64_t)object->id.number << 8 | routine->definition->kind,
                     routine->definition->name);
}

// The tree is in the high bits, and the button, if any, in the low.
static uint64_t name_cause(const GameObject *object, const GdlRoutine *routine,
                           const GdlString *button) {
    uint64_t low = button ? core_mix64(hash_name(0, button->text)) >> (64 - BUTTON_BITS) : 0;
    return core_mix64(name_tree(object, routine)) << BUTTON_BITS | low;
}

static bool is_of_same_tree(uint64_t cause, uint64_t other) {
    return cause >> BUTTON_BITS == other >> BUTTON_BITS;
}

static bool has_lapsed(const Game *game, GamePrompt prompt) {
    return prompt.end <= game->machine.tick - LINGERING_TICKS;
}

GamePrompting game_new_prompting(const Game *game, GamePlayer *player) {
    return (GamePrompting){player, game->machine.tick + PROMPT_TICKS};
}

// With no room, the one that would end first makes way.
static void add_prompt(const Game *game, GamePlayer *player, GamePrompt prompt) {
    GamePrompt *prompts = player->prompts;
    int kept = 0, first_to_end = 0;
    for (int i = 0; i < player->prompt_count; i++) {
        if (prompts[i].cause == prompt.cause || has_lapsed(game, prompts[i])) continue;
        prompts[kept] = prompts[i];
        if (prompts[kept].end <= prompts[first_to_end].end) first_to_end = kept;
        kept++;
    }
    prompts[kept < GAME_MAX_PROMPTS ? kept++ : first_to_end] = prompt;
    player->prompt_count = kept;
}

// Drops the lapsed ones too, so that a player who has been idle costs nothing.
static void stop_lingering(const Game *game, GamePlayer *player, uint64_t cause) {
    int kept = 0;
    for (int i = 0; i < player->prompt_count; i++) {
        GamePrompt prompt = player->prompts[i];
        bool is_over = prompt.cause == cause && prompt.end <= game->machine.tick;
        if (!is_over && !has_lapsed(game, prompt)) player->prompts[kept++] = prompt;
    }
    player->prompt_count = kept;
}

void game_note_button(const Game *game, GamePlayer *player, const GdlString *button, bool is_down) {
    if (!game->minds.thinker || (!is_down && player->prompt_count == 0)) return;
    uint64_t cause = name_cause(game->minds.thinker, game->machine.mind->routine, button);
    if (is_down)
        add_prompt(game, player, (GamePrompt){cause, game_new_prompting(game, player).end});
    else
        stop_lingering(game, player, cause);
}

void game_note_event(const Game *game, const GameObject *object, const GdlRoutine *handler,
                     GamePrompting prompting) {
    uint64_t cause = 0;
    for (int i = 0; i < game->players.count; i++) {
        GamePlayer *player = game->players.at[i];
        if (player != prompting.player && player->prompt_count == 0) continue;
        if (!cause) cause = name_cause(object, handler, NULL);
        if (player == prompting.player)
            add_prompt(game, player, (GamePrompt){cause, prompting.end});
        else
            stop_lingering(game, player, cause);
    }
}

// Of several players, the last to prompt it.
GamePrompting game_prompting(const Game *game) {
    GamePrompting latest = {0};
    uint64_t cause = 0;
    for (int p = 0; game->minds.thinker && p < game->players.count; p++) {
        GamePlayer *player = game->players.at[p];
        for (int i = 0; i < player->prompt_count; i++) {
            GamePrompt prompt = player->prompts[i];
            if (has_lapsed(game, prompt) || prompt.end <= latest.end) continue;
            if (!cause) cause = name_cause(game->minds.thinker, game->machine.mind->routine, NULL);
            if (is_of_same_tree(prompt.cause, cause)) latest = (GamePrompting){player, prompt.end};
        }
    }
    return latest;
}

// A creature that the player calls up is still a creature.
void game_credit_player(const Game *game, GameObject *object) {
    GamePrompting prompting = game_prompting(game);
    bool is_thing =
        object->kind->type == GDL_TYPE_ITEM || object->body.is_static || !object->mind.routine;
    object->maker = !prompting.player || !is_thing       ? GAME_MADE_BY_GAME
                    : prompting.end > game->machine.tick ? GAME_MADE_BY_PLAYER
                                                         : GAME_MADE_BY_EITHER;
}

// Spares a search of all players for most handlers. It may count too many, but never too few.
struct GameErrandIndex {
    struct {
        uint16_t count;
        uint16_t player; // The last to have one here.
    } at[ERRAND_SLOTS];
};

static size_t slot_of(uint64_t tree) { return core_mix64(tree) % ERRAND_SLOTS; }

static void index_errand(GameErrandIndex *index, uint64_t tree, const GamePlayer *player) {
    uint16_t *count = &index->at[slot_of(tree)].count;
    *count = (uint16_t)(*count + (*count < UINT16_MAX));
    index->at[slot_of(tree)].player = (uint16_t)player->number;
}

// NULL in a game of one player, who is always the one concerned.
static GameErrandIndex *errand_index(Game *game) {
    if (game->everyone.count < 2) return NULL;
    if (game->minds.errands) return game->minds.errands;
    GameErrandIndex *index = game->minds.errands = calloc(1, sizeof *index);
    for (int p = 0; index && p < game->everyone.count; p++)
        for (int i = 0; i < game->everyone.at[p]->errand_count; i++)
            index_errand(index, game->everyone.at[p]->errands[i], game->everyone.at[p]);
    game_has_memory(game, index != NULL);
    return index;
}

static bool has_errand(const GamePlayer *player, uint64_t tree, int *place) {
    for (*place = 0; player && *place < player->errand_count; ++*place)
        if (player->errands[*place] == tree) return true;
    return false;
}

static GamePlayer *find_errand(const Game *game, uint64_t tree, int *place) {
    const GameErrandIndex *index = game->minds.errands;
    if (index->at[slot_of(tree)].count == 0) return NULL;
    GamePlayer *likely = game_known_player(game, index->at[slot_of(tree)].player);
    if (has_errand(likely, tree, place)) return likely;
    for (int i = 0; i < game->everyone.count; i++)
        if (has_errand(game->everyone.at[i], tree, place)) return game->everyone.at[i];
    return NULL;
}

static void drop_errand(GameErrandIndex *index, GamePlayer *player, int place) {
    uint16_t *count = &index->at[slot_of(player->errands[place])].count;
    *count = (uint16_t)(*count - (*count < UINT16_MAX));
    memmove(&player->errands[place], &player->errands[place + 1],
            (size_t)(--player->errand_count - place) * sizeof *player->errands);
}

// With no room, the oldest makes way: its object has most likely been removed.
void game_note_errand(Game *game, const GameObject *object, const GdlRoutine *handler,
                      GamePlayer *player) {
    GameErrandIndex *index = errand_index(game);
    if (!index) return;
    uint64_t tree = name_tree(object, handler);
    int place = 0;
    GamePlayer *last = find_errand(game, tree, &place);
    if (last) drop_errand(index, last, place);
    if (!player) return;
    if (player->errand_count == GAME_MAX_ERRANDS) drop_errand(index, player, 0);
    player->errands[player->errand_count++] = tree;
    index_errand(index, tree, player);
}

GamePlayer *game_errand_owner(Game *game, const GameObject *object, const GdlRoutine *handler) {
    return errand_index(game) ? find_errand(game, name_tree(object, handler), &(int){0}) : NULL;
}
