// A flood fill over leaves, which heads for remembered support or else downwards. It ends at a
// remembered cell, at a large solid node, or when it has counted enough. What it found is then
// remembered in its turn.
#include "game/collapse/support.h"

#include "core/base/list.h"

#include <stdlib.h>

enum {
    FEW_FOOTINGS = 8, // And two for each further digger.
    MOST_FOOTINGS = 256,
    SPARE_CELLS = GAME_SUPPORT_CELLS / 8, // So that a new footing outlasts many digs.
    MOST_FOOTING_LEAVES = 1 << 16,
    FOOTING_REACH = 96, // A search heads for a footing's centre from this near.
    AIM_DEPTH = 24,     // Otherwise for this far down, where the ground should be.
};

typedef struct {
    GameLeafCells entry;
    int64_t distance;
} Visit;

struct GameSupport {
    GameTerrain *terrain;
    const CoreChanges *changes;
    uint64_t changes_seen, work;
    GameFooting footings[MOST_FOOTINGS];
    int footing_count;
    GameFooting *near[MOST_FOOTINGS]; // Those that the search at hand may meet.
    int near_count;

    GameFooting found; // By the search at hand.
    CoreCell aim;
    struct {
        Visit *at; // A heap, with the nearest first.
        int count, capacity;
    } frontier;
};

GameSupport *game_support_create(GameTerrain *terrain) {
    GameSupport *support = calloc(1, sizeof *support);
    if (!support) return NULL;
    support->terrain = terrain;
    support->footing_count = FEW_FOOTINGS;
    support->changes = game_terrain_source(terrain).changes;
    return support;
}

void game_support_destroy(GameSupport *support) {
    if (!support) return;
    for (int i = 0; i < support->footing_count; i++)
        game_cell_set_free(&support->footings[i].cells);
    game_cell_set_free(&support->found.cells);
    free(support->frontier.at);
    free(support);
}

void game_support_expect_diggers(GameSupport *support, int count) {
    support->footing_count =
        core_max(support->footing_count, core_min(FEW_FOOTINGS + 2 * (count - 1), MOST_FOOTINGS));
}

uint64_t game_support_work(const GameSupport *support) { return support->work; }

static void catch_up(GameSupport *support) {
    const CoreBacklog backlog = core_catch_up(support->changes, &support->changes_seen);
    if (backlog.count == 0) return;
    for (GameFooting *footing = support->footings;
         footing < support->footings + support->footing_count; footing++) {
        if (backlog.has_lost_track) game_footing_forget(footing);
        for (int i = 0; i < backlog.count && footing->cells.count; i++)
            game_footing_follow(footing, support->terrain, core_backlog_box(&backlog, i));
    }
}

// In whole cubes of side 2^level, along the three axes in turn.
static int64_t distance(CoreCell a, CoreCell b, int level) {
    int64_t sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += llabs((int64_t)(a.at[axis] >> level) - (b.at[axis] >> level));
    return sum;
}

