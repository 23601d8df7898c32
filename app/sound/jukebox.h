// Keeps one piece of music looping, and fades from one to the next. A piece takes a moment to
// decode or to synthesise, so that is done on a thread of its own.
#ifndef APP_SOUND_JUKEBOX_H
#define APP_SOUND_JUKEBOX_H
#include "app/sound/mixer.h"
#include "core/os/thread.h"

#include <stdatomic.h>

// A file, a built-in tune, or silence if it is {0}.
typedef struct {
    const GdlSoundFile *file;
    int tune; // One more than its GdlTune.
} AppPiece;

AppPiece app_find_piece(const GdlSoundFiles *own, const char *name); // Silence for any other name.

// Starts as {0}, and must not move.
typedef struct {
    AppPiece piece; // The one that plays, or is being made.
    AppSamples samples;
    bool is_making, is_playing;
    atomic_bool is_made;
    CoreThread thread;
    CoreError failure;
} AppJukebox;

// Call each frame. `volume` runs from 0 to 1.
void app_jukebox_tend(AppJukebox *jukebox, AppMixer *mixer, AppPiece wanted, double volume);
// Call before the piece's file is freed.
void app_jukebox_stop(AppJukebox *jukebox, AppMixer *mixer);
#endif
