// Voices on the audio device: all that is asked of SDL2_mixer. One mixer can be open at a time.
#ifndef APP_SOUND_MIXER_H
#define APP_SOUND_MIXER_H
#include "app/sound/synth.h"
#include "core/base/error.h"

enum { APP_VOICES = 32 };

typedef struct {
    double left, right; // From 0 to 1.
} AppGains;

typedef struct AppMixer AppMixer;

// NULL with no device, or in a build without the library.
AppMixer *app_mixer_open(CoreError *error);
// One that needs no device and makes no sound, to find out what decodes.
AppMixer *app_mixer_open_silent(CoreError *error);
void app_mixer_close(AppMixer *mixer); // Accepts NULL.

// The caller frees `at`, which is NULL on failure.
AppSamples app_mixer_decode(AppMixer *mixer, const GdlSoundFile *file, CoreError *error);

// The samples must last until the voice is stopped.
void app_mixer_play(AppMixer *mixer, int voice, AppSamples samples, AppGains gains);
void app_mixer_stop(AppMixer *mixer, int voice);
bool app_mixer_is_playing(const AppMixer *mixer, int voice);
void app_mixer_set_gains(AppMixer *mixer, int voice, AppGains gains);
void app_mixer_pause(AppMixer *mixer, bool is_paused);
#endif
