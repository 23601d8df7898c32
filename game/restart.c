#include "game/restart.h"

#include "game/paging/forms.h"
#include "game/paging/paging.h"
#include "game/records/store.h"
#include "game/systems/systems.h"
#include "game/systems/travel.h"

#include <stdlib.h>

// Cells outlast a restart, so they need their object, as does the gap that an open door leaves.
static bool is_built_in(const GameFixture *fixture, CoreVec3 position) {
    if (!fixture || core_box_is_empty(fixture->box)) return false;
    CoreCell cell = game_cell_at(position);
    CoreBox near = {core_cell_add(cell, core_cell(-1, -1, -1)),
                    core_cell_add(cell, core_cell(2, 2, 2))};
    return fixture->is_cells || core_box_overlaps(fixture->box, near);
}

static uint8_t next_maker(GameMaker maker, const GameFixture *fixture, CoreVec3 position) {
    if (maker == GAME_MADE_BY_PLAYER) return GAME_MADE_BY_PLAYER;
    return maker != GAME_MADE_BY_GAME || is_built_in(fixture, position)
               ? GAME_MADE_BY_EITHER_EARLIER
               : GAME_MADE_BY_GAME;
}

static bool stays(const Game *game, const GameObject *object) {
    if (object->maker == GAME_MADE_BY_GAME || object->level == GAME_CARRIED) return false;
    const GameObject *carrier = game_find(game, object->carrier);
    return !carrier || carrier->maker != GAME_MADE_BY_GAME;
}

// Packed, they refer to the player by its number, which the new player takes over.
static bool pack_what_stays(Game *game, GamePackedList *kept) {
    for (int i = 0; i < game->roster.objects.count; i++) {
        GameObject *object = game->roster.objects.at[i];
        object->maker = next_maker(object->maker, object->fixture, object->position);
    }
    for (int i = 0; i < game->roster.objects.count; i++) {
        CoreError error;
        if (!stays(game, game->roster.objects.at[i])) continue;
        if (!game_paging_has_memory(game, CORE_APPEND(*kept, (GamePacked){0}))) return false;
        if (!game_pack(game, game->roster.objects.at[i], &kept->at[kept->count - 1], &error))
            return game_fail_paging(game, &error);
    }
    return true;
}

static void sift_stored(Game *game, const GamePacked *found) {
    GameFixture fixture;
    CoreError error;
    if (!game_peek_fixture(game, found, &fixture, &error)) {
        game_fail_paging(game, &error);
        return;
    }
    uint8_t maker = next_maker(found->maker, &fixture, found->position);
    if (maker == GAME_MADE_BY_GAME || !found->level) {
        game_store_drop(game, found->number);
    } else if (maker != found->maker) {
        game_store_find_to_change(game, found->number)->maker = maker;
    }
}

static void clear_levels(Game *game) {
    for (int i = 0; i < game->level_count; i++) {
        GameLevel *level = &game->levels[i];
        game_free_components(game, &level->self);
        level->self = (GameObject){0};
        level->ticks = 0;
    }
    GameShelvedLevels *shelved = &game->shelved_levels;
    int kept = 0;
    for (int i = 0; i < shelved->count; i++)
        if (strcmp(shelved->at[i].section, GAME_LEVELS_SECTION) == 0)
            core_bytes_free(&shelved->at[i].bytes);
        else
            shelved->at[kept++] = shelved->at[i];
    shelved->count = kept;
    game_close_levels(game);
    game->level = -1;
    game_list_players(game);
}

// It keeps its name, its number and that of its object, and stays away if it is.
static void clear_player(GamePlayer *player) {
    game_release_player(player);
    game_clear_player(player);
    player->object = NULL;
    player->level = player->next_level = -1;
}

static void clear_progress(Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++)
        game_remove(game, game->roster.objects.at[i]);
    for (int i = 0; i < game->everyone.count; i++) clear_player(game->everyone.at[i]);
    game_settle(game);
    game->outcome = GAME_UNDECIDED;
    game->paging.next_sweep = 0;
    game->paging.restarts = (int32_t)((uint32_t)game->paging.restarts + 1);
}

bool game_start_over(Game *game) {
    GamePackedList kept = {0};
    if (pack_what_stays(game, &kept)) {
        clear_progress(game);
        game_store_visit(game, sift_stored);
        clear_levels(game);
        if (game_spawn_players(game)) return game_unpack_objects(game, &kept);
    }
    game_packed_list_free(&kept);
    return false;
}
