#include "app/sound/mixer.h"

#ifdef APP_HAS_MIXER
#include "core/os/process.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

enum { BUFFER_SAMPLES = 1024 }; // 23 ms: short, yet safe while rendering takes every core.

struct AppMixer {
    Mix_Chunk chunks[APP_VOICES];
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

AppMixer *app_mixer_open(CoreError *error) {
    silence_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        core_fail(error, "%s", SDL_GetError());
        return NULL;
    }
    // No change of format is allowed, so SDL converts to whatever the device wants.
    if (Mix_OpenAudioDevice(APP_SOUND_RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) != 0) {
        core_fail(error, "%s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    Mix_AllocateChannels(APP_VOICES);
    AppMixer *mixer = calloc(1, sizeof *mixer);
    if (mixer) return mixer;
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    core_fail_out_of_memory(error);
    return NULL;
}

AppMixer *app_mixer_open_silent(CoreError *error) {
    (void)SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Nothing here would hear Ctrl-C.
    (void)SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    return app_mixer_open(error);
}

void app_mixer_close(AppMixer *mixer) {
    if (!mixer) return;
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(mixer);
}

AppSamples app_mixer_decode(AppMixer *mixer, const GdlSoundFile *file, CoreError *error) {
    (void)mixer;
    Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), 1);
    if (!chunk) {
        core_fail(error, "%s", SDL_GetError());
        return (AppSamples){0};
    }
    size_t count = chunk->alen / sizeof(AppSample);
    AppSample *samples = calloc(count + 1, sizeof *samples);
    if (samples && count) memcpy(samples, chunk->abuf, count * sizeof *samples);
    if (!samples) core_fail_out_of_memory(error);
    Mix_FreeChunk(chunk);
    return (AppSamples){samples, samples ? count + 1 : 0};
}

void app_mixer_set_gains(AppMixer *mixer, int voice, AppGains gains) {
    (void)mixer;
    Mix_SetPanning(voice, (Uint8)(gains.left * UINT8_MAX), (Uint8)(gains.right * UINT8_MAX));
}

// Halting a channel resets its panning, so that comes first.
void app_mixer_play(AppMixer *mixer, int voice, AppSamples samples, AppGains gains) {
    app_mixer_stop(mixer, voice);
    mixer->chunks[voice] = (Mix_Chunk){.abuf = (Uint8 *)samples.at,
                                       .alen = (Uint32)(samples.count * sizeof *samples.at),
                                       .volume = MIX_MAX_VOLUME};
    app_mixer_set_gains(mixer, voice, gains);
    Mix_PlayChannel(voice, &mixer->chunks[voice], 0);
}

void app_mixer_stop(AppMixer *mixer, int voice) {
    (void)mixer;
    Mix_HaltChannel(voice);
}

bool app_mixer_is_playing(const AppMixer *mixer, int voice) {
    (void)mixer;
    return Mix_Playing(voice) != 0;
}

void app_mixer_pause(AppMixer *mixer, bool is_paused) {
    (void)mixer;
    (is_paused ? Mix_Pause : Mix_Resume)(-1);
}
#else
AppMixer *app_mixer_open(CoreError *error) {
    core_fail(error, "voxkiln was built without SDL2_mixer");
    return NULL;
}

AppMixer *app_mixer_open_silent(CoreError *error) { return app_mixer_open(error); }

// With no mixer to pass, nothing else has work to do.
void app_mixer_close(AppMixer *mixer) { (void)mixer; }
void app_mixer_stop(AppMixer *mixer, int voice) { (void)mixer, (void)voice; }
void app_mixer_pause(AppMixer *mixer, bool is_paused) { (void)mixer, (void)is_paused; }

AppSamples app_mixer_decode(AppMixer *mixer, const GdlSoundFile *file, CoreError *error) {
    (void)mixer, (void)file, (void)error;
    return (AppSamples){0};
}

void app_mixer_play(AppMixer *mixer, int voice, AppSamples samples, AppGains gains) {
    (void)mixer, (void)voice, (void)samples, (void)gains;
}

bool app_mixer_is_playing(const AppMixer *mixer, int voice) {
    (void)mixer, (void)voice;
    return false;
}

void app_mixer_set_gains(AppMixer *mixer, int voice, AppGains gains) {
    (void)mixer, (void)voice, (void)gains;
}
#endif
