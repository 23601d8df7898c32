#include "tests/bench/bots.h"

#include <stdlib.h>
#include <time.h>

enum { BOTS = 64 };

static GameInputEvent axis(const char *name, double value) {
    return (GameInputEvent){.kind = GAME_INPUT_AXIS, .text = name, .value = value};
}

static GameInputEvent button(const char *name, bool is_down) {
    return (GameInputEvent){.kind = is_down ? GAME_INPUT_PRESS : GAME_INPUT_RELEASE, .text = name};
}

bool bench_steer(EngineGameSession *session, int player, int bot, const char *dig_button,
                 CoreError *error) {
    const Game *game = engine_game(session);
    const int64_t second = (engine_game_ticks(session) + 7 * (int64_t)bot) / GAME_TICKS_PER_SECOND;
    const uint64_t chance = core_mix64((uint64_t)(second * BOTS + bot + 1));
    GameObjectInfo self = {0};
    (void)game_object_info(game, game_player(game, player), &self);
    GameInputEvent events[] = {axis("Vertical", 1),
                               axis("Mouse X", (double)(chance % 21) / 10 - 1),
                               axis("Mouse Y", (-35 - self.pitch) / 4),
                               button("Build", second % 3 == 0),
                               button(dig_button, second % 3 == 1),
                               button("Jump", second % 3 == 2)};
    for (size_t i = 0; i < CORE_COUNT(events); i++) {
        events[i].player = player;
        if (!engine_game_send(session, &events[i], error)) return false;
    }
    return true;
}

double bench_thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_sort_times(double *ms, int count) {
    qsort(ms, (size_t)count, sizeof *ms, compare_times);
}
