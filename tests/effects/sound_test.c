// What reaches the audio device, which SDL's disk driver writes to a file.
#include "app/sound/decoder.h"
#include "app/sound/mixer.h"
#include "app/sound/speaker.h"
#include "gdl/check/sound_formats.h"
#include "tests/support/films.h"
#include "tests/support/playing.h"

#include <SDL.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORLD TEST_FLAT TEST_PLAYER("")
#define ONCE(tree) " Rule Do = For Level Sequence(" tree " Action Wait(99)) "
#define HEARD "heard.raw"

typedef struct {
    double left, right;    // Root of the summed squares.
    double seconds, hertz; // From the first sample that is not silent to the last.
} Heard;

static Heard measure(const AppSample *samples, size_t count) {
    Heard heard = {0};
    size_t first = count, last = 0, rises = 0;
    for (size_t i = 1; i < count; i++) {
        heard.left += pow(samples[i].left / 32768.0, 2);
        heard.right += pow(samples[i].right / 32768.0, 2);
        if (abs(samples[i].left) + abs(samples[i].right) < 200) continue;
        first = first < i ? first : i;
        last = i;
    }
    for (size_t i = first; i < last; i++) rises += samples[i - 1].left < 0 && samples[i].left >= 0;
    heard.seconds = last > first ? (double)(last - first) / APP_SOUND_RATE : 0;
    return (Heard){sqrt(heard.left), sqrt(heard.right), heard.seconds,
                   last > first ? (double)rises / heard.seconds : 0};
}

static Heard read_heard(void) {
    CoreBytes file = test_read_file(HEARD);
    Heard heard =
        measure((const AppSample *)(const void *)file.bytes, file.size / sizeof(AppSample));
    core_bytes_free(&file);
    return heard;
}

static void send_sound_to_file(void) {
    assert_false(setenv("SDL_AUDIODRIVER", "disk", 1) || setenv("SDL_DISKAUDIOFILE", HEARD, 1) ||
                 setenv("SDL_DISKAUDIODELAY", "3", 1));
}

static AppSpeaker *open_speaker(double volume) {
    send_sound_to_file();
    CoreError error;
    AppSpeaker *speaker = app_speaker_open(volume, &error);
    if (!speaker) fail_msg("%s", error.message);
    return speaker;
}

// Two ticks pass while it is paused, so that what is heard does not depend on timing.
static Heard record(TestPlay *play, double volume) {
    AppSpeaker *speaker = open_speaker(volume);
    for (int tick = 0; tick < 2; tick++) {
        test_play_ticks(play, 1);
        app_speaker_pause(speaker, true);
        app_speaker_hear(speaker, play->game);
    }
    app_speaker_pause(speaker, false);
    while (app_speaker_is_busy(speaker)) SDL_Delay(1);
    app_speaker_close(speaker);
    test_play_close(play);
    return read_heard();
}

static Heard hear(const char *tree) { return record(test_play(WORLD ONCE("%s"), tree), 1); }

static void test_a_sound_comes_from_its_side_and_fades_with_distance(void **state) {
    (void)state;
    Heard left = hear("Action Level.SoundAt((-3.5, 1.5, 0.5), 'pickup')");
    Heard right = hear("Action Level.SoundAt((4.5, 1.5, 0.5), 'pickup')");
    Heard ahead = hear("Action Level.SoundAt((0.5, 1.5, -3.5), 'pickup')");
    Heard far = hear("Action Level.SoundAt((0.5, 1.5, -39.5), 'pickup')");
    Heard loud = hear("Action Level.SoundAt((0.5, 1.5, -39.5), 'pickup', 1, 4)");
    Heard turned =
        hear("Action Player.Turn(180, 0) Action Level.SoundAt((-3.5, 1.5, 0.5), 'pickup')");
    assert_true(left.left > 4 * left.right && left.right > 0);
    assert_close(right.right, left.left, 0.01);
    assert_close(turned.right, left.left, 0.01);
    assert_close(ahead.left, ahead.right, 0.01);
    assert_true(far.left > 0 && far.left < ahead.left / 10 && loud.left > 4 * far.left);
    assert_close(hear("Action Level.SoundAt((0.5, 1.5, -99), 'pickup')").left, 0, 0);
    Heard halved =
        record(test_play(WORLD ONCE("Action Level.SoundAt((0.5, 1.5, -3.5), 'pickup')")), 0.5);
    assert_close(halved.left / ahead.left, 0.5, 0.02);
}

