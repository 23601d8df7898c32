#include "triangle/gl/screen.h"

bool triangle_screen_show(TriangleScreen *screen, const TriangleGl *gl, GLuint picture,
                          const uint32_t *overlay, int width, int height, CoreError *error) {
    static const TriangleRecipe recipe = {"cover.vert", "screen.frag", NULL};
    if (!triangle_program_use(&screen->program, gl, &recipe, error)) return false;
    if (!screen->vertices) gl->GenVertexArrays(1, &screen->vertices);
    triangle_texture_fill(gl, &screen->overlay, TRIANGLE_OVERLAY, width, height, overlay, width);
    triangle_set_texture(&screen->program, "overlay", 1, GL_TEXTURE_2D, screen->overlay.name);
    triangle_set_texture(&screen->program, "picture", 2, GL_TEXTURE_2D, picture);
    gl->BindVertexArray(screen->vertices);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->Viewport(0, 0, width, height);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_BLEND);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

void triangle_screen_free(TriangleScreen *screen, const TriangleGl *gl) {
    triangle_program_free(&screen->program);
    triangle_texture_free(gl, &screen->overlay);
    if (screen->vertices) gl->DeleteVertexArrays(1, &screen->vertices);
    screen->vertices = 0;
}
