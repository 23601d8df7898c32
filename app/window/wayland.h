// Frames for Wayland, through shared memory. SDL 2's window surface needs OpenGL there, and before
// SDL 2.28 it has one pixel to a point. Only window.c uses this.
#ifndef APP_WINDOW_WAYLAND_H
#define APP_WINDOW_WAYLAND_H
#include "ui/surface.h"

#include <SDL_video.h>

typedef struct AppWayland AppWayland;

// Keeps Wayland's library from printing its own errors.
void app_wayland_silence(void);

// Call once SDL's Wayland driver has started. Gives the flag that keeps SDL from tying a new window
// to EGL, or 0 if this SDL has none.
Uint32 app_wayland_window_flag(void);

// For a window that was made with that flag. NULL on failure.
AppWayland *app_wayland_open(SDL_Window *handle, CoreError *error);
void app_wayland_close(AppWayland *wayland); // Accepts NULL.

// As many pixels as the window has. They hold some earlier frame. Leaves `density` alone.
bool app_wayland_surface(AppWayland *wayland, UiSurface *surface, CoreError *error);
void app_wayland_present(AppWayland *wayland);
#endif
