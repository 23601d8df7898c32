#include "app/sound/decoder.h"

#include "core/base/bytes.h"
#include "core/math/maths.h"
#include "gdl/check/sound_formats.h"

#include <SDL.h>
#include <assert.h>
#include <limits.h>
#include <opusfile.h>
#include <stdlib.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { OPUS_RATE = 48000, PIECE_VALUES = 4096 };

static bool fail_in_sdl(CoreError *error) { return core_fail(error, "%s", SDL_GetError()); }

// The last sample is left silent.
static bool allocate(AppSamples *samples, size_t count, CoreError *error) {
    *samples = (AppSamples){calloc(count + 1, sizeof *samples->at), count + 1};
    return samples->at || core_fail_out_of_memory(error);
}

static void narrow_to_floats(uint8_t *file, GdlWav *wav) {
    size_t count = wav->sample_bytes / sizeof(double);
    uint8_t *samples = file + wav->samples_at, *format = file + wav->format_at;
    for (size_t i = 0; i < count; i++) {
        double sample;
        memcpy(&sample, samples + i * sizeof sample, sizeof sample);
        core_put_little(samples + i * sizeof(float),
                        core_float_bits((float)fmin(fmax(sample, -1), 1)), sizeof(float));
    }
    wav->sample_bytes = count * sizeof(float);
    core_put_little(format, GDL_WAV_FLOAT, 2);
    core_put_little(format + GDL_WAV_BLOCK_AT, wav->channels * sizeof(float), 2);
    core_put_little(format + GDL_WAV_BITS_AT, 32, 2);
}

// SDL refuses RF64, lengths that were never filled in, and 64-bit samples. Gives the new size.
static size_t simplify_wav(uint8_t *file, GdlWav wav) {
    if (wav.codec == GDL_WAV_FLOAT && wav.bits == 64) narrow_to_floats(file, &wav);
    size_t size = wav.samples_at + wav.sample_bytes;
    static const uint8_t mark[] = {'R', 'I', 'F', 'F'};
    memcpy(file, mark, sizeof mark);
    core_put_little(file + 4, size - 8, 4);
    core_put_little(file + wav.samples_at - 4, wav.sample_bytes, 4);
    return size;
}

static bool convert_wav(const SDL_AudioSpec *spec, const uint8_t *bytes, size_t size,
                        AppSamples *samples, CoreError *error) {
    SDL_AudioCVT conversion;
    if (SDL_BuildAudioCVT(&conversion, spec->format, spec->channels, spec->freq, AUDIO_S16SYS, 2,
                          APP_SOUND_RATE) < 0)
        return fail_in_sdl(error);
    size -= size % ((size_t)SDL_AUDIO_BITSIZE(spec->format) / 8 * spec->channels);
    size_t room = size * (size_t)conversion.len_mult;
    if (room > INT_MAX) return core_fail(error, "it is too large to convert");
    conversion.len = (int)size;
    conversion.buf = malloc(room + 1);
    if (!conversion.buf) return core_fail_out_of_memory(error);
    if (size) memcpy(conversion.buf, bytes, size);
    bool is_done = (SDL_ConvertAudio(&conversion) == 0 || fail_in_sdl(error)) &&
                   allocate(samples, (size_t)conversion.len_cvt / sizeof(AppSample), error);
    if (is_done) memcpy(samples->at, conversion.buf, (samples->count - 1) * sizeof(AppSample));
    free(conversion.buf);
    return is_done;
}

static bool decode_wav(const GdlSoundFile *file, GdlWav wav, AppSamples *samples,
                       CoreError *error) {
    uint8_t *simple = malloc(file->size), *bytes = NULL;
    if (!simple) return core_fail_out_of_memory(error);
    size_t simple_size = simplify_wav(memcpy(simple, file->bytes, file->size), wav);
    SDL_AudioSpec spec;
    uint32_t size;
    bool is_loaded =
        SDL_LoadWAV_RW(SDL_RWFromConstMem(simple, (int)simple_size), 1, &spec, &bytes, &size);
    free(simple);
    if (!is_loaded) return fail_in_sdl(error);
    bool is_done = convert_wav(&spec, bytes, size, samples, error);
    SDL_FreeWAV(bytes);
    return is_done;
}

// Gathers what an Ogg decoder gives, whose channels and rate may change between chained streams.
typedef struct {
    AppSamples samples; // With room for the length that the game's limit was checked against.
    size_t count;
    SDL_AudioStream *stream;
    int channels, rate;
} Collector;

static bool drain(Collector *collector, CoreError *error) {
    int bytes = SDL_AudioStreamAvailable(collector->stream);
    size_t count = (size_t)bytes / sizeof(AppSample);
    if (count >= collector->samples.count - collector->count)
        return core_fail(error, "it is longer than its headers say");
    (void)SDL_AudioStreamGet(collector->stream, collector->samples.at + collector->count, bytes);
    collector->count += count;
    return true;
}

