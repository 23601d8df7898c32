// The ffmpeg lines of the manual and the help, run as they stand, keep a film's colours.
#include "core/math/maths.h"
#include "tests/support/films.h"

#define MANUAL VOXKILN_SOURCE_DIR "/docs/films.md"
#define GREEN                                                                                      \
    "voxkiln render green.gdl --pass albedo --camera 0,20,0 --look-at 0,0,-1 --frames 0:0 --size "

// `matrix` is "auto" for a player that goes by the film's own word.
static void assert_green(const char *film, const char *matrix) {
    assert_shell("ffmpeg -v error -y -i %s -pix_fmt rgb24 -f rawvideo "
                 "-vf crop=2:2,scale=in_color_matrix=%s:flags=accurate_rnd+full_chroma_int seen",
                 film, matrix);
    CoreBytes seen = test_read_file("seen");
    static const uint8_t green[] = {0x33, 0xbb, 0x33};
    for (int i = 0; i < 3; i++) assert_close(seen.bytes[i], green[i], 2);
    core_bytes_free(&seen);
}

static void assert_tagged_green(const char *film) {
    assert_outcome(test_shell("ffprobe -v error -of csv=p=0 -show_entries "
                              "stream=color_space,color_transfer,color_primaries %s",
                              film),
                   0, "bt709,iec61966-2-1,bt709");
    assert_green(film, "auto");
    assert_int_equal(remove(film), 0);
}

static void write_green(void) {
    test_write_text("green.gdl", "Landscape L = Heightmap(Plane 0 \"#33BB33\" AirVoxel)");
}

static void a_stream_has_the_matrix_that_players_assume_of_its_size(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1278x16", "bt601"}, {"1280x16", "bt709"}, {"16x576", "bt601"}, {"16x578", "bt709"}};
    write_green();
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_shell(GREEN "%s -o a.y4m", cases[i][0]);
        assert_green("a.y4m", cases[i][1]);
        assert_shell("sed -n 's/.*| \\(ffmpeg -i - \\)/\\1/p' " MANUAL
                     " > line; bash line < a.y4m");
        assert_tagged_green("castle.mp4");
    }
}

static void the_help_has_the_same_line(void **state) {
    (void)state;
    write_green();
    assert_shell("voxkiln render --help | sed -n '/| ffmpeg/,$p' | sed 's/.*| //' > line; " GREEN
                 "32x32 -o - | bash line");
    assert_tagged_green("castle.mp4");
}

static void numbered_frames_keep_their_colours_too(void **state) {
    (void)state;
    write_green();
    assert_shell("mkdir frames; " GREEN "1280x16 -o frames/%%04d.png; "
                 "grep '^ffmpeg -framerate' " MANUAL " > line; bash line");
    assert_tagged_green("flight.mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_stream_has_the_matrix_that_players_assume_of_its_size),
        test_in_folder(the_help_has_the_same_line),
        test_in_folder(numbered_frames_keep_their_colours_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
