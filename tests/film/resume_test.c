// A film that is stopped and started again.
#include "tests/support/films.h"

#include <signal.h>
#include <string.h>
#include <time.h>

#define FLIGHT                                                                                     \
    "voxkiln render plain.gdl --level Hills --distance 300 --size 48x27 --path flight.txt"

static void await_files(const char *folder, int count) {
    for (int waits = 0; test_folder_count(folder) < count; waits++) {
        assert_true(waits < 60000);
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

// The film is too long ever to end by itself.
static TestProcess stop_film(const char *output, int files, int signal_number) {
    // Ctrl-C is ignored in a shell's background job, which this test may be.
    TestProcess film =
        test_start("env", "--default-signal", VOXKILN_BINARY, "render", "wing.vox", "--turntable",
                   "--size", "96x54", "--frames", "0:999999999", "-o", output);
    await_files("cut", files);
    if (strstr(output, ".y4m")) test_process_await_writing(&film);
    assert_int_equal(kill(film.id, signal_number), 0);
    test_process_wait(&film);
    return film;
}

static void an_interrupted_film_resumes_to_the_same_bytes(void **state) {
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        bool is_killed = signals[i] == SIGKILL; // It has no chance to clear up.
        assert_shell("rm -rf cut whole; mkdir cut whole");
        assert_outcome(stop_film("cut/%d.png", 5, signals[i]), 128 + signals[i],
                       is_killed ? "" : "the same command goes on from there");
        const char *film = "voxkiln render wing.vox --turntable --size 96x54 --frames";
        int last = test_folder_count("cut") + 20;
        assert_outcome(test_shell("%s 0:%d -o cut/%%d.png 2>&1", film, last), 0, "finished frame");
        assert_shell("%s 0:%d -o whole/%%d.png; %s", film, last,
                     is_killed ? "for f in whole/*; do cmp $f cut/${f#*/}; done"
                               : "diff -r cut whole");
    }
}

static void an_interrupted_stream_leaves_the_old_file(void **state) {
    (void)state;
    assert_shell("mkdir cut; echo old >cut/a.y4m");
    assert_outcome(stop_film("cut/a.y4m", 1, SIGINT), 128 + SIGINT, "");
    assert_outcome(stop_film("cut/a.y4m", 1, SIGKILL), 128 + SIGKILL, "");
    assert_int_equal(test_folder_count("cut"), 1);
    assert_outcome(test_shell("cat cut/a.y4m"), 0, "old\n");
}

static void only_missing_and_damaged_frames_are_drawn_again(void **state) {
    (void)state;
    static const char *const outputs[][2] = {{"color", "png"}, {"depth", "pfm"}};
    for (int i = 0; i < 2; i++)
        assert_outcome(test_shell("e=%s; film() { " FLIGHT " --pass %s -o $1/%%d.$e 2>&1; }; "
                                  "mkdir $e; film $e; cp -r $e whole$e; cd $e; "
                                  "rm 2.$e; : >4.$e; truncate -s -1 6.$e; cp 7.$e 8.$e; "
                                  "cd ..; film $e; diff -r $e whole$e",
                                  outputs[i][1], outputs[i][0]),
                       0, "kept 8 finished frames, and drew 4");
}

static void frames_are_kept_only_if_they_would_come_out_the_same(void **state) {
    (void)state;
    static const struct {
        const char *change, *options;
        int kept;
    } cases[] = {
        {":", "--threads 3 --simd portable --memory 99 --no-skip --fps 24", 12},
        {"echo '11 41,18,-5 60,5,30' | cat <(head -2 flight.txt) - >new.txt", "--path new.txt", 2},
        {":", "--seed 1", 0},
        {":", "--samples 2", 0},
        {":", "--level High", 0},
        {":", "--region 0,0,48,26", 0},
        {"echo 'set 9 9 -9 #fff' | voxkiln edit plain.gdl --level Hills --world w", "--world w", 0},
        {"sed -i s/F00/00F/ plain.gdl", "", 0},
    };
    assert_shell("mkdir first; " FLIGHT " -o first/%%d.png");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TestProcess again = test_shell("rm -rf a b; cp -r first a; mkdir b; %s; "
                                       "for to in a b; do " FLIGHT " %s -o $to/%%d.png; done; "
                                       "diff -r a b",
                                       cases[i].change, cases[i].options);
        char kept[32];
        (void)snprintf(kept, sizeof kept, "kept %d ", cases[i].kept);
        assert_contains(again.err, cases[i].kept ? kept : "a/0.png: is from another scene");
        assert_int_equal(strstr(again.err, "kept") != NULL, cases[i].kept > 0);
        assert_outcome(again, 0, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(an_interrupted_film_resumes_to_the_same_bytes),
        test_with_films(an_interrupted_stream_leaves_the_old_file),
        test_with_films(only_missing_and_damaged_frames_are_drawn_again),
        test_with_films(frames_are_kept_only_if_they_would_come_out_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
