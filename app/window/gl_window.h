// A window that presents through OpenGL. Only window.c uses it.
#ifndef APP_WINDOW_GL_WINDOW_H
#define APP_WINDOW_GL_WINDOW_H
#include "triangle/gl/screen.h"

#include <SDL_video.h>

// Starts as {0}.
typedef struct {
    SDL_GLContext context;
    TriangleScreen screen;
    SDL_Surface *overlay;
} AppGlWindow;

// NULL if the desktop has no OpenGL 3.3; nothing was shown then.
SDL_Window *app_gl_window_open(AppGlWindow *window, const char *title, SDL_Rect area, Uint32 flags);
void app_gl_window_close(AppGlWindow *window); // Before its SDL_Window is destroyed.

// Pixels for the CPU to draw on, as many as the window has. NULL when out of memory.
SDL_Surface *app_gl_window_overlay(AppGlWindow *window, SDL_Window *handle);
bool app_gl_window_present(AppGlWindow *window, SDL_Window *handle, GLuint texture,
                           CoreError *error);
#endif
