// Adds voices together on the audio device.
#ifndef APP_SOUND_MIXER_H
#define APP_SOUND_MIXER_H
#include "app/sound/synth.h"
#include "core/base/error.h"

enum { APP_VOICES = 32 };

typedef struct {
    double left, right; // From 0 to 1.
} AppGains;

typedef struct AppMixer AppMixer;

AppMixer *app_mixer_open(CoreError *error); // NULL with no device.
void app_mixer_close(AppMixer *mixer);      // Accepts NULL.

// The samples must last until the voice is stopped.
void app_mixer_play(AppMixer *mixer, int voice, AppSamples samples, AppGains gains);
void app_mixer_stop(AppMixer *mixer, int voice);
bool app_mixer_is_playing(const AppMixer *mixer, int voice);
void app_mixer_set_gains(AppMixer *mixer, int voice, AppGains gains);
void app_mixer_pause(AppMixer *mixer, bool is_paused); // The voices, but not the loop.

// Plays these over and over, at first with no gain. They must last until others are given.
void app_mixer_loop(AppMixer *mixer, AppSamples samples);
// The loop's gain glides to this one. Gives the gain that it has now.
double app_mixer_fade_loop(AppMixer *mixer, double gain);
#endif
