// Writes other programs' files, and reads them back as models.
#ifndef TESTS_SUPPORT_IMPORTS_H
#define TESTS_SUPPORT_IMPORTS_H
#include "formats/open.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "tests/support/warnings.h"

enum { TEST_NO_CELL = -1 };

// Starts as {0}.
typedef struct {
    uint8_t bytes[1 << 15];
    size_t size;
} TestBytes;

static inline CoreBytes test_bytes_of(TestBytes *file) {
    return (CoreBytes){file->bytes, file->size};
}
void test_put(TestBytes *file, const void *bytes, size_t size);
void test_put_text(TestBytes *file, const char *format, ...) CORE_PRINTF(2, 3);
void test_put_word_list(TestBytes *file, const int64_t *words,
                        size_t count); // Little-endian, 4 bytes.
#define test_put_words(file, ...)                                                                  \
    test_put_word_list(file, (const int64_t[]){__VA_ARGS__},                                       \
                       sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
void test_save_bytes(const char *folder, const char *name, const TestBytes *file);

// Pixels are four bytes, or with `is_deep` a uint16_t of grey.
void test_put_png(TestBytes *file, int width, int height, const void *pixels, bool is_deep);

// Each word after a matrix's heading is a cell or a flag.
void test_qb_start(TestBytes *file, bool is_bgra, bool is_mirrored, bool has_runs, int matrices);
void test_qb_matrix(TestBytes *file, CoreCell size, CoreCell corner);

void test_gox_start(TestBytes *file, int version);
void test_gox_chunk(TestBytes *file, const char *type, const TestBytes *content);
void test_gox_entry(TestBytes *chunk, const char *key, const void *value, size_t size);
void test_gox_matrix(TestBytes *chunk, const char *key, float scale, CoreCell origin);
void test_gox_block(TestBytes *file); // Red at (1, 2, 3) and blue at (15, 0, 0).

// `nodes` has a letter for each: 'a' is the first name. Each has this chance and param2.
void test_mts(TestBytes *file, int version, CoreCell size, const char *const *names,
              const char *nodes, uint8_t chance, uint8_t param2);

// An OBJ file's box, wound counter-clockwise from outside, and a binary STL file's triangle.
void test_put_obj_box(TestBytes *file, CoreCell low, CoreCell high);
void test_put_stl(TestBytes *file, const float corners[9]);

typedef struct {
    CorePalette palette;
    TestWarnings warnings;
    CoreError error;
    FormatModel *model; // NULL if it was refused.
    CoreSource source;
    void *reader;
} TestImport;

// Side files are those of the working folder.
TestImport *test_import_try(CoreBytes file, const char *name, FormatOptions options);
TestImport *test_import(CoreBytes file, const char *name, FormatOptions options); // Must succeed.
void test_import_refused(CoreBytes file, const char *name, const char *cause);
void test_import_close(TestImport *import);
const CoreMaterial *test_import_look(const TestImport *import, int32_t x, int32_t y, int32_t z);
int32_t test_import_color(const TestImport *import, int32_t x, int32_t y, int32_t z);
// Near so many random cells of the box, blocks hold its cells and bounds hold its blocks.
void test_check_source(CoreSource source, CoreBox around, TestRandom *random, int places);
#endif
