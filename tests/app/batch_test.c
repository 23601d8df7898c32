// Many scenes in one command.
#include "core/math/maths.h"
#include "tests/support/atlases.h"
#include "tests/support/films.h"

#define RENDER "voxkiln render --size 16x16 "
#define LIST "; echo \"[$(find out -type f | LC_ALL=C sort | xargs)]\""

static void each_output_is_named_by_the_pattern(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {RENDER "cube.vox -o out/{name}.png in/a.b.vox", "[out/a.b.png out/cube.png]"},
        {RENDER "cube.vox in/cube.vox -o out/{folder}/{name}.{ext}.jpg",
         "[out/cube.vox.jpg out/in/cube.vox.jpg]"},
        {RENDER "-o out/{index}{x}.png -- cube.vox cube.vox", "[out/1{x}.png out/2{x}.png]"},
        {RENDER "in/5%d.vox --frames 0:1 -o out/{name}/%d.png", "[out/5%d/0.png out/5%d/1.png]"},
        {RENDER "slide.vox in/5%d.vox --frames all -o out/{name}.gif",
         "[out/5%d.gif out/slide.gif]"},
        {RENDER "slide.vox cube.vox --sprites 2 -o out/{name}.png",
         "[out/cube.json out/cube.png out/slide.json out/slide.png]"},
        {"voxkiln export cube.vox wing.vox -o out/{name}.obj",
         "[out/cube.mtl out/cube.obj out/wing.mtl out/wing.obj]"},
    };
    assert_shell("mkdir in; for name in cube a.b 5%%d; do cp cube.vox in/$name.vox; done");
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_shell("rm -rf out; %s; %s" LIST, cases[i][0], cases[i][0]), 0,
                       cases[i][1]);
}

static void a_bad_scene_fails_the_command_but_not_the_rest(void **state) {
    (void)state;
    assert_shell("head -c 30 wing.vox > bad.vox; " RENDER
                 "wing.vox -o wing.png; voxkiln export wing.vox -o wing.glb");
    assert_outcome(test_shell(RENDER "cube.vox bad.vox none.vox wing.vox -o out/{name}.png"), 1,
                   "2 of 4 scenes failed: bad.vox, none.vox");
    assert_outcome(test_shell("voxkiln export plain.gdl wing.vox -o out/{name}.glb"), 1,
                   "1 of 2 scenes failed: plain.gdl");
    assert_outcome(test_shell("cmp wing.png out/wing.png; cmp wing.glb out/wing.glb" LIST), 0,
                   "[out/cube.png out/wing.glb out/wing.png]");
}

static void no_output_replaces_an_input_or_another_output(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {RENDER "cube.vox in/cube.vox -o {name}.png", "both cube.vox and in/cube.vox"},
        {RENDER "cube.vox in/cube.vox --frames 0:1 -o {name}%d.png",
         "both cube.vox and in/cube.vox"},
        {RENDER "cube.vox here/cube.vox -o {folder}/{name}.png", "would be the output of both"},
        {RENDER "cube.vox wing.vox -o in/{name}.png", "would be the output of both"},
        {"voxkiln export in/cube.vox here/cube.vox -o {index}.vox",
         "would replace an input of here/cube.vox"},
        {RENDER "art.vox game.gdl -o {name}.png", "of art.vox would replace an input of game.gdl"},
        {RENDER "art0.vox game.gdl --frames 0:0 -o {name}.png",
         "would replace an input of game.gdl"},
    };
    test_write_png("art.png", TEST_QUARTERS(4, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x808080ff));
    test_write_text("game.gdl",
                    "Voxel Tile = (\"Atlas\" = \"art.png\" \"TileSize\" = 4 \"Tile\" = 0)\n"
                    "Landscape L = Heightmap(Plane 0 Voxel(Tile) AirVoxel)\n");
    assert_shell(
        "mkdir in; cp wing.vox in/cube.vox; cp cube.vox art.vox; cp cube.vox art0.vox; "
        "ln art.png art0.png; ln -s . here; ln -s cube.vox 1.vox; ln -s cube.png in/wing.png; "
        "find . -type f ! -name sums | sort | xargs cksum > sums");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_outcome(test_shell("%s", cases[i][0]), 1, cases[i][1]);
        assert_shell("find . -type f ! -name sums | sort | xargs cksum | cmp - sums");
    }
}

// "a" and frame 10 make the same name as "a1" and frame 0.
static void frames_of_two_films_are_kept_apart(void **state) {
    (void)state;
    assert_outcome(test_shell("cp cube.vox a.vox; cp wing.vox a1.vox; " RENDER
                              "a.vox --frames 0:10 -o own%%d.png; " RENDER
                              "a.vox a1.vox --frames 0:10 -o {name}%%d.png"),
                   1, "a10.png: would be the output of both a.vox and a1.vox");
    assert_true(test_same_pixels("own10.png", "a10.png"));
}

static void a_wrong_command_line_is_refused_once(void **state) {
    (void)state;
    assert_outcome(test_shell(RENDER "cube.vox wing.vox -o a.png"), 2, "-o needs {name}");
    assert_outcome(test_shell(RENDER "cube.vox wing.vox -o {name}.bmp"), 2, "must end in");
    assert_outcome(test_shell(RENDER "cube.vox wing.vox --world w -o {name}.png"), 2, "one scene");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(each_output_is_named_by_the_pattern),
        test_with_films(a_bad_scene_fails_the_command_but_not_the_rest),
        test_with_films(no_output_replaces_an_input_or_another_output),
        test_with_films(frames_of_two_films_are_kept_apart),
        test_with_films(a_wrong_command_line_is_refused_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
