#include "game/collapse/collapse.h"

#include "core/base/list.h"
#include "game/collapse/breaking.h"
#include "game/collapse/cuts.h"
#include "game/collapse/perches.h"
#include "game/collapse/settling.h"
#include "game/physics/body.h"

#include <stdlib.h>

enum {
    MOST_GRAVITY = 1000,
    AVERAGED_STEPS = 8,
    CALM_STEPS = 16,                      // Still for this long is at rest.
    PATIENCE = 3 * GAME_STEPS_PER_SECOND, // What counts as still grows by as much again in this.
    LONGEST_FALL = 30 * GAME_STEPS_PER_SECOND, // Then there is no ground, and it stops where it is.
    CELLS_SETTLED_IN_A_STEP = 400,             // And the rest of that clump.
};
#define STILL_SPEED 0.6

struct GameCollapse {
    GameTerrain *terrain;
    SvoEdits *edits;
    GameBystanders bystanders;
    GameSupport *support;
    GameIslands *islands;
    GameSolver *solver; // NULL until something falls.
    GameCellSet lifted, claimed;
    GameBatch changes;
    GameHabits habits;
    CorePalette *palette;
};

void game_rubble_free(GameRubble *rubble) {
    for (int i = 0; i < rubble->clumps.count; i++) game_clump_free(&rubble->clumps.at[i]);
    free(rubble->clumps.at);
    free(rubble->unwritten.at);
    game_cell_set_free(&rubble->disturbed);
    game_cell_set_free(&rubble->perched);
    game_cell_set_free(&rubble->loose);
    game_parcels_free(&rubble->landed);
    *rubble = (GameRubble){0};
}

GameCollapse *game_collapse_create(GameTerrain *terrain, SvoEdits *edits, CoreSource landscape,
                                   GameBystanders bystanders) {
    GameCollapse *collapse = calloc(1, sizeof *collapse);
    if (!collapse) return NULL;
    *collapse = (GameCollapse){terrain, edits, bystanders, game_support_create(terrain),
                               .islands = game_islands_create(landscape)};
    if (collapse->support && collapse->islands) return collapse;
    game_collapse_destroy(collapse);
    return NULL;
}

void game_collapse_destroy(GameCollapse *collapse) {
    if (!collapse) return;
    game_support_destroy(collapse->support);
    game_islands_destroy(collapse->islands);
    game_solver_destroy(collapse->solver);
    game_cell_set_free(&collapse->lifted);
    game_cell_set_free(&collapse->claimed);
    free(collapse->changes.at);
    free(collapse);
}

void game_collapse_set_palette(GameCollapse *collapse, CorePalette *palette) {
    collapse->palette = palette;
}

void game_collapse_set_habits(GameCollapse *collapse, GameHabits habits) {
    collapse->habits = habits;
}

void game_collapse_expect_diggers(GameCollapse *collapse, int count) {
    game_support_expect_diggers(collapse->support, count);
}

const GameBatch *game_collapse_changes(const GameCollapse *collapse) { return &collapse->changes; }
uint64_t game_collapse_work(const GameCollapse *collapse) {
    return game_support_work(collapse->support);
}

bool game_collapse_review_perches(GameCollapse *collapse, GameRubble *rubble) {
    return game_review_perches(&rubble->perched, collapse->support, collapse->bystanders,
                               &rubble->disturbed);
}

static bool break_loose_pieces(GameCollapse *collapse, GameRubble *rubble, double gravity,
                               uint64_t seed) {
    GameCellSet *lifted = &collapse->lifted;
    game_cell_set_clear(lifted);
    GameCutSite site = {collapse->terrain, collapse->support, collapse->islands};
    GamePieces falling = {0};
    bool has_memory = game_find_falling(&site, &rubble->disturbed, &falling);
    for (int i = 0; i < falling.count; i++)
        game_leave_hanging(collapse->habits, collapse->terrain, &rubble->disturbed, &falling.at[i]);
    for (int i = 0; i < falling.count && has_memory; i++)
        has_memory = game_break_piece(&falling.at[i], collapse->terrain,
                                      core_mix64(seed + (uint64_t)lifted->cell_count), gravity,
                                      &rubble->clumps) &&
                     game_cell_set_add_all(lifted, &falling.at[i]);
    game_pieces_free(&falling);
    return has_memory && game_batch_dig(&collapse->changes, lifted);
}

