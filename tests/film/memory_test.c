// A long film takes no more memory than a short one, and a lit one no more than --memory allows.
#define _DEFAULT_SOURCE // NOLINT: for wait4, which gives one child's peak memory.
#include "tests/support/films.h"
#include "tests/support/playing.h"
#include "tests/support/vox_fixture.h"

#include <sys/resource.h>
#include <sys/wait.h>

enum {
    FEW_FRAMES = 120, // AddressSanitizer's own caches take about so many to fill.
    MANY_FRAMES = 320,
    // Keeping each of the extra frames, at 160x90, would take 11 MB, or 4 MB as Y4M.
    SLACK_KILOBYTES = 2048,
};

static long peak_kilobytes(const char *options, int frames) {
    char line[512];
    // AddressSanitizer would otherwise hold on to what is freed, and on a busy machine threads
    // that spin would take most of the time.
    (void)snprintf(line, sizeof line,
                   "ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0:detect_stack_use_after_return=0"
                   " OMP_WAIT_POLICY=passive"
                   " exec \"$0\" render --size 160x90 --threads 2 --frames 1:%d %s",
                   frames, options);
    TestProcess film = test_start("sh", "-c", line, VOXKILN_BINARY);
    struct rusage usage;
    int status = -1;
    assert_int_equal(wait4(film.id, &status, 0, &usage), film.id);
    assert_int_equal(fclose(film.out_file) | fclose(film.err_file), 0);
    assert_int_equal(status, 0);
    return usage.ru_maxrss;
}

// Every frame has new cells, and so a new octree.
static void write_flicker(void) {
    TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 1);
    test_vox_dot(&file, 2);
    test_write_file("flicker.vox", file.bytes, file.size);
}

static void memory_does_not_grow_with_the_frames(void **state) {
    (void)state;
    static const char *const films[] = {
        "wing.vox --turntable --turn-frames 20 -o %d.png",
        "wing.vox --turntable --turn-frames 20 -o - >/dev/null",
        "flicker.vox -o - >/dev/null",
        // New ground in every frame, which with no budget would come to 7 MB.
        "plain.gdl --level Hills --path far.txt --distance 100 --pass albedo --memory 1 -o a.y4m",
    };
    write_flicker();
    test_write_text("far.txt", "0 0,12,0 50,0,0\n1000 100000,12,0 100050,0,0\n");
    for (size_t i = 0; i < sizeof films / sizeof *films; i++) {
        long few = peak_kilobytes(films[i], FEW_FRAMES);
        assert_in_range(peak_kilobytes(films[i], MANY_FRAMES), 1, few + SLACK_KILOBYTES);
    }
}

// The lights' maps would take 54 MB, and the light of faces 38 MB. The film to compare with has
// pictures as large, and caches next to nothing.
static void the_budget_covers_every_cache(void **state) {
    (void)state;
    enum { BUDGET_KILOBYTES = 16 << 10, GAME_AND_THREADS_KILOBYTES = 8 << 10 };
    test_write_game("lit.gdl",
                    "Voxel Torch = ('Color' = '#FA5' 'Glow' = 4) Heightmap Hills = Noise(90, 9) "
                    "Landscape T = Box((0,1,0) (0,1,0) Voxel(Torch) AirVoxel) "
                    "Landscape L = Over(Heightmap(Heightmap(Hills) '#999' AirVoxel) "
                    "Scatter(Heightmap(Hills) 99 1 Landscape(T))) "
                    "Level A = (Landscape = L Attr = ('Hour' = 0 'DayLength' = 99)) Player = () "
                    "Item Lamp = (Attr = ('Light' = 5)) Handler E = On('Entered') "
                    "Sequence(Condition(Self == Level) "
                    "ForEach(x, Range(20)) ForEach(z, Range(20)) Action Level.Spawn('Lamp', (x * 4 "
                    "- 40, 9, z * -4)))");
    const long bare =
        peak_kilobytes("lit.gdl --size 1920x1080 --pass albedo --distance 1 -o - >/dev/null", 1);
    const long lit = peak_kilobytes("lit.gdl --size 1920x1080 --memory 16 --ticks 0 --distance 600 "
                                    "--camera 0,50,30 --look-at 0,0,-40 -o - >/dev/null",
                                    1);
    assert_in_range(lit, bare + BUDGET_KILOBYTES / 4,
                    bare + BUDGET_KILOBYTES + GAME_AND_THREADS_KILOBYTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_with_films(the_budget_covers_every_cache),
                                       test_with_films(memory_does_not_grow_with_the_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
