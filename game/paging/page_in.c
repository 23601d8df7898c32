// Brings objects back into memory.
#include "game/paging/paging.h"
#include "game/records/index.h"
#include "game/records/store.h"
#include "game/state/stages.h"

#include <stdlib.h>

enum {
    KEPT_MARGIN = 192, // Takes in each door that the route of a creature that is awake may use.
    SIGHT = 1024,      // At this many times its size, an object is about a pixel wide.
};

double game_kept_radius(const Game *game, int level) {
    const GameStage *stage = game->levels[level].stage;
    return (stage ? stage->reach : game->paging.reach) + KEPT_MARGIN;
}

double game_kept_sight(const Game *game) { return SIGHT >> game->paging.crowding; }

static bool take_seen(Game *game, const GameNumbers *numbers, GamePackedList *objects) {
    for (int i = 0; i < numbers->count && !game->paging.has_failed; i++) {
        uint32_t number = numbers->at[i];
        const GamePacked *found =
            game_find_by_number(game, number) ? NULL : game_store_find(game, number);
        if (found && game_is_seen(game, found) &&
            game_paging_has_memory(
                game, CORE_RESERVE(objects->at, objects->capacity, objects->count + 1)))
            objects->count += game_store_take(game, number, &objects->at[objects->count]);
    }
    return !game->paging.has_failed;
}

static bool take_all_referred_to(Game *game, GamePackedList *objects) {
    GameNumbers references = {0};
    CoreError error;
    for (int i = 0; i < objects->count && game->paging.count && !game->paging.has_failed; i++) {
        references.count = 0;
        if (game_list_references(game, &objects->at[i], &references, &error))
            take_seen(game, &references, objects);
        else
            game_fail_paging(game, &error);
    }
    free(references.at);
    return !game->paging.has_failed;
}

// All are added before any is read, so that each can refer to the others.
static bool add_objects(Game *game, const GamePackedList *objects) {
    for (int i = 0; i < objects->count; i++) {
        const GamePacked *packed = &objects->at[i];
        if (packed->kind.keyword == GDL_KIND_PLAYER && !game_player_of_object(game, packed->number))
            return game_fail_damaged(game, "a Player belongs to no player");
        if (!game_add_object(game, game_find_kind(game, packed->kind), packed->number))
            return game_fail_paging(game, &game->machine.stop_cause);
    }
    game_sort_objects(game);
    return true;
}

static bool read_object(Game *game, const GamePacked *packed) {
    GameObject *object = game_find_by_number(game, packed->number);
    CoreError error;
    if (!game_unpack(game, packed, object, &error)) return game_fail_paging(game, &error);
    if (!game_add_attributes(game, object, &object->kind->attributes))
        return game_fail_paging(game, &game->machine.stop_cause);
    if (packed->was_paged_out && object->level != GAME_CARRIED)
        object->is_awake &= game_may_stay_awake(game, object);
    if (game_is_placed(game, object)) game->roster.placed.at[game->roster.placed.count++] = object;
    return true;
}

bool game_unpack_objects(Game *game, GamePackedList *objects) {
    bool is_done =
        objects->count == 0 || (take_all_referred_to(game, objects) && add_objects(game, objects));
    for (int i = 0; is_done && i < objects->count; i++)
        is_done = read_object(game, &objects->at[i]);
    game_packed_list_free(objects);
    return is_done && !game->paging.has_failed;
}

bool game_page_in(Game *game, const GameNumbers *numbers) {
    GamePackedList objects = {0};
    take_seen(game, numbers, &objects);
    return game_unpack_objects(game, &objects);
}

static void page_in_ahead(const GameArchive *archive, void (*skim)(GameArchive *archive)) {
    if (!archive->is_reading || archive->is_skimming || archive->game->paging.count == 0) return;
    GameNumbers references = {0};
    GameArchive ahead = *archive;
    ahead.is_skimming = true;
    ahead.references = &references;
    skim(&ahead);
    game_page_in(archive->game, &references);
    free(references.at);
}

static void skim_datum(GameArchive *archive) { game_archive_datum(archive, &(GdlDatum){0}); }
static void skim_scripts(GameArchive *archive) { game_archive_scripts(archive, &(GameObject){0}); }

void game_archive_held_datum(GameArchive *archive, GdlDatum *datum) {
    page_in_ahead(archive, skim_datum);
    game_archive_datum(archive, datum);
}

void game_archive_held_scripts(GameArchive *archive, GameObject *object) {
    page_in_ahead(archive, skim_scripts);
    game_archive_scripts(archive, object);
}

bool game_page_in_near_players(Game *game) {
    GameNumbers numbers = {0};
    bool is_done = true;
    for (int i = 0; is_done && i < game->players.count; i++) {
        GamePagedSearch search = {game->players.at[i]->focus, game_kept_radius(game, game->level),
                                  .sight = game_kept_sight(game)};
        numbers.count = 0;
        is_done = game_list_paged(game, &search, &numbers) && game_page_in(game, &numbers);
    }
    free(numbers.at);
    return is_done;
}

double game_distance_to_focus(const Game *game, int level, CoreVec3 point) {
    if (level == game->level) return sqrt(game_nearest_pin(&game->registers.foci, point).square);
    double least = INFINITY;
    for (int i = 0; i < game->everyone.count; i++) {
        const GamePlayer *player = game->everyone.at[i];
        if (player->level != level || player->is_away) continue;
        const CoreVec3 gap = core_vec3_subtract(point, player->focus);
        least = fmin(least, core_vec3_dot(gap, gap));
    }
    return sqrt(least);
}

bool game_may_find_paged(const Game *game, const GameSearch *search) {
    if (game->paging.count == 0 || game->paging.is_sealed) return false;
    double distance = game_distance_to_focus(game, game->level, search->centre);
    return distance + search->radius + 1 >= game_kept_radius(game, game->level);
}

static GamePagedSearch paged_search(const GameSearch *search) {
    return (GamePagedSearch){search->centre, search->radius, .kind = search->kind};
}

int64_t game_count_out_of_memory(Game *game, const GameSearch *search) {
    if (!game_may_find_paged(game, search)) return 0;
    GamePagedSearch paged = paged_search(search);
    int64_t count = game_count_paged(game, &paged);
    gdl_machine_spend(&game->machine, paged.work);
    return count;
}

void game_page_in_within(Game *game, const GameSearch *search) {
    int64_t count = game_count_out_of_memory(game, search);
    if (count == 0) return;
    GamePagedSearch paged = paged_search(search);
    GameNumbers numbers = {0};
    if (game->roster.objects.count + count > GAME_MAX_OBJECTS)
        gdl_machine_stop(&game->machine, "this search needs more than %d objects in memory at once",
                         GAME_MAX_OBJECTS);
    else if (game_list_paged(game, &paged, &numbers))
        game_page_in(game, &numbers);
    free(numbers.at);
}

void game_page_in_nearest(Game *game, const GameSearch *search) {
    GamePagedSearch paged = paged_search(search);
    uint32_t number = game_nearest_paged(game, &paged);
    gdl_machine_spend(&game->machine, paged.work);
    if (number) game_page_in(game, &(GameNumbers){&number, 1, 1});
}
