#include "tests/support/scenes.h"

#include "core/image/image_file.h"
#include "tests/support/vox_fixture.h"

static void write_cube(const char *path, int side) {
    TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 4, 4, 4);
    test_vox_begin_chunk(&file, "XYZI");
    test_vox_put_int(&file, side * side * side);
    for (int i = 0; i < side * side * side; i++)
        test_vox_put_int(&file, test_vox_cell(i % side, i / side % side, i / side / side, 0x80));
    test_vox_end_chunk(&file);
    test_vox_palette(&file);
    test_write_file(path, file.bytes, file.size);
}

int test_enter_scenes(void **state) {
    if (test_enter_folder(state) != 0) return -1;
    test_write_text("plain.gdl",
                    "Voxel Grass = \"#5A4\"\n"
                    "Voxel Clay = \"#F00\"\n"
                    "Landscape Flat = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n"
                    "Landscape Rolling = Heightmap(Noise(20, 8) Voxel(Clay) AirVoxel)\n"
                    "Level High = (Landscape = Flat PlayerSpawnPoint = (0.5, 10, 0.5)\n"
                    "              Attr = (\"Pitch\" = -90))\n"
                    "Level Buried = (Landscape = Flat PlayerSpawnPoint = (0.5, -40, 0.5)\n"
                    "                Attr = (\"Pitch\" = -90))\n"
                    "Level Hills = (Landscape = Rolling PlayerSpawnPoint = (0, 20, 0))\n");
    write_cube("cube.vox", 4);
    write_cube("empty.vox", 0);
    return 0;
}

TestProcess test_command(const char *words) {
    return test_run("sh", "-c", "eval \"\\\"\\$0\\\" $1\"", VOXKILN_BINARY, words);
}

CoreImage test_read_png(const char *path) {
    CoreImage image;
    CoreError error;
    if (!core_image_read_png(&image, path, &error)) fail_msg("%s", error.message);
    return image;
}

uint32_t test_pixel(const CoreImage *image, int x, int y) {
    const uint8_t *rgba = image->rgba + 4 * (y * image->width + x);
    return (uint32_t)rgba[0] << 24 | (uint32_t)(rgba[1] << 16 | rgba[2] << 8 | rgba[3]);
}

json_t *test_json_of(TestProcess process, int status) {
    json_t *object = json_loads(process.out, JSON_REJECT_DUPLICATES, NULL);
    assert_outcome(process, status, "");
    assert_true(json_is_object(object));
    return object;
}

double test_json_number(const json_t *object, const char *key) {
    if (!json_is_number(json_object_get(object, key))) fail_msg("\"%s\" is not a number", key);
    return json_number_value(json_object_get(object, key));
}
