// Flow against the same rule written out for a dense grid, which looks at every cell in every tick.
#include "game/liquids/flow.h"
#include "tests/support/gdl_games.h"
#include "tests/support/page_store.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

static const char text[] =
    "Voxel Rock = \"#888\"\n"
    "Voxel Water = (\"Liquid\" = true \"FlowSpeed\" = 30)\n"
    "Voxel Lava = (\"Liquid\" = true \"Flows\" = 3 \"FlowSpeed\" = 20 \"Meets\" = \"Water Tar\"\n"
    "  \"Becomes\" = \"Rock Water\" \"FlowBecomes\" = \"Rock Rock\")\n"
    "Voxel Oil = (\"Liquid\" = true \"Flows\" = 15 \"FlowSpeed\" = 60)\n"
    "Voxel Tar = (\"Liquid\" = true \"Flows\" = 0)\n"
    "Voxel Acid = (\"Liquid\" = true \"Flows\" = 2 \"FlowSpeed\" = 60 \"Meets\" = \"Oil\"\n"
    "  \"Becomes\" = \"Tar\" \"FlowBecomes\" = \"Air\")\n";

enum { ROCK, WATER, LAVA, OIL, TAR, ACID, VOXELS, AIR = VOXELS };
enum { SIDE = 14, CELLS = SIDE * SIDE * SIDE, HORIZON = 4, ASLEEP = -1, UNMARKED = -1 };
enum { UP = SIDE * SIDE };
static const int sides[] = {-1, 1, -SIDE, SIDE}, all_round[] = {-1, 1, -SIDE, SIDE, -UP, UP};

typedef struct {
    int voxel;
    int height; // In sixteenths. 0 for a source, and for what is no liquid.
} Cell;

// Its outermost two layers are rock, and stay so.
typedef struct {
    const GdlVoxel *voxels[VOXELS];
    Cell cells[CELLS];
    bool is_natural_liquid[CELLS];
    int marks[CELLS];
    int stirs[HORIZON][CELLS]; // Their impetus, by the tick in which they are due.
    int64_t tick;
} Model;

static bool is_liquid(Cell cell) { return cell.voxel != ROCK && cell.voxel != AIR; }
static bool is_source(Cell cell) { return is_liquid(cell) && cell.height == 0; }
static bool is_open(Cell cell) { return cell.voxel == AIR || cell.height > 0; }
static bool is_same(Cell a, Cell b) { return a.voxel == b.voxel && a.height == b.height; }
static int flows(const Model *model, Cell cell) {
    return is_liquid(cell) ? model->voxels[cell.voxel]->liquid.flows : 0;
}
static bool is_hole(const Model *model, int at) {
    return model->marks[at] == GAME_OPENED || model->marks[at] == GAME_EMPTIED;
}

static int voxel_of(const Model *model, CoreMaterialId base) {
    int voxel = 0;
    while (voxel < VOXELS && model->voxels[voxel]->material != base) voxel++;
    return voxel;
}

static bool react(const Model *model, int at, Cell *next) {
    const Cell own = model->cells[at];
    const GdlLiquid *liquid = &model->voxels[own.voxel]->liquid;
    for (int i = 0; i < liquid->meeting_count; i++)
        for (int j = 0; j < 6; j++) {
            const GdlMeeting *meeting = &liquid->meetings[i];
            if (model->cells[at + all_round[j]].voxel != voxel_of(model, meeting->other)) continue;
            *next = (Cell){
                voxel_of(model, own.height ? meeting->flow_becomes : meeting->source_becomes), 0};
            return true;
        }
    return false;
}

static bool can_fill(const Model *model, int hole, int from) {
    const Cell source = model->cells[from];
    if (!is_source(source) || !flows(model, source) || model->marks[from] == GAME_POURED)
        return false;
    int fellows = 0;
    for (int i = 0; i < 6; i++) {
        const int next = from + all_round[i];
        if (all_round[i] != UP && is_open(model->cells[next]) && !is_hole(model, next))
            return false;
        fellows += is_same(model->cells[next], source);
    }
    return model->marks[hole] == GAME_OPENED || fellows >= 2;
}

static bool fill(const Model *model, int at, Cell *next) {
    for (int i = -1; i < 4 && is_hole(model, at); i++) {
        const int from = at + (i < 0 ? UP : sides[i]);
        if (!can_fill(model, at, from)) continue;
        *next = model->cells[from];
        return true;
    }
    return false;
}

// How many cells it still spreads.
static int reach(const Model *model, int at) {
    const Cell cell = model->cells[at], below = model->cells[at - UP];
    if (is_source(cell) ? is_open(below) : below.voxel != ROCK) return 0;
    const int most = flows(model, cell);
    for (int left = 0; left < most; left++)
        if (cell.height == CORE_FULL_HEIGHT * (left + 1) / (most + 1)) return left;
    return most;
}

