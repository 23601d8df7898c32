// Takes far sleepers out of memory, but for those that something in memory refers to.
#include "game/paging/paging.h"
#include "game/records/index.h"
#include "game/records/store.h"
#include "game/state/stages.h"

#include <stdlib.h>

enum {
    FEW_SLEEPERS = 4096, // They cost less to keep than to page.
    MANY_SLEEPERS = 64000,
    // An object that holds more stays, since each record would get its own copy of a shared list.
    MOST_PAGED_MEMBERS = 4096,
};

#define SLACK 1.25 // So that nothing goes in and out by turns at the edge.

typedef struct {
    Game *game;
    bool *stays;        // By an object's order.
    GameNumbers orders; // Of those that stay, with room for all.
} Sweep;

static bool is_far(const Game *game, const GameObject *object) {
    if (object->level == GAME_CARRIED || game_is_player(object) || object->never_sleeps)
        return false;
    if (!game_is_live(game, object->level)) return true;
    double reach = game_paging_reach(object->kind, game_kept_radius(game, object->level),
                                     game_kept_sight(game));
    return !object->is_awake &&
           game_distance_to_focus(game, object->level, object->position) > SLACK * reach;
}

static void keep(Sweep *sweep, const GameObject *object) {
    if (!object || sweep->stays[object->order]) return;
    sweep->stays[object->order] = true;
    sweep->orders.at[sweep->orders.count++] = object->order;
}

static void keep_value(void *context, GdlDatum value) {
    Sweep *sweep = context;
    if (value.type & GDL_TYPE_OBJECT) keep(sweep, game_resolve(sweep->game, &value));
    if (!(value.type & GDL_TYPE_COLLECTION) || !value.list->has_objects) return;
    for (int i = 0; i < value.list->count; i++) keep_value(sweep, value.list->at[i]);
}

static void count_members(void *count, GdlDatum value) {
    if (value.type & GDL_TYPE_COLLECTION) *(int64_t *)count += value.list->size;
}

static bool may_leave(const Game *game, const GameObject *object) {
    if (!is_far(game, object)) return false;
    int64_t members = 0;
    game_visit_values(object, count_members, &members);
    return members <= MOST_PAGED_MEMBERS;
}

static void find_those_that_stay(Sweep *sweep) {
    const Game *game = sweep->game;
    for (int i = 0; i < game->roster.objects.count; i++)
        if (!may_leave(game, game->roster.objects.at[i])) keep(sweep, game->roster.objects.at[i]);
    for (int i = 0; i < game->level_count; i++) {
        game_visit_values(&game->levels[i].self, keep_value, sweep);
        game_visit_cell_values(&game->levels[i].cells, keep_value, sweep);
    }
    for (int i = 0; i < game->everyone.count; i++)
        game_visit_screen_values(&game->everyone.at[i]->screens, keep_value, sweep);
    for (int i = 0; i < sweep->orders.count; i++) {
        const GameObject *object = game->roster.objects.at[sweep->orders.at[i]];
        keep(sweep, game_find(game, object->carrier));
        game_visit_values(object, keep_value, sweep);
    }
}

// All are packed before any is removed, so that each can refer to the others.
static bool store_the_rest(const Sweep *sweep) {
    Game *game = sweep->game;
    for (int i = 0; i < game->roster.objects.count; i++) {
        GamePacked packed;
        CoreError error;
        if (sweep->stays[i]) continue;
        if (!game_pack(game, game->roster.objects.at[i], &packed, &error))
            return game_fail_paging(game, &error);
        if (!game_store_put(game, packed)) return false;
    }
    for (int i = 0; i < game->roster.objects.count; i++)
        if (!sweep->stays[i]) game_remove(game, game->roster.objects.at[i]);
    game_settle(game);
    return true;
}

static int count_sleepers(const Game *game) {
    int count = game->roster.objects.count - game->roster.awake.count;
    for (int i = 0; i < game->level_count; i++)
        if (game->levels[i].stage) count -= game->levels[i].stage->awake_count;
    return count;
}

static void plan_next_sweep(Game *game) {
    GamePaging *paging = &game->paging;
    int sleepers = count_sleepers(game);
    paging->next_sweep = sleepers + core_max(sleepers / 4, FEW_SLEEPERS / 4);
    if (sleepers > MANY_SLEEPERS && paging->crowding < GAME_MOST_CROWDING) {
        paging->crowding++;
        paging->next_sweep = 0;
    } else if (sleepers < MANY_SLEEPERS / 8 && paging->crowding > 0) {
        paging->crowding--;
    }
}

void game_page_out_far_sleepers(Game *game) {
    int sleepers = count_sleepers(game), count = game->roster.objects.count;
    if (sleepers < FEW_SLEEPERS || sleepers < game->paging.next_sweep) return;
    Sweep sweep = {game, calloc((size_t)count, sizeof(bool)), .orders = {0}};
    if (game_has_memory(game, sweep.stays &&
                                  CORE_RESERVE(sweep.orders.at, sweep.orders.capacity, count))) {
        find_those_that_stay(&sweep);
        if (store_the_rest(&sweep)) plan_next_sweep(game);
    }
    free(sweep.stays);
    free(sweep.orders.at);
}
