// Time for measuring and pacing. Nothing that decides cells or pixels may read it.
#ifndef CORE_CLOCK_H
#define CORE_CLOCK_H

double core_clock_seconds(void); // From an arbitrary start. It never runs backwards.
#endif
