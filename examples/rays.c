// Surveys a scene with one batch of rays, straight down, and draws a relief map of what they hit.
//
//   cc rays.c -o rays $(pkg-config --cflags --libs voxkiln)
//   ./rays sheeponia map.png
#include <stdio.h>
#include <stdlib.h>
#include <voxkiln.h>

enum { SIDE = 512, COUNT = SIDE * SIDE, ALTITUDE = 1024 }; // In cells, round the origin.

static bool survey(VxkWorld *world, VxkHit *hits, VxkError *error) {
    static VxkRay rays[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            rays[z][x] = (VxkRay){.origin = {x + 0.5 - SIDE / 2.0, ALTITUDE, z + 0.5 - SIDE / 2.0},
                                  .direction = {0, -1, 0},
                                  .range = 2 * ALTITUDE};
    return vxk_cast(world, &rays[0][0], hits, COUNT, error);
}

// A place is brighter if it is higher than its western neighbour.
static double brightness(const VxkHit *hit, const VxkHit *west) {
    double rise = west->material == VXK_AIR ? 0 : west->distance - hit->distance;
    return 0.75 + 0.25 * rise / (1 + (rise < 0 ? -rise : rise));
}

static bool write_map(VxkWorld *world, const VxkHit *hits, const char *path, VxkError *error) {
    static uint8_t pixels[COUNT][4]; // A miss stays transparent.
    for (int i = 0; i < COUNT; i++) {
        if (hits[i].material == VXK_AIR) continue;
        VxkMaterial material;
        if (!vxk_material_get(world, hits[i].material, &material, error)) return false;
        double light = brightness(&hits[i], &hits[i % SIDE ? i - 1 : i]);
        for (int channel = 0; channel < 3; channel++)
            pixels[i][channel] = (uint8_t)(light * (material.color >> (16 - 8 * channel) & 255));
        pixels[i][3] = 255;
    }
    VxkImage image = {.width = SIDE, .height = SIDE, .format = VXK_RGBA, .pixels = pixels};
    return vxk_image_write(&image, path, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: rays SCENE OUT.png\n", stderr);
        return 2;
    }
    VxkWorldDef def = {.scene = argv[1], .access = VXK_READ_ONLY, .output = argv[2]};
    static VxkHit hits[COUNT];
    VxkError error;
    VxkWorld *world = vxk_world_open(&def, &error);
    bool is_done = world && survey(world, hits, &error) && write_map(world, hits, argv[2], &error);
    vxk_world_close(world);

    if (!is_done) (void)fprintf(stderr, "rays: %s\n", error.message);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
