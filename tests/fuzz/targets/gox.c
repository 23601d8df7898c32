// Goxel's files.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    return fuzz_try_model(bytes, size, "fuzz.gox", (FormatOptions){0}, error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    static TestBytes chunk;
    test_gox_start(&file, 2);
    test_gox_matrix(&chunk, "box", 16, core_cell(0, 0, 16));
    test_gox_chunk(&file, "IMG ", &chunk);
    test_gox_block(&file);
    chunk.size = 0;
    test_gox_entry(&chunk, "color", (float[]){1, 0.5F, 0, 0.5F}, 16);
    test_gox_entry(&chunk, "emission", (float[]){1, 0, 0}, 12);
    test_gox_entry(&chunk, "metallic", (float[]){1}, 4);
    test_gox_chunk(&file, "MATE", &chunk);
    for (int32_t id = 1; id <= 3; id++) {
        chunk.size = 0;
        test_put_words(&chunk, 1, 0, 16, -32, 0, 0);
        test_gox_entry(&chunk, "id", &id, 4);
        test_gox_entry(&chunk, id == 2 ? "base_id" : "material", &(int32_t){id == 2}, 4);
        test_gox_entry(&chunk, "visible", "\1", 1);
        test_gox_matrix(&chunk, "mat", (float)id, core_cell(id, 0, 7));
        if (id == 3) test_gox_entry(&chunk, "shape", "sphere", 6);
        test_gox_entry(&chunk, "color", "\xff\0\0\xff", 4);
        test_gox_chunk(&file, "LAYR", &chunk);
    }
    test_save_bytes(folder, "good_layers", &file);
}