static void test_a_sound_moves_with_its_object(void **state) {
    (void)state;
    Heard heard = record(
        test_play(WORLD "Item Bird = (Attr = ('Static' = true)) " ONCE(
            "Action Level.Spawn('Bird', (-4, 1.5, 0.5)) Let(bird, Player.Nearest('Bird', 9)) "
            "Sequence("
            "Action bird.Sound('howl') Action Wait(0.01) Action bird.Teleport((5, 1.5, 0.5)))")),
        1);
    assert_true(heard.right > 4 * heard.left && heard.left > 0);
}

// A fifth of a second at 500 Hz: 8 bits, one channel, 8,000 samples a second.
static void write_tone(const char *path) {
    enum { HEADER = 44, COUNT = 1600 };
    static const char header[] =
        "RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0"
        "\1\0\x08\0data\x40\x06\0\0";
    uint8_t file[HEADER + COUNT];
    memcpy(file, header, HEADER);
    for (int i = 0; i < COUNT; i++) file[HEADER + i] = (uint8_t)(128 + 90 * sin(i * CORE_PI / 8));
    test_write_file(path, file, sizeof file);
}

static void test_a_games_own_files_play_at_any_pitch_and_stay_in_its_world(void **state) {
    (void)state;
    write_tone("tone.wav");
    Heard plain = hear("Action Level.Sound('tone.wav')"),
          high = hear("Action Level.Sound('tone.wav', 2)");
    assert_close(plain.hertz, 500, 25);
    assert_close(plain.seconds, 0.2, 0.01);
    assert_close(high.hertz, 1000, 50);
    assert_close(high.seconds, 0.1, 0.01);

    CoreBytes ogg = test_read_file(VOXKILN_SOURCE_DIR "/tests/effects/tone.ogg");
    test_write_file("tone.ogg", ogg.bytes, ogg.size);
    core_bytes_free(&ogg);
    test_write_game("game.gdl", TEST_FLAT TEST_PLAYER("'Song' = 'tone.ogg'")
                                    ONCE("Action Player.Sound(Player.Attr('Song'))"));
    assert_outcome(test_voxkiln("run", "game.gdl", "--ticks", "0", "--world", "w"), 0, "");
    assert_false(unlink("tone.ogg") || unlink("game.gdl"));
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "w";
    options.use = ENGINE_PLAY_UNSAVED;
    assert_close(record(test_play_open(&options), 1).hertz, 440, 25);
}

static void test_files_play_as_ordinary_programs_write_them(void **state) {
    (void)state;
    static const char *const forms[] = {
        "-c:a pcm_s24le -ar 96000 -f wav tone.wav", "-c:a pcm_f32le -ac 2 -f wav tone.wav",
        "-c:a pcm_f64le -ac 2 -f wav tone.wav", "-rf64 always -f wav tone.wav",
        "-c:a libopus -f ogg tone.wav", "-f wav - > tone.wav", "-c:a adpcm_ms -f wav tone.wav",
        "-c:a pcm_mulaw -f wav tone.wav", "-c:a libvorbis -ar 16000 -f ogg tone.wav",
        // As a recorder leaves it that is killed before it gives the lengths.
        ("-f s16le - | { printf 'RIFF$\\0\\0\\0WAVEfmt \\20\\0\\0\\0\\1\\0\\1\\0D\\254\\0\\0"
         "\\210X\\1\\0\\2\\0\\20\\0data\\0\\0\\0\\0'; cat; } > tone.wav")};
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        assert_shell("ffmpeg -v error -y -f lavfi -i sine=500:d=0.2 -af volume=4 %s", forms[i]);
        Heard heard = hear("Action Level.Sound('tone.wav')");
        assert_close(heard.hertz, 500, 25);
        assert_close(heard.seconds, 0.2, 0.02);
    }
}

