// The landscape gives its objects a chunk at a time, once each, and those far away sleep.
#include "game/systems/systems.h"

#include <stdlib.h>

enum {
    CHUNK_LEVEL = 5,
    CHUNK_SIDE = 1 << CHUNK_LEVEL,
    DEFAULT_WAKE_DISTANCE = 128,
    LEAST_WAKE_DISTANCE = 16,
    MOST_WAKE_DISTANCE = 512, // A review looks at every chunk this near.
    SLEEP_MARGIN = 16,        // So that nothing wakes and sleeps by turns at the edge.
    REVIEW_TICKS = 8,
    CHUNKS_PER_REVIEW = 24, // Keeps up with a run,
    URGENT_DISTANCE = 48,   // and nearer chunks never wait.
};

typedef struct {
    CoreCell origin;
    double distance;
} Chunk;

typedef struct {
    Chunk *at;
    int count, capacity;
} Chunks;

int game_compare_cells(CoreCell a, CoreCell b) {
    for (int axis = 0; axis < 3; axis++)
        if (a.at[axis] != b.at[axis]) return a.at[axis] < b.at[axis] ? -1 : 1;
    return 0;
}

static int compare_chunks(const void *first, const void *second) {
    const Chunk *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return game_compare_cells(a->origin, b->origin);
}

// Where the cell is, or belongs.
static int find_cell(const GameCells *cells, CoreCell cell) {
    int low = 0, high = cells->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (game_compare_cells(cells->at[middle], cell) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_cell(const GameCells *cells, CoreCell cell) {
    int index = find_cell(cells, cell);
    return index < cells->count && core_cell_equal(cells->at[index], cell);
}

static bool add_cell(GameCells *cells, CoreCell cell) {
    int index = find_cell(cells, cell);
    if (!CORE_APPEND(*cells, cell)) return false;
    memmove(&cells->at[index + 1], &cells->at[index],
            (size_t)(cells->count - 1 - index) * sizeof cell);
    cells->at[index] = cell;
    return true;
}

static double distance_to_chunk(CoreVec3 point, CoreCell origin) {
    CoreVec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = point.at[axis] - core_clamp_real(point.at[axis], origin.at[axis],
                                                        (double)origin.at[axis] + CHUNK_SIDE);
    return core_vec3_length(gap);
}

static bool list_new_chunks(const Game *game, CoreVec3 focus, double reach, Chunks *chunks) {
    CoreVec3 corner = core_vec3(reach + 1, reach + 1, reach + 1);
    CoreBox near = {game_cell_at(core_vec3_subtract(focus, corner)),
                    game_cell_at(core_vec3_add(focus, corner))};
    CoreBox box = core_box_intersect(near, gdl_spawn_extent(game->spawn_finder));
    if (core_box_is_empty(box)) return true;
    box = core_box_align(box, CHUNK_LEVEL);
    for (int32_t x = box.low.x; x < box.high.x; x += CHUNK_SIDE)
        for (int32_t y = box.low.y; y < box.high.y; y += CHUNK_SIDE)
            for (int32_t z = box.low.z; z < box.high.z; z += CHUNK_SIDE) {
                Chunk chunk = {core_cell(x, y, z), distance_to_chunk(focus, core_cell(x, y, z))};
                if (chunk.distance <= reach &&
                    !has_cell(&game_current(game)->spawned_chunks, chunk.origin) &&
                    !CORE_APPEND(*chunks, chunk))
                    return false;
            }
    return true;
}

// It stands in the middle of the cell's floor.
static bool spawn_in_cell(void *context, CoreCell cell, const GdlLand *spawn) {
    Game *game = context;
    if (game->awake.count >= GAME_MAX_AWAKE_FROM_LANDSCAPE) {
        game_warn_of_crowd(game, spawn->place, GAME_MAX_AWAKE_FROM_LANDSCAPE, "awake");
        return false;
    }
    const GdlString *name = gdl_heap_permanent(&game->machine.heap, spawn->spawn_name);
    if (!game_has_memory(game, name != NULL)) return false;
    const GameKind *kind = spawn->spawns_item ? game_meaning(name)->item : game_meaning(name)->npc;
    CoreVec3 position = core_vec3_add(core_vec3(cell.x + 0.5, cell.y, cell.z + 0.5), kind->offset);
    game->machine.steps_left += GAME_STEPS_PER_OBJECT;
    return game_spawn(game, kind, game->level, position, gdl_none(), gdl_none()) != NULL;
}

static void spawn_near(Game *game, CoreVec3 focus, double reach, bool is_thorough) {
    Chunks chunks = {0};
    if (game_has_memory(game, list_new_chunks(game, focus, reach, &chunks)) && chunks.count > 0)
        qsort(chunks.at, (size_t)chunks.count, sizeof *chunks.at, compare_chunks);
    for (int i = 0; i < chunks.count && !game->machine.is_stopped; i++) {
        if (!is_thorough && i >= CHUNKS_PER_REVIEW && chunks.at[i].distance > URGENT_DISTANCE)
            break;
        if (game_has_memory(game,
                            add_cell(&game_current(game)->spawned_chunks, chunks.at[i].origin)))
            gdl_find_spawns(game->spawn_finder, core_box_cube(chunks.at[i].origin, CHUNK_LEVEL),
                            spawn_in_cell, game);
    }
    free(chunks.at);
}

static void wake_near(Game *game, CoreVec3 focus, double reach) {
    for (int i = 0; i < game->placed.count; i++) {
        GameObject *object = game->placed.at[i];
        CoreVec3 gap = core_vec3_subtract(object->position, focus);
        double limit = object->is_awake ? reach + SLEEP_MARGIN : reach;
        bool is_awake = object->never_sleeps || core_vec3_dot(gap, gap) <= limit * limit;
        if (is_awake == object->is_awake) continue;
        object->is_awake = is_awake;
        object->intent = (GameIntent){0};
        game->has_changed_roster = true;
    }
    game_settle(game);
}

void game_review_population(Game *game, bool is_thorough) {
    if (!is_thorough && game->machine.tick % REVIEW_TICKS != 0) return;
    const GameLevel *level = game_current(game);
    CoreVec3 focus = game->player ? game->player->position : level->definition->spawn_point;
    double reach = core_clamp_real(
        game_number_attribute(game, &level->self, GAME_WORD_WAKE_DISTANCE, DEFAULT_WAKE_DISTANCE),
        LEAST_WAKE_DISTANCE, MOST_WAKE_DISTANCE);
    wake_near(game, focus, reach);
    spawn_near(game, focus, reach, is_thorough);
}
