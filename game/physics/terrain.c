// Keeps masks of the matter in the leaves lately read, since a body asks about the same few cells
// on every step.
#include "game/physics/terrain.h"
#include "core/base/list.h"

#include "game/light/meter.h"
#include "game/physics/prefetch.h"
#include "svo/tree/budget.h"

#include <stdlib.h>

enum { MATTER_KINDS = 4, MOST_SLOTS = 1 << 18, MOST_LEAVES_TO_FORGET = 512 };
enum { NOTED_REACH = 8, NOTED_LEAVES = 2 * NOTED_REACH / SVO_LEAF_SIDE + 1 }; // On each axis.

typedef struct {
    CoreCell origin;
    uint32_t epoch;              // Stale unless it is the terrain's.
    SvoMask cells[MATTER_KINDS]; // For each bit of a GameMatter.
} Leaf;

typedef struct {
    CoreBox box;
    uint32_t epoch;
    uint64_t changes_seen;
    SvoMask walls[NOTED_LEAVES][NOTED_LEAVES][NOTED_LEAVES];
} Note;

struct GameTerrain {
    SvoTree *tree;
    SvoReader *reader;
    CoreSource source;
    uint64_t changes_seen, changes_aged;
    uint32_t epoch;
    uint32_t materials_seen; // Of the palette, for this:
    bool has_relief;
    GameSmoother *smoother; // NULL unless it is smooth.
    struct {
        Note *at;
        int count, capacity;
        int kept; // So many hold what was last noted in their place, which may still be true.
    } notes;
    uint8_t matter[CORE_MAX_MATERIALS]; // 0 where the palette decides.
    uint32_t slot_count;                // A power of two. They are paid for from the tree's budget.
    Leaf *cache;
};

static uint32_t slots_for(const SvoTree *tree) {
    uint32_t count = MOST_SLOTS;
    while (count > 1 && count * sizeof(Leaf) > svo_tree_lendable(tree) / 2) count /= 2;
    return count;
}

static size_t borrowed_bytes(const GameTerrain *terrain) {
    return (terrain->slot_count - 1) * sizeof(Leaf); // It has one slot whatever the budget.
}

static bool create_cache(GameTerrain *terrain) {
    const uint32_t slot_count = slots_for(terrain->tree);
    Leaf *cache =
        slot_count == terrain->slot_count ? terrain->cache : calloc(slot_count, sizeof *cache);
    if (!cache) return false;
    if (cache != terrain->cache) free(terrain->cache);
    terrain->cache = cache;
    terrain->slot_count = slot_count;
    svo_tree_borrow(terrain->tree, borrowed_bytes(terrain));
    return true;
}

GameTerrain *game_terrain_create(SvoTree *tree) {
    GameTerrain *terrain = calloc(1, sizeof *terrain);
    if (!terrain) return NULL;
    terrain->tree = tree;
    terrain->source = svo_tree_source(tree);
    terrain->epoch = 1;
    game_terrain_age_edits(terrain);
    terrain->reader = svo_reader_create(tree);
    if (terrain->reader && create_cache(terrain)) return terrain;
    svo_reader_destroy(terrain->reader);
    free(terrain);
    return NULL;
}

void game_terrain_destroy(GameTerrain *terrain) {
    if (!terrain) return;
    svo_reader_destroy(terrain->reader);
    svo_tree_repay(terrain->tree, borrowed_bytes(terrain));
    game_smoother_destroy(terrain->smoother);
    free(terrain->notes.at);
    free(terrain->cache);
    free(terrain);
}

void game_terrain_set_budget(GameTerrain *terrain, size_t bytes) {
    const size_t last = svo_tree_budget(terrain->tree);
    if (bytes == last) return;
    svo_reader_rest(terrain->reader);
    svo_tree_repay(terrain->tree, borrowed_bytes(terrain));
    svo_tree_set_budget(terrain->tree, bytes);
    if (create_cache(terrain)) return;
    svo_tree_set_budget(terrain->tree, last);
    svo_tree_borrow(terrain->tree, borrowed_bytes(terrain));
}

void game_terrain_rest(GameTerrain *terrain) { svo_reader_rest(terrain->reader); }

