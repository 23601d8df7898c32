#include "core/image/jpeg_encoder.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct {
    struct jpeg_compress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    CoreByteSink *send;
    void *context;
    JOCTET buffer[1 << 14];
} Encoder;

static void escape(j_common_ptr codec) { longjmp(((Encoder *)codec)->escape, 1); }
static void stay_silent(j_common_ptr codec) { (void)codec; }

static void start_buffer(j_compress_ptr codec) {
    Encoder *encoder = (Encoder *)codec;
    encoder->destination.next_output_byte = encoder->buffer;
    encoder->destination.free_in_buffer = sizeof encoder->buffer;
}

static boolean send_buffer(j_compress_ptr codec) {
    const Encoder *encoder = (Encoder *)codec;
    encoder->send(encoder->context, encoder->buffer, sizeof encoder->buffer);
    start_buffer(codec);
    return TRUE;
}

static void send_rest(j_compress_ptr codec) {
    const Encoder *encoder = (Encoder *)codec;
    encoder->send(encoder->context, encoder->buffer,
                  sizeof encoder->buffer - encoder->destination.free_in_buffer);
}

static void lay_over_white(const uint8_t *rgba, JSAMPLE *rgb, int count) {
    for (int x = 0; x < count; x++, rgba += 4)
        for (int i = 0; i < 3; i++)
            *rgb++ = (JSAMPLE)(255 - ((255 - rgba[i]) * rgba[3] + 127) / 255);
}

static void compress(Encoder *encoder, const CoreImage *rgba, int quality) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    jpeg_create_compress(codec);
    codec->dest = &encoder->destination;
    codec->image_width = (JDIMENSION)rgba->width;
    codec->image_height = (JDIMENSION)rgba->height;
    codec->input_components = 3;
    codec->in_color_space = JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, quality, TRUE);
    codec->optimize_coding = TRUE;
    // Chroma at half size would smear the edges between cells.
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    JSAMPARRAY row =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 3 * codec->image_width, 1);
    for (size_t y = 0; y < codec->image_height; y++) {
        lay_over_white(rgba->rgba + 4 * y * codec->image_width, row[0], rgba->width);
        jpeg_write_scanlines(codec, row, 1);
    }
    jpeg_finish_compress(codec);
}

// The encoder is the caller's, so that a jump leaves it as it was.
static bool try_to_compress(Encoder *encoder, const CoreImage *rgba, int quality) {
    if (setjmp(encoder->escape)) return false;
    compress(encoder, rgba, quality);
    return true;
}

bool core_jpeg_encode(const CoreImage *rgba, int quality, CoreByteSink *send, void *context) {
    Encoder encoder = {.destination = {.init_destination = start_buffer,
                                       .empty_output_buffer = send_buffer,
                                       .term_destination = send_rest},
                       .send = send,
                       .context = context};
    encoder.codec.err = jpeg_std_error(&encoder.errors);
    encoder.errors.error_exit = escape;
    encoder.errors.output_message = stay_silent;
    const bool is_encoded = try_to_compress(&encoder, rgba, quality);
    jpeg_destroy_compress(&encoder.codec);
    return is_encoded;
}
