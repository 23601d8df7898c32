// Windows has no Wayland. With no flag for a window, the rest is never asked for.
#include "app/window/wayland.h"

void app_wayland_silence(void) {}
Uint32 app_wayland_window_flag(void) { return 0; }
void app_wayland_close(AppWayland *wayland) { (void)wayland; }
void app_wayland_present(AppWayland *wayland) { (void)wayland; }

AppWayland *app_wayland_open(SDL_Window *handle, CoreError *error) {
    (void)handle;
    core_fail(error, "there is no Wayland");
    return NULL;
}

bool app_wayland_surface(AppWayland *wayland, UiSurface *surface, CoreError *error) {
    (void)wayland;
    (void)surface;
    return core_fail(error, "there is no Wayland");
}
