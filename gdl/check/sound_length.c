// How long a sound file says that it is. Decoding takes memory by length, not by size.
#include "gdl/check/check.h"

enum { CHUNK_HEADER = 8, WAV_HEADER = 12, FORMAT_BYTES = 16, OGG_PAGE_HEADER = 27 };

static double little_endian(const uint8_t *bytes, int size) {
    double number = 0;
    while (size-- > 0) number = 256 * number + bytes[size];
    return number;
}

static double wav_seconds(CoreBytes file) {
    for (size_t at = WAV_HEADER; at + CHUNK_HEADER + FORMAT_BYTES <= file.size;) {
        const uint8_t *body = file.bytes + at + CHUNK_HEADER;
        if (memcmp(file.bytes + at, "fmt ", 4) == 0) {
            double channels = little_endian(body + 2, 2), rate = little_endian(body + 4, 4);
            double bits_a_second = channels * rate * little_endian(body + 14, 2);
            return bits_a_second > 0 ? 8 * (double)file.size / bits_a_second : 0;
        }
        size_t size = (size_t)little_endian(file.bytes + at + 4, 4);
        at += CHUNK_HEADER + size + size % 2;
    }
    return 0;
}

// Each page has the number of samples so far, or -1. Only Vorbis states their rate: Opus has one.
static double ogg_seconds(CoreBytes file) {
    double rate = 48000, samples = 0;
    for (size_t at = 0; at + OGG_PAGE_HEADER <= file.size;) {
        const uint8_t *page = file.bytes + at;
        size_t segments = page[OGG_PAGE_HEADER - 1], body = at + OGG_PAGE_HEADER + segments;
        if (memcmp(page, "OggS", 4) != 0 || body > file.size) break;
        if (at == 0 && body + FORMAT_BYTES <= file.size &&
            memcmp(file.bytes + body, "\1vorbis", 7) == 0)
            rate = little_endian(file.bytes + body + 12, 4);
        if (page[13] < 128) samples = fmax(samples, little_endian(page + 6, 8));
        at = body;
        for (size_t i = 0; i < segments; i++) at += page[OGG_PAGE_HEADER + i];
    }
    return rate > 0 ? samples / rate : 0;
}

double gdl_sound_seconds(CoreBytes file) {
    return file.bytes[0] == 'O' ? ogg_seconds(file) : wav_seconds(file);
}
