#include "gdl/check/sound_formats.h"

#include "core/base/bytes.h"

#include <math.h>
#include <string.h>

enum { CHUNK_HEADER = 8, WAV_HEADER = 12, OGG_PAGE_HEADER = 27, VORBIS_HEADER = 16 };
enum { CHANNELS_AT = 2, RATE_AT = 4, FORMAT_BYTES = 16, CODEC_AT = 24 }; // In a "fmt " chunk.
enum { PCM = 1, MS_ADPCM = 2, A_LAW = 6, MU_LAW = 7, IMA_ADPCM = 17, EXTENSIBLE = 0xfffe };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} File;

static bool has_mark(File file, size_t at, const char *mark) {
    return at + strlen(mark) <= file.size && memcmp(file.bytes + at, mark, strlen(mark)) == 0;
}

static GdlWav find_wav_chunks(File file) {
    GdlWav wav = {0};
    uint64_t long_size = 0, stated_end = CHUNK_HEADER + core_get_little(file.bytes + 4, 4);
    for (uint64_t at = WAV_HEADER; at + CHUNK_HEADER <= file.size && !wav.samples_at;) {
        const uint8_t *body = file.bytes + at + CHUNK_HEADER;
        uint64_t size = core_get_little(body - 4, 4), left = file.size - at - CHUNK_HEADER;
        if (has_mark(file, at, "ds64") && left >= 16) long_size = core_get_little(body + 8, 8);
        if (has_mark(file, at, "fmt ") && !wav.format_at && size >= FORMAT_BYTES && size <= left) {
            wav.format_at = at + CHUNK_HEADER;
            bool is_extensible = core_get_little(body, 2) == EXTENSIBLE && size >= CODEC_AT + 2;
            wav.codec = core_get_little(is_extensible ? body + CODEC_AT : body, 2);
            wav.channels = core_get_little(body + CHANNELS_AT, 2);
            wav.rate = core_get_little(body + RATE_AT, 4);
            wav.bits = core_get_little(body + GDL_WAV_BITS_AT, 2);
        }
        if (has_mark(file, at, "data")) {
            if (long_size) size = long_size;
            // A program that writes to a pipe, or is killed, cannot go back to give the lengths.
            bool is_unstated = size == 0 && stated_end <= at + CHUNK_HEADER;
            wav.samples_at = at + CHUNK_HEADER;
            wav.sample_bytes = is_unstated || size > left ? left : size;
        }
        at += CHUNK_HEADER + size + size % 2;
    }
    return wav;
}

static bool is_playable(uint64_t codec) {
    return codec == PCM || codec == MS_ADPCM || codec == GDL_WAV_FLOAT || codec == A_LAW ||
           codec == MU_LAW || codec == IMA_ADPCM;
}

static GdlSoundFormat wav_format(File file) {
    GdlWav wav = find_wav_chunks(file);
    GdlSoundFormat format = {
        .kind = GDL_DAMAGED_SOUND, .codec = "a WAV of another codec", .wav = wav};
    double bits_a_second = (double)wav.channels * (double)wav.rate * (double)wav.bits;
    if (bits_a_second > 0) format.seconds = 8 * (double)file.size / bits_a_second;
    if (!wav.format_at || !wav.samples_at) return format;
    if (!is_playable(wav.codec))
        format.kind = GDL_OTHER_CODEC;
    else if (bits_a_second > 0)
        format.kind = GDL_WAV;
    uint64_t stated_end = CHUNK_HEADER + core_get_little(file.bytes + 4, 4);
    format.size = wav.samples_at + wav.sample_bytes;
    if (stated_end > format.size && stated_end <= file.size) format.size = stated_end;
    return format;
}

static const char *name_ogg_codec(File file, size_t packet) {
    return has_mark(file, packet, "\177FLAC")     ? "Ogg FLAC"
           : has_mark(file, packet, "Speex")      ? "Ogg Speex"
           : has_mark(file, packet, "\200theora") ? "an Ogg film"
                                                  : "an Ogg of another codec";
}

// Each page has the number of samples so far, or -1. Only Vorbis states their rate: Opus has one.
// Vorbis may come after another stream, such as an album's cover. Files that were joined end to end
// play in turn, and each counts from 0.
static GdlSoundFormat ogg_format(File file) {
    enum { FLAGS_AT = 5, STARTS_STREAM = 2, SAMPLES_AT = 6, VORBIS_RATE_AT = 12 };
    GdlSoundFormat format = {.kind = GDL_DAMAGED_SOUND};
    double rate = 48000, earlier_seconds = 0;
    size_t at = 0;
    while (at + OGG_PAGE_HEADER <= file.size && has_mark(file, at, "OggS")) {
        const uint8_t *page = file.bytes + at;
        size_t segments = page[OGG_PAGE_HEADER - 1], body = at + OGG_PAGE_HEADER + segments;
        if (body > file.size) break;
        if (at == 0 && segments) {
            format.kind = has_mark(file, body, "OpusHead") ? GDL_OPUS : GDL_OTHER_CODEC;
            format.codec = name_ogg_codec(file, body);
        }
        if (page[FLAGS_AT] & STARTS_STREAM) {
            earlier_seconds = format.seconds;
            if (format.kind != GDL_OPUS && body + VORBIS_HEADER <= file.size &&
                has_mark(file, body, "\1vorbis")) {
                format.kind = GDL_VORBIS;
                rate = (double)core_get_little(file.bytes + body + VORBIS_RATE_AT, 4);
            }
        }
        uint64_t so_far = core_get_little(page + SAMPLES_AT, 8);
        if (so_far <= INT64_MAX && rate > 0)
            format.seconds = fmax(format.seconds, earlier_seconds + (double)so_far / rate);
        at = body;
        for (size_t i = 0; i < segments; i++) at += page[OGG_PAGE_HEADER + i];
    }
    format.size = at < file.size ? at : file.size;
    return format;
}

GdlSoundFormat gdl_sound_format(const uint8_t *bytes, size_t size) {
    File file = {bytes, size};
    if (has_mark(file, 0, "OggS")) return ogg_format(file);
    bool is_wav =
        (has_mark(file, 0, "RIFF") || has_mark(file, 0, "RF64")) && has_mark(file, 8, "WAVE");
    return is_wav ? wav_format(file) : (GdlSoundFormat){.kind = GDL_NO_SOUND};
}
