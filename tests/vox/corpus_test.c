// Real files, from the folder that VOXKILN_VOX_CORPUS names. See docs/contributing.md.
#include "formats/vox/read/vox.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

typedef struct {
    char file[256], cells[64], corner[64], size[64], digest[64];
} Row;

static void check_cell(const Row *row, const char *expected, CoreCell cell) {
    char text[64];
    (void)snprintf(text, sizeof text, "%d,%d,%d", cell.x, cell.y, cell.z);
    if (strcmp(text, expected) != 0) fail_msg("%s: %s should be %s", row->file, text, expected);
}

static void check_summary(const Row *row, const char *path) {
    CoreBytes bytes = test_read_file(path);
    CorePalette palette = {0};
    CoreError error;
    FormatModel *vox = format_vox_read(&(FormatInput){bytes, path, .palette = &palette}, &error);
    if (!vox) fail_msg("%s", error.message);
    assert_int_equal(format_model_cell_count(vox), strtoull(row->cells, NULL, 10));
    CoreBox box = format_model_source(vox).extent;
    if (!core_box_is_empty(box)) {
        check_cell(row, row->corner, box.low);
        for (int axis = 0; axis < 3; axis++) box.high.at[axis] -= box.low.at[axis];
        check_cell(row, row->size, box.high);
    }
    format_model_destroy(vox);
    core_palette_free(&palette);
    core_bytes_free(&bytes);
}

static void check_row(const Row *row, const char *path, const char *export) {
    TestProcess process = test_voxkiln("export", path, "-o", export);
    if (strcmp(row->cells, "refuse") == 0) {
        assert_outcome(process, 1, row->file);
        return;
    }
    assert_outcome(process, 0, "");
    check_summary(row, path);
    const char *digest = "LC_ALL=C sort -k1,1n -k2,2n -k3,3n \"$0\" | sha256sum";
    assert_outcome(test_run("sh", "-c", digest, export), 0, row->digest);
}

static void every_row_holds(void **state) {
    (void)state;
    const char *corpus = getenv("VOXKILN_VOX_CORPUS");
    if (!corpus || !*corpus) skip();
    TestPath scratch = test_folder_create();
    CoreBytes table = test_read_file(test_path(corpus, "expected.tsv").text);
    char *rest = NULL;
    strtok_r((char *)table.bytes, "\r\n", &rest); // The headings.
    int rows = 0;
    for (const char *line; (line = strtok_r(NULL, "\r\n", &rest)); rows++) {
        Row row;
        assert_int_equal(sscanf(line, "%255[^\t] %63s %63s %63s %63s", row.file, row.cells,
                                row.corner, row.size, row.digest),
                         5);
        check_row(&row, test_path(corpus, row.file).text,
                  test_path(scratch.text, "cells.txt").text);
    }
    assert_true(rows > 0);
    core_bytes_free(&table);
    test_folder_remove(scratch.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
