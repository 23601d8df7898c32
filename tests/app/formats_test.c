// A file in a format that cannot be used is named for what it is.
#include "core/math/maths.h"
#include "tests/support/films.h"

#define SCENE_FORMATS "the formats are a GDL game (.gdl), "

static void a_scene_in_another_format_is_told_apart(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"printf 'OFF\\n8 6 0\\n' >", "a.off", "but an OFF mesh"},
        {"printf 'OFF\\r\\n8 6 0\\r\\n' >", "a.gdl", "but an OFF mesh"},
        {"truncate -s 9M", "large.fbx", "but an FBX scene"},
        {"printf 'BLENDER-v300' >", "a", "but a Blender file"},
        {"echo '{\"meta\": {}}' >", "a.BBMODEL", "but a Blockbench model"},
        {"printf '\\377\\330\\377' >", "a.jpg", "but a JPEG picture"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_shell("%s %s", cases[i][0], cases[i][1]);
        TestProcess check = test_voxkiln("check", cases[i][1]);
        assert_contains(check.err, cases[i][2]);
        assert_outcome(check, 1, SCENE_FORMATS);
    }
    assert_shell("cp plain.gdl game.ply; cp cube.vox cube.obj; "
                 "voxkiln check game.ply && voxkiln check cube.obj");
}

static void check_refuses_a_sound_that_play_cannot_decode(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"ffmpeg -v error -y -f lavfi -i sine=d=0.1 -c:a flac a.ogg", "a.ogg: is Ogg FLAC"},
        {"head -c 200 " VOXKILN_SOURCE_DIR "/tests/effects/tone.ogg > a.ogg",
         "a.ogg: cannot be played"}};
    test_write_text("game.gdl", "Include \"plain.gdl\" Item I = (Attr = (\"a\" = \"a.ogg\"))");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_shell("%s", cases[i][0]);
        TestProcess check = test_voxkiln("check", "game.gdl");
        assert_contains(check.err, cases[i][1]);
        assert_outcome(check, 1, "the formats are Ogg Vorbis, Ogg Opus, and WAV");
        assert_shell("voxkiln run game.gdl --ticks 1");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(a_scene_in_another_format_is_told_apart),
        test_with_scenes(check_refuses_a_sound_that_play_cannot_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
