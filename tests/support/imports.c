#include "tests/support/imports.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

void test_put(TestBytes *file, const void *bytes, size_t size) {
    assert_true(size < sizeof file->bytes - file->size);
    if (size) memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    file->bytes[file->size] = 0;
}

void test_put_text(TestBytes *file, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    test_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    test_put(file, text, strlen(text));
}

static void put_number(TestBytes *file, uint64_t number, int size, bool is_big) {
    uint8_t bytes[8];
    (is_big ? core_put_big : core_put_little)(bytes, number, size);
    test_put(file, bytes, (size_t)size);
}

void test_put_word_list(TestBytes *file, const int64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) put_number(file, (uint64_t)words[i], 4, false);
}

void test_save_bytes(const char *folder, const char *name, const TestBytes *file) {
    test_write_file(test_path(folder, name).text, file->bytes, file->size);
}

void test_put_png(TestBytes *file, int width, int height, const void *pixels, bool is_deep) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)width,
                       .height = (uint32_t)height,
                       .format = is_deep ? PNG_FORMAT_LINEAR_Y : PNG_FORMAT_RGBA};
    png_alloc_size_t size = sizeof file->bytes - file->size - 1;
    assert_true(
        png_image_write_to_memory(&image, file->bytes + file->size, &size, 0, pixels, 0, NULL));
    file->size += size;
}

void test_qb_start(TestBytes *file, bool is_bgra, bool is_mirrored, bool has_runs, int matrices) {
    file->size = 0;
    test_put_words(file, 0x0101, is_bgra, is_mirrored, has_runs, 0, matrices);
}

void test_qb_matrix(TestBytes *file, CoreCell size, CoreCell corner) {
    test_put_text(file, "\4part");
    test_put_words(file, size.x, size.y, size.z, corner.x, corner.y, corner.z);
}

void test_gox_start(TestBytes *file, int version) {
    file->size = 0;
    test_put_text(file, "GOX ");
    test_put_words(file, version);
}

void test_gox_chunk(TestBytes *file, const char *type, const TestBytes *content) {
    test_put_text(file, "%s", type);
    test_put_words(file, (int64_t)content->size);
    test_put(file, content->bytes, content->size);
    test_put_words(file, 0);
}

void test_gox_entry(TestBytes *chunk, const char *key, const void *value, size_t size) {
    test_put_words(chunk, (int64_t)strlen(key));
    test_put_text(chunk, "%s", key);
    test_put_words(chunk, (int64_t)size);
    test_put(chunk, value, size);
}

void test_gox_matrix(TestBytes *chunk, const char *key, float scale, CoreCell origin) {
    const float numbers[16] = {
        scale, [5] = scale, [10] = scale, [12] = (float)origin.x, (float)origin.y, (float)origin.z,
        1};
    test_gox_entry(chunk, key, numbers, sizeof numbers);
}

void test_gox_block(TestBytes *file) {
    static const uint8_t pixels[CORE_BLOCK_CELLS][4] = {[15] = {0, 0, 255, 255},
                                                        [1 + 16 * 2 + 256 * 3] = {255, 0, 0, 255}};
    TestBytes png = {0};
    test_put_png(&png, 64, 64, pixels, false);
    test_gox_chunk(file, "BL16", &png);
}

void test_mts(TestBytes *file, int version, CoreCell size, const char *const *names,
              const char *nodes, uint8_t chance, uint8_t param2) {
    file->size = 0;
    test_put_text(file, "MTSM");
    put_number(file, (uint64_t)version, 2, true);
    for (int axis = 0; axis < 3; axis++) put_number(file, (uint64_t)size.at[axis], 2, true);
    for (int y = 0; version >= 3 && y < size.y; y++) put_number(file, 127, 1, true);
    size_t count = 0;
    while (names[count]) count++;
    put_number(file, count, 2, true);
    for (size_t i = 0; i < count; i++) {
        put_number(file, strlen(names[i]), 2, true);
        test_put_text(file, "%s", names[i]);
    }
    TestBytes plain = {0};
    for (const char *node = nodes; *node; node++)
        put_number(&plain, (uint64_t)(*node - 'a'), 2, true);
    for (size_t i = 0; i < 2 * strlen(nodes); i++)
        put_number(&plain, i < strlen(nodes) ? chance : param2, 1, true);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    assert_non_null(compressor);
    file->size +=
        libdeflate_zlib_compress(compressor, plain.bytes, plain.size, file->bytes + file->size,
                                 sizeof file->bytes - file->size);
    libdeflate_free_compressor(compressor);
}

