#include "core/image/png_decoder.h"

#include <assert.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    png_structp png;
    png_infop info;
    CoreBytes file;
    size_t at, chunk_at;
    bool is_deep, is_cut_short, is_out_of_memory;
    const char *comment; // The one that is looked for.
    bool has_comment;
} Reader;

// libpng's reasons are not passed on, since they can quote bytes of the file.
static void give_up(png_structp png, const char *reason) {
    (void)reason;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) { (void)png, (void)warning; }

static void *allocate(png_structp png, png_alloc_size_t size) {
    Reader *reader = png_get_mem_ptr(png);
    void *memory = malloc(size);
    reader->is_out_of_memory |= !memory;
    return memory;
}

static void take_bytes(png_structp png, uint8_t *bytes, size_t size) {
    Reader *reader = png_get_io_ptr(png);
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR) reader->chunk_at = reader->at;
    reader->is_cut_short = size > reader->file.size - reader->at;
    if (reader->is_cut_short) png_longjmp(png, 1);
    memcpy(bytes, reader->file.bytes + reader->at, size);
    reader->at += size;
}

static bool open_reader(Reader *reader) {
    reader->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning,
                                           reader, allocate, NULL);
    reader->info = png_create_info_struct(reader->png);
    return reader->info;
}

// Chunks that do not make the pixels are skipped, whatever their size, but for their checksums.
static void read_head(Reader *reader) {
    png_set_read_fn(reader->png, reader, take_bytes);
    png_set_crc_action(reader->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_malloc_max(reader->png, 0);
    // Some programs state a smaller window than they used.
    png_set_option(reader->png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_read_info(reader->png, reader->info);
}

static bool read_pixels(Reader *reader, const CoreImage *image) {
    png_structp png = reader->png;
    if (setjmp(png_jmpbuf(png))) return false;
    read_head(reader);
    png_set_expand(png);
    if (reader->is_deep) {
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    } else {
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
    }
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    size_t row_bytes = 4 * (size_t)image->width;
    assert(png_get_rowbytes(png, reader->info) == row_bytes);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)image->height; y++)
            png_read_row(png, image->rgba + y * row_bytes, NULL);
    png_read_end(png, reader->info);
    return true;
}

// The size is checked before libpng allocates anything by it.
static bool create_image(CoreImage *image, CoreBytes file, int max_side, CoreError *error) {
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    enum { WIDTH_AT = sizeof start - 1, HEIGHT_AT = WIDTH_AT + 4, HEADER_END = WIDTH_AT + 13 };
    if (file.size < HEADER_END || memcmp(file.bytes, start, WIDTH_AT) != 0)
        return core_fail(error, "not a PNG file");
    uint32_t width = png_get_uint_32(file.bytes + WIDTH_AT);
    uint32_t height = png_get_uint_32(file.bytes + HEIGHT_AT);
    if (!width || !height || width > (uint32_t)max_side || height > (uint32_t)max_side)
        return core_fail(error, "a picture of %ux%u is outside the range 1x1 to %dx%d", width,
                         height, max_side, max_side);
    return core_image_create(image, (int)width, (int)height, CORE_IMAGE_RGBA, error);
}

static bool explain(const Reader *reader, CoreError *error) {
    if (reader->is_out_of_memory) return core_fail_out_of_memory(error);
    if (reader->is_cut_short) return core_fail(error, "the PNG file is cut short");
    return core_fail(error, "the PNG chunk at byte %zu is damaged", reader->chunk_at);
}

static bool decode(CoreImage *image, CoreBytes *file, const char *path, int max_side, bool is_deep,
                   CoreError *error) {
    *image = (CoreImage){0};
    if (!create_image(image, *file, max_side, error)) return core_blame(error, "%s", path);
    Reader reader = {.file = *file, .is_deep = is_deep};
    bool is_read = (open_reader(&reader) && read_pixels(&reader, image)) || explain(&reader, error);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    if (!is_read) {
        core_image_free(image);
        return core_blame(error, "%s", path);
    }
    file->size = reader.at;
    return true;
}

bool core_png_decode(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                     CoreError *error) {
    return decode(image, file, path, max_side, false, error);
}

bool core_is_png(CoreBytes start) { return start.size >= 4 && !png_sig_cmp(start.bytes, 0, 4); }

bool core_png_is_deep(CoreBytes file) {
    enum { DEPTH_AT = 24 };
    return core_is_png(file) && file.size > DEPTH_AT && file.bytes[DEPTH_AT] == 16;
}

bool core_png_decode_deep(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                          CoreError *error) {
    assert(core_png_is_deep(*file));
    return decode(image, file, path, max_side, true, error);
}

static int look_for_comment(png_structp png, png_unknown_chunkp chunk) {
    static const char keyword[] = "Comment";
    Reader *reader = png_get_user_chunk_ptr(png);
    size_t length = strlen(reader->comment);
    reader->has_comment |= memcmp(chunk->name, "tEXt", 4) == 0 &&
                           chunk->size == sizeof keyword + length &&
                           memcmp(chunk->data, keyword, sizeof keyword) == 0 &&
                           memcmp(chunk->data + sizeof keyword, reader->comment, length) == 0;
    return 1; // Handled.
}

static bool read_chunks(Reader *reader) {
    if (setjmp(png_jmpbuf(reader->png))) return false;
    png_set_read_user_chunk_fn(reader->png, reader, look_for_comment);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, (const uint8_t *)"IDAT", 1);
    read_head(reader);
    png_read_end(reader->png, reader->info);
    return true;
}

bool core_png_has_comment(CoreBytes file, const char *comment) {
    Reader reader = {.file = file, .comment = comment};
    bool is_whole = open_reader(&reader) && read_chunks(&reader);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    return is_whole && reader.has_comment;
}