static Cell flow(const Model *model, int at) {
    const Cell own = model->cells[at], above = model->cells[at + UP];
    if (flows(model, above) && (own.voxel == AIR || own.voxel == above.voxel))
        return (Cell){above.voxel, CORE_FULL_HEIGHT};
    Cell next = {AIR, 0};
    for (int i = 0, best = 0; i < 4; i++) {
        const Cell side = model->cells[at + sides[i]];
        if (!is_liquid(side) || (own.voxel != AIR && own.voxel != side.voxel)) continue;
        if (reach(model, at + sides[i]) <= best) continue;
        best = reach(model, at + sides[i]);
        next = (Cell){side.voxel, CORE_FULL_HEIGHT * best / (flows(model, side) + 1)};
    }
    return next;
}

static int impetus_at(const Model *model, int at) {
    const int *stirs = model->stirs[model->tick % HORIZON];
    int impetus = stirs[at];
    for (int i = 0; i < 6; i++) impetus = core_max(impetus, stirs[at + all_round[i]]);
    for (int i = 0; i < 4; i++)
        if (is_liquid(model->cells[at + sides[i]]))
            impetus = core_max(impetus, stirs[at + sides[i] - UP]);
    return impetus;
}

static void stir(Model *model, int at, int64_t tick, int impetus) {
    int *stirred = &model->stirs[tick % HORIZON][at];
    *stirred = core_max(*stirred, impetus);
}

// Gives `label` to the plug, or the sources of one liquid, that this cell is part of.
static void spread_label(const Model *model, int labels[CELLS], int at, int label) {
    labels[at] = label;
    for (int i = 0; i < 6; i++) {
        const int next = at + all_round[i];
        if (!labels[next] &&
            (model->marks[at] == GAME_PLUGGED ? model->marks[next] == GAME_PLUGGED
                                              : is_same(model->cells[next], model->cells[at])))
            spread_label(model, labels, next, label);
    }
}

// No body here is too large to be cut off.
static void model_plugs(Model *model) {
    int labels[CELLS] = {0}, size[CELLS] = {0}, held[CELLS] = {0}, supply[CELLS] = {0};
    bool is_lake[CELLS] = {0}, is_cut_off[CELLS] = {0};
    for (int at = 0; at < CELLS; at++) {
        const Cell own = model->cells[at];
        if (!labels[at] &&
            (model->marks[at] == GAME_PLUGGED || (is_source(own) && flows(model, own))))
            spread_label(model, labels, at, at);
        if (!labels[at] || !is_source(own)) continue;
        bool spills = is_open(model->cells[at - UP]);
        for (int i = 0; i < 4; i++) spills |= is_open(model->cells[at + sides[i]]);
        size[labels[at]]++;
        held[labels[at]] += !spills;
        is_lake[labels[at]] |= model->is_natural_liquid[at] || model->marks[at] == GAME_POURED;
    }
    for (int pass = 0; pass < 2; pass++)
        for (int at = 0; at < CELLS; at++)
            for (int i = 0; i < 6 && model->marks[at] == GAME_PLUGGED; i++) {
                const int plug = labels[at], body = labels[at + all_round[i]];
                supply[plug] = core_max(supply[plug], is_lake[body] ? CELLS : held[body]);
                is_cut_off[body] |=
                    !is_lake[body] && held[body] < size[body] && size[body] < supply[plug];
            }
    for (int at = 0; at < CELLS; at++) {
        if (model->marks[at] == GAME_PLUGGED) model->marks[at] = UNMARKED;
        if (!is_cut_off[labels[at]]) continue;
        const int ticks = model->voxels[model->cells[at].voxel]->liquid.ticks;
        model->cells[at].height = CORE_FULL_HEIGHT;
        stir(model, at, (model->tick / ticks + 1) * ticks, GAME_FULL_IMPETUS - 1);
    }
}

