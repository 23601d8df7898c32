// Prints the library's version and a cell that it wrote, unless voxkiln's flags have reached it.
#include <stdio.h>
#include <voxkiln.h>

#if __has_include("core/base/error.h") || defined(VOXKILN_VERSION) || defined(_XOPEN_SOURCE) ||    \
                  defined(NDEBUG) || defined(__OPTIMIZE__) || defined(_OPENMP) ||                  \
                  defined(__STRICT_ANSI__)
#error The flags of voxkiln leaked.
#endif

int core_fail, game_tick; // NOLINT: names that the library uses inside.

int main(void) {
    VxkWorld *world = vxk_world_open_scene(NULL, NULL);
    VxkMaterial material = {.color = 0x888888};
    VxkMaterialId id = VXK_AIR, cell = VXK_AIR;
    VxkBox box = {{0, 0, 0}, {1, 1, 1}};
    bool works = vxk_material_add(world, &material, &id, NULL) &&
                 vxk_fill_box(world, box, id, NULL) && vxk_cells_read(world, box, &cell, NULL);
    vxk_world_close(world);
    printf("%s %d\n", vxk_version(), cell);
    return !works;
}
