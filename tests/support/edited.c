#include "tests/support/edited.h"

#include "svo/edits/traces.h"

#include <stdlib.h>

void test_edited_fail(const TestEdited *edited, const char *file, int line) {
    print_error("%s\n", edited->error.message);
    _fail(file, line);
}

bool test_edited_try_open(TestEdited *edited) {
    SvoEditsOptions options = {edited->base, test_page_store(&edited->store), edited->budget};
    edited->edits = svo_edits_open(&options, &edited->error);
    if (!edited->edits) return false;
    edited->source = svo_edits_source(edited->edits);
    edited->reader = edited->source.type->open_reader(edited->source.self);
    assert_non_null(edited->reader);
    return true;
}

TestEdited *test_edited_open(TestWorld *world, size_t budget) {
    TestEdited *edited = calloc(1, sizeof *edited);
    if (!edited) abort();
    edited->world = world;
    edited->base = core_grid_source(&world->grid, &world->palette);
    edited->budget = budget;
    assert_edited(edited, test_edited_try_open(edited));
    return edited;
}

void test_edited_drop(TestEdited *edited) {
    if (edited->edits) edited->source.type->close_reader(edited->reader);
    svo_edits_close(edited->edits);
    edited->edits = NULL;
}

void test_edited_close(TestEdited *edited) {
    test_edited_drop(edited);
    test_page_store_clear(&edited->store);
    test_world_destroy(edited->world);
    free(edited);
}

void test_edited_reopen(TestEdited *edited) {
    assert_edited(edited, svo_edits_flush(edited->edits, &edited->error));
    assert_false(svo_edits_has_unflushed(edited->edits));
    test_edited_drop(edited);
    assert_edited(edited, test_edited_try_open(edited));
}

void test_edit(TestEdited *edited, SvoEdit edit) {
    assert_edited(edited, svo_edits_apply(edited->edits, &edit, &edited->error));
}

void test_edit_step(TestEdited *edited, SvoEdit edit) {
    svo_edits_begin_step(edited->edits);
    test_edit(edited, edit);
    svo_edits_end_step(edited->edits);
}

SvoEditsUsage test_edited_usage(TestEdited *edited) {
    SvoEditsUsage usage;
    assert_edited(edited, svo_edits_flush(edited->edits, &edited->error));
    assert_edited(edited, svo_edits_survey(edited->edits, &usage, &edited->error));
    assert_int_equal(usage.pages, edited->store.page_count);
    return usage;
}

uint64_t test_edited_hash(TestEdited *edited) {
    uint64_t hash = 0;
    assert_edited(edited, svo_edits_hash(edited->edits, &hash, &edited->error));
    return hash;
}

CoreMaterialId test_edited_at(TestEdited *edited, CoreCell cell) {
    return edited->source.type->cell(edited->reader, cell);
}

CoreGrid test_states_create(CoreBox box) {
    CoreGrid states;
    assert_true(core_grid_create(&states, box, &(CoreError){0}));
    memset(states.cells, 0xff, (size_t)core_box_volume(box) * sizeof *states.cells);
    return states;
}

CoreGrid test_states_copy(const CoreGrid *states) {
    CoreGrid copy = test_states_create(states->box);
    memcpy(copy.cells, states->cells, (size_t)core_box_volume(copy.box) * sizeof *copy.cells);
    return copy;
}

// What a sphere or a stamp makes of a cell at this offset from its own.
static CoreMaterialId painted(const SvoEdit *edit, int32_t x, int32_t y, int32_t z) {
    if (edit->kind == SVO_EDIT_SPHERE)
        return x * x + y * y + z * z <= edit->radius * edit->radius ? edit->material
                                                                    : TEST_UNTOUCHED;
    CoreCell low = edit->model.extent.low;
    CoreMaterialId material =
        core_grid_get(edit->model.self, core_cell(low.x + x, low.y + y, low.z + z));
    return material == CORE_AIR ? TEST_UNTOUCHED : material;
}

void test_states_apply(CoreGrid *states, const SvoEdit *edit) {
    if (edit->kind == SVO_EDIT_BOX || edit->kind == SVO_EDIT_REVERT) {
        core_grid_fill(states, edit->box,
                       edit->kind == SVO_EDIT_BOX ? edit->material : TEST_UNTOUCHED);
        return;
    }
    CoreBox box = states->box;
    CoreCell at = edit->cell;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId state = painted(edit, x - at.x, y - at.y, z - at.z);
                if (state != TEST_UNTOUCHED)
                    states->cells[core_grid_index(states, core_cell(x, y, z))] =
                        edit->digs ? CORE_AIR : state;
            }
}

CoreMaterialId test_states_at(const CoreGrid *states, CoreCell corner, int detail) {
    CoreBox cube = core_box_cube(corner, detail), box = core_box_intersect(cube, states->box);
    if (core_box_is_empty(box)) return TEST_UNTOUCHED;
    double dug = 0;
    for (int32_t y = box.high.y - 1; y >= box.low.y; y--)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId state = core_grid_get(states, core_cell(x, y, z));
                if (state != CORE_AIR && state != TEST_UNTOUCHED) return state;
                dug += state == CORE_AIR;
            }
    return 2 * dug >= core_box_volume(cube) ? CORE_AIR : TEST_UNTOUCHED;
}

