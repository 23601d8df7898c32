// What flow costs a tick: all of the tick, with the writing of cells and the refreshing of physics.
#include "core/os/clock.h"
#include "engine/session/session.h"
#include "game/state/state.h"
#include "tests/bench/bench.h"

#include <stdio.h>

#define SCENE VOXKILN_SOURCE_DIR "/tests/bench/scenes/liquids.gdl"

enum { MOST_TICKS = 240 };

typedef struct {
    const char *name, *title, *level;
    const char *edit; // Made before the first tick.
    int springs;      // Or so many by so many sources, each with room for its pool.
    int ticks;
    const char *sequel; // Made after so many ticks. Then only the next so many are timed.
} Case;

typedef struct {
    double ms[MOST_TICKS]; // The best for each tick, over the runs, which are all alike.
    int64_t changed[MOST_TICKS];
    bool has_run;
} Timing;

static bool send_edit(EngineGameSession *session, const char *line, CoreError *error) {
    return engine_game_send(session, &(GameInputEvent){.kind = GAME_INPUT_EDIT, .text = line},
                            error);
}

static bool prepare(EngineGameSession *session, const Case *chosen, CoreError *error) {
    for (int i = 0; i < chosen->springs * chosen->springs; i++) {
        char line[64];
        (void)snprintf(line, sizeof line, "set %d 0 %d Water", 15 * (i % chosen->springs),
                       15 * (i / chosen->springs));
        if (!send_edit(session, line, error)) return false;
    }
    if (chosen->edit && !send_edit(session, chosen->edit, error)) return false;
    for (int tick = 0; chosen->sequel && tick < chosen->ticks; tick++)
        if (!engine_game_tick(session, error)) return false;
    return !chosen->sequel || send_edit(session, chosen->sequel, error);
}

static bool play(const Case *chosen, Timing *timing, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = SCENE;
    options.level = chosen->level;
    options.use = ENGINE_PLAY_UNSAVED;
    EngineScene *scene = engine_scene_open(&options, error);
    EngineGameSession *session =
        scene ? engine_game_open(scene, &(EngineGameOptions){0}, error) : NULL;
    bool ok = session && prepare(session, chosen, error);
    for (int tick = 0; ok && tick < chosen->ticks; tick++) {
        const GameFlow *flow = engine_game(session)->flow;
        const int64_t before = game_flow_work(flow).changed;
        const double start = core_clock_seconds();
        ok = engine_game_tick(session, error);
        const double ms = 1000 * (core_clock_seconds() - start);
        timing->ms[tick] = timing->has_run ? fmin(timing->ms[tick], ms) : ms;
        timing->changed[tick] = game_flow_work(flow).changed - before;
    }
    timing->has_run = true;
    engine_game_close(session);
    engine_scene_close(scene);
    return ok;
}

static void print_row(const Case *chosen, const Timing *timing) {
    double sum = 0, worst = 0;
    int64_t changed = 0, most = 0;
    for (int tick = 0; tick < chosen->ticks; tick++) {
        changed += timing->changed[tick];
        if (tick == 0) continue;
        sum += timing->ms[tick];
        worst = fmax(worst, timing->ms[tick]);
        if (timing->changed[tick] > most) most = timing->changed[tick];
    }
    printf("| %s | %lld | %lld | %.2f | %.3f | %.2f |\n", chosen->title, (long long)changed,
           (long long)most, timing->ms[0], sum / (chosen->ticks - 1), worst);
}

bool bench_liquids(const BenchOptions *options, CoreError *error) {
    static const Case cases[] = {
        {"liquids-ocean", "An ocean at rest", "Ocean", .ticks = MOST_TICKS},
        {"liquids-pools", "100 pools spread", "Plain", .springs = 10, .ticks = 85},
        {"liquids-hills", "100 springs run down hills", "Hills", .springs = 10,
         .ticks = MOST_TICKS},
        {"liquids-fall", "A fall 100 x 100 cells wide", "Plain", "box 0 12 0 99 12 99 Water",
         .ticks = 133},
        {"liquids-drain", "That fall drains", "Plain", "box 0 12 0 99 12 99 Water", .ticks = 133,
         .sequel = "box 0 12 0 99 12 99 air"},
        {"liquids-pit", "A pit of 32 x 32 x 32 cells fills", "Ocean", "box 8 -32 8 39 -1 39 air",
         .ticks = 32},
    };
    bool has_heading = false;
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        if (!bench_wants(options, &(BenchView){cases[i].name, .scene = SCENE})) continue;
        if (!has_heading)
            printf("| Case | Cells changed | Most in a tick | First tick, ms | Later: mean, ms | "
                   "Later: worst, ms |\n|---|--:|--:|--:|--:|--:|\n");
        has_heading = true;
        Timing timing = {0};
        for (int run = 0; run < bench_few_repeats(options); run++)
            if (!play(&cases[i], &timing, error)) return false;
        print_row(&cases[i], &timing);
    }
    return true;
}
