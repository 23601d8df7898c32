#include "app/sound/speaker.h"

#include "app/sound/decoder.h"
#include "app/sound/jukebox.h"
#include "app/terminal/console.h"

#include <stdlib.h>

#define HEADROOM 0.7     // For sounds to add up in.
#define FAR_EAR_LOSS 0.8 // Of a sound that is straight to one side.
#define HEAD_REACH 1.5   // Sounds nearer than this, such as one's own steps, move to the middle.

// Changing the pitch takes time and memory in line with the length.
enum { MOST_PITCHED_SAMPLES = 30 * APP_SOUND_RATE };

typedef struct {
    AppSamples samples;
    bool is_tried;
} Clip;

typedef struct {
    GameSound sound;
    AppSample *pitched; // Its own copy, or NULL.
    double loudness;
} Voice;

struct AppSpeaker {
    AppMixer *mixer;
    double volume, sound_share;
    AppJukebox jukebox;
    Clip clips[GDL_BUILT_IN_SOUNDS + GDL_MAX_SOUND_FILES]; // Made when they are first played.
    Voice voices[APP_VOICES];
};

AppSpeaker *app_speaker_open(double volume, CoreError *error) {
    AppSpeaker *speaker = calloc(1, sizeof *speaker);
    if (!speaker) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    speaker->volume = volume;
    speaker->sound_share = 1;
    speaker->mixer = app_mixer_open(error);
    if (speaker->mixer) return speaker;
    free(speaker);
    return NULL;
}

static void release(AppSpeaker *speaker, int voice) {
    app_mixer_stop(speaker->mixer, voice);
    free(speaker->voices[voice].pitched);
    speaker->voices[voice] = (Voice){0};
}

void app_speaker_reset(AppSpeaker *speaker) {
    if (!speaker) return;
    app_jukebox_stop(&speaker->jukebox, speaker->mixer);
    for (int i = 0; i < APP_VOICES; i++) release(speaker, i);
    for (size_t i = 0; i < CORE_COUNT(speaker->clips); i++) free(speaker->clips[i].samples.at);
    memset(speaker->clips, 0, sizeof speaker->clips);
}

void app_speaker_close(AppSpeaker *speaker) {
    if (!speaker) return;
    app_speaker_reset(speaker);
    app_mixer_close(speaker->mixer);
    free(speaker);
}

void app_speaker_pause(AppSpeaker *speaker, bool is_paused) {
    if (speaker) app_mixer_pause(speaker->mixer, is_paused);
}

void app_speaker_tend(AppSpeaker *speaker, const GdlGame *game, const char *music,
                      double music_share, double sound_share) {
    if (!speaker) return;
    speaker->sound_share = sound_share;
    app_jukebox_tend(&speaker->jukebox, speaker->mixer,
                     app_find_piece(gdl_game_sounds(game), music),
                     HEADROOM * speaker->volume * music_share);
}

bool app_speaker_is_busy(const AppSpeaker *speaker) {
    for (int i = 0; speaker && i < APP_VOICES; i++)
        if (app_mixer_is_playing(speaker->mixer, i)) return true;
    return false;
}

static AppSamples clip_of(AppSpeaker *speaker, const GameSound *sound) {
    Clip *clip = &speaker->clips[sound->number];
    if (clip->is_tried) return clip->samples;
    clip->is_tried = true;
    if (!sound->file) return clip->samples = app_synthesise((GdlSound)sound->number);
    CoreError error;
    clip->samples = app_decode_sound(sound->file, &error);
    if (!clip->samples.at)
        app_warning("%s: cannot be played: %s", sound->file->name, error.message);
    return clip->samples;
}

static AppGains gains_at(const AppSpeaker *speaker, const CoreCamera *ears,
                         const GameSound *sound) {
    double gain =
        HEADROOM * speaker->volume * speaker->sound_share * game_loudness(sound, ears->position);
    if (sound->is_everywhere) return (AppGains){gain, gain};
    CoreVec3 offset = core_vec3_subtract(sound->position, ears->position);
    double side = core_vec3_dot(offset, ears->right) / fmax(core_vec3_length(offset), HEAD_REACH);
    return (AppGains){gain * (1 - FAR_EAR_LOSS * fmax(side, 0)),
                      gain * (1 + FAR_EAR_LOSS * fmin(side, 0))};
}

// It takes the quietest voice, unless that is louder.
static void start(AppSpeaker *speaker, const CoreCamera *ears, const GameSound *sound) {
    int quietest = 0;
    for (int i = 1; i < APP_VOICES; i++)
        if (speaker->voices[i].loudness < speaker->voices[quietest].loudness) quietest = i;
    Voice voice = {*sound, .loudness = game_loudness(sound, ears->position)};
    if (voice.loudness < speaker->voices[quietest].loudness) return;
    AppSamples samples = clip_of(speaker, sound);
    if (samples.at && sound->pitch != 1 && samples.count <= MOST_PITCHED_SAMPLES) {
        samples = app_change_pitch(samples, sound->pitch);
        voice.pitched = samples.at;
    }
    if (!samples.at) return;
    release(speaker, quietest);
    speaker->voices[quietest] = voice;
    app_mixer_play(speaker->mixer, quietest, samples, gains_at(speaker, ears, sound));
}

void app_speaker_hear(AppSpeaker *speaker, Game *game) {
    if (!speaker) return;
    CoreCamera ears = game_camera(game, 0, 1, CORE_DEFAULT_FOV);
    for (int i = 0; i < APP_VOICES; i++) {
        Voice *voice = &speaker->voices[i];
        if (!app_mixer_is_playing(speaker->mixer, i)) {
            release(speaker, i);
            continue;
        }
        GameObjectInfo source;
        if (game_object_info(game, voice->sound.source, &source))
            voice->sound.position = source.position;
        voice->loudness = game_loudness(&voice->sound, ears.position);
        app_mixer_set_gains(speaker->mixer, i, gains_at(speaker, &ears, &voice->sound));
    }
    GameSounds sounds = game_sounds(game);
    for (int i = 0; i < sounds.count; i++) start(speaker, &ears, &sounds.at[i]);
}
