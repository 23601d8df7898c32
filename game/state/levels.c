// What is known of the levels, and of how the game stands.
#include "game/state/state.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_GRAVITY = 20 };

GameOutcome game_outcome(const Game *game) { return game->outcome; }

int64_t game_ticks(const Game *game) { return game->machine.tick; }

const GdlLevel *game_level(const Game *game) { return game_current(game)->definition; }

int64_t game_ticks_played(const Game *game) {
    int64_t ticks = 0;
    for (int i = 0; i < game->level_count && ticks < game->machine.tick; i++)
        ticks += game->levels[i].ticks;
    return ticks;
}

const char *game_outcome_name(GameOutcome outcome) {
    static const char *const names[] = {NULL, "won", "lost", "tie"};
    return names[outcome];
}

int game_level_with_key(const Game *game, const GdlString *key) {
    if (!key) return -1;
    const GameLevel *level = game_meaning(key)->keyed_level;
    return level ? (int)(level - game->levels) : GAME_NO_SUCH_LEVEL;
}

void game_free_level(Game *game, GameLevel *level) {
    game_free_components(game, &level->self);
    svo_heat_free(&level->heat);
    game_rubble_free(&level->rubble);
    game_stirring_free(&level->stirring);
    game_free_cells(game, &level->cells);
}

void game_free_levels(Game *game) {
    for (int i = 0; i < game->level_count; i++) game_free_level(game, &game->levels[i]);
    for (int i = 0; i < game->shelved_levels.count; i++)
        core_bytes_free(&game->shelved_levels.at[i].bytes);
    free(game->shelved_levels.at);
}

void game_name_material(const Game *game, CoreMaterialId id, char name[CORE_MAX_NAME_BYTES]) {
    const CoreMaterial *material = core_palette_get(game->options.palette, id);
    if (id == CORE_AIR || material->name[0])
        (void)snprintf(name, CORE_MAX_NAME_BYTES, "%s", id ? material->name : GDL_AIR_NAME);
    else
        (void)snprintf(name, CORE_MAX_NAME_BYTES, "#%06x", (unsigned)material->color);
}

double game_gravity(const Game *game) {
    return game_number_attribute(game, &game_current(game)->self, GAME_WORD_GRAVITY,
                                 DEFAULT_GRAVITY);
}

const SvoHeat *game_heat(const Game *game) { return &game_current(game)->heat; }

// Past the limit, each has the same chance of being listed, so that a crater's cover all of it.
void game_note(Game *game, GameHappening happening) {
    GameMatterState *matter = &game->matter;
    uint64_t place = matter->happening_count++;
    if (place >= GAME_MAX_HAPPENINGS) place = core_mix64(place) % matter->happening_count;
    if (place < GAME_MAX_HAPPENINGS) matter->happenings[place] = happening;
}

GameHappenings game_happenings(const Game *game) {
    uint64_t count = game->matter.happening_count;
    return (GameHappenings){game->matter.happenings,
                            count < GAME_MAX_HAPPENINGS ? (int)count : GAME_MAX_HAPPENINGS};
}
