#include "tests/support/trek.h"

#include "tests/support/testing.h"

#include <stdlib.h>

enum { MOST_NODES = 1 << 15, TABLE = 4 * MOST_NODES, MOST_DROP = 3 };
#define STEP_SECONDS 0.25
#define DIG_SECONDS 1.0

typedef enum { OPEN = 1, WATER, HARMFUL, SOLID, LASTING } Matter;

static Matter matter_at(const TestBot *bot, CoreCell cell) {
    static Matter known[CORE_MAX_MATERIALS];
    static uintptr_t known_game;
    if (!bot->game) abort();
    if (known_game != (uintptr_t)bot->game) memset(known, 0, sizeof known);
    known_game = (uintptr_t)bot->game;
    Matter *matter = &known[game_terrain_material(bot->game->terrain, cell)];
    if (*matter) return *matter;
    if (test_cell_holds(
            bot, cell,
            " Air Torch BerryBush DeadBush Glowcap Sprout Seedling RipeWheat" TEST_PLANTS))
        return *matter = OPEN;
    if (test_cell_holds(bot, cell, " Water ")) return *matter = WATER;
    if (test_cell_holds(bot, cell, " Magma Cactus ")) return *matter = HARMFUL;
    const char *const lasting = " Bedrock IronOre GoldOre CrystalVein EmberOre Obsidian Bed BedFoot"
                                " SunRune FrostRune Farmland ";
    return *matter = test_cell_holds(bot, cell, lasting) ? LASTING : SOLID;
}

CoreCell test_feet(const TestBot *bot) {
    return game_cell_at(core_vec3_add(test_bot_self(bot).position, core_vec3(0, -0.4, 0)));
}

bool test_is_solid(const TestBot *bot, CoreCell cell) { return matter_at(bot, cell) >= SOLID; }

bool test_is_in_sight(const TestBot *bot, CoreVec3 point) {
    const CoreVec3 eye = game_camera(bot->game, 0, 1, 70).position;
    const CoreVec3 way = core_vec3_subtract(point, eye);
    const int samples = 1 + (int)(10 * core_vec3_length(way));
    for (int i = 0; i < samples; i++) {
        const CoreCell cell =
            game_cell_at(core_vec3_add(eye, core_vec3_scale(way, (double)i / samples)));
        if (test_is_solid(bot, cell) && !core_cell_equal(cell, game_cell_at(point))) return false;
    }
    return true;
}

// Those that a body passes through, in the order in which they can be dug.
static int cells_of_step(CoreCell from, CoreCell to, CoreCell cells[MOST_DROP + 2]) {
    int count = 0;
    if (to.y > from.y) cells[count++] = test_beside(from, 0, 2, 0);
    for (int y = (to.y > from.y ? to.y : from.y) + 1; y >= to.y; y--)
        cells[count++] = core_cell(to.x, y, to.z);
    return count;
}

static bool is_by_liquid(const TestBot *bot, CoreCell cell) {
    for (int face = 0; face < CORE_FACES; face++) {
        CoreCell next = cell;
        next.at[face / 2] += face % 2 ? 1 : -1;
        if (matter_at(bot, next) == WATER || matter_at(bot, next) == HARMFUL) return true;
    }
    return false;
}

static double seconds_for_step(const TestBot *bot, CoreCell from, CoreCell to) {
    const bool swims = matter_at(bot, to) == WATER;
    if (!swims && !test_is_solid(bot, test_beside(to, 0, -1, 0))) return INFINITY;
    double seconds =
        STEP_SECONDS * (1 + swims + abs(to.y - from.y) * (to.y < from.y - 1 ? 3 : 0.5));
    CoreCell cells[MOST_DROP + 2];
    for (int i = cells_of_step(from, to, cells) - 1; i >= 0; i--) {
        const Matter matter = matter_at(bot, cells[i]);
        if (matter == HARMFUL || matter == LASTING ||
            (matter == SOLID && (to.y < from.y - 1 || is_by_liquid(bot, cells[i]))))
            return INFINITY;
        seconds += matter == SOLID || (matter == WATER && cells[i].y > to.y) ? DIG_SECONDS : 0;
    }
    return seconds;
}

typedef struct {
    CoreCell cell;
    double cost, promise;
    int parent;
} Node;

typedef struct {
    Node nodes[MOST_NODES];
    int heap[MOST_NODES], table[TABLE]; // The table holds 1 more than a node's number.
    int count, waiting;
    CoreCell goal;
} Search;

static double cells_to_goal(const Search *search, CoreCell cell) {
    return core_vec3_length(core_cell_corner(core_cell_subtract(cell, search->goal)));
}

static double cells_left(const Search *search, CoreCell cell) {
    const CoreCell way = core_cell_subtract(cell, search->goal);
    return abs(way.x) + abs(way.z) + (abs(way.x) + abs(way.z) < 80 ? 4 : 1) * abs(way.y);
}

