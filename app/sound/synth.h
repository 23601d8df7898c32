// Makes the built-in sounds, each from a few layers of filtered waves.
#ifndef APP_SOUND_SYNTH_H
#define APP_SOUND_SYNTH_H
#include "gdl/behavior/sounds.h"

enum { APP_SOUND_RATE = 44100 };

typedef struct {
    int16_t left, right;
} AppSample;

typedef struct {
    AppSample *at;
    size_t count;
} AppSamples;

// The caller frees `at`, which is NULL when out of memory.
AppSamples app_synthesise(GdlSound sound);
// A pitch of 2 is an octave up, in half the time.
AppSamples app_change_pitch(AppSamples samples, double pitch);
// The factor that brings the loudest of these values to the peak.
float app_scale_for_peak(const float *wave, size_t count, float peak);
#endif