static bool put(Collector *collector, const int16_t *values, int frames, CoreError *error) {
    int bytes = frames * collector->channels * (int)sizeof *values;
    return SDL_AudioStreamPut(collector->stream, values, bytes) == 0 ? drain(collector, error)
                                                                     : fail_in_sdl(error);
}

// SDL's resampler holds back the end, and a flush frees it only if some input is still waiting.
static bool end_stream(Collector *collector, CoreError *error) {
    static const int16_t silence[UINT8_MAX];
    if (!collector->stream) return true;
    bool is_done = put(collector, silence, 1, error) &&
                   (SDL_AudioStreamFlush(collector->stream) == 0 || fail_in_sdl(error)) &&
                   drain(collector, error);
    SDL_FreeAudioStream(collector->stream);
    collector->stream = NULL;
    return is_done;
}

static bool expect(Collector *collector, int channels, long rate, CoreError *error) {
    enum { MOST_RATE = 1 << 21 }; // Beyond it, the sums in SDL's resampler overflow.
    if (channels == collector->channels && rate == collector->rate) return true;
    if (rate > MOST_RATE) return core_fail(error, "its rate of %ld Hz is too high", rate);
    if (!end_stream(collector, error)) return false;
    collector->channels = channels;
    collector->rate = (int)rate;
    collector->stream = SDL_NewAudioStream(AUDIO_S16SYS, (uint8_t)channels, (int)rate, AUDIO_S16SYS,
                                           2, APP_SOUND_RATE);
    return collector->stream || fail_in_sdl(error);
}

static bool fail_as_damaged(CoreError *error) {
    return core_fail(error, "it is cut short or damaged");
}

static size_t read_bytes(void *to, size_t size, size_t count, void *source) {
    return SDL_RWread(source, to, size, count);
}

// It is read from start to end, with no seeking, so that a file that was cut off plays up to the
// cut.
static bool collect_vorbis(SDL_RWops *source, Collector *collector, CoreError *error) {
    OggVorbis_File vorbis;
    if (ov_open_callbacks(source, &vorbis, NULL, 0, (ov_callbacks){.read_func = read_bytes}) < 0)
        return fail_as_damaged(error);
    int16_t values[PIECE_VALUES];
    bool is_sound = true;
    while (is_sound) {
        long bytes = ov_read(&vorbis, (char *)values, sizeof values, 0, sizeof *values, 1, NULL);
        if (bytes == OV_HOLE) continue; // As between chained streams.
        if (bytes < 0) is_sound = fail_as_damaged(error);
        if (bytes <= 0) break;
        const vorbis_info *info = ov_info(&vorbis, -1);
        is_sound = expect(collector, info->channels, info->rate, error) &&
                   put(collector, values, (int)bytes / (int)sizeof *values / info->channels, error);
    }
    ov_clear(&vorbis);
    return is_sound;
}

static bool collect_opus(const GdlSoundFile *file, Collector *collector, CoreError *error) {
    OggOpusFile *opus = op_open_memory(file->bytes, file->size, NULL);
    if (!opus) return fail_as_damaged(error);
    int16_t values[PIECE_VALUES];
    bool is_sound = expect(collector, 2, OPUS_RATE, error);
    while (is_sound) {
        int frames = op_read_stereo(opus, values, PIECE_VALUES);
        if (frames == 0) break;
        if (frames == OP_HOLE) continue;
        is_sound = frames > 0 ? put(collector, values, frames, error) : fail_as_damaged(error);
    }
    op_free(opus);
    return is_sound;
}

static bool decode_ogg(const GdlSoundFile *file, const GdlSoundFormat *format, AppSamples *samples,
                       CoreError *error) {
    enum { SPARE_SECONDS = 1 }; // For a last packet that is not trimmed.
    SDL_RWops *source = SDL_RWFromConstMem(file->bytes, (int)file->size);
    if (!source) return fail_in_sdl(error);
    Collector collector = {0};
    size_t room = (size_t)((format->seconds + SPARE_SECONDS) * APP_SOUND_RATE);
    bool is_done = allocate(&collector.samples, room, error) &&
                   (format->kind == GDL_OPUS ? collect_opus(file, &collector, error)
                                             : collect_vorbis(source, &collector, error)) &&
                   end_stream(&collector, error);
    SDL_FreeAudioStream(collector.stream);
    SDL_RWclose(source);
    *samples = (AppSamples){collector.samples.at, collector.count + 1};
    return is_done;
}

AppSamples app_decode_sound(const GdlSoundFile *file, CoreError *error) {
    GdlSoundFormat format = gdl_sound_format(file->bytes, file->size);
    assert(gdl_sound_is_playable(&format) && format.seconds <= 60 * GDL_MAX_SOUND_MINUTES);
    AppSamples samples = {0};
    if (format.kind == GDL_WAV ? decode_wav(file, format.wav, &samples, error)
                               : decode_ogg(file, &format, &samples, error))
        return samples;
    free(samples.at);
    return (AppSamples){0};
}
