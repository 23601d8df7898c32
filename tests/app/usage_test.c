#include "app/terminal/console.h"
#include "core/math/maths.h"
#include "tests/support/scenes.h"

#define INVITE "127.0.0.1:28460/7tq0m4xkc2hv9r1bzd6w8gna5e"

static void every_command_has_help_with_an_example(void **state) {
    (void)state;
    const char *names[] = {"play", "render", "map", "compare", "check", "export", "info", "bench"};
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        char example[64];
        (void)snprintf(example, sizeof example, "Example:\n  voxkiln %s ", names[i]);
        assert_outcome(test_voxkiln(names[i], "--help"), 0, example);
        assert_outcome(test_voxkiln("help", names[i]), 0, example);
        assert_outcome(test_voxkiln("-h"), 0, names[i]);
    }
    assert_outcome(test_voxkiln("--version"), 0, "voxkiln " VOXKILN_VERSION "\n");
}

static void a_wrong_command_line_has_status_2(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "Usage: voxkiln"},
        {"rendr", "did you mean 'render'?"},
        {"cube.vox", "voxkiln play cube.vox\nTo draw a picture of it: voxkiln render cube.vox -o"},
        {"sheeponia", "voxkiln play sheeponia"},
        {INVITE, "voxkiln play --join " INVITE},
        {"play " INVITE, "put --join before it"},
        {"run --ticks 1 " INVITE, "put --join before it"},
        {"--verison", "did you mean '--version'?"},
        {"render", "SCENE is missing"},
        {"render ''", "SCENE is empty"},
        {"render cube.vox", "-o OUT is missing"},
        {"render cube.vox -o", "--output needs a value"},
        {"render cube.vox -o --no-skip", "--output needs a value"},
        {"render cube.vox -o -", "-o needs a file"},
        {"render cube.vox more -o a.png", "unexpected argument 'more'"},
        {"compare a.png", "B.png is missing"},
        {"compare a.png b.png --threshold 256", "256 is outside the range 0 to 255"},
        {"bench cube.vox --repeat 0", "outside the range"},
        {"bench sheeponia --frames 0:9", "--frames needs --ticks"},
        {"bench sheeponia --input walk.txt", "--input needs --ticks"},
        {"bench sheeponia --ticks 0 --ticks-per-frame 2", "--ticks-per-frame needs --frames"},
        {"bench sheeponia --ticks 0 --frames 4:4", "B must be 1 to 100000 frames after A"},
        {"bench sheeponia --ticks 0 --frames 4:100005", "B must be 1 to 100000 frames after A"},
        {"bench plain.gdl --ortho fit", "needs a model"},
        {"export cube.vox -o a.bin", "must end in .txt"},
        {"export plain.gdl -o a.txt", "--box"},
        {"export plain.gdl -o a.txt --box 0,0,0,1,1", "expected 6 whole numbers"},
        {"export plain.gdl -o a.txt --box 0,0,0,0,0,1073741824", "outside the range"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_command(cases[i][0]), 2, cases[i][1]);
}

static TestProcess render_with(const char *options) {
    char words[256];
    (void)snprintf(words, sizeof words, "render cube.vox -o a.png --size 4x4 %s", options);
    return test_command(words);
}

static void wrong_options_are_explained(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"--camrea 1,2,3", "did you mean '--camera'?"},
        {"--cam 1,2,3", "did you mean '--camera'?"},
        {"-ortho 4", "did you mean '--ortho'?"},
        {"-q", "unknown option '-q'"},
        {"--no-skip=1", "takes no value"},
        {"--pass colour", "did you mean 'color'?"},
        {"--simd sse", "expected auto, avx512, avx2 or portable"},
        {"--background transparant", "did you mean 'transparent'?"},
        {"--background '#12'", "hexadecimal"},
        {"--size 0x4", "0 is outside the range 1 to 16384"},
        {"--size 16385x4", "16385 is outside"},
        {"--size 4", "expected 2 whole numbers"},
        {"--size 4x4x4", "expected 2 whole numbers"},
        {"--fov nan", "expected a number"},
        {"--fov inf", "expected a number"},
        {"--fov 0x10", "expected a number"},
        {"--fov 70,5", "expected a number"},
        {"--fov 1e999", "too large"},
        {"--fov 0", "outside the range"},
        {"--fov 180", "outside the range"},
        {"--camera 1,2", "expected 3 numbers"},
        {"--camera 1,,3", "expected 3 numbers"},
        {"--camera 0,1073741824,0", "outside the world"},
        {"--camera -1073741824.5,0,0", "outside the world"},
        {"--camera 1,2,3 --look-at 1,2,3", "no direction"},
        {"--region 1,0,4,4", "outside the 4x4 picture"},
        {"--region 0,0,0,4", "empty"},
        {"--ortho 0", "outside the range"},
        {"--sun 0,91", "elevation"},
        {"--distance 1048577", "outside the range"},
        {"--lod -1", "outside the range"},
        {"--samples 17", "outside the range"},
        {"--samples 1.5", "expected a whole number"},
        {"--threads 257", "outside the range"},
        {"--memory 0", "outside the range"},
        {"--seed 18446744073709551616", "64 bits"},
        {"--seed -9223372036854775809", "64 bits"},
        {"--seed 12abc", "whole number"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(render_with(cases[i][0]), 2, cases[i][1]);
    assert_false(test_file_exists("a.png"));
}

static void the_ends_of_each_range_work(void **state) {
    (void)state;
    const char *cases[] = {
        "--size 1x1 --samples 16 --sun -720,-90",
        "--size=16384x16384 --region 16383,16383,1,1",
        "--fov 0.001 --seed 18446744073709551615",
        "--fov 179.9 --seed -9223372036854775808",
        "--camera -1073741824,1073741823.9,0 --distance 1048576",
        "--ortho 1048576 --lod 1024",
        "--ortho 0.001 --distance 0.001 --memory 1048576",
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) assert_outcome(render_with(cases[i]), 0, "");
    assert_outcome(test_command("check -- cube.vox"), 0, "ok");
}

static void a_failing_standard_output_is_reported(void **state) {
    (void)state;
    assert_outcome(test_command("--version >/dev/full"), 1, "No space left on device");
    assert_outcome(test_command("info cube.vox --json >&-"), 1, "standard output");
    const char *closed_pipe =
        "set -o pipefail; \"$0\" export plain.gdl --box 0,-99,0,99,0,99 -o - | true";
    assert_outcome(test_run("bash", "-c", closed_pipe, VOXKILN_BINARY), 1, "standard output");
}

static void control_codes_never_reach_the_terminal(void **state) {
    (void)state;
    assert_outcome(test_voxkiln("check", "a\033[2Jb"), 1, "a?[2Jb");
    char text[] = "\xc3\xa9\xf0\x9f\x90\x91|\n\x7f|\xc2\x9b|\xc0\xaf|\xed\xa0\x80|\xe2\x82";
    core_make_printable(text);
    assert_string_equal(text, "\xc3\xa9\xf0\x9f\x90\x91|?\?|?\?|?\?|?\?\?|?\?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        test_with_scenes(a_wrong_command_line_has_status_2),
        test_with_scenes(wrong_options_are_explained),
        test_with_scenes(the_ends_of_each_range_work),
        test_with_scenes(a_failing_standard_output_is_reported),
        test_with_scenes(control_codes_never_reach_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
