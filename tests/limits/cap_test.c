// Under a cap on addresses, ordinary work succeeds and too much is an error message.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

static void ordinary_work_fits_in_a_gigabyte(void **state) {
    (void)state;
    static const char *const commands[] = {
        "voxkiln render sheeponia --size 320x180 --ticks 10 -o o.png",
        // As on a machine with that many cores.
        "OMP_NUM_THREADS=200 voxkiln render highlands --size 320x180 -o o.png",
        "voxkiln render highlands --size 64x36 --distance 100 --renderer triangle -o o.png",
        "voxkiln run nightfall --ticks 30 --world w",
        "echo sphere 0 0 0 40 air | voxkiln edit w",
        "voxkiln export highlands --box 0,-64,0,63,400,63 -o o.glb",
    };
    for (size_t i = 0; i < CORE_COUNT(commands); i++)
        assert_outcome(test_capped("export LSAN_OPTIONS=detect_leaks=0; %s", commands[i]), 0, "");
}

static void too_much_is_an_error(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip();
    test_write_text("o.png", "old");
    assert_outcome(test_capped("voxkiln render highlands --size 16384x16384 -o o.png"), 1,
                   "a picture of 16384x16384: out of memory");
    assert_outcome(test_capped("cat o.png"), 0, "old");
    // OpenMP's own message.
    assert_outcome(
        test_capped(
            "OMP_STACKSIZE=64M voxkiln export highlands --box 0,0,0,9,9,9 --threads 64 -o o.glb"),
        1, "");
    assert_int_equal(test_folder_count("."), 1);
    test_write_text("greedy.gdl",
                    "Landscape L = AirVoxel Level V = (Landscape = L)\n"
                    "Rule R = For Level Sequence(Action Level.AddAttr(\"n\", 1)\n"
                    "  Action Level.SetAttr(\"a\" + Level.Attr(\"n\"), Range(65536)))");
    assert_outcome(
        test_capped("voxkiln run greedy.gdl --ticks 2 --world w; cp w before; ulimit -v 200000;"
                    "voxkiln run w --ticks 1000"),
        1, "out of memory");
    assert_outcome(test_capped("cmp w before && voxkiln verify w"), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(ordinary_work_fits_in_a_gigabyte),
                                       test_in_folder(too_much_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
