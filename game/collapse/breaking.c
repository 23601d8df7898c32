// Seeded points are scattered through the piece, and cells stick together if the same point is
// nearest to both. That makes blunt clumps: ragged ones would hook into each other, and bend as
// one.
#include "game/collapse/breaking.h"

#include "core/base/list.h"

#include <stdlib.h>

enum {
    // A large piece has large clumps, since each one costs the solver about the same.
    CLUMPS_IN_A_PIECE = 200,
    LEAST_SPACING = 4,
    MOST_SPACING = GAME_MAX_CLUMP_SIDE / 2, // A point's cells are within this of its place.
    WHOLE_CELLS = 24,                       // A piece this small does not break.
    CRUMB_CELLS = 6,                        // Fewer than this join a clump beside them.
};
#define JITTER 0.8 // The range of a point about its place in the lattice, in spacings.
// A column that only dropped would land upright, and stand again. So one that is this many times as
// high as its foot is wide starts to topple, with its top at this share of sqrt(gravity * height).
#define SLENDER 1.5
#define LEAN 0.35
#define SCATTER 0.12 // The range of each clump's own speed, in seconds of gravity.

typedef struct {
    CoreMaterialId material;
    uint32_t site; // A hash of its nearest point.
    int32_t group; // Plus 1.
} Slot;

typedef struct {
    const GameCellSet *piece;
    uint64_t seed, draws;
    int spacing;
    Slot *slots;     // 64 for each leaf of the piece.
    CoreCell *cells; // In the order in which they were taken.
    int taken;
    struct {
        CoreBox *at;
        int count, capacity;
    } groups;
} Breaker;

static double draw(Breaker *breaker) {
    return (double)(core_mix64(breaker->seed + ++breaker->draws) >> 11) * 0x1p-53;
}

// Of the first of these cells, in the piece's leaf at `place`.
static Slot *first_slot(const Breaker *breaker, int place, SvoMask cells) {
    return &breaker->slots[(size_t)place * SVO_LEAF_CELLS + (size_t)__builtin_ctzll(cells)];
}

// NULL unless the cell is in the piece.
static Slot *slot_of(const Breaker *breaker, CoreCell cell) {
    GameLeafCells leaf = game_leaf_of(cell);
    int place = game_cell_set_place(breaker->piece, leaf.origin);
    if (place < 0 || !(breaker->piece->leaves[place].cells & leaf.cells)) return NULL;
    return first_slot(breaker, place, leaf.cells);
}

static CoreCell within(CoreBox box, CoreCell cell) { return core_cell_subtract(cell, box.low); }

static CoreCell cube_of(const Breaker *breaker, CoreCell cell) {
    cell = within(breaker->piece->bounds, cell);
    return core_cell(cell.x / breaker->spacing, cell.y / breaker->spacing,
                     cell.z / breaker->spacing);
}

// Each cube of the lattice that the piece reaches into gives about one and a half clumps.
static bool choose_spacing(Breaker *breaker) {
    GameCellSet cubes = {0};
    bool has_memory = true;
    for (breaker->spacing = LEAST_SPACING; breaker->spacing < MOST_SPACING; breaker->spacing++) {
        game_cell_set_clear(&cubes);
        for (int i = 0; i < breaker->piece->count && has_memory; i++)
            has_memory = game_cell_set_add(
                &cubes, game_leaf_of(cube_of(breaker, breaker->piece->leaves[i].origin)));
        if (3 * cubes.cell_count <= 2 * CLUMPS_IN_A_PIECE) break;
    }
    game_cell_set_free(&cubes);
    return has_memory;
}

// The points that belong to the corners of one cube of the lattice.
typedef struct {
    CoreCell cube;
    CoreVec3 points[8];
    uint32_t hashes[8];
} Sites;

static void place_sites(const Breaker *breaker, CoreCell cube, Sites *sites) {
    sites->cube = cube;
    for (int i = 0; i < 8; i++) {
        CoreCell corner = core_cell(cube.x + (i & 1), cube.y + (i >> 1 & 1), cube.z + (i >> 2));
        uint64_t bits = breaker->seed;
        for (int axis = 0; axis < 3; axis++) bits = core_mix64(bits + (uint32_t)corner.at[axis]);
        sites->hashes[i] = (uint32_t)(bits >> 32);
        for (int axis = 0; axis < 3; axis++, bits >>= 10)
            sites->points[i].at[axis] =
                breaker->spacing *
                (corner.at[axis] + JITTER * ((double)(bits & 1023) / 1023 - 0.5));
    }
}