// The most slots wrap round every 512 x 64 x 512 cells, so bodies on one stretch of ground never
// evict each other's leaves, however hilly it is. Each 32 x 32 columns lie together, on few pages.
static inline Leaf *slot_of(GameTerrain *terrain, CoreCell origin) {
    uint32_t x = (uint32_t)origin.x >> 2, y = (uint32_t)origin.y >> 2, z = (uint32_t)origin.z >> 2;
    const uint32_t slot = (x & 7) | (z & 7) << 3 | (y & 15) << 6 | (x & 120) << 7 | (z & 120) << 11;
    // With fewer, the rows of z are folded over those of x.
    return &terrain
                ->cache[(terrain->slot_count == MOST_SLOTS ? slot : slot + 5 * ((z & 120) << 7)) &
                        (terrain->slot_count - 1)];
}

void game_terrain_prefetch(GameTerrain *terrain, CoreVec3 base) {
    if (!(fabs(base.x) + fabs(base.y) + fabs(base.z) < INT32_MAX - 2)) return;
    CoreCell cell =
        core_cell((int32_t)base.x - (base.x < 0), (int32_t)base.y, (int32_t)base.z - (base.z < 0));
    game_prefetch(slot_of(terrain, cell), sizeof(Leaf));
    cell.y--;
    game_prefetch(slot_of(terrain, cell), sizeof(Leaf));
}

static void forget_all(GameTerrain *terrain) {
    if (++terrain->epoch != 0) return;
    memset(terrain->cache, 0, terrain->slot_count * sizeof(Leaf));
    terrain->epoch = 1;
}

static void forget_box(GameTerrain *terrain, CoreBox box) {
    box = core_box_intersect(box, core_box_world());
    if (core_box_is_empty(box)) return;
    box = core_box_align(box, SVO_LEAF_LEVEL);
    if (core_box_volume(box) > MOST_LEAVES_TO_FORGET * SVO_LEAF_CELLS) {
        forget_all(terrain);
        return;
    }
    for (int32_t z = box.low.z; z < box.high.z; z += SVO_LEAF_SIDE)
        for (int32_t x = box.low.x; x < box.high.x; x += SVO_LEAF_SIDE)
            for (int32_t y = box.low.y; y < box.high.y; y += SVO_LEAF_SIDE)
                slot_of(terrain, core_cell(x, y, z))->epoch = 0;
}

static void catch_up(GameTerrain *terrain) {
    const CoreBacklog backlog = core_catch_up(terrain->source.changes, &terrain->changes_seen);
    if (backlog.count == 0) return;
    for (int i = 0; i < backlog.count; i++) forget_box(terrain, core_backlog_box(&backlog, i));
    svo_reader_rest(terrain->reader);
    svo_tree_refresh(terrain->tree);
}

void game_terrain_set_matter(GameTerrain *terrain, CoreMaterialId material, GameMatter matter) {
    terrain->matter[material] = (uint8_t)matter;
    terrain->materials_seen = UINT32_MAX;
    forget_all(terrain);
}

static unsigned matter_of(const GameTerrain *terrain, CoreMaterialId material) {
    if (material == CORE_AIR) return 0;
    const CorePalette *palette = terrain->source.palette;
    unsigned matter = terrain->matter[core_material_base(palette, material)];
    if (!matter) matter = core_palette_get(palette, material)->liquid ? GAME_LIQUID : GAME_SOLID;
    const bool is_shaped = core_geometry_of(palette, material) ||
                           (terrain->smoother && core_is_block(palette, material));
    return matter == GAME_SOLID && is_shaped ? GAME_SOLID | GAME_SHAPED : matter;
}

// A palette only grows.
static __attribute__((noinline)) void look_for_relief(GameTerrain *terrain) {
    const uint32_t count = terrain->source.palette->count;
    if (terrain->materials_seen > count) {
        terrain->materials_seen = 0;
        terrain->has_relief = terrain->smoother != NULL;
    }
    for (; terrain->materials_seen < count; terrain->materials_seen++)
        if (matter_of(terrain, (CoreMaterialId)terrain->materials_seen) & GAME_SHAPED)
            terrain->has_relief = true;
}