// The clumps are already as if this had succeeded, so what fails is kept for the next step.
static bool write_changes(GameCollapse *collapse, GameRubble *rubble, int first, CoreError *error) {
    GameBatch *changes = &collapse->changes;
    if (game_batch_write(changes, first, collapse->edits, error)) return true;
    memmove(changes->at, changes->at + first,
            (size_t)(changes->count - first) * sizeof *changes->at);
    changes->count -= first;
    free(rubble->unwritten.at);
    rubble->unwritten = *changes;
    *changes = (GameBatch){0};
    return false;
}

static bool lift(GameCollapse *collapse, GameRubble *rubble, double gravity, uint64_t seed,
                 CoreError *error) {
    if (rubble->disturbed.count == 0) return true;
    GameClumps *clumps = &rubble->clumps;
    int before = clumps->count;
    if (!break_loose_pieces(collapse, rubble, gravity, seed)) {
        while (clumps->count > before) game_clump_free(&clumps->at[--clumps->count]);
        return core_fail_out_of_memory(error);
    }
    game_cell_set_clear(&rubble->disturbed);
    return write_changes(collapse, rubble, 0, error);
}

// What a column held may fall in turn.
static bool pour(GameCollapse *collapse, GameRubble *rubble, double gravity, CoreError *error) {
    if (gravity == 0) game_cell_set_clear(&rubble->loose);
    if (rubble->loose.count == 0) return true;
    GameClumps *clumps = &rubble->clumps;
    GameCellSet *lifted = &collapse->lifted, waiting = {0};
    const int before = clumps->count, first = collapse->changes.count;
    const GamePouring pouring = {
        collapse->habits, collapse->terrain, collapse->bystanders, gravity > 0 ? -1 : 1, clumps,
        lifted,           &waiting};
    game_cell_set_clear(lifted);
    if (!game_pour(&pouring, &rubble->loose) ||
        !game_cell_set_add_all(&rubble->disturbed, lifted) ||
        !game_batch_dig(&collapse->changes, lifted)) {
        while (clumps->count > before) game_clump_free(&clumps->at[--clumps->count]);
        game_cell_set_free(&waiting);
        return core_fail_out_of_memory(error);
    }
    game_cell_set_free(&rubble->loose);
    rubble->loose = waiting;
    return write_changes(collapse, rubble, first, error);
}

static bool is_out_of_time(const GameClump *clump) {
    return clump->age >= LONGEST_FALL || !core_box_contains(core_box_world(), clump->home);
}

static CoreVec3 averaged(CoreVec3 mean, CoreVec3 now) {
    return core_vec3_add(mean,
                         core_vec3_scale(core_vec3_subtract(now, mean), 1.0 / AVERAGED_STEPS));
}

static void grow_older(GameClump *clump) {
    clump->drift = averaged(clump->drift, clump->velocity);
    clump->mean_spin = averaged(clump->mean_spin, clump->spin);
    double speed =
        core_vec3_length(clump->drift) + core_vec3_length(clump->mean_spin) * clump->radius / 2;
    bool is_still = clump->is_touching && speed < STILL_SPEED * (1 + (double)clump->age / PATIENCE);
    clump->calm = is_still ? core_min(clump->calm + 1, CALM_STEPS) : core_max(clump->calm - 2, 0);
    clump->age = core_min(clump->age + 1, LONGEST_FALL);
}

static bool is_at_rest(const GameClump *clump) {
    return is_out_of_time(clump) || clump->is_buried ||
           (clump->is_grounded && clump->calm == CALM_STEPS);
}