static double promise_at(const Search *search, int place) {
    return search->nodes[search->heap[place]].promise;
}

// The first way to a cell stands, which is good enough.
static void offer(Search *search, CoreCell cell, double cost, int parent) {
    size_t slot = game_hash_cell(0, cell) % TABLE;
    for (; search->table[slot]; slot = (slot + 1) % TABLE)
        if (core_cell_equal(search->nodes[search->table[slot] - 1].cell, cell)) return;
    if (search->count == MOST_NODES) return;
    const double promise = cost + 2.5 * STEP_SECONDS * cells_left(search, cell);
    search->nodes[search->count] = (Node){cell, cost, promise, parent};
    int place = search->waiting++;
    for (; place > 0 && promise_at(search, (place - 1) / 2) > promise; place = (place - 1) / 2)
        search->heap[place] = search->heap[(place - 1) / 2];
    search->heap[place] = search->count;
    search->table[slot] = ++search->count;
}

static int take_best(Search *search) {
    const int best = search->heap[0], last = search->heap[--search->waiting];
    int place = 0;
    for (int child; (child = 2 * place + 1) < search->waiting; place = child) {
        child += child + 1 < search->waiting &&
                 promise_at(search, child + 1) < promise_at(search, child);
        if (promise_at(search, child) >= search->nodes[last].promise) break;
        search->heap[place] = search->heap[child];
    }
    search->heap[place] = last;
    return best;
}

static void offer_steps(const TestBot *bot, Search *search, int from) {
    const Node node = search->nodes[from];
    const CoreCell last = search->nodes[node.parent].cell;
    for (int turn = 0; turn < CORE_TURNS; turn++)
        for (int up = 1; up >= -MOST_DROP; up--) {
            const CoreCell to =
                test_beside(core_cell_add(node.cell, core_turn_steps[turn]), 0, up, 0);
            if (to.x == last.x && to.z == last.z) continue; // It may have dug that floor away.
            const double seconds = seconds_for_step(bot, node.cell, to);
            if (isfinite(seconds)) offer(search, to, node.cost + seconds, from);
        }
}

TestTrek test_plan_trek(const TestBot *bot, CoreCell goal, double reach) {
    Search *search = calloc(1, sizeof *search);
    assert_non_null(search);
    search->goal = goal;
    offer(search, test_feet(bot), 0, 0);
    const double enough = cells_left(search, test_feet(bot)) - 2 * TEST_LONGEST_TREK;
    int best = 0;
    while (search->waiting > 0 && search->count < MOST_NODES) {
        const int next = take_best(search);
        const CoreCell cell = search->nodes[next].cell;
        const bool is_there =
            cells_to_goal(search, cell) <= reach || cells_left(search, cell) < enough;
        if (is_there || cells_left(search, cell) < cells_left(search, search->nodes[best].cell))
            best = next;
        if (is_there) break;
        offer_steps(bot, search, next);
    }
    int length = 0;
    for (int at = best; at; at = search->nodes[at].parent) length++;
    TestTrek trek = {.count = length < TEST_LONGEST_TREK ? length : TEST_LONGEST_TREK};
    for (int at = best; at; at = search->nodes[at].parent)
        if (--length < TEST_LONGEST_TREK) trek.at[length] = search->nodes[at].cell;
    free(search);
    return trek;
}

bool test_step_is_barred(const TestBot *bot, CoreCell from, CoreCell to, CoreCell *cell) {
    CoreCell cells[MOST_DROP + 2];
    const int count = cells_of_step(from, to, cells);
    for (int i = 0; i < count; i++) {
        *cell = cells[i];
        if (test_is_solid(bot, *cell)) return true;
    }
    return false;
}

bool test_take_step(TestBot *bot, CoreCell to) {
    const bool swims = matter_at(bot, to) == WATER;
    bool is_there = false;
    if (!swims && !test_is_solid(bot, test_beside(to, 0, -1, 0))) return false;
    for (int tick = 0; tick < 2 * GAME_TICKS_PER_SECOND && !is_there; tick++) {
        const CoreVec3 way = test_way_to(bot, test_floor_of(to));
        const CoreCell feet = test_feet(bot);
        const bool is_over = core_vec3_length(way) < 0.2;
        is_there = is_over && (feet.y == to.y || (swims && abs(feet.y - to.y) == 1));
        test_bot_hold(bot, "Jump",
                      feet.y < to.y || (matter_at(bot, feet) == WATER && feet.y == to.y));
        test_bot_walk(bot, is_over ? core_vec3(0, 0, 0) : way);
        if (is_over)
            test_bot_run(bot, 1);
        else
            test_bot_turn_to(bot, core_vec3_add(game_camera(bot->game, 0, 1, 70).position, way),
                             20);
    }
    test_bot_hold(bot, "Jump", false);
    test_bot_walk(bot, core_vec3(0, 0, 0));
    return is_there;
}
