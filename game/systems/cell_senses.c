// The events that cells get with no change: from the objects on them, and by chance.
#include "game/cells/events.h"
#include "game/cells/lively.h"
#include "game/systems/cells.h"

#include <stdlib.h>

enum {
    DEFAULT_TICK_SECONDS = 60,
    DEFAULT_TICK_DISTANCE = 48,
    BUSY_EVENTS = 4096, // While so many wait, there are no random ticks.
};
#define SOLE 0x1p-10 // How far under its base a body feels the ground.

static int compare_treads(const void *first, const void *second) {
    const GameTread *a = first, *b = second;
    const int order = core_cell_compare(a->cell, b->cell);
    return order ? order : (a->object > b->object) - (a->object < b->object);
}

// `matter` is what a cell must be, to be trodden on.
static bool add_layer(Game *game, const GameObject *object, int32_t y, unsigned matter,
                      GameTreads *treads) {
    const CoreBox box = game_body_cells(&object->body);
    for (int32_t z = box.low.z; z < box.high.z; z++)
        for (int32_t x = box.low.x; x < box.high.x; x++) {
            const GameTread tread = {core_cell(x, y, z), object->id.number};
            const CoreMaterialId material = game_terrain_material(game->terrain, tread.cell);
            if ((game_cell_takes(game, material, GDL_CELL_STEPPED_ON) ||
                 game_cell_takes(game, material, GDL_CELL_STEPPED_OFF)) &&
                game_terrain_find(game->terrain, core_box_cube(tread.cell, 0), matter) &&
                !CORE_APPEND(*treads, tread))
                return false;
        }
    return true;
}

// The cells that its feet are in, and the solid ones that it stands on. Feet may be on the ceiling.
static bool add_treads(Game *game, const GameObject *object, double gravity, GameTreads *treads) {
    const GameBody *body = &object->body;
    const double up = gravity * body->gravity_scale < 0 ? -SOLE : SOLE;
    const double feet = body->position.y + (up < 0 ? body->size.y : 0);
    const int32_t inside = game_cell_at(core_vec3(0, feet + up, 0)).y;
    const int32_t under = body->is_grounded ? game_cell_at(core_vec3(0, feet - up, 0)).y : inside;
    return add_layer(game, object, inside, GAME_AIMABLE | GAME_LIQUID, treads) &&
           (under == inside || add_layer(game, object, under, GAME_SOLID, treads));
}

static bool is_tread_before(const void *tread, const void *other) {
    return compare_treads(tread, other) < 0;
}

static int place_among(const GameTreads *treads, GameTread tread) {
    return (int)core_lower_bound(treads->at, (size_t)treads->count, sizeof tread, &tread,
                                 is_tread_before);
}

// For each of `treads` that `others` lacks.
static void send_treads(Game *game, GdlCellEvent kind, const GameTreads *treads,
                        const GameTreads *others, const GameTreads *now) {
    for (int i = 0; i < treads->count; i++) {
        const GameTread tread = treads->at[i];
        const int place = place_among(others, tread);
        if (place < others->count && compare_treads(&others->at[place], &tread) == 0) continue;
        GameCellEvent event = game_cell_event(
            game, tread.cell, game_terrain_material(game->terrain, tread.cell), kind);
        event.sender = game_datum_of(game_find_by_number(game, tread.object));
        event.value = gdl_int(place_among(now, (GameTread){tread.cell, UINT32_MAX}) -
                              place_among(now, (GameTread){tread.cell, 0}));
        game_send_cell_event(game, event, (GamePrompting){0});
    }
}

void game_send_treads(Game *game) {
    GameTreads *before = &game_current(game)->cells.treads, now = {0};
    const bool is_felt = game_any_cell_takes(game, GDL_CELL_STEPPED_ON) ||
                         game_any_cell_takes(game, GDL_CELL_STEPPED_OFF);
    if (!is_felt && before->count == 0) return;
    const double gravity = game_gravity(game);
    for (int i = 0; is_felt && i < game->roster.awake.count; i++) {
        const GameObject *object = game->roster.awake.at[i];
        // One that rides, or is cells, is static too.
        if (game_is_placed(game, object) && !object->body.is_static)
            game_has_memory(game, add_treads(game, object, gravity, &now));
    }
    if (now.count > 0) qsort(now.at, (size_t)now.count, sizeof *now.at, compare_treads);
    send_treads(game, GDL_CELL_STEPPED_OFF, before, &now, &now);
    send_treads(game, GDL_CELL_STEPPED_ON, &now, before, &now);
    free(before->at);
    *before = now;
}

