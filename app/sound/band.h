// Plays a score into samples that loop with no seam.
#ifndef APP_SOUND_BAND_H
#define APP_SOUND_BAND_H
#include "app/sound/scores.h"
#include "app/sound/synth.h"

// The caller frees `at`, which is NULL when out of memory.
AppSamples app_play_score(const AppScore *score);
#endif