static CoreBox inset(CoreBox box, int32_t low, int32_t high) {
    return test_box(box.low.x + low, box.low.y + low, box.low.z + low, box.high.x - high,
                    box.high.y - high, box.high.z - high);
}

SvoEdit test_random_edit(TestRandom *random, CoreBox box, const TestWorld *model) {
    CoreMaterialId material = (CoreMaterialId)test_random_int(random, CORE_AIR, TEST_GLASS);
    int kind = test_random_int(random, 0, 9);
    if (kind == 0)
        return (SvoEdit){.kind = SVO_EDIT_STAMP,
                         .cell = test_random_cell(random, inset(box, 0, 19)),
                         .model = core_grid_source(&model->grid, &model->palette),
                         .digs = material == CORE_AIR};
    if (kind == 1) {
        double radius = test_random_int(random, 0, 60) / 4.0;
        int32_t reach = (int32_t)radius;
        return test_sphere(test_random_cell(random, inset(box, reach, reach)), radius, material);
    }
    CoreBox part = core_box_cube(test_random_cell(random, box), 0);
    for (int axis = 0; kind > 3 && axis < 3; axis++) {
        int32_t most = 1 << test_random_int(random, 0, 7);
        part.low.at[axis] -= test_random_int(random, 0, most);
        part.high.at[axis] += test_random_int(random, 0, most);
    }
    part = core_box_intersect(part, box);
    return kind == 3 || kind == 4 ? test_revert(part) : test_fill(part, material);
}

static CoreMaterialId read_edited(void *edited, CoreCell cell) {
    return test_edited_at(edited, cell);
}

// Of an untouched cell of the base's block.
static CoreMaterialId without_trace(TestEdited *edited, const CoreGrid *states, CoreCell corner,
                                    int detail, const CoreBlock *base, int index) {
    const int32_t side = 1 << detail;
    const bool is_top = index / 256 == 15 || base->cells[index + 256] == CORE_AIR;
    SvoPlumbLine line = {edited->base.type->cell,
                         read_edited,
                         &edited->world->grid,
                         edited,
                         core_cell_add(corner, core_cell(side / 2, side / 2, side / 2)),
                         detail,
                         .top_dug = corner.y + (1 + is_top * CORE_COVER_CELLS) * side - 1};
    for (; detail > 0 && base->cells[index] && line.top_dug >= corner.y; line.top_dug--) {
        const CoreCell cell = core_cell(line.centre.x, line.top_dug, line.centre.z);
        if (core_box_contains(states->box, cell) && core_grid_get(states, cell) == CORE_AIR)
            return svo_wipe_trace(&line, base->cells[index]);
    }
    return base->cells[index];
}

static void check_block(TestEdited *edited, const CoreGrid *states, CoreCell origin, int detail) {
    const CoreSourceType *type = edited->source.type;
    CoreBlock base, block;
    edited->base.type->block(&edited->world->grid, origin, detail, &base);
    type->block(edited->reader, origin, detail, &block);
    CoreBound bound = type->bound(edited->reader, origin, CORE_BLOCK_LEVEL + detail, detail);
    for (int index = 0; index < CORE_BLOCK_CELLS; index++) {
        CoreCell corner =
            core_cell(origin.x + (index % 16 << detail), origin.y + (index / 256 << detail),
                      origin.z + (index / 16 % 16 << detail));
        CoreMaterialId expected = test_states_at(states, corner, detail);
        if (expected == TEST_UNTOUCHED)
            expected = without_trace(edited, states, corner, detail, &base, index);
        if (block.cells[index] != expected)
            fail_msg("%d,%d,%d at detail %d is %d, not %d", corner.x, corner.y, corner.z, detail,
                     block.cells[index], expected);
        if (detail == 0 && index % 61 == 0)
            assert_int_equal(test_edited_at(edited, corner), expected);
        if (expected == CORE_AIR && bound.fill == CORE_AIR) continue;
        CoreBox cell = core_box_cube(corner, detail), part = core_box_intersect(cell, bound.box);
        if (bound.fill != CORE_AIR ? expected != (core_box_is_empty(part) ? CORE_AIR : bound.fill)
                                   : !core_box_equal(part, cell))
            fail_msg("%d,%d,%d at detail %d belies its bound", corner.x, corner.y, corner.z,
                     detail);
    }
}

void test_edited_check(TestEdited *edited, const CoreGrid *states, int finest, int coarsest) {
    for (int detail = finest; detail <= coarsest; detail++) {
        int32_t side = CORE_BLOCK_SIDE << detail;
        CoreBox box = core_box_align(states->box, CORE_BLOCK_LEVEL + detail);
        for (int32_t y = box.low.y; y < box.high.y; y += side)
            for (int32_t z = box.low.z; z < box.high.z; z += side)
                for (int32_t x = box.low.x; x < box.high.x; x += side)
                    check_block(edited, states, core_cell(x, y, z), detail);
    }
    assert_edited(edited, svo_edits_check(edited->edits, &edited->error));
}
