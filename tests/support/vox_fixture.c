#include "tests/support/vox_fixture.h"

enum { MAIN_CHILDREN_OFFSET = 16, CHUNK_HEADER_BYTES = 12 };

static void put_bytes(TestVox *file, const void *bytes, size_t size) {
    assert_true(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void test_vox_set_int(TestVox *file, size_t offset, int32_t value) {
    for (size_t i = 0; i < 4; i++) file->bytes[offset + i] = (uint8_t)((uint32_t)value >> 8 * i);
}

void test_vox_put_int(TestVox *file, int32_t value) {
    put_bytes(file, "    ", 4);
    test_vox_set_int(file, file->size - 4, value);
}

void test_vox_begin_chunk(TestVox *file, const char *id) {
    file->chunk_start = file->size;
    put_bytes(file, id, 4);
    test_vox_put_int(file, 0);
    test_vox_put_int(file, 0);
}

void test_vox_end_chunk(TestVox *file) {
    size_t content = file->size - file->chunk_start - CHUNK_HEADER_BYTES;
    test_vox_set_int(file, file->chunk_start + 4, (int32_t)content);
    test_vox_set_int(file, MAIN_CHILDREN_OFFSET, (int32_t)file->size - MAIN_CHILDREN_OFFSET - 4);
}

void test_vox_start(TestVox *file) {
    file->size = 0;
    put_bytes(file, "VOX ", 4);
    test_vox_put_int(file, 150);
    test_vox_begin_chunk(file, "MAIN");
}

void test_vox_ints(TestVox *file, const char *id, const int32_t *values, size_t count) {
    test_vox_begin_chunk(file, id);
    for (size_t i = 0; i < count; i++) test_vox_put_int(file, values[i]);
    test_vox_end_chunk(file);
}

void test_vox_dot(TestVox *file, int color) {
    test_vox_chunk(file, "SIZE", 1, 1, 1);
    test_vox_chunk(file, "XYZI", 1, test_vox_cell(0, 0, 0, color));
}

void test_vox_palette(TestVox *file) {
    test_vox_begin_chunk(file, "RGBA");
    for (int i = 1; i <= 256; i++) test_vox_put_int(file, test_vox_cell(0, 0, i & 255, 255));
    test_vox_end_chunk(file);
}

// Gives the text after the next '|', or NULL at the end.
static const char *put_dictionary(TestVox *file, const char *text) {
    size_t start = file->size;
    int32_t strings = 0;
    test_vox_put_int(file, 0);
    for (; *text && *text != '|'; strings++) {
        size_t length = strcspn(text, "=;|");
        test_vox_put_int(file, (int32_t)length);
        put_bytes(file, text, length);
        text += length;
        text += *text == '=' || *text == ';';
    }
    test_vox_set_int(file, start, strings / 2);
    return *text ? text + 1 : NULL;
}

static void begin_node(TestVox *file, const char *chunk, int32_t id, const char *attributes) {
    test_vox_begin_chunk(file, chunk);
    test_vox_put_int(file, id);
    put_dictionary(file, attributes);
}

// A negative model is none.
static void end_with_keys(TestVox *file, int32_t model, const char *keys) {
    size_t start = file->size;
    int32_t count = 0;
    test_vox_put_int(file, 0);
    for (; keys; count++) {
        if (model >= 0) test_vox_put_int(file, model + count);
        keys = put_dictionary(file, keys);
    }
    test_vox_set_int(file, start, count);
    test_vox_end_chunk(file);
}

void test_vox_transform(TestVox *file, int32_t id, const char *attributes, int32_t child,
                        int32_t layer, const char *frames) {
    begin_node(file, "nTRN", id, attributes);
    test_vox_put_int(file, child);
    test_vox_put_int(file, -1);
    test_vox_put_int(file, layer);
    end_with_keys(file, -1, frames);
}

void test_vox_shape(TestVox *file, int32_t id, int32_t model, const char *keys) {
    begin_node(file, "nSHP", id, "");
    end_with_keys(file, model, keys);
}

void test_vox_group(TestVox *file, int32_t id, int32_t first_child, int32_t child_count) {
    begin_node(file, "nGRP", id, "");
    test_vox_put_int(file, child_count);
    for (int32_t i = 0; i < child_count; i++) test_vox_put_int(file, first_child + i);
    test_vox_end_chunk(file);
}

void test_vox_instance(TestVox *file, int32_t id, int32_t model, const char *frames) {
    test_vox_transform(file, id, "", id + 1000, -1, frames);
    test_vox_shape(file, id + 1000, model, "");
}

void test_vox_attributes(TestVox *file, const char *chunk, int32_t id, const char *attributes) {
    begin_node(file, chunk, id, attributes);
    if (strcmp(chunk, "LAYR") == 0) test_vox_put_int(file, -1);
    test_vox_end_chunk(file);
}

void test_vox_settings(TestVox *file, const char *settings) {
    test_vox_begin_chunk(file, "rOBJ");
    put_dictionary(file, settings);
    test_vox_end_chunk(file);
}

void test_vox_open(TestVoxScene *scene, const TestVox *file) {
    CoreError error;
    *scene = (TestVoxScene){0};
    scene->vox = format_vox_read(&(FormatInput){{(uint8_t *)file->bytes, file->size},
                                                "test.vox",
                                                .palette = &scene->palette},
                                 &error);
    if (!scene->vox) fail_msg("%s", error.message);
    scene->source = format_model_source(scene->vox);
    scene->reader = scene->source.type->open_reader(scene->source.self);
    assert_non_null(scene->reader);
}

void test_vox_close(TestVoxScene *scene) {
    scene->source.type->close_reader(scene->reader);
    format_model_destroy(scene->vox);
    core_palette_free(&scene->palette);
}

const CoreMaterial *test_vox_material_at(const TestVoxScene *scene, int32_t x, int32_t y,
                                         int32_t z) {
    CoreMaterialId id = scene->source.type->cell(scene->reader, core_cell(x, z, -y - 1));
    return core_palette_get(&scene->palette, id);
}
