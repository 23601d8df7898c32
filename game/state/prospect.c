#include "game/state/prospect.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SIZES = 8, // Each has four times the girth of the last.
    // For each size, in nodes and spawns. It takes in some 4,000 scattered objects.
    MOST_WORK = 1 << 15,
    CELLS_A_WORK = 64, // Of a chunk's bounds, which are searched cell by cell at the worst.
    MOST_KEPT = 16 * MOST_WORK,
    FIRST_RING = 128,
};

typedef struct {
    const GameKind *kind;
    CoreVec3 position;
} Spawn;

typedef struct {
    CoreBox bounds; // Within an aligned cube, or the world.
    int level;      // Of that cube.
    int first;      // Of its children, or of a chunk's spawns.
    int count;      // -1 until it is opened.
    bool is_wanted; // A chunk that was, and has not been doubted since.
} Node;

typedef struct {
    int *at;
    int count, capacity;
} Places;

typedef struct {
    GameProspect *prospect;
    int size;
    GdlSpawnFinder *sieve; // NULL if the landscape has none of this size.
    GameBulk bulk;         // The greatest of its kinds',
    double offset;         // as is this.
    struct {
        Node *at; // The root comes first.
        int count, capacity;
    } nodes;
    struct {
        Spawn *at;
        int count, capacity;
    } spawns;
    bool has_failed;
} Tree;

struct GameProspect {
    GdlSpawnFinder *finder;
    const GameKind *kinds;
    int kind_count;
    Tree trees[SIZES];
    Places ring, beyond; // Nodes that a search has yet to look at.
    GameBulk bulks[];    // By kind. All 0 for one that is left out.
};

static int size_of(GameBulk bulk) {
    int size = 0;
    while (size < SIZES - 1 && bulk.girth > (double)(1 << 2 * size)) size++;
    return size;
}

// NULL unless it belongs in this tree.
static const GameKind *kind_of(const Tree *tree, const GdlLand *spawn) {
    const GameProspect *prospect = tree->prospect;
    for (int i = 0; i < prospect->kind_count; i++) {
        const GameKind *kind = &prospect->kinds[i];
        if (prospect->bulks[i].girth > 0 && size_of(prospect->bulks[i]) == tree->size &&
            kind->type == (spawn->spawns_item ? GDL_TYPE_ITEM : GDL_TYPE_NPC) &&
            strcmp(kind->name->text, spawn->spawn_name) == 0)
            return kind;
    }
    return NULL;
}

static bool admit(void *context, const GdlLand *spawn) {
    Tree *tree = context;
    const GameKind *kind = kind_of(tree, spawn);
    if (!kind) return false;
    const GameBulk bulk = tree->prospect->bulks[kind->number];
    tree->bulk = (GameBulk){fmax(tree->bulk.reach, bulk.reach), fmax(tree->bulk.girth, bulk.girth)};
    tree->offset = fmax(tree->offset, core_vec3_length(kind->offset));
    return true;
}

static bool plant(Tree *tree, const GdlLandscape *landscape) {
    tree->sieve = gdl_spawn_sieve_create(landscape, admit, tree);
    if (!tree->sieve) return false;
    Node root = {gdl_spawn_extent(tree->sieve), .level = 31, .count = -1};
    if (!core_box_is_empty(root.bounds)) return CORE_APPEND(tree->nodes, root);
    gdl_spawn_finder_destroy(tree->sieve);
    tree->sieve = NULL;
    return true;
}

GameProspect *game_prospect_create(const GdlLandscape *landscape, GdlSpawnFinder *finder,
                                   const GameKind *kinds, int kind_count,
                                   bool (*is_drawn)(const void *context, const GameKind *kind),
                                   const void *context) {
    GameProspect *prospect = calloc(1, sizeof *prospect + (size_t)kind_count * sizeof(GameBulk));
    if (!prospect) return NULL;
    prospect->finder = finder;
    prospect->kinds = kinds;
    prospect->kind_count = kind_count;
    unsigned sizes = 0;
    for (int i = 0; i < kind_count; i++) {
        if (is_drawn(context, &kinds[i])) prospect->bulks[i] = game_kind_bulk(&kinds[i]);
        if (prospect->bulks[i].girth > 0) sizes |= 1U << size_of(prospect->bulks[i]);
    }
    for (int size = 0; size < SIZES; size++) {
        prospect->trees[size] = (Tree){prospect, .size = size};
        if (!(sizes >> size & 1) || plant(&prospect->trees[size], landscape)) continue;
        game_prospect_destroy(prospect);
        return NULL;
    }
    return prospect;
}

void game_prospect_destroy(GameProspect *prospect) {
    if (!prospect) return;
    for (Tree *tree = prospect->trees; tree < prospect->trees + SIZES; tree++) {
        gdl_spawn_finder_destroy(tree->sieve);
        free(tree->nodes.at);
        free(tree->spawns.at);
    }
    free(prospect->ring.at);
    free(prospect->beyond.at);
    free(prospect);
}

static bool note_spawn(void *context, CoreCell cell, const GdlLand *land) {
    Tree *tree = context;
    const GameKind *kind = kind_of(tree, land);
    if (kind && !CORE_APPEND(tree->spawns, ((Spawn){kind, game_spawn_position(kind, cell)})))
        tree->has_failed = true;
    return !tree->has_failed;
}

static bool open_chunk(Tree *tree, Node *node) {
    node->first = tree->spawns.count;
    tree->has_failed = false;
    gdl_find_spawns(tree->prospect->finder, node->bounds, note_spawn, tree);
    if (!tree->has_failed) node->count = tree->spawns.count - node->first;
    return !tree->has_failed;
}