// Which cells are drawn depends only on the seed, the tick and the block, not on who is near.
static void tick_block(Game *game, CoreCell origin, SvoMask leaves, double mean_draws) {
    const uint64_t seed =
        game_hash_cell(game->machine.seed ^ core_mix64((uint64_t)game->machine.tick), origin);
    const int draws = (int)(mean_draws + (double)(seed >> 11) * 0x1p-53);
    for (int i = 0; i < draws; i++) {
        uint64_t bits = core_mix64(seed + (uint64_t)i + 1);
        CoreCell cell = origin;
        for (int axis = 0; axis < 3; axis++, bits >>= CORE_BLOCK_LEVEL)
            cell.at[axis] += (int32_t)(bits % CORE_BLOCK_SIDE);
        if (!(leaves >> svo_mask_index_of(cell, SVO_LEAF_LEVEL) & 1)) continue;
        const CoreMaterialId material = game_terrain_material(game->terrain, cell);
        if (game_cell_takes(game, material, GDL_CELL_RANDOM_TICK))
            game_send_cell_event(game, game_cell_event(game, cell, material, GDL_CELL_RANDOM_TICK),
                                 (GamePrompting){0});
    }
}

typedef struct {
    CoreBox at[GAME_MAX_PLAYERS];
    int count;
} Boxes;

static bool any_contains(const Boxes *boxes, CoreCell cell) {
    for (int i = 0; i < boxes->count; i++)
        if (core_box_contains(boxes->at[i], cell)) return true;
    return false;
}

// Of the last box, but for those of the boxes before it.
static void tick_blocks(Game *game, const Boxes *boxes, double mean_draws) {
    const CoreBox box = boxes->at[boxes->count - 1];
    const GameLivelyGrid grid = game_lively_grid(game, boxes->count - 1);
    Boxes earlier;
    earlier.count = 0;
    for (int i = 0; i < boxes->count - 1; i++) {
        if (core_box_equal(boxes->at[i], box)) return;
        if (core_box_overlaps(boxes->at[i], box)) earlier.at[earlier.count++] = boxes->at[i];
    }
    for (int32_t y = box.low.y; y < box.high.y; y += CORE_BLOCK_SIDE)
        for (int32_t z = box.low.z; z < box.high.z; z += CORE_BLOCK_SIDE)
            for (int32_t x = box.low.x; x < box.high.x; x += CORE_BLOCK_SIDE) {
                const CoreCell origin = core_cell(x, y, z);
                const SvoMask leaves = game_lively_leaves(game, grid, origin);
                if (leaves && !any_contains(&earlier, origin))
                    tick_block(game, origin, leaves, mean_draws);
            }
}

void game_send_random_ticks(Game *game) {
    if (!game_any_cell_takes(game, GDL_CELL_RANDOM_TICK)) return;
    const GameLevel *level = game_current(game);
    const double seconds =
        game_number_attribute(game, &level->self, GAME_WORD_TICK_SECONDS, DEFAULT_TICK_SECONDS);
    if (seconds <= 0 || game_waiting_cell_events(&level->cells) >= BUSY_EVENTS) return;
    const double mean_draws = CORE_BLOCK_CELLS / (fmax(seconds, 1) * GAME_TICKS_PER_SECOND);
    const double reach = core_clamp_real(
        game_number_attribute(game, &level->self, GAME_WORD_TICK_DISTANCE, DEFAULT_TICK_DISTANCE),
        0, GDL_MAX_TICK_DISTANCE);
    if (!game_review_lively_blocks(game, (int32_t)reach)) return;
    Boxes boxes;
    boxes.count = 0;
    for (int i = 0; i < game->players.count; i++) {
        const CoreBox near = game_box_near_player(game->players.at[i], (int32_t)reach);
        boxes.at[boxes.count++] =
            core_box_is_empty(near) ? (CoreBox){0} : core_box_align(near, CORE_BLOCK_LEVEL);
        tick_blocks(game, &boxes, mean_draws);
    }
}
