// What must be known of a sound file without a decoder: that it is a sound, where it ends, and how
// long it plays.
#ifndef GDL_CHECK_SOUND_FORMATS_H
#define GDL_CHECK_SOUND_FORMATS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GDL_WAV_FLOAT = 3 };                           // A codec.
enum { GDL_WAV_BLOCK_AT = 12, GDL_WAV_BITS_AT = 14 }; // In the "fmt " chunk.

typedef struct {
    size_t format_at, samples_at; // The bodies of the "fmt " and "data" chunks. 0 if missing.
    size_t sample_bytes;          // That the file holds, whatever it states.
    uint64_t codec, channels, rate, bits;
} GdlWav;

typedef struct {
    enum { GDL_NO_SOUND, GDL_DAMAGED_SOUND, GDL_OTHER_CODEC, GDL_WAV, GDL_VORBIS, GDL_OPUS } kind;
    const char *codec; // For GDL_OTHER_CODEC, as in "Ogg FLAC".
    double seconds;    // Decoding takes memory by length, not by size. 0 if unknown.
    size_t size;       // Without whatever follows the sound.
    GdlWav wav;
} GdlSoundFormat;

GdlSoundFormat gdl_sound_format(const uint8_t *bytes, size_t size);

static inline bool gdl_sound_is_playable(const GdlSoundFormat *format) {
    return format->kind >= GDL_WAV;
}
#endif
