// Height images of each kind, which also lie over themselves as their colours.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    FormatOptions options = {.heights = (VxkHeights)(size % (VXK_ALPHA_HEIGHTS + 1))};
    if (size % 2) options.colors = (FormatFile){{(uint8_t *)bytes, size}, "fuzz.png"};
    return fuzz_try_model(bytes, size, "fuzz.png", options, error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    test_put_png(&file, 3, 2, (uint16_t[]){0, 1, 65535, 300, 7, 7}, true);
    test_save_bytes(folder, "good_deep", &file);
    file.size = 0;
    test_put_png(&file, 2, 1, (uint8_t[]){1, 140, 0, 255, 1, 150, 9, 0}, false);
    test_save_bytes(folder, "good_terrain", &file);
}
