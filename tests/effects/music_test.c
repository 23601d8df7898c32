// The built-in tunes, which piece is chosen, and what reaches the audio device.
#include "app/sound/band.h"
#include "app/sound/speaker.h"

#include "game/state/state.h"
#include "game/view/music.h"
#include "tests/support/playing.h"

#include <SDL.h>
#include <stdlib.h>

#define HEARD "heard.raw"

// Of one frequency, in a stretch of the left side.
static double strength(const AppSample *samples, size_t count, double hertz) {
    double x = 0, y = 0;
    for (size_t i = 0; i < count; i++) {
        x += samples[i].left * cos(2 * CORE_PI * hertz * (double)i / APP_SOUND_RATE);
        y += samples[i].left * sin(2 * CORE_PI * hertz * (double)i / APP_SOUND_RATE);
    }
    return hypot(x, y) / (double)count;
}

static void notes_sound_at_their_pitch_and_time(void **state) {
    (void)state;
    static const AppInstrument sine = {{{1, 1, 99}}, 0.01F, 0.01F};
    static const double hertz[] = {440, 440, 369.99, 261.63, 116.54, 174.61};
    AppSamples samples =
        app_play_score(&(AppScore){2, "Am Bb", {{&sine, 1, 0, 4, 3, "A4 - F#4 2 | Bb2 F3 . ."}}});
    assert_int_equal(samples.count, 4 * APP_SOUND_RATE);
    for (size_t i = 0; i < CORE_COUNT(hertz); i++) {
        const AppSample *step = samples.at + i * APP_SOUND_RATE / 2;
        double own = strength(step, APP_SOUND_RATE / 2, hertz[i]);
        assert_true(own > 1000 && own > 5 * strength(step, APP_SOUND_RATE / 2, hertz[i] * 1.0595));
    }
    free(samples.at);
}

static int count_words(const char *text) {
    int count = 0;
    for (; *(text += strspn(text, " |")); text += strcspn(text, " |")) count++;
    return count;
}

static void every_tune_keeps_its_bars_and_loops_with_no_click(void **state) {
    (void)state;
    for (const AppScore *score = app_scores; score < app_scores + GDL_TUNE_COUNT; score++) {
        for (int i = 0; i < APP_SCORE_PARTS && score->parts[i].instrument; i++)
            assert_int_equal(count_words(score->chords) * score->parts[i].steps_in_bar %
                                 count_words(score->parts[i].notes),
                             0);
        AppSamples samples = app_play_score(score);
        assert_true(samples.count > 30 * (size_t)APP_SOUND_RATE);
        assert_true(abs(samples.at[0].left - samples.at[samples.count - 1].left) < 500);
        free(samples.at);
    }
}

static void a_player_s_music_comes_before_the_level_s_and_the_game_s(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Game = (Music = \"Meadow\")\n"
            "Rule Change = For Player Sequence(Action Wait(1) Action Level.SetAttr(\"Music\", "
            "\"Night\")\n"
            "  Action Wait(1) Action Self.SetAttr(\"Music\", \"\") Action Wait(9))");
    static const char *const pieces[] = {"Meadow", "Night", ""};
    for (size_t i = 0; i < CORE_COUNT(pieces); i++) {
        test_play_ticks(play, i ? 60 : 30);
        assert_string_equal(game_music(play->game, 0), pieces[i]);
    }
    test_play_close(play);
}

// The loudest sample of the last tenth of a second.
static int last_heard(void) {
    CoreBytes file = test_read_file(HEARD);
    const AppSample *samples = (const void *)file.bytes;
    int most = 0;
    for (size_t count = file.size / sizeof *samples, i = 1; i <= count && i < APP_SOUND_RATE / 10;
         i++)
        most = core_max(most, abs(samples[count - i].left));
    core_bytes_free(&file);
    return most;
}

static void music_plays_through_a_pause_and_fades_when_it_is_not_wanted(void **state) {
    (void)state;
    assert_false(setenv("SDL_AUDIODRIVER", "disk", 1) || setenv("SDL_DISKAUDIOFILE", HEARD, 1) ||
                 setenv("SDL_DISKAUDIODELAY", "5", 1));
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(""));
    AppSpeaker *speaker = app_speaker_open(1, &(CoreError){0});
    assert_non_null(speaker);
    app_speaker_pause(speaker, true);
    static const struct {
        const char *piece;
        double volume;
        bool is_heard;
    } steps[] = {{"March", 1, true}, {"March", 0, false}, {"Forge", 1, true}, {"", 1, false}};
    for (size_t i = 0; i < CORE_COUNT(steps); i++) {
        for (int tries = 0; steps[i].is_heard ? last_heard() < 1000 : last_heard() > 0; tries++) {
            assert_true(tries < 3000);
            app_speaker_tend(speaker, play->game->options.definition, steps[i].piece,
                             steps[i].volume, 1);
            SDL_Delay(20);
        }
    }
    app_speaker_close(speaker);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_sound_at_their_pitch_and_time),
        cmocka_unit_test(every_tune_keeps_its_bars_and_loops_with_no_click),
        cmocka_unit_test(a_player_s_music_comes_before_the_level_s_and_the_game_s),
        test_in_folder(music_plays_through_a_pause_and_fades_when_it_is_not_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