#define SINE(seconds) "ffmpeg -v error -f lavfi -i sine=500:d=" #seconds " "

// Checks that the length which counts towards the limit is the length that plays.
static void check_length(const char *script, double seconds) {
    assert_shell("{ %s; } > a.ogg", script);
    CoreBytes file = test_read_file("a.ogg");
    assert_close(gdl_sound_format(file.bytes, file.size).seconds, seconds, 0.05);
    CoreError error;
    AppSamples samples = app_decode_sound(&(GdlSoundFile){"a", file.bytes, file.size}, &error);
    if (!samples.at) fail_msg("%s", error.message);
    Heard heard = measure(samples.at, samples.count);
    assert_close(heard.seconds, seconds, 0.05);
    assert_close(heard.hertz, 500, 25);
    free(samples.at);
    core_bytes_free(&file);
}

static void test_an_ogg_of_several_streams_plays_whole(void **state) {
    (void)state;
    check_length(SINE(1.5) "-ar 8000 -c:a libvorbis -f ogg -;" SINE(
                     2) "-ac 2 -ar 48000 -c:a libvorbis -f ogg -",
                 3.5);
    check_length(SINE(1.5) "-c:a libopus -f ogg -;" SINE(2) "-ac 2 -c:a libopus -f ogg -", 3.5);
    // An album's cover comes first.
    check_length(SINE(1) "-f lavfi -i color=s=16x16:d=0.04 -map 1 -map 0 -c:v libtheora "
                         "-c:a libvorbis -f ogg -",
                 1);
}

// Sets the count of samples in every page that has one, and mends the page's checksum.
static void understate_length(CoreBytes ogg) {
    enum { SAMPLES_AT = 6, CHECKSUM_AT = 22, HEADER = 27 };
    for (uint8_t *page = ogg.bytes, *end; page < ogg.bytes + ogg.size; page = end) {
        end = page + HEADER + page[HEADER - 1];
        for (int i = 0; i < page[HEADER - 1]; i++) end += page[HEADER + i];
        if (core_get_little(page + SAMPLES_AT, 8)) core_put_little(page + SAMPLES_AT, 44100, 8);
        core_put_little(page + CHECKSUM_AT, 0, 4);
        uint32_t sum = 0;
        for (const uint8_t *at = page; at < end; at++) {
            sum ^= (uint32_t)*at << 24;
            for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31) * 0x04c11db7;
        }
        core_put_little(page + CHECKSUM_AT, sum, 4);
    }
}

static void test_an_ogg_cannot_pass_the_limit_by_understating_its_length(void **state) {
    (void)state;
    assert_shell(SINE(5) "-c:a libvorbis a.ogg");
    CoreBytes file = test_read_file("a.ogg");
    understate_length(file);
    CoreError error;
    assert_null(app_decode_sound(&(GdlSoundFile){"a", file.bytes, file.size}, &error).at);
    assert_contains(error.message, "longer than its headers say");
    core_bytes_free(&file);
}

