// A tick wakes the cells round the stirs that are due, finds the next move of each, and only then
// makes the moves. So the order of the cells does not matter.
#include "game/liquids/flow.h"

#include "core/base/list.h"
#include "game/liquids/plugs.h"
#include "game/liquids/rule.h"
#include "svo/edits/drift.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    GameBasinSpot spot;
    GameFluid before;
    GameFlowMove move;
    int impetus;
} Change;

struct GameFlow {
    GameBasin basin;
    GameBasinBlocks awake;
    struct {
        Change *at;
        int count, capacity;
    } changes;
    struct {
        SvoDot *at;
        int count, capacity;
    } dots;
    GameFlowWork work;
    GameFlowListener listener;
};

GameFlow *game_flow_create(const GdlGame *definition, CorePalette *palette, SvoEdits *edits) {
    assert(palette == svo_edits_source(edits).palette);
    GameFlow *flow = calloc(1, sizeof *flow);
    if (!flow) return NULL;
    flow->basin = (GameBasin){.edits = edits, .fluids.palette = palette};
    if (game_fluids_add_liquids(&flow->basin.fluids, definition)) return flow;
    game_flow_destroy(flow);
    return NULL;
}

void game_flow_rest(GameFlow *flow) {
    game_basin_empty(&flow->basin);
    free((void *)flow->awake.at);
    free(flow->changes.at);
    free(flow->dots.at);
    *flow = (GameFlow){.basin = flow->basin, .work = flow->work, .listener = flow->listener};
}

void game_flow_destroy(GameFlow *flow) {
    if (!flow) return;
    game_flow_rest(flow);
    game_fluids_free(&flow->basin.fluids);
    free(flow);
}

void game_flow_listen(GameFlow *flow, GameFlowListener listener) { flow->listener = listener; }
GameFlowWork game_flow_work(const GameFlow *flow) { return flow->work; }

bool game_flow_find_liquid(GameFlow *flow, CoreCell cell, bool *is_near) {
    GameBasin *basin = &flow->basin;
    if (!game_basin_refresh(basin)) return false;
    const GameBasinSpot spot = game_spot_at(basin, cell);
    *is_near = game_fluid_at(spot).liquid;
    for (int face = 0; face < GAME_FACES && !*is_near; face++)
        *is_near = game_fluid_at(game_spot_beyond(basin, spot, face)).liquid;
    return !basin->is_out_of_memory;
}

static void unmark(GameStirring *stirring, CoreCell cell) {
    for (int mark = 0; mark < GAME_MARK_COUNT; mark++)
        game_cell_set_remove(&stirring->marks[mark], game_leaf_of(cell));
}

static bool add_mark(GameStirring *stirring, GameMark mark, CoreCell cell) {
    GameCellSet *set = &stirring->marks[mark];
    return set->cell_count >= GAME_MOST_MARKS || game_cell_set_add(set, game_leaf_of(cell));
}

bool game_flow_note(GameFlow *flow, GameStirring *stirring, GameFlowEdit edit) {
    GameFluids *fluids = &flow->basin.fluids;
    if (!game_fluids_catch_up(fluids)) return false;
    const GameFluid before = fluids->of_material.at[edit.before];
    const GameFluid now = fluids->of_material.at[edit.now];
    if (before.liquid == now.liquid && before.level == now.level) return true;
    unmark(stirring, edit.cell);
    const GameMark mark = now.level == GAME_SOURCE    ? GAME_POURED
                          : before.level == GAME_WALL ? GAME_OPENED
                          : now.level == GAME_WALL    ? GAME_PLUGGED
                                                      : GAME_EMPTIED;
    const bool is_marked = now.level == GAME_SOURCE ||
                           (now.level == GAME_DRY && !game_is_open(before)) ||
                           (now.level == GAME_WALL && before.level == GAME_SOURCE);
    if (is_marked && !add_mark(stirring, mark, edit.cell)) return false;
    return !edit.is_near_liquid || stirring->stirs.count >= GAME_MOST_STIRS ||
           game_add_stir(stirring, (GameStir){edit.cell, GAME_FULL_IMPETUS, 0});
}

static inline void wake(GameFlow *flow, GameBasinSpot spot, int impetus) {
    GameBasinBlock *block = spot.block;
    if (game_fluid_at(spot).level == GAME_WALL) return;
    if (!block->is_awake) {
        block->is_awake = CORE_APPEND(flow->awake, block);
        flow->basin.is_out_of_memory |= !block->is_awake;
    }
    block->awake[spot.index / 64] |= (uint64_t)1 << spot.index % 64;
    block->impetus[spot.index] = (uint8_t)core_max(block->impetus[spot.index], impetus);
}

