#include "core/image/gif_encoder.h"
#include "core/os/descriptor.h"
#include "formats/films/film.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

// A frame lasts whole hundredths of a second, and browsers slow down one of less than two.
enum { HUNDREDTHS = 100, MOST_RATE = HUNDREDTHS / 2, LONGEST_FRAME = UINT16_MAX };

typedef struct {
    FormatFilmOptions options;
    CoreOutput output;
    CoreColorTally *tally;
    int spool; // Each frame's size in a uint64_t, and then its pixels, compressed.
    uint64_t spooled_bytes, frame_count;
    uint8_t *packed;
} Gif;

static size_t frame_bytes(const Gif *gif) {
    return 4 * (size_t)gif->options.width * (size_t)gif->options.height;
}

static bool fail_to_spool(const Gif *gif, CoreError *error) {
    return core_fail_as(error, VXK_IO, "%s: cannot keep its frames in a temporary file in %s: %s",
                        gif->options.path, core_temporary_folder(), strerror(errno));
}

static void release(Gif *gif) {
    core_color_tally_destroy(gif->tally);
    core_descriptor_close(gif->spool);
    free(gif->packed);
}

static bool open_gif(void *film, const FormatFilmOptions *options, CoreError *error) {
    const int64_t frames = options->rate.frames, seconds = options->rate.seconds;
    if (frames > MOST_RATE * seconds || HUNDREDTHS * seconds > LONGEST_FRAME * frames)
        return core_fail_as(error, VXK_BAD_ARGUMENT,
                            "%s: a GIF shows from 0.002 to %d frames a second", options->path,
                            MOST_RATE);
    Gif *gif = film;
    gif->options = *options;
    gif->spool = core_descriptor_open_nameless(core_temporary_folder());
    if (gif->spool < 0) return fail_to_spool(gif, error);
    gif->tally = core_color_tally_create();
    gif->packed = malloc(ZSTD_compressBound(frame_bytes(gif)));
    if (gif->tally && gif->packed ? core_output_open(&gif->output, options->path, error)
                                  : core_fail_out_of_memory(error))
        return true;
    release(gif);
    return false;
}

static bool write_frame(void *film, const CoreImage *rgba, CoreError *error) {
    Gif *gif = film;
    const uint64_t size = ZSTD_compress(gif->packed, ZSTD_compressBound(frame_bytes(gif)),
                                        rgba->rgba, frame_bytes(gif), 1);
    if (ZSTD_isError(size)) return core_fail_out_of_memory(error);
    if (!core_descriptor_write_at(gif->spool, gif->spooled_bytes, &size, sizeof size) ||
        !core_descriptor_write_at(gif->spool, gif->spooled_bytes + sizeof size, gif->packed, size))
        return fail_to_spool(gif, error);
    core_color_tally_add(gif->tally, rgba);
    gif->spooled_bytes += sizeof size + size;
    gif->frame_count++;
    return true;
}

static bool read_frame(Gif *gif, uint64_t *offset, CoreImage *rgba, CoreError *error) {
    uint64_t size = 0;
    errno = EIO;
    if (core_descriptor_read_at(gif->spool, *offset, &size, sizeof size) != sizeof size ||
        size > ZSTD_compressBound(frame_bytes(gif)) ||
        core_descriptor_read_at(gif->spool, *offset + sizeof size, gif->packed, size) !=
            (int64_t)size ||
        ZSTD_decompress(rgba->rgba, frame_bytes(gif), gif->packed, size) != frame_bytes(gif))
        return fail_to_spool(gif, error);
    *offset += sizeof size + size;
    return true;
}

// Each start is rounded, not each length, so that the film keeps its speed.
static double start_of(const Gif *gif, uint64_t frame) {
    return round((double)frame * HUNDREDTHS * gif->options.rate.seconds / gif->options.rate.frames);
}

static void send_to_output(void *output, const void *bytes, size_t size) {
    (void)core_output_write(output, bytes, size);
}

static bool encode(Gif *gif, CoreImage *rgba, CoreError *error) {
    CoreGifOptions options = {rgba->width, rgba->height, .loops = true, .send = send_to_output,
                              .context = &gif->output};
    CoreGif *encoder =
        core_color_tally_choose(gif->tally, &options.swatches) ? core_gif_open(&options) : NULL;
    bool is_encoded = encoder || core_fail_out_of_memory(error);
    for (uint64_t frame = 0, offset = 0;
         is_encoded && frame < gif->frame_count && !gif->output.failure; frame++)
        is_encoded =
            read_frame(gif, &offset, rgba, error) &&
            (core_gif_add(encoder, rgba, (int)(start_of(gif, frame + 1) - start_of(gif, frame))) ||
             core_fail_out_of_memory(error));
    core_gif_close(encoder);
    return is_encoded;
}

static void abandon(void *film) {
    Gif *gif = film;
    release(gif);
    core_output_abandon(&gif->output);
}

static bool commit(void *film, CoreError *error) {
    Gif *gif = film;
    CoreImage rgba = {0};
    const bool is_encoded =
        core_image_create(&rgba, gif->options.width, gif->options.height, CORE_IMAGE_RGBA, error) &&
        encode(gif, &rgba, error);
    core_image_free(&rgba);
    if (!is_encoded) {
        abandon(gif);
        return false;
    }
    release(gif);
    return core_output_commit(&gif->output, error);
}

const FormatFilmType format_gif_film = {sizeof(Gif), open_gif, write_frame, commit, abandon};