void test_put_obj_box(TestBytes *file, CoreCell low, CoreCell high) {
    for (int i = 0; i < 8; i++)
        test_put_text(file, "v %d %d %d\n", (i & 1 ? high : low).x, (i & 2 ? high : low).y,
                      (i & 4 ? high : low).z);
    test_put_text(file, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n"
                        "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
}

void test_put_stl(TestBytes *file, const float corners[9]) {
    test_put_text(file, "%80s", "");
    test_put_words(file, 1, 0, 0, 0);
    test_put(file, corners, 9 * sizeof *corners);
    put_number(file, 0, 2, false);
}

static bool read_side(void *context, const char *name, CoreBytes *contents, CoreError *error) {
    (void)context;
    return core_file_read(name, 1 << 20, contents, error);
}

static bool keep_side(void *context, const char *name, CoreBytes needed) {
    (void)context;
    return name && needed.size;
}

TestImport *test_import_try(CoreBytes file, const char *name, FormatOptions options) {
    TestImport *import = calloc(1, sizeof *import);
    if (!import) abort();
    const CoreHost host = test_warnings_host(&import->warnings);
    const FormatInput input = {file,
                               name,
                               .palette = &import->palette,
                               .host = &host,
                               .options = options,
                               .side_files = {read_side, keep_side, NULL}};
    import->model = format_open_model(&input, &import->error);
    if (!import->model) return import;
    import->source = format_model_source(import->model);
    import->reader = import->source.type->open_reader(import->source.self);
    return import;
}

TestImport *test_import(CoreBytes file, const char *name, FormatOptions options) {
    TestImport *import = test_import_try(file, name, options);
    if (!import->model) fail_msg("%s", import->error.message);
    return import;
}

void test_import_refused(CoreBytes file, const char *name, const char *cause) {
    TestImport *import = test_import_try(file, name, (FormatOptions){0});
    assert_null(import->model);
    assert_contains(import->error.message, name);
    assert_contains(import->error.message, cause);
    test_import_close(import);
}

void test_import_close(TestImport *import) {
    if (import->model) import->source.type->close_reader(import->reader);
    format_model_destroy(import->model);
    core_palette_free(&import->palette);
    free(import);
}

const CoreMaterial *test_import_look(const TestImport *import, int32_t x, int32_t y, int32_t z) {
    const CoreMaterialId id = import->source.type->cell(import->reader, core_cell(x, y, z));
    return id == CORE_AIR ? NULL : core_palette_get(&import->palette, id);
}

int32_t test_import_color(const TestImport *import, int32_t x, int32_t y, int32_t z) {
    const CoreMaterial *look = test_import_look(import, x, y, z);
    return look ? (int32_t)look->color : TEST_NO_CELL;
}

static void check_near(CoreSource source, void *reader, CoreCell near, int detail, int level) {
    const CoreCell origin = core_cell_align(near, CORE_BLOCK_LEVEL + detail);
    const CoreBound bound = source.type->bound(reader, core_cell_align(near, level), level, detail);
    CoreBlock block;
    source.type->block(reader, origin, detail, &block);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        const CoreCell cell = core_cell_add(
            origin, core_cell((i & 15) << detail, (i >> 8) << detail, (i >> 4 & 15) << detail));
        const bool is_inside = core_box_contains(bound.box, cell);
        if (!bound.fill) assert_true(block.cells[i] == CORE_AIR || is_inside);
        if (detail > 0) continue;
        assert_int_equal(block.cells[i], source.type->cell(reader, cell));
        assert_true(block.cells[i] == CORE_AIR || core_box_contains(source.extent, cell));
        if (bound.fill) assert_int_equal(block.cells[i], is_inside ? bound.fill : CORE_AIR);
    }
}

void test_check_source(CoreSource source, CoreBox around, TestRandom *random, int places) {
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    for (int i = 0; i < places; i++) {
        CoreCell near;
        for (int axis = 0; axis < 3; axis++)
            near.at[axis] = test_random_int(random, around.low.at[axis], around.high.at[axis]);
        const int detail = i % 2 ? test_random_int(random, 0, i % 4 == 1 ? 3 : CORE_MAX_DETAIL) : 0;
        check_near(source, reader, near, detail,
                   CORE_BLOCK_LEVEL + detail + test_random_int(random, 0, 2));
    }
    source.type->close_reader(reader);
}
