// Time for measuring and pacing. Nothing that decides cells or pixels may read it.
#ifndef CORE_OS_CLOCK_H
#define CORE_OS_CLOCK_H
#include <stdint.h>

double core_clock_seconds(void);       // From an arbitrary start. It never runs backwards.
uint64_t core_clock_date(void);        // Nanoseconds since 1970, as files are dated.
void core_clock_sleep(double seconds); // A signal may cut it short.
#endif
