// Draws a scene: a game, a model, a saved world, or a shipped one such as `highlands`.
//
//   cc render.c -o render $(pkg-config --cflags --libs voxkiln)
//   ./render highlands out.png
#include <stdio.h>
#include <stdlib.h>
#include <voxkiln.h>

enum { WIDTH = 960, HEIGHT = 540 };

static bool draw(VxkWorld *world, const VxkImage *image, VxkError *error) {
    VxkFraming framing = vxk_default_framing(image->width, image->height);
    VxkView view;
    if (!vxk_view_frame(world, &framing, &view, error)) return false;

    VxkRenderer *renderer = vxk_renderer_create(world, NULL, error);
    bool is_drawn = renderer && vxk_render(renderer, &view, image, error);
    vxk_renderer_destroy(renderer);
    return is_drawn;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: render SCENE OUT.png\n", stderr);
        return 2;
    }
    VxkWorldDef def = vxk_default_world_def();
    def.scene = argv[1];
    def.output = argv[2]; // So that it cannot be one of the scene's own files.
    def.access = VXK_READ_ONLY;

    static uint8_t pixels[HEIGHT][WIDTH][4];
    VxkImage image = {.width = WIDTH, .height = HEIGHT, .format = VXK_RGBA, .pixels = pixels};
    VxkError error;
    VxkWorld *world = vxk_world_open(&def, &error);
    bool is_done = world && draw(world, &image, &error) && vxk_image_write(&image, argv[2], &error);
    vxk_world_close(world);

    if (!is_done) (void)fprintf(stderr, "render: %s\n", error.message);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
