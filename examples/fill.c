// Fills an empty world from an array of its own, with a Menger sponge, and draws it.
//
//   cc fill.c -o fill $(pkg-config --cflags --libs voxkiln)
//   ./fill out.png
#include <stdio.h>
#include <stdlib.h>
#include <voxkiln.h>

enum { SIDE = 81, BANDS = 9, PICTURE = 720 };

// A cube loses the middles of its faces and its centre, and so does each third of it.
static bool is_in_sponge(int x, int y, int z) {
    for (; x || y || z; x /= 3, y /= 3, z /= 3)
        if ((x % 3 == 1) + (y % 3 == 1) + (z % 3 == 1) >= 2) return false;
    return true;
}

static bool fill(VxkWorld *world, VxkError *error) {
    VxkMaterialId bands[BANDS];
    for (uint32_t band = 0; band < BANDS; band++) {
        VxkMaterial material = {.color = 0xC83C50 + band * 0x061200}; // From crimson up to gold.
        if (!vxk_material_add(world, &material, &bands[band], error)) return false;
    }

    static VxkMaterialId cells[SIDE][SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            for (int x = 0; x < SIDE; x++)
                cells[y][z][x] = is_in_sponge(x, y, z) ? bands[y * BANDS / SIDE] : VXK_AIR;
    VxkBox box = {.low = {0, 0, 0}, .high = {SIDE, SIDE, SIDE}};
    return vxk_cells_write(world, box, &cells[0][0][0], error);
}

static bool draw(VxkWorld *world, const char *path, VxkError *error) {
    VxkFraming framing = {.width = PICTURE, .height = PICTURE};
    VxkView view;
    if (!vxk_view_frame(world, &framing, &view, error)) return false;
    view.samples = 2;

    static uint8_t pixels[PICTURE][PICTURE][4];
    VxkImage image = {.width = PICTURE, .height = PICTURE, .format = VXK_RGBA, .pixels = pixels};
    return vxk_draw(world, &view, &image, error) && vxk_image_write(&image, path, error);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: fill OUT.png\n", stderr);
        return 2;
    }
    VxkError error;
    VxkWorld *world = vxk_world_open_scene(NULL, &error); // With no scene, it is an empty model.
    bool is_done = world && fill(world, &error) && draw(world, argv[1], &error);
    vxk_world_close(world);

    if (!is_done) (void)fprintf(stderr, "fill: %s\n", error.message);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
