#include "gdl/check/sound_formats.h"

#include "core/math/maths.h"

#include <string.h>

enum { CHUNK_HEADER = 8, WAV_HEADER = 12, OGG_PAGE_HEADER = 27, VORBIS_HEADER = 16 };
// Places in a WAV's "fmt " chunk, and its codecs.
enum {
    CHANNELS_AT = 2,
    RATE_AT = 4,
    BLOCK_AT = 12,
    BITS_AT = 14,
    FORMAT_BYTES = 16,
    CODEC_AT = 24
};
enum {
    PCM = 1,
    MS_ADPCM = 2,
    FLOAT = 3,
    A_LAW = 6,
    MU_LAW = 7,
    IMA_ADPCM = 17,
    EXTENSIBLE = 0xfffe
};

static uint64_t get(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0) number = number << 8 | bytes[size];
    return number;
}

static void put(uint8_t *bytes, uint64_t number, int size) {
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

static bool has_mark(CoreBytes file, size_t at, const char *mark) {
    return at + strlen(mark) <= file.size && memcmp(file.bytes + at, mark, strlen(mark)) == 0;
}

typedef struct {
    uint8_t *format, *samples; // NULL if missing.
    size_t sample_bytes;
    uint64_t codec;
} Wav;

static Wav find_wav_chunks(CoreBytes file) {
    Wav wav = {0};
    uint64_t long_size = 0, stated_end = CHUNK_HEADER + get(file.bytes + 4, 4);
    for (uint64_t at = WAV_HEADER; at + CHUNK_HEADER <= file.size && !wav.samples;) {
        uint8_t *body = file.bytes + at + CHUNK_HEADER;
        uint64_t size = get(body - 4, 4), left = file.size - at - CHUNK_HEADER;
        if (has_mark(file, at, "ds64") && left >= 16) long_size = get(body + 8, 8);
        if (has_mark(file, at, "fmt ") && !wav.format && size >= FORMAT_BYTES && size <= left) {
            wav.format = body;
            bool is_extensible = get(body, 2) == EXTENSIBLE && size >= CODEC_AT + 2;
            wav.codec = get(is_extensible ? body + CODEC_AT : body, 2);
        }
        if (has_mark(file, at, "data")) {
            if (long_size) size = long_size;
            // A program that writes to a pipe, or is killed, cannot go back to give the lengths.
            bool is_unstated = size == 0 && stated_end <= at + CHUNK_HEADER;
            wav.samples = body;
            wav.sample_bytes = is_unstated || size > left ? left : size;
        }
        at += CHUNK_HEADER + size + size % 2;
    }
    return wav;
}

static bool is_playable(uint64_t codec) {
    return codec == PCM || codec == MS_ADPCM || codec == FLOAT || codec == A_LAW ||
           codec == MU_LAW || codec == IMA_ADPCM;
}

static GdlSoundFormat wav_format(CoreBytes file) {
    Wav wav = find_wav_chunks(file);
    GdlSoundFormat format = {.kind = GDL_DAMAGED_SOUND, .codec = "a WAV of another codec"};
    if (!wav.format) return format;
    double bits_a_second = (double)get(wav.format + CHANNELS_AT, 2) *
                           (double)get(wav.format + RATE_AT, 4) *
                           (double)get(wav.format + BITS_AT, 2);
    if (bits_a_second > 0) format.seconds = 8 * (double)file.size / bits_a_second;
    if (!wav.samples) return format;
    if (!is_playable(wav.codec))
        format.kind = GDL_OTHER_CODEC;
    else if (bits_a_second > 0)
        format.kind = GDL_PLAYABLE_SOUND;
    uint64_t stated_end = CHUNK_HEADER + get(file.bytes + 4, 4);
    format.size = (size_t)(wav.samples - file.bytes) + wav.sample_bytes;
    if (stated_end > format.size && stated_end <= file.size) format.size = stated_end;
    return format;
}

static void narrow_samples(Wav *wav) {
    size_t count = wav->sample_bytes / sizeof(double);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = get(wav->samples + i * sizeof(double), sizeof(double));
        double sample;
        memcpy(&sample, &bits, sizeof sample);
        put(wav->samples + i * sizeof(float), core_float_bits((float)fmin(fmax(sample, -1), 1)),
            sizeof(float));
    }
    wav->sample_bytes = count * sizeof(float);
    put(wav->format, FLOAT, 2);
    put(wav->format + BLOCK_AT, get(wav->format + BLOCK_AT, 2) / 2, 2);
    put(wav->format + BITS_AT, 32, 2);
}