// Whether liquid spreads depends on what is under it, so those beside the cell above wake too.
static void wake_round(GameFlow *flow, GameStir stir) {
    GameBasin *basin = &flow->basin;
    const GameBasinSpot spot = game_spot_at(basin, stir.cell);
    const GameBasinSpot above = game_spot_beyond(basin, spot, GAME_ABOVE);
    wake(flow, spot, stir.impetus);
#pragma GCC unroll 6
    for (int face = 0; face < GAME_FACES; face++) {
        wake(flow, game_spot_beyond(basin, spot, face), stir.impetus);
        if (face / 2 != 1 && game_fluid_at(above).liquid)
            wake(flow, game_spot_beyond(basin, above, face), stir.impetus);
    }
}

// The blocks that a tick's stirs are in.
typedef struct {
    CoreCell at[GAME_STIRRED_BLOCKS_A_TICK];
    int count, stirs;
} Quota;

static bool admit(Quota *quota, CoreCell cell) {
    const CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    if (quota->stirs == GAME_STIRS_A_TICK) return false;
    int place = quota->count;
    while (place > 0 && !core_cell_equal(quota->at[place - 1], origin)) place--;
    if (place == 0 && quota->count == GAME_STIRRED_BLOCKS_A_TICK) return false;
    if (place == 0) quota->at[quota->count++] = origin;
    quota->stirs++;
    return true;
}

// Gives whether any that are left have full impetus.
static bool follow_stirs(GameFlow *flow, GameStirring *stirring, int64_t tick) {
    Quota quota = {0};
    bool has_room = true, has_fresh = false;
    int kept = 0;
    stirring->quiet_until = INT64_MAX;
    for (int i = 0; i < stirring->stirs.count; i++) {
        const GameStir stir = stirring->stirs.at[i];
        if (stir.due <= tick && has_room) has_room = admit(&quota, stir.cell);
        if (stir.due <= tick && has_room) {
            wake_round(flow, stir);
            continue;
        }
        stirring->stirs.at[kept++] = stir;
        has_fresh |= stir.impetus == GAME_FULL_IMPETUS;
        if (stir.due < stirring->quiet_until) stirring->quiet_until = stir.due;
    }
    stirring->stirs.count = kept;
    return has_fresh;
}

static void examine(GameFlow *flow, const GameCellSet *marks, GameBasinBlock *block) {
    for (int word = 0; word < GAME_BLOCK_WORDS; word++) {
        for (uint64_t left = block->awake[word]; left; left &= left - 1) {
            const GameBasinSpot spot = {block, 64 * word + __builtin_ctzll(left)};
            const int impetus = block->impetus[spot.index];
            const Change change = {spot, game_fluid_at(spot),
                                   game_next_move(&flow->basin, marks, spot, impetus > 0), impetus};
            block->impetus[spot.index] = 0;
            flow->work.examined++;
            if (change.move.kind != GAME_STAYS && !CORE_APPEND(flow->changes, change))
                flow->basin.is_out_of_memory = true;
        }
        block->awake[word] = 0;
    }
    block->is_awake = false;
}

// All cells of a liquid move on the same ticks, so that pictures need refreshing less often.
static GameStir stir_after(const GameFlow *flow, const Change *change, int64_t tick) {
    const CoreCell cell = game_spot_cell(change->spot);
    if (change->move.kind == GAME_FILLS) return (GameStir){cell, GAME_FULL_IMPETUS, tick + 1};
    const GameFluid liquid = change->before.liquid ? change->before : change->move.fluid;
    const int ticks = game_rules_of(&flow->basin.fluids, liquid)->ticks;
    return (GameStir){cell, core_max(change->impetus - 1, 0), (tick / ticks + 1) * ticks};
}

// Liquid that has drained away leaves nothing to save.
static bool find_state(GameFlow *flow, const Change *change, SvoState *state, CoreError *error) {
    *state = change->move.product;
    if (change->move.kind != GAME_REACTS &&
        !game_fluid_material(&flow->basin.fluids, change->move.fluid, state, error))
        return false;
    if (*state == CORE_AIR && game_is_natural_air(&flow->basin, change->spot))
        *state = SVO_UNTOUCHED;
    return true;
}

