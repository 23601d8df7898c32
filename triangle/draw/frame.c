#include "triangle/draw/frame.h"

int triangle_samples_a_side(const TriangleFrame *frame) {
    const RenderOptions *options = &frame->rays.options;
    return options->view.pass == RENDER_PASS_DEPTH ? 1 : options->view.samples;
}

void triangle_aim_at(const TriangleFrame *frame, const TriangleTexture *color,
                     const TriangleTexture *depths) {
    glBindFramebuffer(GL_FRAMEBUFFER, frame->renderer->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color ? color->name : 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths ? depths->name : 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, 0, 0);
    glDrawBuffers(1, (const GLenum[]){color ? GL_COLOR_ATTACHMENT0 : GL_NONE});
    glReadBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    (depths ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (color) glViewport(0, 0, color->width, color->height);
}
