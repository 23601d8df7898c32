// A cutaway's blocks and bounds, against its cells.
#include "core/cells/cutaway.h"
#include "tests/support/testing.h"

enum { SIDE = 32, MOST_DETAIL = 3 };

// Full below y = 0, with an id that tells each cell of a block from its neighbours.
static CoreMaterialId ground(CoreCell cell, bool is_plain) {
    return cell.y >= 0 ? CORE_AIR : is_plain ? 1 : (CoreMaterialId)(1 + core_cell_hash(cell) % 99);
}

static void *open_reader(const void *self) { return (void *)self; }
static void close_reader(void *reader) { (void)reader; }
static CoreMaterialId read_cell(void *reader, CoreCell cell) {
    return ground(cell, *(bool *)reader);
}

static CoreCell cell_of(CoreCell origin, int detail, int index) {
    return core_cell_add(origin, core_cell((index % 16) << detail, (index / 256) << detail,
                                           (index / 16 % 16) << detail));
}

static void read_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    for (int i = 0; i < CORE_BLOCK_CELLS; i++)
        block->cells[i] = read_cell(reader, cell_of(origin, detail, i));
}

static CoreBound bound(void *reader, CoreCell origin, int level, int coarsest) {
    (void)coarsest;
    if (origin.y >= 0) return (CoreBound){0};
    return (CoreBound){core_box_cube(origin, level), *(bool *)reader ? 1 : CORE_AIR};
}

static bool is_kept(CoreBox box, CoreCell corner, int detail) {
    const int32_t side = 1 << detail;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = box.low.at[axis], high = box.high.at[axis], at = corner.at[axis];
        bool holds_a_centre = false;
        for (int32_t other = -8 * SIDE; other < 8 * SIDE; other += side)
            holds_a_centre |= low < other + side / 2.0 && other + side / 2.0 <= high;
        const double middle = (low + high - 1) / 2.0, centre = at + side / 2.0;
        if (holds_a_centre ? centre <= low || centre > high : middle < at || middle >= at + side)
            return false;
    }
    return true;
}

static int check_block(CoreSource source, void *reader, const CoreCutaway *cut, CoreCell origin,
                       int detail) {
    CoreBlock block;
    source.type->block(reader, origin, detail, &block);
    const CoreBound bound = source.type->bound(reader, origin, CORE_BLOCK_LEVEL + detail, detail);
    int solid = 0;
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        const CoreCell cell = cell_of(origin, detail, i);
        const CoreMaterialId whole = read_cell((void *)cut->whole.self, cell);
        assert_int_equal(block.cells[i], is_kept(cut->box, cell, detail) ? whole : CORE_AIR);
        if (detail == 0) assert_int_equal(block.cells[i], source.type->cell(reader, cell));
        if (bound.fill != CORE_AIR)
            assert_int_equal(source.type->cell(reader, cell),
                             core_box_contains(bound.box, cell) ? bound.fill : CORE_AIR);
        else if (block.cells[i] != CORE_AIR)
            assert_true(core_box_contains(bound.box, cell));
        solid += block.cells[i] != CORE_AIR;
    }
    return solid;
}

static void only_the_box_is_left_at_every_level_of_detail(void **state) {
    (void)state;
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    TestRandom random = {17};
    int solid = 0;
    for (int trial = 0; trial < test_trials(60); trial++) {
        const bool is_plain = trial % 2;
        CoreCutaway cut = {.whole = {&type, &is_plain, .extent = core_box_world()}};
        for (int axis = 0; axis < 3; axis++) {
            cut.box.low.at[axis] = test_random_int(&random, -SIDE, -1);
            cut.box.high.at[axis] =
                cut.box.low.at[axis] + test_random_int(&random, 1, trial % 3 ? SIDE : 3);
        }
        const CoreSource source = core_cutaway_source(&cut);
        assert_true(core_box_equal(source.extent, cut.box));
        void *reader = source.type->open_reader(source.self);
        for (int detail = 0; detail <= MOST_DETAIL; detail++)
            for (int end = 0; end < 2; end++)
                solid += check_block(
                    source, reader, &cut,
                    core_cell_align(end ? cut.box.high : cut.box.low, CORE_BLOCK_LEVEL + detail),
                    detail);
        source.type->close_reader(reader);
    }
    assert_true(solid > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_box_is_left_at_every_level_of_detail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
