// The landscape gives its objects a chunk at a time, once each, and those far away sleep.
#include "game/paging/paging.h"
#include "game/records/ledger.h"
#include "game/records/records.h"
#include "game/search/search.h"
#include "game/systems/systems.h"

#include <stdlib.h>

enum {
    CHUNK_SIDE = 1 << GAME_CHUNK_LEVEL,
    DEFAULT_WAKE_DISTANCE = 128,
    LEAST_WAKE_DISTANCE = 16,
    MOST_CHUNKS_ACROSS = 2 * GAME_MOST_WAKE_DISTANCE / CHUNK_SIDE + 3,
    REVIEW_TICKS = 8,
    SHEDDING_REACHES = 16,
    LEAST_SHED_BYTES = 4 << 20,
    CHUNKS_PER_REVIEW = 24, // Keeps up with a run,
    URGENT_DISTANCE = 48,   // and nearer chunks never wait.
};

#define ROUNDING 1e-3 // More than it can change the square of a distance by.

typedef struct {
    CoreCell origin;
    double distance;
    bool is_new;
} Chunk;

typedef struct {
    Chunk *at;
    int count, capacity;
} Chunks;

static int compare_chunks(const void *first, const void *second) {
    const Chunk *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    for (int axis = 0; axis < 3; axis++)
        if (a->origin.at[axis] != b->origin.at[axis])
            return a->origin.at[axis] < b->origin.at[axis] ? -1 : 1;
    return 0;
}

static double distance_to_chunk(CoreVec3 point, CoreCell origin) {
    CoreVec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = point.at[axis] - core_clamp_real(point.at[axis], origin.at[axis],
                                                        (double)origin.at[axis] + CHUNK_SIDE);
    return core_vec3_length(gap);
}

// Of the players that tie, the first.
static bool is_nearest_to(const Game *game, const GamePlayer *player, CoreCell origin,
                          double distance) {
    for (int i = 0; i < game->players.count; i++) {
        const GamePlayer *other = game->players.at[i];
        double others = distance_to_chunk(other->focus, origin);
        if (others < distance || (others == distance && other->number < player->number))
            return false;
    }
    return true;
}

// False if it is done.
static bool list_chunk(Game *game, const GamePlayer *player, CoreCell origin, Chunks *chunks) {
    double distance = distance_to_chunk(player->focus, origin);
    GameChunkState state =
        distance <= game->paging.reach ? game_chunk_state(game, origin) : GAME_CHUNK_DONE;
    if (state != GAME_CHUNK_DONE && is_nearest_to(game, player, origin, distance))
        game_has_memory(game,
                        CORE_APPEND(*chunks, ((Chunk){origin, distance, state == GAME_CHUNK_NEW})));
    return state != GAME_CHUNK_DONE;
}

// The squares of the distances from a point to a box's chunks, along each axis.
typedef struct {
    double at[3][MOST_CHUNKS_ACROSS];
} Gaps;

static void measure_gaps(CoreVec3 point, CoreBox box, Gaps *gaps) {
    for (int axis = 0; axis < 3; axis++)
        for (int32_t i = 0, low = box.low.at[axis]; low < box.high.at[axis];
             i++, low += CHUNK_SIDE) {
            const double gap =
                point.at[axis] - core_clamp_real(point.at[axis], low, (double)low + CHUNK_SIDE);
            gaps->at[axis][i] = gap * gap;
        }
}

// It passes over those that were done when it last found none, which is nearly all.
static void list_chunks(Game *game, GamePlayer *player, Chunks *chunks) {
    CoreVec3 focus = player->focus;
    double reach = game->paging.reach;
    CoreVec3 corner = core_vec3(reach + 1, reach + 1, reach + 1);
    CoreBox near = {game_cell_at(core_vec3_subtract(focus, corner)),
                    game_cell_at(core_vec3_add(focus, corner))};
    CoreBox box = core_box_intersect(near, gdl_spawn_extent(game->spawn_finder));
    if (core_box_is_empty(box)) return;
    box = core_box_align(box, GAME_CHUNK_LEVEL);
    GamePopulated *done = &player->populated;
    const double outer = reach * reach + ROUNDING,
                 inner = done->level == game->level ? done->reach * done->reach - ROUNDING : -1;
    Gaps now, then;
    measure_gaps(focus, box, &now);
    measure_gaps(done->centre, box, &then);
    bool has_work = false;
    for (int32_t i = 0, x = box.low.x; x < box.high.x; i++, x += CHUNK_SIDE)
        for (int32_t j = 0, y = box.low.y; y < box.high.y; j++, y += CHUNK_SIDE)
            for (int32_t k = 0, z = box.low.z; z < box.high.z; k++, z += CHUNK_SIDE)
                if (now.at[0][i] + now.at[1][j] + now.at[2][k] <= outer &&
                    then.at[0][i] + then.at[1][j] + then.at[2][k] >= inner)
                    has_work |= list_chunk(game, player, core_cell(x, y, z), chunks);
    if (!has_work) *done = (GamePopulated){game->level, focus, reach};
}