static void model_tick(Model *model) {
    model_plugs(model);
    Model *next = malloc(sizeof *next);
    if (!next) abort();
    *next = *model;
    bool has_filled = false;
    for (int at = 0; at < CELLS; at++) {
        const Cell own = model->cells[at];
        const int impetus = own.voxel == ROCK ? ASLEEP : impetus_at(model, at);
        Cell *now = &next->cells[at];
        next->stirs[model->tick % HORIZON][at] = ASLEEP;
        if (impetus == ASLEEP) continue;
        if (impetus > 0 && is_liquid(own) && react(model, at, now)) {
            next->marks[at] = UNMARKED;
        } else if (is_open(own) && fill(model, at, now)) {
            next->marks[at] = UNMARKED;
            stir(next, at, model->tick + 1, GAME_FULL_IMPETUS);
            has_filled = true;
            continue;
        } else if (own.height > 0 || (own.voxel == AIR && impetus > 0)) {
            *now = flow(model, at);
        }
        if (is_same(own, *now)) continue;
        const int ticks = model->voxels[is_liquid(own) ? own.voxel : now->voxel]->liquid.ticks;
        stir(next, at, (model->tick / ticks + 1) * ticks, core_max(impetus - 1, 0));
    }
    for (int at = 0; at < CELLS && !has_filled; at++) next->marks[at] = UNMARKED;
    next->tick++;
    *model = *next;
    free(next);
}

typedef struct {
    TestGame loaded;
    Model model;
    CoreGrid base;
    TestPageStore store;
    SvoEdits *edits;
    GameFlow *flow;
    GameStirring stirring;
} Trial;

static CoreCell cell_number(const Trial *trial, int at) {
    return core_cell_add(trial->base.box.low, core_cell(at % SIDE, at / UP, at / SIDE % SIDE));
}

static Cell cell_of(const Trial *trial, CoreMaterialId id) {
    const CorePalette *palette = &trial->loaded.palette;
    return (Cell){voxel_of(&trial->model, core_material_base(palette, id)),
                  core_palette_get(palette, id)->pose.height};
}

static CoreMaterialId material_of(const Trial *trial, int voxel) {
    return voxel == AIR ? CORE_AIR : trial->model.voxels[voxel]->material;
}

static void read_cells(const Trial *trial, CoreMaterialId cells[CELLS]) {
    const CoreSource source = svo_edits_source(trial->edits);
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    for (int at = 0; at < CELLS; at++)
        cells[at] = source.type->cell(reader, cell_number(trial, at));
    source.type->close_reader(reader);
}

static CoreBox interior(const Trial *trial) {
    const CoreBox box = trial->base.box;
    return (CoreBox){core_cell_add(box.low, core_cell(2, 2, 2)),
                     core_cell_subtract(box.high, core_cell(2, 2, 2))};
}

// A lake over rough ground, across the corners of eight blocks.
static Trial *open_trial(TestRandom *random) {
    Trial *trial = calloc(1, sizeof *trial);
    if (!trial) abort();
    CoreError error;
    test_game_load(&trial->loaded, text);
    assert_int_equal(gdl_game_error_count(trial->loaded.game), 0);
    Model *model = &trial->model;
    for (int i = 0; i < VOXELS; i++)
        model->voxels[i] = gdl_game_syntax(trial->loaded.game, i)->voxel;
    const CoreCell low = test_random_cell(random, test_box(-11, -11, -11, -2, -2, -2));
    assert_true(core_grid_create(
        &trial->base, (CoreBox){low, core_cell_add(low, core_cell(SIDE, SIDE, SIDE))}, &error));
    const int shore = test_random_int(random, 0, 8);
    for (int at = 0; at < CELLS; at++) {
        const bool is_rock = !core_box_contains(interior(trial), cell_number(trial, at)) ||
                             test_random_int(random, 0, 9) > 2 * (at / UP) - 4;
        model->cells[at] = (Cell){is_rock ? ROCK : at / UP < shore ? WATER : AIR, 0};
        model->is_natural_liquid[at] = is_liquid(model->cells[at]);
        model->marks[at] = UNMARKED;
        for (int tick = 0; tick < HORIZON; tick++) model->stirs[tick][at] = ASLEEP;
        trial->base.cells[core_grid_index(&trial->base, cell_number(trial, at))] =
            material_of(trial, model->cells[at].voxel);
    }
    const SvoEditsOptions options = {core_grid_source(&trial->base, &trial->loaded.palette),
                                     test_page_store(&trial->store), 1 << 20};
    trial->edits = svo_edits_open(&options, &error);
    trial->flow = game_flow_create(trial->loaded.game, &trial->loaded.palette, trial->edits);
    assert_non_null(trial->flow);
    return trial;
}

static void close_trial(Trial *trial) {
    game_stirring_free(&trial->stirring);
    game_flow_destroy(trial->flow);
    svo_edits_close(trial->edits);
    test_page_store_clear(&trial->store);
    core_grid_free(&trial->base);
    test_game_free(&trial->loaded);
    free(trial);
}

