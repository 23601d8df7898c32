#include "app/sound/jukebox.h"

#include "app/sound/band.h"
#include "app/sound/decoder.h"
#include "app/terminal/console.h"

#include <stdlib.h>

AppPiece app_find_piece(const GdlSoundFiles *own, const char *name) {
    int number = gdl_find_sound(own, name) - GDL_BUILT_IN_SOUNDS;
    if (number >= 0 && own->files[number].bytes) return (AppPiece){.file = &own->files[number]};
    return (AppPiece){.tune = gdl_find_tune(name) + 1};
}

static void *make(void *argument) {
    AppJukebox *jukebox = argument;
    AppPiece piece = jukebox->piece;
    jukebox->samples = piece.file ? app_decode_sound(piece.file, &jukebox->failure)
                                  : app_play_score(&app_scores[piece.tune - 1]);
    atomic_store(&jukebox->is_made, true);
    return NULL;
}

void app_jukebox_stop(AppJukebox *jukebox, AppMixer *mixer) {
    if (jukebox->is_making) core_thread_join(jukebox->thread);
    app_mixer_loop(mixer, (AppSamples){0});
    free(jukebox->samples.at);
    jukebox->samples = (AppSamples){0};
    jukebox->piece = (AppPiece){0};
    jukebox->is_making = jukebox->is_playing = false;
}

static void take_up(AppJukebox *jukebox, AppMixer *mixer) {
    core_thread_join(jukebox->thread);
    jukebox->is_making = false;
    jukebox->is_playing = jukebox->samples.at != NULL;
    if (jukebox->is_playing)
        app_mixer_loop(mixer, jukebox->samples);
    else if (jukebox->piece.file)
        app_warning("%s: cannot be played: %s", jukebox->piece.file->name,
                    jukebox->failure.message);
}

void app_jukebox_tend(AppJukebox *jukebox, AppMixer *mixer, AppPiece wanted, double volume) {
    if (jukebox->is_making && !atomic_load(&jukebox->is_made)) return;
    if (jukebox->is_making) take_up(jukebox, mixer);
    bool is_wanted = wanted.file == jukebox->piece.file && wanted.tune == jukebox->piece.tune;
    double gain = app_mixer_fade_loop(mixer, is_wanted ? volume : 0);
    if (is_wanted || volume <= 0 || (jukebox->is_playing && gain > 0)) return;
    app_jukebox_stop(jukebox, mixer);
    jukebox->piece = wanted;
    atomic_store(&jukebox->is_made, false);
    if (wanted.file || wanted.tune)
        jukebox->is_making = core_thread_start(&jukebox->thread, make, jukebox);
}
