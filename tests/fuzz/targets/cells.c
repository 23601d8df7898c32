// Cells as text.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    return fuzz_try_model(bytes, size, "fuzz.txt", (FormatOptions){0}, error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    test_put_text(
        &file, "0 0 0 ff8000\n-17 1073741823 3 #00FF00 Stair:east:flipped\n1 0 0 123456 Fence\r\n"
               "2 0 0 123456 Cube:4\n3 0 0 ffffff Model\n4 0 0 ffffff Torch:wall");
    test_save_bytes(folder, "good_shapes", &file);
    file.size = 0;
    test_put_text(&file, "# Goxel 0.15\n\n1 2 3 abcdef\n");
    test_save_bytes(folder, "good_goxel", &file);
}
