#include "game/physics/path.h"

#include <stdlib.h>

enum { STRAIGHT_COST = 10, DIAGONAL_COST = 14, HEIGHT_COST = 4, SWIMMING_FACTOR = 4 };
enum { TABLE_SLOTS = 2 * GAME_MAX_PATH_PLACES, CLOSED = -1, NO_NODE = -1 };

typedef struct {
    CoreCell place;
    int32_t lift, parent;
    int32_t heap_place; // Or CLOSED.
    uint32_t slot;
    int64_t cost, estimate; // From the start, and on to the goal.
} Node;

struct GamePathfinder {
    GameWalker walker;
    GameDestination goal;
    uint64_t work;
    int32_t node_count, node_limit, open_count;
    Node nodes[GAME_MAX_PATH_PLACES];
    int32_t heap[GAME_MAX_PATH_PLACES]; // The open nodes, with the most promising first.
    uint16_t table[TABLE_SLOTS];        // An open hash table of nodes plus 1, by place.
    CoreCell route[GAME_MAX_PATH_PLACES];
};

GamePathfinder *game_pathfinder_create(void) { return calloc(1, sizeof(GamePathfinder)); }
void game_pathfinder_destroy(GamePathfinder *finder) { free(finder); }
uint64_t game_pathfinder_work(const GamePathfinder *finder) { return finder->work; }

static int64_t apart(CoreCell a, CoreCell b, int axis) {
    return llabs((int64_t)a.at[axis] - b.at[axis]);
}

static int64_t estimate_from(const GameDestination *goal, CoreCell place) {
    int64_t x = apart(place, goal->place, 0), z = apart(place, goal->place, 2);
    int64_t y = goal->has_height ? apart(place, goal->place, 1) : 0;
    return STRAIGHT_COST * (x + z) - (2 * STRAIGHT_COST - DIAGONAL_COST) * (x < z ? x : z) +
           HEIGHT_COST * y;
}

static bool is_goal(const GameDestination *goal, CoreCell place) {
    double x = (double)apart(place, goal->place, 0), z = (double)apart(place, goal->place, 2);
    return x * x + z * z <= goal->reach * goal->reach &&
           (!goal->has_height || apart(place, goal->place, 1) <= goal->height_tolerance);
}

// Of equal totals, the node nearer the goal comes first, so that open ground is not flooded.
static bool comes_before(const GamePathfinder *finder, int32_t first, int32_t second) {
    const Node *a = &finder->nodes[first], *b = &finder->nodes[second];
    int64_t difference = a->cost + a->estimate - b->cost - b->estimate;
    return difference ? difference < 0 : a->estimate < b->estimate;
}

static void put_in_heap(GamePathfinder *finder, int32_t at, int32_t node) {
    finder->heap[at] = node;
    finder->nodes[node].heap_place = at;
}

static void sift_up(GamePathfinder *finder, int32_t at, int32_t node) {
    for (; at > 0 && comes_before(finder, node, finder->heap[(at - 1) / 2]); at = (at - 1) / 2)
        put_in_heap(finder, at, finder->heap[(at - 1) / 2]);
    put_in_heap(finder, at, node);
}

// The hole at the top sinks to a leaf, and the last node rises from there.
static int32_t take_best(GamePathfinder *finder) {
    int32_t best = finder->heap[0], count = --finder->open_count, hole = 0;
    for (int32_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < count && comes_before(finder, finder->heap[child + 1], finder->heap[child]))
            child++;
        put_in_heap(finder, hole, finder->heap[child]);
    }
    sift_up(finder, hole, finder->heap[count]);
    finder->nodes[best].heap_place = CLOSED;
    return best;
}

static uint32_t slot_for(const GamePathfinder *finder, CoreCell place) {
    uint64_t key = (uint64_t)place.x + ((uint64_t)place.y << 21) + ((uint64_t)place.z << 42);
    uint32_t slot = (uint32_t)(core_mix64(key) % TABLE_SLOTS);
    while (finder->table[slot] &&
           !core_cell_equal(finder->nodes[finder->table[slot] - 1].place, place))
        slot = (slot + 1) % TABLE_SLOTS;
    return slot;
}

