// What a program that hosts games relies on: threads, statuses, and ODE keeping to itself.
#include "core/os/thread.h"
#include "game/collapse/ode.h"
#include "tests/support/playing.h"
#include "tests/support/quarry.h"

#include <ode/ode.h>
#include <stdlib.h>

// For a second, pairs of bricks appear in the air, and fall on each other.
#define HAIL                                                                                       \
    TEST_FLAT "Rule Hail = For Level Sequence(Condition(Level.Time() < 1) "                        \
              "Action Level.Send('Hail', (Random(0, 4), Random(3, 9), Random(0, 4)))) "            \
              "Handler Drop(by, at) = On('Hail') Sequence(Action Level.SetVoxel(at, 'Brick') "     \
              "Action Level.SetVoxel(at + (1, 0, 0), 'Brick') "                                    \
              "Action Level.SetVoxel(at + (0, 1, 0), 'Brick') Action Level.SetVoxel(at + (0, 1, "  \
              "0), 'Air'))"

enum { TICKS = 120 };

static TestPlay *open_hail(uint64_t seed) {
    test_write_game("game.gdl", HAIL);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    options.seed = seed;
    return test_play_open(&options);
}

typedef struct {
    TestPlay *play;
    uint64_t hashes[TICKS];
    int most_clumps;
    bool is_done;
} Run;

static void *play_out(void *context) {
    Run *run = context;
    CoreError error;
    for (int i = 0; i < TICKS; i++) {
        if (!game_tick(run->play->game, &error) ||
            !game_state_hash(run->play->game, &run->hashes[i], &error))
            return NULL;
        run->most_clumps = core_max(run->most_clumps, test_quarry_clumps(run->play)->count);
        core_thread_yield();
    }
    run->is_done = true;
    return NULL;
}

static void test_two_games_on_two_threads_play_as_they_do_alone(void **state) {
    (void)state;
    Run alone[2], together[2];
    CoreThread threads[2];
    for (int i = 0; i < 2; i++) {
        alone[i] = (Run){.play = open_hail((uint64_t)i + 1)};
        play_out(&alone[i]);
        assert_true(alone[i].is_done && alone[i].most_clumps >= 8);
        test_play_close(alone[i].play);
        together[i] = (Run){.play = open_hail((uint64_t)i + 1)};
    }
    assert_int_not_equal(alone[0].hashes[TICKS - 1], alone[1].hashes[TICKS - 1]);
    for (int i = 0; i < 2; i++) assert_true(core_thread_start(&threads[i], play_out, &together[i]));
    for (int i = 0; i < 2; i++) core_thread_join(threads[i]);
    for (int i = 0; i < 2; i++) {
        assert_true(together[i].is_done);
        assert_memory_equal(together[i].hashes, alone[i].hashes, sizeof alone[i].hashes);
        test_play_close(together[i].play);
    }
}

static void complain(void *context) {
    (void)context;
    dMessage(0, "this is not printed");
    dDebug(0, "trouble %d", 7);
}

static void *refuse(size_t size) {
    (void)size;
    return NULL;
}

static void test_ode_neither_aborts_nor_disturbs_a_host_that_uses_it(void **state) {
    (void)state;
    CoreError error;
    dRandSetSeed(1234);
    assert_false(game_call_ode(complain, NULL, &error));
    assert_non_null(strstr(error.message, "trouble 7"));

    TestPlay *play = open_hail(1);
    dSetAllocHandler(refuse);
    assert_false(engine_game_run(play->session, TICKS, &error));
    assert_int_equal(error.status, VXK_NO_MEMORY);
    assert_true(dGetAllocHandler() == refuse && !dGetDebugHandler());
    dSetAllocHandler(NULL);
    test_play_close(play);

    play = open_hail(1);
    test_play_ticks(play, 30);
    test_play_close(play);
    assert_int_equal(dRandGetSeed(), 1234);
}

static bool fail_to_read(void *context, GameRecordKey key, CoreBytes *record, CoreError *error) {
    (void)context, (void)key, (void)record;
    return core_fail_as(error, VXK_IO, "the disk is gone");
}

static void test_a_stop_has_the_status_of_its_cause(void **state) {
    (void)state;
    TestPlay *play =
        test_play(TEST_FLAT TEST_PLAYER("") "Rule Start = For Level Action Level.Send('Loop') "
                                            "Handler Loop = On('Loop') Action Self.Send('Loop')");
    CoreError error;
    CoreBytes saved;
    assert_true(game_save(play->game, &saved, &error));
    GameOptions options = play->game->options;
    options.saved = saved.bytes;
    options.saved_size = saved.size;
    saved.bytes[saved.size / 2] ^= 1;
    assert_null(game_create(&options, &error));
    assert_int_equal(error.status, VXK_DAMAGED);
    core_bytes_free(&saved);

    assert_false(game_tick(play->game, &error));
    assert_int_equal(error.status, VXK_BAD_GAME);
    test_play_close(play);

    play = test_play(TEST_FLAT TEST_PLAYER(""));
    play->game->options.storage.read_record = fail_to_read;
    play->game->paging.count = 1; // So that it looks for what is paged out.
    assert_false(game_visit_object(play->game, 99999, NULL, NULL, &error));
    assert_int_equal(error.status, VXK_IO);
    assert_false(game_tick(play->game, &error));
    assert_int_equal(error.status, VXK_IO);
    assert_false(game_save(play->game, &saved, &error));
    assert_int_equal(error.status, VXK_IO);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_two_games_on_two_threads_play_as_they_do_alone),
        test_in_folder(test_ode_neither_aborts_nor_disturbs_a_host_that_uses_it),
        test_in_folder(test_a_stop_has_the_status_of_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