static uint32_t nearest_site(const Breaker *breaker, CoreCell cell, Sites *sites) {
    if (breaker->piece->cell_count <= WHOLE_CELLS) return 0;
    CoreCell cube = cube_of(breaker, cell);
    if (!core_cell_equal(cube, sites->cube)) place_sites(breaker, cube, sites);
    CoreVec3 centre =
        core_vec3_add(game_cell_offset(cell, breaker->piece->bounds.low), core_vec3(0.5, 0.5, 0.5));
    double least = INFINITY;
    int nearest = 0;
    for (int i = 0; i < 8; i++) {
        CoreVec3 away = core_vec3_subtract(sites->points[i], centre);
        double square = core_vec3_dot(away, away);
        nearest = square < least ? i : nearest;
        least = square < least ? square : least;
    }
    return sites->hashes[nearest];
}

static bool fits(CoreBox box) {
    CoreCell size = within(box, box.high);
    return core_max(size.x, core_max(size.y, size.z)) <= GAME_MAX_CLUMP_SIDE;
}

// An earlier group that the cells from `first` on touch, and fit into. 0 for none.
static int32_t find_host(const Breaker *breaker, int first, CoreBox box) {
    for (int i = first; i < breaker->taken; i++)
        for (int face = 0; face < GAME_FACES; face++) {
            const Slot *next = slot_of(breaker, game_cell_beyond(breaker->cells[i], face));
            if (next && next->group > 0 && next->group <= breaker->groups.count &&
                fits(core_box_join(breaker->groups.at[next->group - 1], box)))
                return next->group;
        }
    return 0;
}

static bool grow_group(Breaker *breaker, CoreCell root) {
    CoreBox box = core_box_cube(root, 0);
    int first = breaker->taken;
    Slot *start = slot_of(breaker, root);
    start->group = breaker->groups.count + 1;
    breaker->cells[breaker->taken++] = root;
    for (int i = first; i < breaker->taken; i++)
        for (int face = 0; face < GAME_FACES; face++) {
            CoreCell cell = game_cell_beyond(breaker->cells[i], face);
            Slot *slot = slot_of(breaker, cell);
            if (!slot || slot->group || slot->site != start->site) continue;
            CoreBox grown = core_box_join(box, core_box_cube(cell, 0));
            if (!fits(grown)) continue;
            box = grown;
            slot->group = start->group;
            breaker->cells[breaker->taken++] = cell;
        }
    int32_t host = breaker->taken - first < CRUMB_CELLS ? find_host(breaker, first, box) : 0;
    if (!host) return CORE_APPEND(breaker->groups, box);
    for (int i = first; i < breaker->taken; i++) slot_of(breaker, breaker->cells[i])->group = host;
    breaker->groups.at[host - 1] = core_box_join(breaker->groups.at[host - 1], box);
    return true;
}

static bool form_groups(Breaker *breaker, GameTerrain *terrain) {
    const GameCellSet *piece = breaker->piece;
    Sites sites;
    place_sites(breaker, core_cell(0, 0, 0), &sites);
    for (int i = 0; i < piece->count; i++) {
        CoreMaterialId materials[SVO_LEAF_CELLS];
        game_terrain_leaf_materials(terrain, piece->leaves[i].origin, materials);
        for (GameLeafCells left = piece->leaves[i]; left.cells; left.cells &= left.cells - 1)
            *first_slot(breaker, i, left.cells) =
                (Slot){materials[__builtin_ctzll(left.cells)],
                       nearest_site(breaker, game_first_cell(left), &sites), 0};
    }
    for (int i = 0; i < piece->count; i++)
        for (GameLeafCells left = piece->leaves[i]; left.cells; left.cells &= left.cells - 1)
            if (!first_slot(breaker, i, left.cells)->group &&
                !grow_group(breaker, game_first_cell(left)))
                return false;
    return true;
}

