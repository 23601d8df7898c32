// Qubicle's files.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    return fuzz_try_model(bytes, size, "fuzz.qb", (FormatOptions){0}, error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    test_qb_start(&file, false, true, false, 1);
    test_qb_matrix(&file, core_cell(2, 1, 2), core_cell(-1, 15, 1000000));
    test_put_words(&file, 0xff0000ff, 0, 0x01ffffff, 0xff00ff00);
    test_save_bytes(folder, "good_plain", &file);
    test_qb_start(&file, true, false, true, 2);
    for (int i = 0; i < 2; i++) {
        test_qb_matrix(&file, core_cell(20, 3, 2), core_cell(i, 0, 0));
        test_put_words(&file, 2, 50, 0xff0000ff, 0, 6, 0xff123456, 6);
    }
    test_save_bytes(folder, "good_runs", &file);
}