size_t gdl_simplify_sound(CoreBytes file) {
    Wav wav = has_mark(file, 0, "OggS") ? (Wav){0} : find_wav_chunks(file);
    if (!wav.format || !wav.samples) return file.size;
    if (wav.codec == FLOAT && get(wav.format + BITS_AT, 2) == 64) narrow_samples(&wav);
    size_t size = (size_t)(wav.samples - file.bytes) + wav.sample_bytes;
    put(file.bytes, get((const uint8_t *)"RIFF", 4), 4);
    put(file.bytes + 4, size - CHUNK_HEADER, 4);
    put(wav.samples - 4, wav.sample_bytes, 4);
    return size;
}

static const char *name_ogg_codec(CoreBytes file, size_t packet) {
    return has_mark(file, packet, "\177FLAC")     ? "Ogg FLAC"
           : has_mark(file, packet, "Speex")      ? "Ogg Speex"
           : has_mark(file, packet, "\200theora") ? "an Ogg film"
                                                  : "an Ogg of another codec";
}

// Each page has the number of samples so far, or -1. Only Vorbis states their rate: Opus has one.
// Vorbis may come after another stream, such as an album's cover.
static GdlSoundFormat ogg_format(CoreBytes file) {
    enum { FLAGS_AT = 5, STARTS_STREAM = 2, SAMPLES_AT = 6 };
    GdlSoundFormat format = {.kind = GDL_DAMAGED_SOUND};
    double rate = 48000, samples = 0;
    size_t at = 0;
    while (at + OGG_PAGE_HEADER <= file.size && has_mark(file, at, "OggS")) {
        const uint8_t *page = file.bytes + at;
        size_t segments = page[OGG_PAGE_HEADER - 1], body = at + OGG_PAGE_HEADER + segments;
        if (body > file.size) break;
        if (at == 0 && segments) {
            format.kind = has_mark(file, body, "OpusHead") ? GDL_PLAYABLE_SOUND : GDL_OTHER_CODEC;
            format.codec = name_ogg_codec(file, body);
        }
        if (page[FLAGS_AT] & STARTS_STREAM && format.kind == GDL_OTHER_CODEC &&
            body + VORBIS_HEADER <= file.size && has_mark(file, body, "\1vorbis")) {
            format.kind = GDL_PLAYABLE_SOUND;
            rate = (double)get(file.bytes + body + 12, 4);
        }
        uint64_t so_far = get(page + SAMPLES_AT, 8);
        if (so_far <= INT64_MAX) samples = fmax(samples, (double)so_far);
        at = body;
        for (size_t i = 0; i < segments; i++) at += page[OGG_PAGE_HEADER + i];
    }
    format.seconds = rate > 0 ? samples / rate : 0;
    format.size = at < file.size ? at : file.size;
    return format;
}

GdlSoundFormat gdl_sound_format(CoreBytes file) {
    if (has_mark(file, 0, "OggS")) return ogg_format(file);
    bool is_wav =
        (has_mark(file, 0, "RIFF") || has_mark(file, 0, "RF64")) && has_mark(file, 8, "WAVE");
    return is_wav ? wav_format(file) : (GdlSoundFormat){.kind = GDL_NO_SOUND};
}
