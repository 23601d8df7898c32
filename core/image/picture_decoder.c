#include "core/image/picture_decoder.h"

#include "core/image/png_decoder.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { MOST_SCANS = 100 }; // Each passes over the whole picture, and encoders write about ten.

typedef struct {
    struct jpeg_decompress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} Decoder;

static void escape(j_common_ptr codec) { longjmp(((Decoder *)codec)->escape, 1); }

// The library would go on, and fill the rest with grey.
static void hear_warning(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) escape(codec);
}

static void count_scans(j_common_ptr codec) {
    if (((Decoder *)codec)->codec.input_scan_number > MOST_SCANS) escape(codec);
}

static bool read_jpeg(Decoder *decoder, CoreImage *image, CoreBytes *file, int max_side,
                      CoreError *error) {
    j_decompress_ptr codec = &decoder->codec;
    if (setjmp(decoder->escape))
        return decoder->errors.msg_code == JERR_OUT_OF_MEMORY
                   ? core_fail_out_of_memory(error)
                   : core_fail(error, "the JPEG file is damaged, cut short or of a rare kind");
    jpeg_create_decompress(codec);
    codec->progress = &decoder->progress;
    jpeg_mem_src(codec, file->bytes, (unsigned long)file->size);
    (void)jpeg_read_header(codec, TRUE);
    if (codec->image_width > (unsigned)max_side || codec->image_height > (unsigned)max_side)
        return core_fail(error, "a picture of %ux%u is outside the range 1x1 to %dx%d",
                         codec->image_width, codec->image_height, max_side, max_side);
    if (!core_image_create(image, (int)codec->image_width, (int)codec->image_height,
                           CORE_IMAGE_RGBA, error))
        return false;
    codec->out_color_space = JCS_EXT_RGBA;
    (void)jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row = image->rgba + 4 * (size_t)image->width * codec->output_scanline;
        (void)jpeg_read_scanlines(codec, &row, 1);
    }
    (void)jpeg_finish_decompress(codec);
    file->size -= codec->src->bytes_in_buffer;
    return true;
}

bool core_picture_decode(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                         CoreError *error) {
    if (core_is_png(*file)) return core_png_decode(image, file, path, max_side, error);
    *image = (CoreImage){0};
    if (file->size < 3 || core_get_big(file->bytes, 3) != 0xffd8ff)
        return core_fail(error, "%s: not a PNG or JPEG file", path);
    Decoder decoder = {.progress.progress_monitor = count_scans};
    decoder.codec.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = escape;
    decoder.errors.emit_message = hear_warning;
    const bool is_read = read_jpeg(&decoder, image, file, max_side, error);
    jpeg_destroy_decompress(&decoder.codec);
    if (!is_read) core_image_free(image);
    return is_read || core_blame(error, "%s", path);
}