bool game_terrain_has_relief(GameTerrain *terrain) {
    if (terrain->materials_seen != terrain->source.palette->count) look_for_relief(terrain);
    return terrain->has_relief;
}

bool game_terrain_set_smooth(GameTerrain *terrain, const CoreDensity *density) {
    game_smoother_destroy(terrain->smoother);
    terrain->smoother = density ? game_smoother_create(*density) : NULL;
    terrain->materials_seen = UINT32_MAX;
    forget_all(terrain);
    return !density || terrain->smoother;
}

bool game_terrain_is_smooth(const GameTerrain *terrain) { return terrain->smoother != NULL; }

// When the budget has run out: drops old nodes, and then all nodes. False once both were tried.
static bool make_room(GameTerrain *terrain, int attempt) {
    svo_reader_rest(terrain->reader);
    if (attempt == 0) svo_tree_tidy(terrain->tree);
    if (attempt == 1) svo_tree_clear(terrain->tree);
    return attempt <= 1;
}

// Sets *is_cramped if the budget cannot hold even one cell's nodes, and from then on reads the
// source without the tree.
static CoreMaterialId read_cell(GameTerrain *terrain, CoreCell cell, bool *is_cramped) {
    SvoReader *reader = terrain->reader;
    for (int attempt = 0; !*is_cramped; attempt++) {
        CoreMaterialId material = svo_reader_cell(reader, cell, 0);
        if (!reader->starved) return material;
        *is_cramped = !make_room(terrain, attempt);
    }
    return terrain->source.type->cell(reader->source_reader, cell);
}

CoreMaterialId game_terrain_joined(GameTerrain *terrain, CoreCell cell) {
    catch_up(terrain);
    bool is_cramped = false;
    return read_cell(terrain, cell, &is_cramped);
}

CoreMaterialId game_terrain_material(GameTerrain *terrain, CoreCell cell) {
    return core_material_loose(terrain->source.palette, game_terrain_joined(terrain, cell));
}

static void add_cells(Leaf *leaf, unsigned matter, SvoMask cells) {
    for (int bit = 0; bit < MATTER_KINDS; bit++)
        if (matter >> bit & 1) leaf->cells[bit] |= cells;
}

// Cell by cell if the tree has no room.
static int read_parts(GameTerrain *terrain, CoreCell origin, SvoLeafPart parts[SVO_LEAF_CELLS]) {
    int count = svo_reader_leaf_parts(terrain->reader, origin, parts);
    if (!terrain->reader->starved) return count;
    bool is_cramped = false;
    for (int index = 0; index < SVO_LEAF_CELLS; index++) {
        CoreCell cell = core_cell_add(origin, svo_mask_cell(index));
        parts[index] = (SvoLeafPart){(SvoMask)1 << index, read_cell(terrain, cell, &is_cramped)};
    }
    return SVO_LEAF_CELLS;
}

static void read_leaf(GameTerrain *terrain, CoreCell origin, Leaf *leaf) {
    SvoLeafPart parts[SVO_LEAF_CELLS];
    *leaf = (Leaf){.origin = origin, .epoch = terrain->epoch};
    for (int i = read_parts(terrain, origin, parts); i-- > 0;)
        add_cells(leaf, matter_of(terrain, parts[i].material), parts[i].cells);
}

void game_terrain_leaf_materials(GameTerrain *terrain, CoreCell origin,
                                 CoreMaterialId materials[SVO_LEAF_CELLS]) {
    catch_up(terrain);
    SvoLeafPart parts[SVO_LEAF_CELLS];
    memset(materials, 0, SVO_LEAF_CELLS * sizeof *materials);
    for (int i = read_parts(terrain, origin, parts); i-- > 0;)
        for (SvoMask left = parts[i].cells; left; left &= left - 1)
            materials[__builtin_ctzll(left)] =
                core_material_loose(terrain->source.palette, parts[i].material);
}

