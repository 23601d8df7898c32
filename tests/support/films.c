#include "tests/support/films.h"

#include "tests/support/vox_fixture.h"

static void write_slide(void) {
    TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 1);
    test_vox_dot(&file, 2);
    test_vox_transform(&file, 0, "", 1, -1, "_f=0;_t=0 0 0|_f=4;_t=8 0 0");
    test_vox_shape(&file, 1, 0, "_f=0|_f=3");
    test_vox_palette(&file);
    test_write_file("slide.vox", file.bytes, file.size);
}

static void write_wing(void) {
    enum { LENGTH = 12 };
    TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", LENGTH, 3, 3);
    test_vox_begin_chunk(&file, "XYZI");
    test_vox_put_int(&file, 2 * LENGTH);
    for (int x = 0; x < LENGTH; x++) {
        test_vox_put_int(&file, test_vox_cell(x, 0, 0, 10 + 20 * x));
        test_vox_put_int(&file, test_vox_cell(x, x / 4, 1 + x / 8, 250));
    }
    test_vox_end_chunk(&file);
    test_write_file("wing.vox", file.bytes, file.size);
}

int test_enter_films(void **state) {
    if (test_enter_scenes(state) != 0) return -1;
    test_write_text("flight.txt", "0 0,20,0 30,0,-30\n"
                                  "5 15,24,-10 50,0,-20\n"
                                  "11 40,18,-5 60,5,30\n");
    write_slide();
    write_wing();
    return 0;
}

TestProcess test_shell(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    test_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    const char *script = "set -eo pipefail; export VOXKILN=$0; "
                         "voxkiln() { \"$VOXKILN\" \"$@\"; }; eval \"$1\"";
    return test_run("bash", "-c", script, VOXKILN_BINARY, line);
}

bool test_same_pixels(const char *png, const char *other_png) {
    CoreImage a = test_read_png(png), b = test_read_png(other_png);
    bool is_same = a.width == b.width && a.height == b.height &&
                   memcmp(a.rgba, b.rgba, 4 * (size_t)a.width * (size_t)a.height) == 0;
    core_image_free(&a);
    core_image_free(&b);
    return is_same;
}
