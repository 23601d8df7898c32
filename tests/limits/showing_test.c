// Both sides of the limits on screens, data, stacks and players, under a cap on memory.
#include "core/image/image_file.h"
#include "tests/support/capped.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define FLAT "Landscape Flat = Heightmap(Plane 0 \"#888\" AirVoxel)\n"
#define ONCE(tree)                                                                                 \
    "Player = () Rule R = For Player Decorator(InfiniteLoop()) Decorator(Once()) " tree
#define SCREEN(widget) ONCE("Action Self.Screen.Open(\"S\")") " Screen S = " widget
#define LETTERS(count) "Range(" count ").Each(c, \"x\").Join(\"\")"

// The game is tried with N() at `most`, and at one more. What passes is also saved and drawn.
static void check_limit(const char *game, int most, int status, const char *complaint) {
    for (int extra = 0; extra <= 1; extra++) {
        TestText text = {0};
        test_print(&text, "%s\nFunction N() = %d\n" FLAT, game, most + extra);
        test_write_text("g.gdl", text.bytes);
        free(text.bytes);
        TestProcess process =
            test_capped("rm -f w; voxkiln run g.gdl --ticks 2 --world w --json > state.json &&"
                        "voxkiln render w --ticks 0 --hud --size 64x36 --distance 8 -o o.png");
        if (!extra) assert_null(strstr(process.err, "warning"));
        if (extra) assert_contains(process.err, complaint);
        assert_outcome(process, extra ? status : 0, "");
    }
}

static void a_screen_is_cut_short(void **state) {
    (void)state;
    check_limit(SCREEN("Grid(ForEach(i, Range(N() - 1)) Button(\"b\") Action Log(i))"), 8192, 0,
                "left out: a screen has at most 8192 widgets");
    check_limit(SCREEN("Let(s, " LETTERS("4096") ") Column(ForEach(i, Range(N())) Text(s))"), 255,
                0, "and 1 MB of text");
    check_limit(SCREEN("Text(Range(100 + 1000 * N()).Sum(a, Range(1000).Sum(b, b)))"), 0, 0,
                "left out: it takes too much work");
}

static void the_trees_of_screens_are_counted(void **state) {
    (void)state;
    static const char script[] = "{ echo 'Screen S = Row('; each %d 'Button(\"&\") Action Log(1)';"
                                 "echo ') " FLAT "'; } > g.gdl; voxkiln check g.gdl";
    assert_outcome(test_capped(script, 1024), 0, "");
    assert_outcome(test_capped(script, 1025), 1, "screens have at most 1024 trees");
}

static void write_picture(const char *path, int width, int height) {
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, width, height, CORE_IMAGE_RGBA, &error));
    assert_true(core_image_write(&image, path, &error));
    core_image_free(&image);
}

static void a_picture_past_a_limit_is_not_shown(void **state) {
    (void)state;
    static const char script[] =
        "tee {1..32}.png < strip.png > /dev/null; { echo 'Screen S = Row(';"
        "each %d 'Image(\"&.png\")'; echo 'Image(\"%s.png\")) " FLAT "'; } > g.gdl;"
        "voxkiln check g.gdl 2>&1";
    write_picture("strip.png", 4096, 256);
    write_picture("wide.png", 4097, 1);
    write_picture("dot.png", 1, 1);
    TestProcess most = test_capped(script, 32, "1");
    assert_null(strstr(most.out, "warning"));
    assert_outcome(most, 0, "");
    assert_outcome(test_capped(script, 32, "dot"), 0,
                   "dot.png: a game's pictures have at most 33554432 pixels");
    assert_outcome(test_capped(script, 0, "wide"), 0, "1x1 to 4096x4096");
}

static void a_value_past_a_limit_stops_the_game(void **state) {
    (void)state;
    check_limit(ONCE("Action Self.SetAttr(\"a\", Range(N() - 1).With(1))"), 65536, 1,
                "at most 65536 members");
    check_limit(ONCE("Action Self.SetAttr(\"a\", " LETTERS("N() - 1") " + \"y\")"), 4096, 1,
                "at most 4096 bytes");
    check_limit(ONCE("ForEach(i, Range(N())) Action Self.SetAttr(\"a\", List(Self.Attr(\"a\")))"),
                32, 1, "at most 32 deep");
    check_limit(ONCE("Let(r, Range(65536)) Action Self.SetAttr(\"a\", List(r, r, r, Range(N())))"),
                262144 - 3 * 65536 - 4, 1, "at most 262144 values");
    check_limit(ONCE("ForEach(i, Range(N())) Action (0, -1, 0).SetAttr(\"a\" + i, i)"), 1024, 1,
                "a cell has at most 1024 attributes");
}

static void slots_and_stacks_are_held_to_their_most(void **state) {
    (void)state;
    for (int extra = 0; extra <= 1; extra++) {
        TestProcess process = test_capped(
            "echo 'Item I = (Attr = (\"StackSize\" = %d)) Player = (Attr = (\"Slots\" = %d))\n"
            "Rule R = For Player Sequence(Action Self.Store(\"I\", 256000000)\n"
            "  Action Log(Self.Stock(\"I\") + \", room \" + Self.Room(\"I\")))\n" FLAT
            "' > g.gdl; voxkiln run g.gdl --ticks 1",
            1000000 + extra, 256 + extra);
        assert_int_equal(strstr(process.err, "runs only from 0 to 1000000") != NULL, extra);
        assert_int_equal(strstr(process.err, "runs only from 0 to 256") != NULL, extra);
        assert_outcome(process, 0, "Log: 256000000, room 0");
    }
}

static void a_game_has_so_many_players(void **state) {
    (void)state;
    static const char script[] = "each %d '0 player & join P&' > in.txt;"
                                 "voxkiln run g.gdl --ticks 1 --input in.txt --json";
    test_write_text("g.gdl", "Player = ()\n" FLAT);
    assert_outcome(test_capped(script, 255), 0, "\"name\": \"P255\"");
    assert_outcome(test_capped(script, 256), 1, "in.txt:256: expected a player, from 0 to 255");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_screen_is_cut_short),
        test_in_folder(the_trees_of_screens_are_counted),
        test_in_folder(a_picture_past_a_limit_is_not_shown),
        test_in_folder(a_value_past_a_limit_stops_the_game),
        test_in_folder(slots_and_stacks_are_held_to_their_most),
        test_in_folder(a_game_has_so_many_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