// A brick is built whole, so the search finishes one before it starts on a farther one.
static bool push(GameSupport *support, GameLeafCells entry) {
    Visit visit = {entry, (distance(entry.origin, support->aim, CORE_BLOCK_LEVEL) << 20) +
                              distance(entry.origin, support->aim, SVO_LEAF_LEVEL)};
    if (!CORE_APPEND(support->frontier, visit)) return false;
    Visit *heap = support->frontier.at;
    int place = support->frontier.count - 1;
    for (; place > 0 && heap[(place - 1) / 2].distance > visit.distance; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = visit;
    return true;
}

static GameLeafCells pop(GameSupport *support) {
    Visit *heap = support->frontier.at;
    int count = --support->frontier.count, place = 0;
    Visit first = heap[0], last = heap[count];
    for (int child = 1; child < count; place = child, child = 2 * child + 1) {
        if (child + 1 < count && heap[child + 1].distance < heap[child].distance) child++;
        if (heap[child].distance >= last.distance) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first.entry;
}

static void list_near_footings(GameSupport *support, CoreCell start) {
    const CoreBox near = core_box_grow(core_box_cube(start, 0), FOOTING_REACH);
    support->near_count = 0;
    for (int i = 0; i < support->footing_count; i++) {
        GameFooting *footing = &support->footings[i];
        if (footing->cells.count && core_box_overlaps(footing->cells.bounds, near))
            support->near[support->near_count++] = footing;
    }
}

static void take_aim(GameSupport *support, CoreCell start) {
    support->aim = core_cell(start.x, start.y - AIM_DEPTH, start.z);
    int64_t nearest = FOOTING_REACH;
    for (int i = 0; i < support->near_count; i++) {
        const GameFooting *footing = support->near[i];
        int64_t away = distance(start, footing->centre, 0);
        if (away >= nearest) continue;
        nearest = away;
        support->aim = footing->centre;
    }
}

static GameFooting *footing_with(GameSupport *support, GameLeafCells leaf) {
    for (int i = 0; i < support->near_count; i++) {
        GameFooting *footing = support->near[i];
        if (!(game_cell_set_leaf(&footing->cells, leaf.origin) & leaf.cells)) continue;
        footing->last_used = support->work;
        return footing;
    }
    return NULL;
}

// In place of the footing that has gone unused the longest.
static void remember(GameSupport *support) {
    GameFooting *oldest = support->footings;
    for (int i = 1; i < support->footing_count; i++)
        if (support->footings[i].last_used < oldest->last_used) oldest = &support->footings[i];
    GameFooting spare = *oldest;
    *oldest = support->found;
    oldest->last_used = support->work;
    support->found = spare;
}

// Part of what was found might not be joined to it, so it is all or nothing.
static void extend(GameFooting *footing, const GameCellSet *found) {
    if (footing->cells.count > MOST_FOOTING_LEAVES ||
        !game_cell_set_add_all(&footing->cells, found))
        game_footing_forget(footing);
}

static bool spread(GameSupport *support, GameLeafCells leaf) {
    for (int face = 0; face < GAME_FACES; face++) {
        GameLeafCells next = game_leaf_beyond(leaf, face);
        if (next.cells) next.cells &= ~game_cell_set_leaf(&support->found.cells, next.origin);
        if (next.cells && !push(support, next)) return false;
    }
    return true;
}

// Asked once a brick, at the first leaf that the search finds in it.
static bool is_on_bedrock(GameSupport *support, CoreCell cell, CoreCell *last_brick) {
    CoreCell brick = core_cell_align(cell, CORE_BLOCK_LEVEL);
    if (core_cell_equal(brick, *last_brick)) return false;
    *last_brick = brick;
    CoreBox node = game_terrain_solid_node(support->terrain, cell, GAME_STRUCTURE);
    if (core_box_volume(node) < GAME_SUPPORT_CELLS) return false;
    support->found.bedrock = node;
    return true;
}

typedef enum { SUPPORTED, LOOSE, OUT_OF_MEMORY } Verdict;

static Verdict search(GameSupport *support, GameLeafCells start) {
    GameFooting *found = &support->found;
    game_footing_forget(found);
    support->frontier.count = 0;
    take_aim(support, start.origin);
    found->centre = start.origin;
    CoreCell last_brick = core_cell(1, 1, 1);
    if (!push(support, start)) return OUT_OF_MEMORY;
    while (support->frontier.count > 0 &&
           found->cells.cell_count < GAME_SUPPORT_CELLS + SPARE_CELLS) {
        GameLeafCells leaf = pop(support);
        leaf.cells &= ~game_cell_set_leaf(&found->cells, leaf.origin);
        if (!leaf.cells) continue;
        support->work++;
        leaf.cells = game_mask_flood(
            leaf.cells, game_terrain_leaf(support->terrain, leaf.origin, GAME_STRUCTURE));
        if (!leaf.cells) continue;
        if (!game_cell_set_add(&found->cells, leaf)) return OUT_OF_MEMORY;
        GameFooting *footing = footing_with(support, leaf);
        if (footing) {
            extend(footing, &found->cells);
            return SUPPORTED;
        }
        if (distance(leaf.origin, support->aim, 0) < distance(found->centre, support->aim, 0))
            found->centre = leaf.origin;
        if (is_on_bedrock(support, game_first_cell(leaf), &last_brick)) break;
        if (!spread(support, leaf)) return OUT_OF_MEMORY;
    }
    if (core_box_is_empty(found->bedrock) && found->cells.cell_count < GAME_SUPPORT_CELLS)
        return LOOSE;
    remember(support);
    return SUPPORTED;
}

bool game_support_narrow(GameSupport *support, GameLeafCells *suspects, const GameCellSet *known) {
    if (suspects->cells) suspects->cells &= ~game_cell_set_leaf(known, suspects->origin);
    if (suspects->cells)
        suspects->cells &= game_terrain_leaf(support->terrain, suspects->origin, GAME_STRUCTURE);
    return suspects->cells;
}

bool game_support_take_piece(GameSupport *support, GameLeafCells *suspects, GameCellSet *piece) {
    catch_up(support);
    game_cell_set_clear(piece);
    SvoMask solid = game_terrain_leaf(support->terrain, suspects->origin, GAME_STRUCTURE);
    GameLeafCells part = {suspects->origin,
                          game_mask_flood(suspects->cells & -suspects->cells, solid)};
    suspects->cells &= ~part.cells;
    list_near_footings(support, part.origin);
    if (footing_with(support, part)) return true;
    Verdict verdict = search(support, part);
    return verdict == SUPPORTED ||
           (verdict == LOOSE && game_cell_set_add_all(piece, &support->found.cells));
}