static bool spawn_in_cell(void *context, CoreCell cell, const GdlLand *spawn) {
    Game *game = context;
    const int most_awake = game_limit_for_players(game, GAME_MAX_AWAKE_FROM_LANDSCAPE);
    if (game->roster.awake.count >= most_awake) {
        game_warn_of_crowd(game, spawn->place, most_awake, "awake");
        return false;
    }
    const GdlString *name = gdl_heap_permanent(&game->machine.heap, spawn->spawn_name);
    if (!game_has_memory(game, name != NULL)) return false;
    const GameKind *kind = spawn->spawns_item ? game_meaning(name)->item : game_meaning(name)->npc;
    CoreVec3 position = game_spawn_position(kind, cell);
    game->machine.steps_left += GAME_STEPS_PER_OBJECT;
    return game_spawn_in_level(game, kind, position, gdl_none(), gdl_none());
}

// Of the players of this level: those at `first`, and every `step` from there.
typedef struct {
    int first, step;
} Turn;

static const Turn all_at_once = {0, 1};

// Visited chunks count against no limit: they are looked at again after each load, which must not
// change the game.
static void spawn_near(Game *game, Turn turn, int most_new, double urgent_distance) {
    Chunks chunks = {0};
    for (int i = turn.first; i < game->players.count; i += turn.step)
        list_chunks(game, game->players.at[i], &chunks);
    if (chunks.count > 0) qsort(chunks.at, (size_t)chunks.count, sizeof *chunks.at, compare_chunks);
    for (int i = 0; i < chunks.count && !game->machine.is_stopped; i++) {
        const Chunk *chunk = &chunks.at[i];
        if (chunk->is_new && most_new-- <= 0 && chunk->distance > urgent_distance) continue;
        if (!game_populate_chunk(game, chunk->origin, spawn_in_cell, game)) break;
    }
    free(chunks.at);
}

static void wake_near(Game *game) {
    for (int i = 0; i < game->roster.placed.count; i++) {
        GameObject *object = game->roster.placed.at[i];
        bool is_awake = object->is_awake ? game_may_stay_awake(game, object)
                                         : game_is_near_focus(game, object, game->paging.reach);
        if (is_awake == object->is_awake) continue;
        object->is_awake = is_awake;
        object->intent = (GameIntent){0};
        game->roster.has_changed = true;
    }
    game_settle(game);
}

static void find_focus(Game *game) {
    const GameLevel *level = game_current(game);
    for (int i = 0; i < game->players.count; i++) {
        GamePlayer *player = game->players.at[i];
        player->focus = player->object ? player->object->position : level->definition->spawn_point;
    }
    game_list_foci(game);
    game->paging.reach = core_clamp_real(
        game_number_attribute(game, &level->self, GAME_WORD_WAKE_DISTANCE, DEFAULT_WAKE_DISTANCE),
        LEAST_WAKE_DISTANCE, GAME_MOST_WAKE_DISTANCE);
}

// The cache of cells would otherwise fill its whole budget with land that was left behind. In
// company it may, since all would wait while it was filled again.
static void shed_terrain(Game *game) {
    GamePlayer *player = game->players.count == 1 ? game->players.at[0] : NULL;
    if (!player || svo_tree_bytes(game->tree) < LEAST_SHED_BYTES ||
        core_vec3_length(core_vec3_subtract(player->focus, player->terrain_shed_at)) <
            SHEDDING_REACHES * game->paging.reach)
        return;
    game_terrain_rest(game->terrain);
    svo_tree_clear(game->tree);
    player->terrain_shed_at = player->focus;
}

// Players take turns to have the land round them spawn, so that no tick has it all to do.
void game_review_population(Game *game, GameReview review) {
    const Turn turn = {(int)(game->machine.tick % REVIEW_TICKS), REVIEW_TICKS};
    const bool is_due = review != GAME_REVIEW_IN_TURN || turn.first == 0;
    if (is_due) {
        find_focus(game);
        game_page_out_far_sleepers(game);
        game_page_in_near_players(game);
        wake_near(game);
    }
    const int share = (game->players.count - turn.first + REVIEW_TICKS - 1) / REVIEW_TICKS;
    if (review == GAME_REVIEW_IN_TURN)
        spawn_near(game, turn, CHUNKS_PER_REVIEW * share, URGENT_DISTANCE);
    else
        spawn_near(game, all_at_once, review == GAME_REVIEW_ALL ? INT32_MAX : 0, URGENT_DISTANCE);
    if (!is_due) return;
    game_release_records(game, false);
    shed_terrain(game);
}

void game_resume_population(Game *game) {
    if (game->paging.reach == 0) find_focus(game);
    game_page_in_near_players(game);
    game_settle(game);
    spawn_near(game, all_at_once, 0, -1);
}
