#include "app/sound/mixer.h"

#include "core/math/maths.h"
#include "core/os/process.h"

#include <SDL.h>
#include <assert.h>
#include <stdlib.h>

enum { BUFFER_SAMPLES = 1024 }; // 23 ms: short, yet safe while rendering takes every core.

#define FADE_STEP (1.0F / APP_SOUND_RATE) // Of the loop's gain, in a sample.

typedef struct {
    const AppSample *next;
    size_t left_to_play;
    float left_gain, right_gain;
} Voice;

struct AppMixer {
    SDL_AudioDeviceID device;
    Voice voices[APP_VOICES]; // The device's thread plays them, so they are used under its lock.
    bool is_paused;
    AppSamples loop;
    size_t loop_place;
    float loop_gain, wanted_loop_gain;
};

typedef void AlsaHandler(const char *file, int line, const char *function, int code,
                         const char *format, ...);

static void ignore_complaint(const char *file, int line, const char *function, int code,
                             const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// With no sound card, ALSA prints each step of its search. SDL's error gives the outcome.
static void silence_alsa(void) {
    void *alsa = core_process_load_library("libasound.so.2");
    void *symbol = alsa ? core_process_find_symbol(alsa, "snd_lib_error_set_handler") : NULL;
    if (!symbol) return;
    int (*set_handler)(AlsaHandler * handler);
    memcpy(&set_handler, &symbol, sizeof set_handler);
    (void)set_handler(ignore_complaint);
}

static int16_t add(int16_t sum, int16_t value, float gain) {
    return (int16_t)core_clamp(sum + (int)((float)value * gain), INT16_MIN, INT16_MAX);
}

static void mix_loop(AppMixer *mixer, AppSample *sums, size_t count) {
    for (size_t i = 0; mixer->loop.count > 0 && i < count; i++) {
        float gain = mixer->loop_gain;
        gain = fminf(fmaxf(mixer->wanted_loop_gain, gain - FADE_STEP), gain + FADE_STEP);
        AppSample sample = mixer->loop.at[mixer->loop_place++];
        if (mixer->loop_place == mixer->loop.count) mixer->loop_place = 0;
        sums[i] = (AppSample){add(0, sample.left, gain), add(0, sample.right, gain)};
        mixer->loop_gain = gain;
    }
}

static void mix(void *context, uint8_t *bytes, int size) {
    AppMixer *mixer = context;
    AppSample *sums = memset(bytes, 0, (size_t)size);
    size_t wanted = (size_t)size / sizeof *sums;
    mix_loop(mixer, sums, wanted);
    if (mixer->is_paused) return;
    for (Voice *voice = mixer->voices; voice < mixer->voices + APP_VOICES; voice++)
        for (size_t i = 0; i < wanted && voice->left_to_play > 0; i++, voice->left_to_play--) {
            AppSample sample = *voice->next++;
            sums[i] = (AppSample){add(sums[i].left, sample.left, voice->left_gain),
                                  add(sums[i].right, sample.right, voice->right_gain)};
        }
}

static bool open_device(AppMixer *mixer, CoreError *error) {
    silence_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return core_fail(error, "%s", SDL_GetError());
    SDL_AudioSpec spec = {.freq = APP_SOUND_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 2,
                          .samples = BUFFER_SAMPLES,
                          .callback = mix,
                          .userdata = mixer};
    // No change of format is allowed, so SDL converts to whatever the device wants.
    mixer->device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (mixer->device) return true;
    core_fail(error, "%s", SDL_GetError());
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

AppMixer *app_mixer_open(CoreError *error) {
    AppMixer *mixer = calloc(1, sizeof *mixer);
    if (!mixer) core_fail_out_of_memory(error);
    if (!mixer || !open_device(mixer, error)) {
        free(mixer);
        return NULL;
    }
    SDL_PauseAudioDevice(mixer->device, false);
    return mixer;
}

void app_mixer_close(AppMixer *mixer) {
    if (!mixer) return;
    SDL_CloseAudioDevice(mixer->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(mixer);
}

// In 255 steps, below the first of which a sound is out of earshot.
static float step_of(double gain) {
    assert(gain >= 0 && gain <= 1);
    return (float)(int)(gain * UINT8_MAX) / UINT8_MAX;
}

void app_mixer_set_gains(AppMixer *mixer, int voice, AppGains gains) {
    assert(voice >= 0 && voice < APP_VOICES);
    SDL_LockAudioDevice(mixer->device);
    mixer->voices[voice].left_gain = step_of(gains.left);
    mixer->voices[voice].right_gain = step_of(gains.right);
    SDL_UnlockAudioDevice(mixer->device);
}

void app_mixer_play(AppMixer *mixer, int voice, AppSamples samples, AppGains gains) {
    assert(voice >= 0 && voice < APP_VOICES);
    SDL_LockAudioDevice(mixer->device);
    mixer->voices[voice] =
        (Voice){samples.at, samples.count, step_of(gains.left), step_of(gains.right)};
    SDL_UnlockAudioDevice(mixer->device);
}

void app_mixer_stop(AppMixer *mixer, int voice) {
    app_mixer_play(mixer, voice, (AppSamples){0}, (AppGains){0});
}

bool app_mixer_is_playing(const AppMixer *mixer, int voice) {
    SDL_LockAudioDevice(mixer->device);
    bool is_playing = mixer->voices[voice].left_to_play > 0;
    SDL_UnlockAudioDevice(mixer->device);
    return is_playing;
}

void app_mixer_pause(AppMixer *mixer, bool is_paused) {
    SDL_LockAudioDevice(mixer->device);
    mixer->is_paused = is_paused;
    SDL_UnlockAudioDevice(mixer->device);
}

void app_mixer_loop(AppMixer *mixer, AppSamples samples) {
    SDL_LockAudioDevice(mixer->device);
    mixer->loop = samples;
    mixer->loop_place = 0;
    mixer->loop_gain = mixer->wanted_loop_gain = 0;
    SDL_UnlockAudioDevice(mixer->device);
}

double app_mixer_fade_loop(AppMixer *mixer, double gain) {
    SDL_LockAudioDevice(mixer->device);
    mixer->wanted_loop_gain = step_of(gain);
    float present = mixer->loop_gain;
    SDL_UnlockAudioDevice(mixer->device);
    return present;
}