// Of the least aligned cube that holds the box, which is no smaller than a chunk.
static int level_round(CoreBox box) {
    uint32_t differing = (1U << GAME_CHUNK_LEVEL) - 1;
    for (int axis = 0; axis < 3; axis++)
        differing |= (uint32_t)(box.low.at[axis] ^ (box.high.at[axis] - 1));
    return core_min(32 - __builtin_clz(differing), 31);
}

static CoreBox octant_of(const Node *node, int octant) {
    CoreBox box = node->bounds;
    CoreCell middle =
        core_cell_align(core_cell(box.high.x - 1, box.high.y - 1, box.high.z - 1), node->level - 1);
    for (int axis = 0; axis < 3; axis++)
        *(octant >> axis & 1 ? &box.low.at[axis] : &box.high.at[axis]) = middle.at[axis];
    return core_box_intersect(box, node->bounds);
}

static bool open_branch(Tree *tree, int place) {
    const Node node = tree->nodes.at[place];
    const int first = tree->nodes.count;
    for (int octant = 0; octant < 8; octant++) {
        CoreBox bounds = octant_of(&node, octant);
        if (!core_box_is_empty(bounds)) bounds = gdl_spawn_bounds(tree->sieve, bounds);
        if (core_box_is_empty(bounds)) continue;
        assert(level_round(bounds) < node.level);
        if (!CORE_APPEND(tree->nodes, ((Node){bounds, level_round(bounds), .count = -1})))
            return false;
    }
    tree->nodes.at[place].first = first;
    tree->nodes.at[place].count = tree->nodes.count - first;
    return true;
}

typedef struct {
    Tree *tree;
    const GameProspector *prospector;
    double radius; // Of the ring at hand.
    int work;
} Search;

static bool search_chunk(Search *search, Node *node) {
    const GameProspector *prospector = search->prospector;
    Tree *tree = search->tree;
    if (!node->is_wanted)
        node->is_wanted = prospector->wants_chunk(
            prospector->context, core_cell_align(node->bounds.low, GAME_CHUNK_LEVEL));
    if (!node->is_wanted) return true;
    if (node->count < 0 && !open_chunk(tree, node)) return false;
    search->work += node->count + (int)core_box_volume(node->bounds) / CELLS_A_WORK;
    for (int i = 0; i < node->count; i++) {
        const Spawn *spawn = &tree->spawns.at[node->first + i];
        if (!prospector->visit(prospector->context, spawn->kind, spawn->position,
                               tree->prospect->bulks[spawn->kind->number]))
            return false;
    }
    return true;
}

static bool search_node(Search *search, int place) {
    const GameProspector *prospector = search->prospector;
    Tree *tree = search->tree;
    Node *node = &tree->nodes.at[place];
    CoreVec3 low = core_cell_corner(node->bounds.low), high = core_cell_corner(node->bounds.high);
    CoreVec3 centre = core_vec3_scale(core_vec3_add(low, high), 0.5);
    double spread = core_vec3_length(core_vec3_subtract(high, centre)) + tree->offset;
    if (search->work >= MOST_WORK ||
        !prospector->may_matter(prospector->context, centre, spread, tree->bulk))
        return true;
    if (core_vec3_length(core_vec3_subtract(centre, prospector->eye)) - spread > search->radius)
        return CORE_APPEND(tree->prospect->beyond, place);
    search->work++;
    if (node->level == GAME_CHUNK_LEVEL) return search_chunk(search, node);
    if (node->count < 0 && !open_branch(tree, place)) return false;
    const Node opened = tree->nodes.at[place];
    for (int i = 0; i < opened.count; i++)
        if (!search_node(search, opened.first + i)) return false;
    return true;
}

// Ring by ring, so that if the work runs out, it is the farthest that are missed.
static bool search_tree(Tree *tree, const GameProspector *prospector) {
    GameProspect *prospect = tree->prospect;
    if (tree->nodes.count + tree->spawns.count > MOST_KEPT) {
        tree->nodes.count = 1;
        tree->nodes.at[0].count = -1;
        tree->spawns.count = 0;
    }
    Search search = {tree, prospector, .radius = FIRST_RING};
    prospect->beyond.count = 0;
    bool is_going = search_node(&search, 0);
    while (is_going && prospect->beyond.count > 0) {
        Places ring = prospect->beyond;
        prospect->beyond = prospect->ring;
        prospect->beyond.count = 0;
        prospect->ring = ring;
        search.radius *= 1.25;
        for (int i = 0; is_going && i < ring.count; i++)
            is_going = search_node(&search, ring.at[i]);
    }
    return is_going;
}

static void doubt_within(Tree *tree, Node *node, CoreBox chunk) {
    if (!core_box_overlaps(node->bounds, chunk)) return;
    node->is_wanted = false;
    for (int i = 0; node->level > GAME_CHUNK_LEVEL && i < node->count; i++)
        doubt_within(tree, &tree->nodes.at[node->first + i], chunk);
}

void game_prospect_doubt(GameProspect *prospect, CoreCell chunk) {
    for (Tree *tree = prospect->trees; tree < prospect->trees + SIZES; tree++)
        if (tree->sieve) doubt_within(tree, tree->nodes.at, core_box_cube(chunk, GAME_CHUNK_LEVEL));
}

bool game_prospect_search(GameProspect *prospect, const GameProspector *prospector) {
    for (Tree *tree = prospect->trees; tree < prospect->trees + SIZES; tree++)
        if (tree->sieve && !search_tree(tree, prospector)) return false;
    return true;
}
