// What collapse costs a tick: digging where nothing falls, and bringing a tower down.
#include "core/os/clock.h"
#include "engine/session/session.h"
#include "tests/bench/bench.h"

#include <stdio.h>

#define SCENE VOXKILN_SOURCE_DIR "/tests/bench/scenes/collapse.gdl"

enum { MOST_TICKS = 1800 };

typedef struct {
    double ms[MOST_TICKS]; // The best for each tick, over the runs, which are all alike.
    int ticks, drawn;      // Pieces and particles, at most.
} Timing;

// Plays so many ticks, or with 0, until all that fell has settled.
static bool play(const char *level, int ticks, Timing *timing, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = SCENE;
    options.level = level;
    options.use = ENGINE_PLAY_UNSAVED;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    if (!scene) return core_fail(error, "cannot open the scene %s", options.name);
    EngineGameSession *session = engine_game_open(scene, &(EngineGameOptions){0}, error);
    GameDrawList falling = {.count = 1};
    bool ok = session, is_first = timing->ticks == 0;
    int tick = 0;
    for (; ok && (ticks ? tick < ticks : tick < MOST_TICKS && falling.count > 0); tick++) {
        double start = core_clock_seconds();
        ok = engine_game_tick(session, error);
        double ms = 1000 * (core_clock_seconds() - start);
        timing->ms[tick] = is_first ? ms : fmin(timing->ms[tick], ms);
        ok = ok && (game_draw_list(engine_game(session), GAME_NO_PLAYER, 1, &falling) ||
                    core_fail_out_of_memory(error));
        timing->drawn = core_max(timing->drawn, falling.count);
    }
    timing->ticks = tick;
    engine_game_close(session);
    engine_scene_close(scene);
    return ok;
}

bool bench_collapse(const BenchOptions *options, CoreError *error) {
    static const struct {
        const char *name, *level, *title;
        int ticks;
    } cases[] = {
        {"collapse-dig-empty", "Empty", "Dig a cell a tick in an empty world", 600},
        {"collapse-dig-building", "Building", "The same beside 1,000,000 cells", 600},
        {"collapse-dig-caves", "Caves", "The same in rock full of caves", 600},
        {"collapse-tower", "Tower", "A tower of 10,000 cells falls", 0},
        {"collapse-keep", "Keep", "A keep of 64,000 cells falls", 0},
    };
    bool has_heading = false;
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        if (!bench_wants(options, &(BenchView){cases[i].name, .scene = SCENE})) continue;
        if (!has_heading)
            printf("| Case | Ticks | Things drawn | First tick, ms | Later: mean, ms | Later: "
                   "worst, ms |\n"
                   "|---|--:|--:|--:|--:|--:|\n");
        has_heading = true;
        Timing timing = {0};
        for (int run = 0; run < bench_few_repeats(options); run++)
            if (!play(cases[i].level, cases[i].ticks, &timing, error)) return false;
        double sum = 0, worst = 0;
        for (int tick = 1; tick < timing.ticks; tick++) {
            sum += timing.ms[tick];
            worst = fmax(worst, timing.ms[tick]);
        }
        printf("| %s | %d | %d | %.2f | %.3f | %.2f |\n", cases[i].title, timing.ticks,
               timing.drawn, timing.ms[0], sum / core_max(timing.ticks - 1, 1), worst);
    }
    return true;
}
