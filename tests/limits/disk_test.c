// A full disk is an error message for each kind of output, and what was there stays whole.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

#define RENDER "render game.gdl --size 96x54 --distance 64 "
#define EXPORT "export game.gdl --box -20,-4,-20,20,9,20 "

static void files_are_replaced_whole_or_not_at_all(void **state) {
    (void)state;
    static const char *const outputs[][2] = {
        {RENDER "-o o.png", "o.png"},
        {RENDER "-o o.jpg", "o.jpg"},
        {RENDER "-o o.gif", "o.gif"},
        {RENDER "--pass depth -o o.pfm", "o.pfm"},
        {RENDER "--ticks 0 --frames 0:1 -o o.y4m", "o.y4m"},
        {RENDER "--ticks 0 --frames 0:1 -o f%d.png", "f0.png"},
        {"compare a.png b.png --max-pixels 9999 --diff o.png", "o.png"},
        {EXPORT "-o o.txt", "o.txt"},
        {EXPORT "-o o.vox", "o.vox"},
        {EXPORT "-o o.glb", "o.glb"},
        {EXPORT "--palette -o o.glb", "o.glb"},
        {EXPORT "-o o.stl", "o.stl"},
        {EXPORT "-o o.obj", "o.obj"},
        {EXPORT "-o o.obj", "o.mtl"},
    };
    test_write_busy_game();
    assert_outcome(test_capped("voxkiln " RENDER "-o a.png && voxkiln " RENDER "--seed 1 -o b.png"),
                   0, "");
    int files = test_folder_count(".");
    for (size_t i = 0; i < CORE_COUNT(outputs); i++) {
        const char *command = outputs[i][0], *file = outputs[i][1];
        test_write_text(file, "old");
        assert_outcome(test_capped("ulimit -f 1; voxkiln %s", command), 1, "File too large");
        assert_outcome(test_capped("cat %s; ln -sf /dev/full %s", file, file), 0, "old");
        assert_outcome(test_capped("voxkiln %s", command), 1, "No space left");
        assert_int_equal(remove(file), 0);
        assert_outcome(test_capped("rm -f f1.png"), 0, "");
        assert_int_equal(test_folder_count("."), files);
    }
}

static void standard_output_may_be_full(void **state) {
    (void)state;
    static const char *const commands[] = {
        RENDER "--ticks 0 --frames 0:1 -o -",
        EXPORT "-o -",
        "run game.gdl --ticks 1 --json",
        "info model.vox --json",
        "verify saved.world",
        "--help",
    };
    test_write_busy_game();
    for (size_t i = 0; i < CORE_COUNT(commands); i++)
        assert_outcome(test_capped("voxkiln %s > /dev/full", commands[i]), 1, "cannot write");
}

static void the_last_save_survives(void **state) {
    (void)state;
    static const char *const commands[] = {
        "each 40000 'set & @ &7 Rock' | voxkiln edit w",
        "each 40000 'set & @ &7 Rock' | voxkiln edit w --memory 1", // Spills before it commits.
        "voxkiln run w --ticks 9",
    };
    test_write_busy_game();
    for (size_t i = 0; i < CORE_COUNT(commands); i++)
        for (int kilobytes = 1; kilobytes <= (i < 2 ? 40 : 1); kilobytes += 39) {
            assert_outcome(
                test_capped("cp saved.world w; ulimit -f %d; %s", kilobytes, commands[i]), 1,
                "error: ");
            assert_outcome(
                test_capped("voxkiln verify w && voxkiln export w --box -9,3,-9,9,20,99 -o a.txt &&"
                            "voxkiln export saved.world --box -9,3,-9,9,20,99 -o - | cmp - a.txt"),
                0, "");
        }
}

static void nothing_half_made_is_left(void **state) {
    (void)state;
    assert_outcome(test_capped("ulimit -f 1; voxkiln edit highlands --world w"), 1, "error: ");
    assert_outcome(test_capped("ulimit -f 1; voxkiln new game"), 1, "File too large");
    assert_outcome(test_capped("test -z \"$(find . -type f)\""), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(files_are_replaced_whole_or_not_at_all),
        test_in_folder(standard_output_may_be_full),
        test_in_folder(the_last_save_survives),
        test_in_folder(nothing_half_made_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
