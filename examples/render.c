// Draws a scene: a game, a model, a saved world, or a shipped one such as `highlands`.
//
//   cc render.c -o render $(pkg-config --cflags --libs voxkiln)
//   ./render highlands out.png
#include <stdio.h>
#include <stdlib.h>
#include <voxkiln.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: render SCENE OUT.png\n", stderr);
        return 2;
    }
    VxkError error;
    VxkWorldDef def = {.scene = argv[1], .access = VXK_READ_ONLY};
    VxkWorld *world = vxk_world_open(&def, &error);
    bool is_done = world && vxk_draw_file(world, argv[2], 960, 540, &error);
    vxk_world_close(world);

    if (!is_done) (void)fprintf(stderr, "render: %s\n", error.message);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
