#include "game/records/index.h"

#include <stdlib.h>

enum { LEAF_LEVEL = 8, LEVELS_PER_NODE = 3, ROOT_HEIGHT = 8, ENTRIES_PER_STEP = 4 };

// Before the world, by what puts its origin well inside a node of each height.
#define FIRST_CELL ((int64_t)CORE_WORLD_MIN - 0x2492480)

// In a leaf, an object. Higher up, those of one kind in one child.
typedef struct {
    GameKindName kind;
    uint32_t amount; // The object's number, or their count.
    CoreVec3 at;     // The object's position, or the child's place among the nodes of its height.
} Entry;

typedef struct {
    GameRecord record;
    struct {
        Entry *at;
        int count, capacity;
    } entries;
} Node;

static void archive_node(GameArchive *archive, GameRecord *record) {
    Node *node = (Node *)record;
    if (!archive->is_reading && node->entries.count == 0) return;
    int count = game_archive_count(archive, node->entries.count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        Entry entry = archive->is_reading ? (Entry){0} : node->entries.at[i];
        game_archive_kind_name(archive, &entry.kind);
        entry.amount = (uint32_t)game_archive_integer(archive, entry.amount, 1, UINT32_MAX);
        game_archive_vector(archive, &entry.at, GAME_ARCHIVE_FAR);
        if (archive->is_reading)
            game_archive_has_memory(archive, CORE_APPEND(node->entries, entry));
    }
}

static void free_node(GameRecord *record) { free(((Node *)record)->entries.at); }

static Node *node_at(Game *game, const GdlString *level, int height, CoreVec3 place) {
    static const GameRecordType type = {sizeof(Node), archive_node, free_node};
    return game_record(game, &type,
                       (GameRecordKey){level->text, GAME_TIER_INDEX + height, game_cell_at(place)});
}

static int level_of(int height) { return LEAF_LEVEL + height * LEVELS_PER_NODE; }

static CoreVec3 place_of(CoreVec3 position, int height) {
    CoreCell cell = game_cell_at(position);
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = (double)((cell.at[axis] - FIRST_CELL) >> level_of(height));
    return position;
}

// The node that holds the object at this height, and the entry that stands for it there.
static Node *node_over(Game *game, const GamePacked *packed, int height, Entry *entry) {
    *entry = height ? (Entry){packed->kind, 1, place_of(packed->position, height - 1)}
                    : (Entry){packed->kind, packed->number, packed->position};
    Node *node = node_at(game, packed->level, height, place_of(packed->position, height));
    if (node) node->record.is_changed = true;
    return node;
}

static Entry *find_entry(const Node *node, int height, const Entry *wanted) {
    for (int i = node->entries.count - 1; i >= 0; i--) {
        Entry *entry = &node->entries.at[i];
        if (height == 0
                ? entry->amount == wanted->amount
                : game_is_same_kind(entry->kind, wanted->kind) && entry->at.x == wanted->at.x &&
                      entry->at.y == wanted->at.y && entry->at.z == wanted->at.z)
            return entry;
    }
    return NULL;
}

bool game_index_paged(Game *game, const GamePacked *packed) {
    for (int height = 0; height <= ROOT_HEIGHT; height++) {
        Entry entry;
        Node *node = node_over(game, packed, height, &entry);
        if (!node) return false;
        Entry *found = height ? find_entry(node, height, &entry) : NULL;
        if (found)
            found->amount++;
        else if (!game_paging_has_memory(game, CORE_APPEND(node->entries, entry)))
            return false;
    }
    return true;
}

bool game_unindex_paged(Game *game, const GamePacked *packed) {
    for (int height = 0; height <= ROOT_HEIGHT; height++) {
        Entry entry;
        Node *node = node_over(game, packed, height, &entry);
        Entry *found = node ? find_entry(node, height, &entry) : NULL;
        if (!found) return game_fail_damaged(game, "an object has no place");
        if (height == 0 || --found->amount == 0) *found = node->entries.at[--node->entries.count];
    }
    return true;
}

typedef enum { COUNT, LIST, NEAREST } Aim;

typedef struct {
    Game *game;
    GamePagedSearch *search;
    Aim aim;
    int64_t count;
    GameNumbers *numbers;
    uint32_t nearest;
    double nearest_square;
} Walk;

