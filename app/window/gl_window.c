#include "app/window/gl_window.h"

SDL_Window *app_gl_window_open(AppGlWindow *window, const char *title, SDL_Rect area,
                               Uint32 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *handle = SDL_CreateWindow(title, area.x, area.y, area.w, area.h,
                                          flags | SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (!handle) return NULL;
    window->context = SDL_GL_CreateContext(handle);
    CoreError ignored;
    if (!window->context || !triangle_gl_accept(&ignored)) {
        app_gl_window_close(window);
        SDL_DestroyWindow(handle);
        return NULL;
    }
    SDL_GL_SetSwapInterval(0); // The frame loop keeps the screen's pace itself.
    SDL_ShowWindow(handle);
    return handle;
}

void app_gl_window_close(AppGlWindow *window) {
    triangle_screen_free(&window->screen);
    SDL_FreeSurface(window->overlay);
    if (window->context) SDL_GL_DeleteContext(window->context);
    *window = (AppGlWindow){0};
}

SDL_Surface *app_gl_window_overlay(AppGlWindow *window, SDL_Window *handle) {
    int width = 1, height = 1;
    SDL_GL_GetDrawableSize(handle, &width, &height);
    if (window->overlay && window->overlay->w == width && window->overlay->h == height)
        return window->overlay;
    SDL_FreeSurface(window->overlay);
    window->overlay =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    return window->overlay;
}

bool app_gl_window_present(AppGlWindow *window, SDL_Window *handle, GLuint texture,
                           CoreError *error) {
    const SDL_Surface *overlay = window->overlay;
    if (!triangle_screen_show(&window->screen, texture, overlay->pixels, overlay->w, overlay->h,
                              error))
        return false;
    SDL_GL_SwapWindow(handle);
    return true;
}
