// No output replaces a file that the command reads, or another output, or has a false name.
#include "tests/support/atlases.h"
#include "tests/support/films.h"

#define EXPORT "voxkiln export game.gdl --box 0,-1,0,1,1,1 "
#define RENDER "voxkiln render game.gdl --size 8x8 "
#define RUN "voxkiln run game.gdl --ticks 1 "
#define PLAY "SDL_VIDEODRIVER=dummy voxkiln play game.gdl --size 32x32 --mute --ticks 1 "
#define LIST "find . ! -name listed ! -type d -printf '%%p %%s %%i %%T@\\n' | sort"

static const char replaces[] = "the output would replace the input";
static const char shares[] = "two outputs cannot be the same file";

static void lay_out(void) {
    test_write_text(
        "game.gdl",
        "Include \"part.txt\" Voxel A = (\"Atlas\" = \"art.png\" \"Tile\" = \"rock\")\n"
        "Item I = (Attr = (\"Song\" = \"song.ogg\"))\n"
        "Landscape L = Model(\"house.vox\" (0,0,0) Heightmap(Plane 0 Voxel(A) AirVoxel))");
    test_write_text("part.txt", "Voxel B = \"#fff\"");
    test_write_text("art_names.txt", "rock");
    test_write_text("in.txt", "500 edit and stamp stamp.vox 0 0 0\n");
    test_write_text("path.txt", "0 0,9,9 0,0,0\n9 9,9,9 0,0,0\n");
    test_write_png("art.png", TEST_FLAT(32, 0xff0000ff));
    assert_shell("cp art.png art_gloss.png; cp cube.vox house.vox; cp cube.vox stamp.vox; "
                 "cp " VOXKILN_SOURCE_DIR "/tests/effects/tone.ogg song.ogg; mkdir sub; "
                 "voxkiln edit game.gdl --world w");
}

static void refuse(const char *preparation, const char *command, int status, const char *message) {
    assert_outcome(test_shell("%s; " LIST " > listed", preparation), 0, "");
    assert_outcome(test_shell("%s", command), status, message);
    assert_outcome(test_shell(LIST " | diff listed -"), 0, "");
}

static void no_file_of_a_game_is_replaced_by_any_name(void **state) {
    (void)state;
    static const char *const files[] = {"game.gdl",      "part.txt",  "art.png",  "art_gloss.png",
                                        "art_names.txt", "house.vox", "song.ogg", "stamp.vox",
                                        "in.txt",        "w"};
    lay_out();
    for (size_t i = 0; i < CORE_COUNT(files); i++) {
        static const char *const links[] = {"ln -f", "ln -sf"};
        char link[64];
        (void)snprintf(link, sizeof link, "%s %s out.png", links[i % 2], files[i]);
        refuse(link, RENDER "--world w --ticks 1 --input in.txt -o sub/../out.png", 1, replaces);
    }
}