SvoMask game_terrain_leaves_with(GameTerrain *terrain, CoreCell origin, GameMaterialTest *test,
                                 const void *context) {
    catch_up(terrain);
    SvoMask leaves = 0;
    for (int index = 0; index < SVO_LEAF_CELLS; index++) {
        const CoreCell at = svo_mask_cell(index);
        const CoreCell leaf = core_cell_add(
            origin, core_cell(at.x * SVO_LEAF_SIDE, at.y * SVO_LEAF_SIDE, at.z * SVO_LEAF_SIDE));
        SvoLeafPart parts[SVO_LEAF_CELLS];
        for (int i = read_parts(terrain, leaf, parts); i-- > 0;)
            if (parts[i].cells &&
                test(context, core_material_loose(terrain->source.palette, parts[i].material)))
                leaves |= (SvoMask)1 << index;
    }
    return leaves;
}

// The cells of a leaf that the box spans along one axis.
static SvoMask span(const CoreBox *box, int axis, int32_t origin) {
    int32_t first = core_max(box->low.at[axis], origin) - origin;
    int32_t end = core_min(box->high.at[axis], origin + SVO_LEAF_SIDE) - origin;
    return svo_mask_before(axis, end) & ~svo_mask_before(axis, first);
}

static inline const Leaf *leaf_at(GameTerrain *terrain, CoreCell origin) {
    Leaf *leaf = slot_of(terrain, origin);
    if (leaf->epoch != terrain->epoch || !core_cell_equal(leaf->origin, origin))
        read_leaf(terrain, origin, leaf);
    return leaf;
}

static inline unsigned find_in_leaf(const Leaf *leaf, SvoMask cells, unsigned wanted) {
    unsigned found = 0;
#pragma GCC unroll 4
    for (int bit = 0; bit < MATTER_KINDS; bit++)
        if (wanted >> bit & 1 && leaf->cells[bit] & cells) found |= 1U << bit;
    return found;
}

static inline __attribute__((always_inline)) unsigned find(GameTerrain *terrain, CoreBox box,
                                                           unsigned wanted) {
    CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    unsigned found = 0;
    for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
        for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE)
            for (int32_t y = first.y; y < box.high.y; y += SVO_LEAF_SIDE) {
                const Leaf *leaf = leaf_at(terrain, core_cell(x, y, z));
                if (!find_in_leaf(leaf, UINT64_MAX, wanted)) continue;
                found |= find_in_leaf(leaf, span(&box, 0, x) & span(&box, 1, y) & span(&box, 2, z),
                                      wanted);
                if (found == wanted) return found;
            }
    return found;
}

// What every body asks in every step has code of its own.
unsigned game_terrain_find(GameTerrain *terrain, CoreBox box, unsigned wanted) {
    catch_up(terrain);
    box = core_box_intersect(box, core_box_world());
    if (core_box_is_empty(box)) return 0;
    if (wanted == GAME_SOLID) return find(terrain, box, GAME_SOLID);
    if (wanted == (GAME_AIMABLE | GAME_LIQUID))
        return find(terrain, box, GAME_AIMABLE | GAME_LIQUID);
    if (wanted == GAME_SHAPED) return find(terrain, box, GAME_SHAPED);
    return find(terrain, box, wanted);
}

SvoMask game_terrain_leaf(GameTerrain *terrain, CoreCell origin, unsigned wanted) {
    catch_up(terrain);
    if (!core_box_contains(core_box_world(), origin)) return 0;
    const Leaf *leaf = leaf_at(terrain, origin);
    SvoMask cells = 0;
    for (int bit = 0; bit < MATTER_KINDS; bit++)
        if (wanted >> bit & 1) cells |= leaf->cells[bit];
    return cells;
}

static SvoMask solid_cubes(GameTerrain *terrain, CoreCell origin) {
    if (!core_box_contains(core_box_world(), origin)) return 0;
    const Leaf *leaf = leaf_at(terrain, origin);
    return leaf->cells[0] & ~leaf->cells[3];
}