static bool form_clumps(const Breaker *breaker, GameClumps *clumps) {
    int first = clumps->count;
    CoreError error;
    for (int i = 0; i < breaker->groups.count; i++) {
        CoreBox box = breaker->groups.at[i];
        GameClump clump = {.home = box.low, .pose.turn = {1, 0, 0, 0}};
        if (!CORE_APPEND(*clumps, clump) ||
            !core_grid_create(&clumps->at[first + i].model,
                              (CoreBox){.high = within(box, box.high)}, &error))
            return false;
    }
    for (int i = 0; i < breaker->taken; i++) {
        const Slot *slot = slot_of(breaker, breaker->cells[i]);
        CoreGrid *model = &clumps->at[first + slot->group - 1].model;
        CoreCell cell = within(breaker->groups.at[slot->group - 1], breaker->cells[i]);
        model->cells[core_grid_index(model, cell)] = slot->material;
    }
    for (int i = first; i < clumps->count; i++) {
        GameClump *clump = &clumps->at[i];
        if (!game_clump_weigh(clump)) return false;
        clump->pose.position = clump->centre;
        clump->last_pose = clump->pose;
        game_clump_refresh(clump);
    }
    return true;
}

// The spin of the whole piece about its foot, which is given from its first cell. It falls the way
// that it leans, if it does.
static CoreVec3 find_topple(Breaker *breaker, double gravity, CoreVec3 *pivot) {
    CoreBox whole = {0}, foot = {0};
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int i = 0; i < breaker->groups.count; i++)
        whole = core_box_join(whole, breaker->groups.at[i]);
    for (int i = 0; i < breaker->taken; i++) {
        CoreCell cell = breaker->cells[i];
        if (cell.y == whole.low.y) foot = core_box_join(foot, core_box_cube(cell, 0));
        sum = core_vec3_add(sum, game_cell_offset(cell, breaker->cells[0]));
    }
    CoreVec3 size = game_cell_offset(foot.high, foot.low);
    *pivot = core_vec3_add(game_cell_offset(foot.low, breaker->cells[0]),
                           core_vec3(size.x / 2, 0, size.z / 2));
    double height = whole.high.y - whole.low.y;
    if (height < 3 || height < SLENDER * fmax(size.x, size.z)) return core_vec3(0, 0, 0);
    CoreVec3 lean = core_vec3_add(core_vec3_from_angles(360 * draw(breaker), 0),
                                  core_vec3(4 * (sum.x / breaker->taken + 0.5 - pivot->x), 0,
                                            4 * (sum.z / breaker->taken + 0.5 - pivot->z)));
    return core_vec3_scale(core_vec3_cross(core_vec3(0, 1, 0), core_vec3_normalize(lean)),
                           LEAN * sqrt(fmax(gravity, 0) / height));
}

static void set_moving(Breaker *breaker, double gravity, GameClump *clumps) {
    CoreVec3 pivot, spin = find_topple(breaker, gravity, &pivot);
    double scatter = breaker->groups.count > 1 ? SCATTER * gravity : 0;
    for (int i = 0; i < breaker->groups.count; i++) {
        GameClump *clump = &clumps[i];
        CoreVec3 centre =
            core_vec3_add(game_cell_offset(clump->home, breaker->cells[0]), clump->centre);
        clump->velocity = core_vec3_cross(spin, core_vec3_subtract(centre, pivot));
        clump->spin = spin;
        for (int axis = 0; axis < 3; axis++) {
            clump->velocity.at[axis] += scatter * (draw(breaker) - 0.5);
            clump->spin.at[axis] += scatter * (draw(breaker) - 0.5) / clump->radius;
        }
    }
}

bool game_break_piece(const GameCellSet *piece, GameTerrain *terrain, uint64_t seed, double gravity,
                      GameClumps *clumps) {
    if (piece->cell_count == 0) return true;
    Breaker breaker = {piece, seed,
                       .slots = calloc((size_t)piece->count * SVO_LEAF_CELLS, sizeof(Slot)),
                       .cells = calloc((size_t)piece->cell_count, sizeof(CoreCell))};
    int first = clumps->count;
    bool is_broken = breaker.slots && breaker.cells && choose_spacing(&breaker) &&
                     form_groups(&breaker, terrain) && form_clumps(&breaker, clumps);
    if (is_broken) set_moving(&breaker, gravity, &clumps->at[first]);
    while (!is_broken && clumps->count > first) game_clump_free(&clumps->at[--clumps->count]);
    free(breaker.slots);
    free(breaker.cells);
    free(breaker.groups.at);
    return is_broken;
}