static void reach_place(GamePathfinder *finder, GameStance stance, int32_t parent, int64_t cost) {
    const CoreCell place = stance.place;
    uint32_t slot = slot_for(finder, place);
    if (!finder->table[slot]) {
        if (finder->node_count == finder->node_limit) return;
        finder->nodes[finder->node_count] = (Node){.place = place,
                                                   .heap_place = finder->open_count++,
                                                   .slot = slot,
                                                   .cost = INT64_MAX,
                                                   .estimate = estimate_from(&finder->goal, place)};
        finder->table[slot] = (uint16_t)++finder->node_count;
    }
    int32_t id = finder->table[slot] - 1;
    Node *node = &finder->nodes[id];
    if (node->heap_place == CLOSED || cost >= node->cost) return;
    node->cost = cost;
    node->lift = stance.lift;
    node->parent = parent;
    sift_up(finder, node->heap_place, id);
}

static void go_to(GamePathfinder *finder, int32_t parent, GameStance to, int64_t cost) {
    const Node *from = &finder->nodes[parent];
    if (game_walker_is_wet(&finder->walker, to.place)) cost *= SWIMMING_FACTOR;
    reach_place(finder, to, parent,
                from->cost + cost + HEIGHT_COST * apart(to.place, from->place, 1));
}

static void expand(GamePathfinder *finder, int32_t node) {
    static const int32_t ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const GameStance from = {finder->nodes[node].place, finder->nodes[node].lift};
    bool is_level[4];
    for (int way = 0; way < 4; way++) {
        GameStance to = from;
        bool can_go = game_walker_move(&finder->walker, &to, ways[way][0], ways[way][1]);
        if (can_go) go_to(finder, node, to, STRAIGHT_COST);
        is_level[way] = can_go && to.place.y == from.place.y && to.lift == from.lift;
    }
    // A diagonal crosses the places on both sides, so all four must be level.
    for (int way = 0; way < 4; way++) {
        int next = (way + 1) % 4;
        const int32_t x = ways[way][0] + ways[next][0], z = ways[way][1] + ways[next][1];
        const GameStance to = {core_cell_add(from.place, core_cell(x, 0, z)), from.lift};
        if (is_level[way] && is_level[next] && game_walker_cuts_corner(&finder->walker, from, x, z))
            go_to(finder, node, to, DIAGONAL_COST);
    }
}

static GamePath route_to(GamePathfinder *finder, int32_t node) {
    GamePath path = {.is_complete = is_goal(&finder->goal, finder->nodes[node].place)};
    CoreCell *first = finder->route + GAME_MAX_PATH_PLACES;
    for (; node != NO_NODE; node = finder->nodes[node].parent, path.count++)
        *--first = finder->nodes[node].place;
    path.places = first;
    return path;
}

// Returns the goal's node, or else the one nearest to it.
static int32_t search(GamePathfinder *finder) {
    int32_t nearest = 0;
    while (finder->open_count > 0) {
        int32_t node = take_best(finder);
        if (is_goal(&finder->goal, finder->nodes[node].place)) return node;
        if (finder->nodes[node].estimate < finder->nodes[nearest].estimate) nearest = node;
        if (finder->node_count < finder->node_limit) expand(finder, node);
    }
    return nearest;
}

GamePath game_path_find(GamePathfinder *finder, const GameJourney *journey, uint32_t max_places) {
    game_walker_init(&finder->walker, journey);
    GameStance start;
    if (max_places == 0 || !game_walker_locate(&finder->walker, journey->walker, &start))
        return (GamePath){0};
    finder->goal = game_destination_of(journey);
    finder->node_limit =
        max_places < GAME_MAX_PATH_PLACES ? (int32_t)max_places : GAME_MAX_PATH_PLACES;
    finder->node_count = finder->open_count = 0;
    reach_place(finder, start, NO_NODE, 0);
    GamePath path = route_to(finder, search(finder));
    for (int32_t node = 0; node < finder->node_count; node++)
        finder->table[finder->nodes[node].slot] = 0;
    finder->work += (uint64_t)finder->node_count;
    return path;
}