// Of those corners of a cube that are not inside. Shapes that are not liquid pin the surface.
static unsigned pinned_corners(GameTerrain *terrain, CoreCell low, unsigned inside) {
    const CorePalette *palette = terrain->source.palette;
    if (inside == 0 || !(palette->has_shapes || palette->posed.count) ||
        !game_terrain_find(terrain, core_box_cube(low, 1), GAME_SHAPED | GAME_PASSABLE))
        return 0;
    unsigned pinned = 0;
    for (int corner = 0; corner < 8; corner++) {
        if (inside >> corner & 1) continue;
        const CoreCell cell = core_cell_add(low, game_corner_offset(corner));
        pinned |= (unsigned)core_pins_surface(palette, game_terrain_joined(terrain, cell))
                  << corner;
    }
    return pinned;
}

const GameFacets *game_terrain_facets(GameTerrain *terrain, CoreCell low) {
    catch_up(terrain);
    const uint64_t age = terrain->changes_seen + terrain->epoch;
    const GameFacets *known = game_smoother_recall(terrain->smoother, low, age);
    if (known) return known;
    unsigned inside = 0;
    CoreCell origin = core_cell_align(low, SVO_LEAF_LEVEL);
    SvoMask cubes = solid_cubes(terrain, origin);
    for (int corner = 0; corner < 8; corner++) {
        const CoreCell cell = core_cell_add(low, game_corner_offset(corner));
        if (!core_cell_equal(origin, core_cell_align(cell, SVO_LEAF_LEVEL))) {
            origin = core_cell_align(cell, SVO_LEAF_LEVEL);
            cubes = solid_cubes(terrain, origin);
        }
        inside |= (unsigned)(cubes >> svo_mask_index_of(cell, 0) & 1) << corner;
    }
    return game_smoother_march(terrain->smoother, low, age, inside,
                               pinned_corners(terrain, low, inside));
}

CoreBox game_terrain_solid_node(GameTerrain *terrain, CoreCell cell, unsigned wanted) {
    catch_up(terrain);
    SvoReader *reader = terrain->reader;
    SvoPlace place = svo_reader_enclosing(reader, core_box_cube(cell, 0), CORE_BLOCK_LEVEL + 1);
    bool is_solid = !reader->starved && svo_ref_is_box(place.ref) &&
                    core_box_contains(place.box, cell) &&
                    matter_of(terrain, svo_reader_box_material(reader, place.ref)) & wanted;
    return is_solid ? place.box : (CoreBox){0};
}

static bool are_leaves_full(GameTerrain *terrain, CoreBox box) {
    CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
        for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE)
            for (int32_t y = first.y; y < box.high.y; y += SVO_LEAF_SIDE)
                if (span(&box, 0, x) & span(&box, 1, y) & span(&box, 2, z) &
                    ~solid_cubes(terrain, core_cell(x, y, z)))
                    return false;
    return true;
}

// What a solid node at its corner leaves of the box is at most three boxes.
bool game_terrain_is_full(GameTerrain *terrain, CoreBox box) {
    if (!core_box_contains(core_box_world(), box.low)) return false;
    CoreBox node = game_terrain_solid_node(terrain, box.low, GAME_SOLID);
    if (core_box_is_empty(node)) return are_leaves_full(terrain, box);
    for (int axis = 0; axis < 3; axis++) {
        if (node.high.at[axis] >= box.high.at[axis]) continue;
        CoreBox rest = box;
        box.high.at[axis] = rest.low.at[axis] = node.high.at[axis];
        if (!game_terrain_is_full(terrain, rest)) return false;
    }
    return true;
}

CoreSource game_terrain_source(const GameTerrain *terrain) { return terrain->source; }
const CorePalette *game_terrain_palette(const GameTerrain *terrain) {
    return terrain->source.palette;
}

uint64_t game_terrain_edit_count(const GameTerrain *terrain) {
    return core_change_count(terrain->source.changes);
}

void game_terrain_age_edits(GameTerrain *terrain) {
    terrain->changes_aged = game_terrain_edit_count(terrain);
}

uint64_t game_terrain_aged_edits(const GameTerrain *terrain) { return terrain->changes_aged; }

CoreBacklog game_terrain_fresh_edits(const GameTerrain *terrain) {
    return core_changes_since(terrain->source.changes, terrain->changes_aged);
}

bool game_terrain_was_edited(const GameTerrain *terrain, CoreBox box) {
    const CoreBacklog fresh = game_terrain_fresh_edits(terrain);
    return core_backlog_touches(&fresh, box);
}

