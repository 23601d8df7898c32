// What the headers of a WAV or Ogg file say. Nothing is decoded.
#ifndef GDL_CHECK_SOUND_FORMATS_H
#define GDL_CHECK_SOUND_FORMATS_H
#include "core/os/file.h"

typedef struct {
    enum { GDL_NO_SOUND, GDL_DAMAGED_SOUND, GDL_OTHER_CODEC, GDL_PLAYABLE_SOUND } kind;
    const char *codec; // For GDL_OTHER_CODEC, as in "Ogg FLAC".
    double seconds;    // Decoding takes memory by length, not by size. 0 if unknown.
    size_t size;       // Without whatever follows the sound.
} GdlSoundFormat;

GdlSoundFormat gdl_sound_format(CoreBytes file);
// Rewrites, in place, the forms of a playable WAV that SDL refuses: RF64, lengths that were never
// filled in, and 64-bit samples. Gives the new size, which is no larger.
size_t gdl_simplify_sound(CoreBytes file);
#endif
