// Random ruins, bombarded: what falls is what a plain flood fill finds, and nothing is lost.
#include "game/game.h"
#include "game/systems/matter.h"
#include "tests/support/quarry.h"

#include <stdlib.h>

enum { BEAMS = 70, ROUNDS = 8 };

// The ground in it is large enough to be support. Nothing is built outside `plot`.
static const CoreBox site = {{{-56, -6, -56}}, {{56, 36, 56}}};
static const CoreBox plot = {{{-12, 0, -12}}, {{12, 24, 12}}};

static void place(TestPlay *play, CoreBox box, CoreMaterialId material) {
    CoreError error;
    SvoEdit edit = {SVO_EDIT_BOX, core_box_intersect(box, plot), .material = material};
    assert_true(svo_edits_apply(engine_scene_edits(play->scene), &edit, &error));
}

// Posts and beams, each of which starts from an earlier one or from the ground.
static void build(TestPlay *play, TestRandom *random, CoreCell joints[BEAMS]) {
    for (int i = 0; i < BEAMS; i++) {
        CoreCell from =
            i < 3 ? core_cell(6 * i - 6, 0, 0) : joints[test_random_int(random, i / 2, i - 1)];
        int axis = i < 3 ? 1 : test_random_int(random, 0, 2);
        CoreCell to = from;
        to.at[axis] = core_clamp(from.at[axis] + test_random_int(random, axis == 1 ? 2 : -8, 8),
                                 plot.low.at[axis], plot.high.at[axis] - 1);
        CoreBox beam = core_box_join(core_box_cube(from, 0), core_box_cube(to, i % 4 == 3));
        place(play, beam, engine_scene_voxel(play->scene, 1 + i % 2));
        joints[i] = to;
    }
}

static int count_built(const TestPlay *play) {
    return test_quarry_count(play, "Brick", site) + test_quarry_count(play, "Wood", site);
}

// After one step, the cells that are left are exactly the supported ones.
static int check_what_falls(TestPlay *play) {
    CoreGrid before = test_quarry_cells(play, site);
    int32_t *sizes = test_piece_sizes(&before, engine_scene_palette(play->scene));
    test_play_ticks(play, 1);
    CoreGrid after = test_quarry_cells(play, site);
    int loose = 0, wrong = 0;
    for (size_t i = (size_t)core_box_volume(site); i-- > 0;) {
        bool falls = sizes[i] > 0 && sizes[i] < 1 << 16;
        loose += falls;
        wrong += after.cells[i] != (falls ? CORE_AIR : before.cells[i]);
    }
    assert_int_equal(wrong, 0);
    assert_int_equal(
        test_quarry_count_falling(play, "Brick") + test_quarry_count_falling(play, "Wood"), loose);
    free(sizes);
    core_grid_free(&before);
    core_grid_free(&after);
    return loose;
}

static void test_random_ruins(void **state) {
    (void)state;
    int fallen = 0;
    for (uint64_t seed = 0; seed < (uint64_t)test_trials(6); seed++) {
        TestRandom random = {seed};
        TestPlay *play = test_quarry_open("Level Yard = (Landscape = Flat)", seed, 64);
        CoreCell joints[BEAMS];
        build(play, &random, joints);
        for (int round = 0; round < ROUNDS; round++) {
            CoreCell target = joints[test_random_int(&random, 0, BEAMS / (round + 1) - 1)];
            assert_true(game_damage_cells(play->game, target, test_random_real(&random, 0, 3), 500,
                                          GDL_SHOWS_HEAT));
            int built = count_built(play);
            fallen += check_what_falls(play);
            test_quarry_settle(play);
            assert_int_equal(count_built(play), built);
            assert_int_equal(test_quarry_count_hanging(play, site), 0);
        }
        test_quarry_close(play);
    }
    assert_true(fallen > test_trials(1000));
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(test_random_ruins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