static void test_voices_add_up_and_clip(void **state) {
    (void)state;
    send_sound_to_file();
    AppMixer *mixer = app_mixer_open(&(CoreError){0});
    assert_non_null(mixer);
    AppSample first[] = {{1000, 1000}, {30000, -30000}, {7, 7}},
              second[] = {{20, 20}, {9000, -9000}};
    app_mixer_pause(mixer, true);
    app_mixer_play(mixer, 0, (AppSamples){first, 3}, (AppGains){1, 1});
    app_mixer_play(mixer, APP_VOICES - 1, (AppSamples){second, 2}, (AppGains){1, 0});
    app_mixer_pause(mixer, false);
    while (app_mixer_is_playing(mixer, 0)) SDL_Delay(1);
    app_mixer_close(mixer);
    CoreBytes file = test_read_file(HEARD);
    const AppSample expected[] = {{1020, 1000}, {INT16_MAX, -30000}, {7, 7}, {0, 0}};
    size_t start = 0;
    while (start < file.size && !file.bytes[start]) start++;
    assert_true(start + sizeof expected <= file.size);
    assert_memory_equal(file.bytes + start, expected, sizeof expected);
    core_bytes_free(&file);
}

static void test_a_file_that_cannot_be_used_is_only_silent(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"missing.wav", "cannot read"},
                                           {"../outside.wav", "is outside the game's folder"},
                                           {"link.wav", "links outside the game's folder"},
                                           {"text.ogg", "is neither a WAV nor an Ogg file"}};
    assert_false(mkdir("game", 0700) || symlink("../outside.wav", "game/link.wav"));
    write_tone("outside.wav");
    test_write_text("game/text.ogg", "no more than some words");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text,
                       WORLD ONCE("Action Level.Sound('%s') Action Level.End('won')"), cases[i][0]);
        test_write_game("game/game.gdl", text);
        TestProcess run = test_voxkiln("run", "game/game.gdl", "--ticks", "1", "--world", "w");
        assert_contains(run.err, cases[i][1]);
        assert_outcome(run, 0, "won");
        assert_outcome(test_voxkiln("run", "w", "--ticks", "1"), 0, "won");
        assert_int_equal(unlink("w"), 0);
    }
    test_write_text("cut.wav", "RIFF----WAVE and nothing more");
    assert_close(hear("Action Level.Sound('cut.wav')").left, 0, 0);
}

static void test_a_missing_device_is_an_error_and_silence_is_accepted(void **state) {
    (void)state;
    CoreError error = {0};
    assert_int_equal(setenv("SDL_AUDIODRIVER", "none", 1), 0);
    assert_null(app_speaker_open(1, &error));
    assert_true(error.message[0]);
    app_speaker_hear(NULL, NULL);
    app_speaker_pause(NULL, true);
    assert_false(app_speaker_is_busy(NULL));
    app_speaker_close(NULL);
}

static void test_every_built_in_sound_is_audible_and_ends_quietly(void **state) {
    (void)state;
    Heard heard[GDL_BUILT_IN_SOUNDS];
    for (int sound = 0; sound < GDL_BUILT_IN_SOUNDS; sound++) {
        AppSamples samples = app_synthesise((GdlSound)sound);
        heard[sound] = measure(samples.at, samples.count);
        assert_true(heard[sound].left > 2 && heard[sound].seconds > 0.05 &&
                    heard[sound].seconds < 3);
        assert_true(abs(samples.at[0].left) < 100 &&
                    abs(samples.at[samples.count - 3].left) < 1000);
        free(samples.at);
    }
    assert_close(heard[GDL_SOUND_HOWL].hertz, 440, 40);
    assert_true(heard[GDL_SOUND_THUD].hertz < 200 && heard[GDL_SOUND_CLICK].hertz > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_sound_comes_from_its_side_and_fades_with_distance),
        test_in_folder(test_a_sound_moves_with_its_object),
        test_in_folder(test_a_games_own_files_play_at_any_pitch_and_stay_in_its_world),
        test_in_folder(test_files_play_as_ordinary_programs_write_them),
        test_in_folder(test_an_ogg_of_several_streams_plays_whole),
        test_in_folder(test_an_ogg_cannot_pass_the_limit_by_understating_its_length),
        test_in_folder(test_voices_add_up_and_clip),
        test_in_folder(test_a_file_that_cannot_be_used_is_only_silent),
        test_in_folder(test_a_missing_device_is_an_error_and_silence_is_accepted),
        cmocka_unit_test(test_every_built_in_sound_is_audible_and_ends_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