void game_terrain_forget_walls(GameTerrain *terrain) { terrain->notes.count = 0; }

static bool is_still_true(const GameTerrain *terrain, Note *note, CoreBox box) {
    const CoreBacklog backlog = core_catch_up(terrain->source.changes, &note->changes_seen);
    return note->epoch == terrain->epoch && core_box_equal(note->box, box) &&
           !core_backlog_touches(&backlog, box);
}

bool game_terrain_note_walls(GameTerrain *terrain, CoreCell centre) {
    const int32_t side = NOTED_LEAVES * SVO_LEAF_SIDE;
    CoreCell low = core_cell_align(
        core_cell_add(centre, core_cell(-NOTED_REACH, -NOTED_REACH, -NOTED_REACH)), SVO_LEAF_LEVEL);
    const CoreBox box = {low, core_cell_add(low, core_cell(side, side, side))};
    if (terrain->notes.count < terrain->notes.kept &&
        is_still_true(terrain, &terrain->notes.at[terrain->notes.count], box)) {
        terrain->notes.count++;
        return true;
    }
    Note note = {box, terrain->epoch, .changes_seen = game_terrain_edit_count(terrain)};
    for (int x = 0; x < side; x += SVO_LEAF_SIDE)
        for (int y = 0; y < side; y += SVO_LEAF_SIDE)
            for (int z = 0; z < side; z += SVO_LEAF_SIDE)
                note.walls[x / SVO_LEAF_SIDE][y / SVO_LEAF_SIDE][z / SVO_LEAF_SIDE] =
                    game_terrain_leaf(terrain, core_cell_add(low, core_cell(x, y, z)), GAME_SOLID);
    if (!CORE_APPEND(terrain->notes, note)) return false;
    terrain->notes.kept = core_max(terrain->notes.kept, terrain->notes.count);
    return true;
}

bool game_terrain_was_wall(const GameTerrain *terrain, CoreCell cell) {
    for (int i = 0; i < terrain->notes.count; i++) {
        const Note *note = &terrain->notes.at[i];
        if (!core_box_contains(note->box, cell)) continue;
        CoreCell low = note->box.low;
        SvoMask walls =
            note->walls[(cell.x - low.x) / SVO_LEAF_SIDE][(cell.y - low.y) / SVO_LEAF_SIDE]
                       [(cell.z - low.z) / SVO_LEAF_SIDE];
        return walls >> svo_mask_index_of(cell, 0) & 1;
    }
    return false;
}

// For a budget too small to hold the cells round one point.
static bool meter_in_own_tree(const SvoTree *cramped, const RenderScene *scene, CoreVec3 point,
                              GameBrightness *light) {
    const size_t ample = (size_t)256 << 20;
    SvoTree *tree =
        svo_tree_create(&(SvoTreeOptions){.source = svo_tree_source(cramped), .budget = ample});
    SvoReader *reader = tree && svo_tree_copy_walls(tree, cramped) ? svo_reader_create(tree) : NULL;
    if (reader) *light = game_meter_light(reader, scene, point);
    bool is_measured = reader && !reader->starved;
    svo_reader_destroy(reader);
    svo_tree_destroy(tree);
    return is_measured;
}

bool game_terrain_set_walls(GameTerrain *terrain, const CoreInstance *walls, int count) {
    svo_reader_rest(terrain->reader);
    return svo_tree_set_walls(terrain->tree, walls, count);
}

bool game_terrain_light(GameTerrain *terrain, const RenderScene *scene, CoreVec3 point,
                        GameBrightness *light) {
    catch_up(terrain);
    for (int attempt = 0;; attempt++) {
        *light = game_meter_light(terrain->reader, scene, point);
        if (!terrain->reader->starved) return true;
        if (!make_room(terrain, attempt))
            return meter_in_own_tree(terrain->tree, scene, point, light);
    }
}

CoreCell game_cell_at(CoreVec3 point) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] =
            (int32_t)floor(core_clamp_real(point.at[axis], CORE_WORLD_MIN - 1, CORE_WORLD_MAX + 1));
    return cell;
}
