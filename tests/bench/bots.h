// What the benchmarks of many players share.
#ifndef TESTS_BENCH_BOTS_H
#define TESTS_BENCH_BOTS_H
#include "engine/session/session.h"

// A tick's input for a player who keeps walking and looking about. In turn it builds for a second,
// digs for one, and jumps. Each `bot`, from 0 to 63, takes another way.
bool bench_steer(EngineGameSession *session, int player, int bot, const char *dig_button,
                 CoreError *error);

double bench_thread_ms(void); // Of the processor's time.
void bench_sort_times(double *ms, int count);
#endif