static void every_kind_of_output_is_held_to_it(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {":", RENDER "-o art.png"},
        {":", RENDER "-o /dev/stdout >> art.png"},
        {":", RENDER "-o /proc/self/fd/5 5< art.png"},
        {":", RENDER "--frames 0:1 -o - >> part.txt"},
        {":", "voxkiln render /dev/stdin -o - --frames 0:0 < cube.vox >> cube.vox"},
        {":", EXPORT "-o house.vox"},
        {":", EXPORT "-o part.txt"},
        {":", EXPORT "-o - >> part.txt"},
        {"ln -s art.png a.mtl", EXPORT "-o a.obj"},
        {":", RUN "--input in.txt --record in.txt"},
        {":", RUN "--input /dev/stdin --record in.txt < in.txt"},
        {":", RUN "--input in.txt --record stamp.vox --world new"},
        {":", RUN "--record art_gloss.png --world new"},
        {":", RUN "--json >> part.txt"},
        {"cp in.txt new-wal", RUN "--input new-wal --world new"},
        {":", "voxkiln verify w >> w"},
        {"cp w old-wal", "voxkiln verify old-wal --salvage old"},
        {":", "voxkiln check game.gdl >> song.ogg"},
        {"echo commit > script", "voxkiln edit w < script >> script"},
        {":", "voxkiln bench game.gdl --size 8x8 -o art_gloss.png"},
        {":", "voxkiln compare art.png art_gloss.png --diff ./art_gloss.png"},
        {":", "voxkiln compare art.png art_gloss.png >> art.png"},
        {":", PLAY "--no-save --keys part.txt"},
        {":", PLAY "--stamp cube.vox --record cube.vox"},
        {"ln -s path.txt a.y4m", RENDER "--path path.txt -o a.y4m"},
        {"ln art.png f0070.png", RENDER "--frames 0:999999999 -o f%03d0.png"},
        {"mkdir d7; ln stamp.vox d7/a.png",
         RENDER "--frames 7:8 --ticks 0 --input in.txt -o d%d/a.png"},
        {"ln -s path.txt .5.pfm.stamp", RENDER "--path path.txt --pass depth -o %d.pfm"},
    };
    lay_out();
    for (size_t i = 0; i < CORE_COUNT(cases); i++) refuse(cases[i][0], cases[i][1], 1, replaces);
}

static void two_outputs_are_two_files(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {":", RUN "--world new --record sub/../new"},
        {":", RUN "--world w --record w-wal"},
        {"ln -s w link", RENDER "--world link -o w-shm"},
        {":", "voxkiln edit w >> w"},
        {":", "voxkiln verify w --salvage w-wal"},
        {"touch log", RUN "--record log >> log"},
        {":", PLAY "--keys k --record k"},
        {"ln -s a.obj a.mtl", EXPORT "-o a.obj"},
        {"ln -s one.png 1.png; ln -s one.png 2.png", RENDER "--frames 0:2 -o %d.png"},
    };
    lay_out();
    for (size_t i = 0; i < CORE_COUNT(cases); i++) refuse(cases[i][0], cases[i][1], 1, shares);
}

static void what_is_meant_to_be_rewritten_or_shared_still_is(void **state) {
    (void)state;
    lay_out();
    assert_shell(RUN "--world w --record r && " RUN "--world w --record r && " RUN
                     "--input /dev/null --record /dev/null > /dev/null && " RENDER
                     "-o a.png && " RENDER "-o a.png > a.png && " RENDER
                     "--frames 0:1 -o %%d.png && ln -f 0.png 1.png && " RENDER
                     "--frames 0:1 -o %%d.png");
    assert_outcome(test_shell(RUN "--record /dev/stdout > log; head -1 log"), 0, "# 1 ticks\n");
}

static void a_name_that_promises_another_format_is_refused(void **state) {
    (void)state;
    static const char *const pictures[] = {RENDER "-o x.tiff",
                                           RENDER "-o x.BMP",
                                           RENDER "-o x.mov",
                                           RENDER "--pass normal -o x.pfm",
                                           RENDER "--pass depth -o x.exr",
                                           RENDER "--pass depth -o x.png",
                                           RENDER "--frames 0:1 -o %d.webp",
                                           RENDER "--frames 0:0 -o x.mov",
                                           "voxkiln bench game.gdl -o x.y4m",
                                           "voxkiln compare art.png art.png --diff x.bmp"};
    lay_out();
    for (size_t i = 0; i < CORE_COUNT(pictures); i++)
        refuse(":", pictures[i], 2, "The formats are PNG (.png)");
    refuse(":", RUN "--world new --record x.mp4", 1, "but would hold a recording");
    assert_shell("for name in x x.0001 tmp.a1B2c3D4e5 .x /dev/null; do " RENDER
                 "-o $name || exit; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(no_file_of_a_game_is_replaced_by_any_name),
        test_with_films(every_kind_of_output_is_held_to_it),
        test_with_films(two_outputs_are_two_files),
        test_with_films(what_is_meant_to_be_rewritten_or_shared_still_is),
        test_with_films(a_name_that_promises_another_format_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