// There is room.
static void unload(GameClump *clump, GameParcels *landed) {
    for (int i = 0; i < clump->parcels.count; i++)
        landed->at[landed->count++] = clump->parcels.at[i];
    clump->parcels.count = 0;
}

static bool watch_landed(GameCollapse *collapse, GameRubble *rubble, GameCellSet *watched,
                         GameCellChange landed) {
    const GameHabits *habits = &collapse->habits;
    const bool is_loose =
        habits->of && habits->of(habits->context, landed.material) == GAME_FALLS_LOOSELY;
    return game_cell_set_add(watched, game_leaf_of(landed.cell)) &&
           (!is_loose || game_cell_set_add(&rubble->loose, game_leaf_of(landed.cell)));
}

// What a clump lands on may be a mere speck, so the next step checks, unless an object may hold it.
static bool settle(GameCollapse *collapse, GameRubble *rubble, GameClump *clump) {
    GameBatch *changes = &collapse->changes;
    int first = changes->count;
    GameSettling settling = {collapse->terrain, changes, &collapse->claimed,
                             .bystanders = collapse->bystanders, .palette = collapse->palette};
    GameParcels *landed = &rubble->landed;
    if (!CORE_RESERVE(landed->at, landed->capacity, landed->count + clump->parcels.count))
        return false;
    GameSettled result = game_settle_clump(&settling, clump);
    // One that finds no room tries again, and must not sink out of the world meanwhile.
    if (result == GAME_NO_ROOM) clump->home = game_cell_in_world(clump->home);
    if (result != GAME_SETTLED) return result == GAME_NO_ROOM;
    bool has_memory = true;
    bool is_perched = settling.is_beside_object;
    for (int i = first; i < changes->count && !is_perched; i++)
        is_perched = game_is_beside(&rubble->perched, changes->at[i].cell);
    GameCellSet *watched = is_perched ? &rubble->perched : &rubble->disturbed;
    for (int i = first; i < changes->count && has_memory && !is_out_of_time(clump); i++)
        has_memory = watch_landed(collapse, rubble, watched, changes->at[i]);
    unload(clump, landed);
    game_clump_free(clump);
    return has_memory;
}

static bool fall(GameCollapse *collapse, GameRubble *rubble, int moving, double gravity,
                 CoreError *error) {
    if (moving == 0) return true;
    GameClumps *clumps = &rubble->clumps;
    int first = collapse->changes.count;
    if (!collapse->solver) collapse->solver = game_solver_create();
    if (!collapse->solver) return core_fail_out_of_memory(error);
    if (!game_solver_step(collapse->solver, clumps->at, moving, collapse->terrain,
                          collapse->bystanders, gravity, error))
        return false;
    game_cell_set_clear(&collapse->claimed);
    bool has_memory = true;
    int kept = 0;
    for (int i = 0; i < clumps->count; i++) {
        GameClump *clump = &clumps->at[i];
        if (i < moving) grow_older(clump);
        if (i < moving && has_memory && is_at_rest(clump) &&
            collapse->claimed.cell_count < CELLS_SETTLED_IN_A_STEP)
            has_memory = settle(collapse, rubble, clump);
        if (clump->cell_count > 0) clumps->at[kept++] = *clump;
    }
    clumps->count = kept;
    return write_changes(collapse, rubble, first, error) &&
           (has_memory || core_fail_out_of_memory(error));
}

bool game_collapse_step(GameCollapse *collapse, GameRubble *rubble, double gravity, uint64_t seed,
                        CoreError *error) {
    gravity = core_clamp_real(gravity, -MOST_GRAVITY, MOST_GRAVITY);
    collapse->changes.count = 0;
    if (!game_batch_write(&rubble->unwritten, 0, collapse->edits, error)) return false;
    rubble->unwritten.count = 0;
    // New clumps first move in the next step, so that the two costs fall in different frames.
    int moving = core_min(rubble->clumps.count, GAME_MAX_MOVING_CLUMPS);
    return lift(collapse, rubble, gravity, seed, error) && pour(collapse, rubble, gravity, error) &&
           fall(collapse, rubble, moving, gravity, error);
}