static void model_note(Model *model, int at, Cell before) {
    const Cell now = model->cells[at];
    model->marks[at] = is_source(now)                           ? GAME_POURED
                       : now.voxel == ROCK && is_source(before) ? GAME_PLUGGED
                       : now.voxel != AIR || is_open(before)    ? UNMARKED
                       : before.voxel == ROCK                   ? GAME_OPENED
                                                                : GAME_EMPTIED;
    bool is_near = is_liquid(now);
    for (int i = 0; i < 6; i++) is_near |= is_liquid(model->cells[at + all_round[i]]);
    if (is_near) stir(model, at, model->tick, GAME_FULL_IMPETUS);
}

static void make_edit(Trial *trial, TestRandom *random, int last_voxel) {
    CoreError error;
    const int choice = test_random_int(random, 0, 9);
    if (choice == 0 && svo_edits_undoable(trial->edits)) {
        assert_true(svo_edits_undo(trial->edits, &error));
        return;
    }
    if (choice == 1 && svo_edits_redoable(trial->edits)) {
        assert_true(svo_edits_redo(trial->edits, &error));
        return;
    }
    const int voxel = choice < 5 ? AIR : choice < 7 ? ROCK : test_random_int(random, 1, last_voxel);
    const int most = voxel == AIR || voxel == ROCK ? 5 : 2;
    const CoreCell low = test_random_cell(random, interior(trial));
    const CoreCell size = test_random_cell(random, test_box(1, 1, 1, most + 1, most + 1, most + 1));
    const SvoEdit edit = {
        SVO_EDIT_BOX, core_box_intersect((CoreBox){low, core_cell_add(low, size)}, interior(trial)),
        .material = material_of(trial, voxel)};
    svo_edits_begin_step(trial->edits);
    assert_true(svo_edits_apply(trial->edits, &edit, &error));
    svo_edits_end_step(trial->edits);
}

static void edit(Trial *trial, TestRandom *random, int last_voxel) {
    CoreMaterialId before[CELLS], now[CELLS];
    read_cells(trial, before);
    make_edit(trial, random, last_voxel);
    read_cells(trial, now);
    for (int at = 0; at < CELLS; at++) trial->model.cells[at] = cell_of(trial, now[at]);
    for (int at = 0; at < CELLS; at++) {
        if (before[at] == now[at]) continue;
        GameFlowEdit change = {cell_number(trial, at), before[at], now[at], false};
        assert_true(game_flow_find_liquid(trial->flow, change.cell, &change.is_near_liquid));
        assert_true(game_flow_note(trial->flow, &trial->stirring, change));
        model_note(&trial->model, at, cell_of(trial, before[at]));
    }
}

static void tick(Trial *trial) {
    CoreError error;
    const int undoable = svo_edits_undoable(trial->edits);
    const int redoable = svo_edits_redoable(trial->edits);
    assert_true(game_flow_tick(trial->flow, &trial->stirring, trial->model.tick, &error));
    assert_int_equal(svo_edits_undoable(trial->edits), undoable);
    assert_int_equal(svo_edits_redoable(trial->edits), redoable);
    model_tick(&trial->model);
    CoreMaterialId cells[CELLS];
    read_cells(trial, cells);
    for (int at = 0; at < CELLS; at++) {
        const Cell actual = cell_of(trial, cells[at]), expected = trial->model.cells[at];
        if (!is_same(actual, expected))
            fail_msg("tick %d, cell %d: voxel %d:%d, not %d:%d", (int)trial->model.tick, at,
                     actual.voxel, actual.height, expected.voxel, expected.height);
    }
}

// Acid and oil feed a reaction for ever, so only impetus brings them to rest.
static int64_t run_trial(uint64_t seed, bool has_acid) {
    TestRandom random = {seed};
    Trial *trial = open_trial(&random);
    for (int i = 0; i < 40; i++) {
        edit(trial, &random, has_acid ? ACID : TAR);
        if (test_random_int(&random, 0, 9) == 0) game_flow_rest(trial->flow);
        for (int ticks = test_random_int(&random, 0, 3); ticks > 0; ticks--) tick(trial);
    }
    while (!game_is_at_rest(&trial->stirring)) {
        assert_true(trial->model.tick < 2000);
        tick(trial);
    }
    // No cell that should have been woken was left asleep.
    for (int at = 0; at < CELLS && !has_acid; at++) {
        const Cell own = trial->model.cells[at];
        Cell next = own;
        if (is_liquid(own)) assert_false(react(&trial->model, at, &next));
        if (is_open(own)) assert_true(is_same(flow(&trial->model, at), own));
    }
    const int64_t changed = game_flow_work(trial->flow).changed;
    close_trial(trial);
    return changed;
}

static void flow_follows_the_rule(void **state) {
    (void)state;
    int64_t changed = 0;
    for (int seed = 0; seed < test_trials(80); seed++)
        changed += run_trial((uint64_t)seed, seed % 2);
    assert_true(changed > test_trials(80) * 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(flow_follows_the_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
