// The names of sounds. The program makes the built-in ones, and a game may bring files of its own.
#ifndef GDL_BEHAVIOR_SOUNDS_H
#define GDL_BEHAVIOR_SOUNDS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GDL_SOUND_FORMATS                                                                          \
    "the formats are Ogg Vorbis, Ogg Opus, and WAV with PCM, float, A-law, mu-law or ADPCM "       \
    "samples"

#define GDL_LEAST_PITCH 0.25
#define GDL_MOST_PITCH 4.0
#define GDL_MOST_VOLUME 4.0

typedef enum {
    GDL_SOUND_DIG,
    GDL_SOUND_PLACE,
    GDL_SOUND_HIT,
    GDL_SOUND_BURST,
    GDL_SOUND_THUD,
    GDL_SOUND_EXPLOSION,
    GDL_SOUND_HURT,
    GDL_SOUND_DIE,
    GDL_SOUND_SHOT,
    GDL_SOUND_ZAP,
    GDL_SOUND_SWING,
    GDL_SOUND_STEP,
    GDL_SOUND_JUMP,
    GDL_SOUND_SPLASH,
    GDL_SOUND_DOOR,
    GDL_SOUND_SHUT,
    GDL_SOUND_CLICK,
    GDL_SOUND_PICKUP,
    GDL_SOUND_BELL,
    GDL_SOUND_ALARM,
    GDL_SOUND_BLEAT,
    GDL_SOUND_HOWL,
    GDL_SOUND_GROWL,
    GDL_SOUND_WIN,
    GDL_SOUND_LOSE,
    GDL_BUILT_IN_SOUNDS, // A game's own files are numbered from here.
} GdlSound;

// Of all a game's files.
enum {
    GDL_MAX_SOUND_FILES = 256, // Names are searched linearly.
    GDL_MAX_SOUND_BYTES = 128 << 20,
    GDL_MAX_SOUND_MINUTES = 30, // Decoded, a minute takes 10 MB.
};

extern const char *const gdl_sound_names[GDL_BUILT_IN_SOUNDS];

typedef struct {
    const char *name;
    const uint8_t *bytes; // A .wav or an .ogg, as yet undecoded. NULL if it could not be read.
    size_t size;
} GdlSoundFile;

typedef struct {
    GdlSoundFile *files;
    int count;
} GdlSoundFiles;

bool gdl_names_sound_file(const char *text);
int gdl_find_sound(const GdlSoundFiles *own, const char *name); // -1 if there is none.
#endif
