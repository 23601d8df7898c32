// Luanti's schematics.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    return fuzz_try_model(bytes, size, "fuzz.mts", (FormatOptions){0}, error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    const char *const names[] = {"air",
                                 "doors:door_wood_a",
                                 "doors:hidden",
                                 "default:tree",
                                 "stairs:stair_inner_wood",
                                 "wool:red",
                                 "mod:thing",
                                 NULL};
    test_mts(&file, 4, core_cell(2, 2, 2), names, "abdcefga", 127, 21);
    test_save_bytes(folder, "good_version_4", &file);
    test_mts(&file, 1, core_cell(1, 3, 1), names, "cbc", 0, 0);
    test_save_bytes(folder, "good_version_1", &file);
}