double game_paging_reach(const GameKind *kind, double radius, double sight) {
    CoreVec3 size = kind->body.size;
    if (sight > 0 && kind->never_sleeps) return INFINITY;
    return kind->is_visible ? fmax(radius, sight * fmax(size.x, fmax(size.y, size.z))) : radius;
}

// The square of the distance within which the walk wants this kind. Negative if it wants none.
static double wanted_square(const Walk *walk, GameKindName name) {
    const GamePagedSearch *search = walk->search;
    const GameKind *kind = game_find_kind(walk->game, name);
    if (!kind || (search->kind && !game_is_of_family(search->kind, kind))) return -1;
    double reach = game_paging_reach(kind, search->radius, search->sight);
    return walk->nearest ? walk->nearest_square : reach * reach;
}

typedef struct {
    double near, far;
} Squares;

static Squares distances_to(const Walk *walk, const Entry *entry, int height) {
    double side = height ? (double)((int64_t)1 << level_of(height - 1)) : 0;
    CoreVec3 near, far;
    for (int axis = 0; axis < 3; axis++) {
        double low = height ? entry->at.at[axis] * side + (double)FIRST_CELL : entry->at.at[axis];
        double centre = walk->search->centre.at[axis];
        near.at[axis] = core_clamp_real(centre, low, low + side) - centre;
        far.at[axis] = fmax(centre - low, low + side - centre);
    }
    return (Squares){core_vec3_dot(near, near), core_vec3_dot(far, far)};
}

static bool take_object(Walk *walk, uint32_t number, double square) {
    walk->count++;
    if (walk->aim == LIST)
        return game_paging_has_memory(walk->game, CORE_APPEND(*walk->numbers, number));
    if (walk->aim == NEAREST &&
        (!walk->nearest || square < walk->nearest_square || number < walk->nearest)) {
        walk->nearest = number;
        walk->nearest_square = square;
    }
    return true;
}

static bool walk_node(Walk *walk, int height, CoreVec3 place, const GameKindName *only);

static bool walk_entry(Walk *walk, const Entry *entry, int height) {
    double wanted = wanted_square(walk, entry->kind);
    Squares squares = distances_to(walk, entry, height);
    if (!(squares.near <= wanted)) return true;
    if (height == 0) return take_object(walk, entry->amount, squares.near);
    if (walk->aim != COUNT || squares.far > wanted)
        return walk_node(walk, height - 1, entry->at, &entry->kind);
    walk->count += entry->amount;
    return true;
}

// What is found in the nearest child rules out most of the others.
static const Entry *nearest_child(const Walk *walk, const Node *node, int height,
                                  const GameKindName *only) {
    const Entry *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < node->entries.count; i++) {
        const Entry *entry = &node->entries.at[i];
        double square = distances_to(walk, entry, height).near;
        if (square >= least || (only && !game_is_same_kind(entry->kind, *only))) continue;
        best = entry;
        least = square;
    }
    return best;
}

// Below the root, each kind is followed by itself.
static bool walk_node(Walk *walk, int height, CoreVec3 place, const GameKindName *only) {
    const Node *node = node_at(walk->game, game_current(walk->game)->key, height, place);
    if (!node) return false;
    walk->search->work += 1 + node->entries.count / ENTRIES_PER_STEP;
    const Entry *first =
        walk->aim == NEAREST && height ? nearest_child(walk, node, height, only) : NULL;
    if (first && !walk_entry(walk, first, height)) return false;
    for (int i = 0; i < node->entries.count; i++) {
        const Entry *entry = &node->entries.at[i];
        if (entry != first && (!only || game_is_same_kind(entry->kind, *only)) &&
            !walk_entry(walk, entry, height))
            return false;
    }
    return true;
}

static bool walk_level(Walk *walk) {
    return walk->game->paging.count == 0 || walk_node(walk, ROOT_HEIGHT, core_vec3(0, 0, 0), NULL);
}

int64_t game_count_paged(Game *game, GamePagedSearch *search) {
    Walk walk = {game, search, .aim = COUNT};
    walk_level(&walk);
    return walk.count;
}

bool game_list_paged(Game *game, GamePagedSearch *search, GameNumbers *numbers) {
    return walk_level(&(Walk){game, search, LIST, .numbers = numbers});
}

uint32_t game_nearest_paged(Game *game, GamePagedSearch *search) {
    Walk walk = {game, search, .aim = NEAREST};
    walk_level(&walk);
    return walk.nearest;
}