static bool make_changes(GameFlow *flow, GameStirring *stirring, int64_t tick, CoreError *error) {
    const int count = flow->changes.count;
    if (!CORE_RESERVE(flow->dots.at, flow->dots.capacity, count))
        return core_fail_out_of_memory(error);
    for (int i = 0; i < count; i++) {
        const Change *change = &flow->changes.at[i];
        const GameStir stir = stir_after(flow, change, tick);
        flow->dots.at[i].cell = stir.cell;
        if (!find_state(flow, change, &flow->dots.at[i].state, error)) return false;
        if (!game_add_stir(stirring, stir)) return core_fail_out_of_memory(error);
        if (change->move.kind != GAME_FLOWS) unmark(stirring, stir.cell);
        change->spot.block->cells[change->spot.index] = change->move.fluid;
    }
    if (flow->basin.is_out_of_memory) return core_fail_out_of_memory(error);
    if (!svo_edits_drift(flow->basin.edits, flow->dots.at, count, error)) return false;
    game_basin_accept_changes(&flow->basin);
    flow->work.changed += count;
    return true;
}

static void tell_listener(const GameFlow *flow) {
    const GameFluids *fluids = &flow->basin.fluids;
    for (int i = 0; flow->listener.changed && i < flow->changes.count; i++) {
        const Change *change = &flow->changes.at[i];
        const CoreMaterialId before = game_source_of(fluids, change->before);
        const CoreMaterialId now = change->move.kind == GAME_REACTS
                                       ? change->move.product
                                       : game_source_of(fluids, change->move.fluid);
        if (before != now)
            flow->listener.changed(flow->listener.context, flow->dots.at[i].cell, before, now);
    }
}

// What a plug has cut off becomes flow, with nothing to feed it.
static bool follow_plugs(GameFlow *flow, GameStirring *stirring, int64_t tick, CoreError *error) {
    if (stirring->marks[GAME_PLUGGED].cell_count == 0) return true;
    GameCellSet cut_off = {0};
    bool has_memory = game_find_cut_off(&flow->basin, stirring->marks, &cut_off);
    game_cell_set_clear(&stirring->marks[GAME_PLUGGED]);
    game_cell_set_sort(&cut_off); // A save changes the order of the marks.
    flow->changes.count = 0;
    for (int i = 0; i < cut_off.count; i++)
        for (GameLeafCells left = cut_off.leaves[i]; left.cells && has_memory;
             left.cells &= left.cells - 1) {
            const GameBasinSpot spot = game_spot_at(&flow->basin, game_first_cell(left));
            const GameFluid source = game_fluid_at(spot);
            const Change change = {spot,
                                   source,
                                   {GAME_FLOWS, .fluid = {source.liquid, GAME_FALLING}},
                                   GAME_FULL_IMPETUS};
            has_memory = CORE_APPEND(flow->changes, change);
        }
    game_cell_set_free(&cut_off);
    return has_memory ? make_changes(flow, stirring, tick, error) : core_fail_out_of_memory(error);
}

static bool move(GameFlow *flow, GameStirring *stirring, int64_t tick, CoreError *error) {
    if (!game_basin_refresh(&flow->basin)) return core_fail_out_of_memory(error);
    if (!follow_plugs(flow, stirring, tick, error)) return false;
    flow->awake.count = flow->changes.count = 0;
    bool keeps_marks = follow_stirs(flow, stirring, tick);
    const GameCellSet *marks = game_has_marks(stirring) ? stirring->marks : NULL;
    for (int i = 0; i < flow->awake.count; i++) examine(flow, marks, flow->awake.at[i]);
    for (int i = 0; marks && i < flow->changes.count; i++)
        keeps_marks |= flow->changes.at[i].move.kind == GAME_FILLS;
    if (!make_changes(flow, stirring, tick, error)) return false;
    if (!keeps_marks) game_forget_marks(stirring);
    tell_listener(flow);
    return true;
}

bool game_flow_tick(GameFlow *flow, GameStirring *stirring, int64_t tick, CoreError *error) {
    if (stirring->stirs.count == 0 || tick < stirring->quiet_until) {
        game_forget_marks(stirring); // A stir of full impetus would be due.
        return true;
    }
    const bool has_moved = move(flow, stirring, tick, error);
    if (!has_moved || stirring->stirs.count == 0) game_flow_rest(flow);
    if (stirring->stirs.count == 0) game_stirring_free(stirring);
    return has_moved;
}
