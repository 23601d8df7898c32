// Features that were built apart, used together from the command line.
#include "tests/support/anvil.h"
#include "tests/support/films.h"

#define FILM                                                                                       \
    "voxkiln render %s --renderer path --path flight.txt --size 32x18 --samples 2 --distance 64 "  \
    "-o %s/%%d.png"

static void a_path_traced_film_follows_the_edits_to_a_minecraft_world(void **state) {
    (void)state;
    const TestMcStyle style = {.age = TEST_MC_1_18, .seed = 5};
    test_mc_add(test_mc_save("save", style.age, core_cell(8, 60, 8)).text, &style, 0, 0);
    test_write_text("flight.txt", "0 8,76,20 8,70,8\n1 20,76,8 8,70,8\n");
    assert_shell("mkdir plain edited fresh && "
                 "printf 'box 5 69 5 11 69 11 oak_stairs:east\\nset 8 70 8 glowstone\\n' |"
                 "voxkiln edit save --world mine.world && " FILM " && " FILM,
                 "save", "plain", "mine.world", "edited");
    assert_false(test_same_pixels("plain/0.png", "edited/0.png"));
    assert_false(test_same_pixels("edited/0.png", "edited/1.png"));

    // The finished frames are not kept once the world has changed.
    assert_shell("echo revert 0 0 0 15 99 15 | voxkiln edit mine.world && " FILM, "mine.world",
                 "edited");
    assert_true(test_same_pixels("plain/0.png", "edited/0.png"));
    assert_true(test_same_pixels("plain/1.png", "edited/1.png"));
}

static void shapes_collapse_into_a_stream_alike_across_saves(void **state) {
    (void)state;
    test_write_text("game.gdl",
                    "Include liquids\n"
                    "Voxel Half = (\"Color\" = \"#111\" \"Shape\" = \"Slab\")\n"
                    "Voxel Rail = (\"Color\" = \"#222\" \"Shape\" = \"Fence\")\n"
                    "Voxel Step = (\"Color\" = \"#333\" \"Shape\" = \"Stair\")\n"
                    "Landscape Yard = Over(Heightmap(Plane 0 \"#6A4\" AirVoxel)\n"
                    "  Box((0, 0, 0) (0, 4, 0) \"#B63\" AirVoxel)\n"
                    "  Box((-2, 5, -2) (2, 5, 2) Voxel(Half:flipped) AirVoxel)\n"
                    "  Box((-2, 6, 2) (2, 6, 2) Voxel(Rail) AirVoxel)\n"
                    "  Box((-1, 6, 0) (1, 6, 0) Voxel(Step:east) AirVoxel))\n"
                    "Level Yard = (Landscape = Yard PlayerSpawnPoint = (2, 8, 12))\n"
                    "Rule Pour = For Level Sequence(Condition(Level.Time() == 0.5)\n"
                    "  Action Level.SetVoxel((-6, 3, 0), \"Water\"))\n"
                    "Rule Cut = For Level Sequence(Condition(Level.Time() == 2)\n"
                    "  ForEach(y, Range(5)) Action Level.SetVoxel((0, y, 0), \"Air\"))\n");
    // The saves come as the water spreads, in the fall, and as the rubble settles.
    assert_shell("voxkiln edit game.gdl --world a.world </dev/null &&"
                 "for ticks in 60 80 40; do voxkiln run a.world --ticks $ticks || exit; done &&"
                 "diff <(voxkiln run a.world --ticks 420 | grep hash)"
                 "     <(voxkiln run game.gdl --ticks 600 | grep hash)");
    TestProcess cells = test_shell("voxkiln export a.world --box -20,0,-20,20,3,20 -o - |"
                                   "cut -d ' ' -f 4,5 | cut -d : -f 1 | sort | uniq -c");
    assert_contains(cells.out, " 25 111111 Slab\n");
    assert_contains(cells.out, " 5 222222 Fence\n");
    assert_contains(cells.out, " 3 333333 Stair\n");
    assert_outcome(cells, 0, " 2277aa Cube\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_path_traced_film_follows_the_edits_to_a_minecraft_world),
        test_in_folder(shapes_collapse_into_a_stream_alike_across_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
