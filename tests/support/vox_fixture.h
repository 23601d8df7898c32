// Writes MagicaVoxel files in memory, right or wrong, chunk by chunk.
#ifndef TESTS_SUPPORT_VOX_FIXTURE_H
#define TESTS_SUPPORT_VOX_FIXTURE_H
#include "formats/vox/read/vox.h"
#include "tests/support/testing.h"

// A whole file after every chunk. A dictionary is given as "key=value;key=value".
typedef struct {
    uint8_t bytes[1 << 18];
    size_t size, chunk_start;
} TestVox;

void test_vox_start(TestVox *file);

void test_vox_begin_chunk(TestVox *file, const char *id);
void test_vox_put_int(TestVox *file, int32_t value);
void test_vox_end_chunk(TestVox *file);
void test_vox_set_int(TestVox *file, size_t offset, int32_t value);

void test_vox_ints(TestVox *file, const char *id, const int32_t *values, size_t count);
#define test_vox_chunk(file, id, ...)                                                              \
    test_vox_ints(file, id, (const int32_t[]){__VA_ARGS__},                                        \
                  CORE_COUNT(((const int32_t[]){__VA_ARGS__})))

// A cell as XYZI holds it.
static inline int32_t test_vox_cell(int x, int y, int z, int color) {
    return (int32_t)((uint32_t)(x | y << 8 | z << 16) | (uint32_t)color << 24);
}
void test_vox_dot(TestVox *file, int color); // A model of one cell.
void test_vox_palette(TestVox *file);        // Colour index i becomes #0000ii.

// `frames` and `keys` hold a dictionary for each, with '|' between. Key i shows model `model` + i.
void test_vox_transform(TestVox *file, int32_t id, const char *attributes, int32_t child,
                        int32_t layer, const char *frames);
void test_vox_shape(TestVox *file, int32_t id, int32_t model, const char *keys);
void test_vox_group(TestVox *file, int32_t id, int32_t first_child, int32_t child_count);
// A transform `id` over a shape `id` + 1000.
void test_vox_instance(TestVox *file, int32_t id, int32_t model, const char *frames);
void test_vox_settings(TestVox *file, const char *settings); // An rOBJ.
// A LAYR, a MATL or an rCAM.
void test_vox_attributes(TestVox *file, const char *chunk, int32_t id, const char *attributes);

typedef struct {
    FormatModel *vox;
    CorePalette palette;
    CoreSource source;
    void *reader;
} TestVoxScene;

void test_vox_open(TestVoxScene *scene, const TestVox *file); // Fails the test on an error.
void test_vox_close(TestVoxScene *scene);
// In the file's own axes.
const CoreMaterial *test_vox_material_at(const TestVoxScene *scene, int32_t x, int32_t y,
                                         int32_t z);
#endif
