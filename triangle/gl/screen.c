#include "triangle/gl/screen.h"

bool triangle_screen_show(TriangleScreen *screen, GLuint picture, const uint32_t *overlay,
                          int width, int height, CoreError *error) {
    static const TriangleRecipe recipe = {"cover.vert", "screen.frag", NULL};
    if (!triangle_program_use(&screen->program, &recipe, error)) return false;
    if (!screen->vertices) glGenVertexArrays(1, &screen->vertices);
    triangle_texture_fill(&screen->overlay, TRIANGLE_OVERLAY, width, height, overlay, width);
    triangle_set_texture(&screen->program, "overlay", 1, GL_TEXTURE_2D, screen->overlay.name);
    triangle_set_texture(&screen->program, "picture", 2, GL_TEXTURE_2D, picture);
    glBindVertexArray(screen->vertices);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

void triangle_screen_free(TriangleScreen *screen) {
    triangle_program_free(&screen->program);
    triangle_texture_free(&screen->overlay);
    if (screen->vertices) glDeleteVertexArrays(1, &screen->vertices);
    screen->vertices = 0;
}
