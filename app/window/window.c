#include "app/window/window.h"

#include "app/input/devices.h"
#include "app/window/gl_window.h"
#include "app/window/wayland.h"
#include "core/math/maths.h"
#include "core/os/signals.h"

#include <SDL.h>
#include <locale.h>
#include <stdlib.h>

#define WINDOW_FLAGS (SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)

struct AppWindow {
    SDL_Window *handle;
    SDL_Surface *staging; // The surface, on the rare screen whose own pixels are not 0xAARRGGBB.
    // With no context and no Wayland, frames go through SDL's window surface.
    AppGlWindow gl;
    AppWayland *wayland;
    SDL_Surface *icon; // Kept for a window that replaces this one.
    bool has_tried_gl, is_typing;
    AppDevices devices;
    bool is_damaged;               // Since the last poll.
    char *dropped, *reported_drop; // Since the last poll, and by it.
    SDL_Rect windowed; // Where to go back to after fullscreen. Empty if the desktop sees to that.
};

static bool driver_is(const char *name) { return strcmp(SDL_GetCurrentVideoDriver(), name) == 0; }

// With no display, SDL falls back on drivers that draw to nowhere.
static bool is_unseen_by_accident(void) {
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (asked && *asked) return false;
    return driver_is("offscreen") || driver_is("dummy") || driver_is("evdev");
}

static bool start_video(CoreError *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Without this folder Wayland cannot work, and its library would print an error of its own.
    if (!SDL_getenv("XDG_RUNTIME_DIR")) app_wayland_silence();
    bool has_failed = SDL_Init(SDL_INIT_VIDEO) != 0;
    if (has_failed || is_unseen_by_accident())
        return core_fail(error,
                         "there is no display to open a window on (%s); "
                         "`voxkiln render SCENE -o out.png` draws a picture without one",
                         has_failed ? SDL_GetError() : "neither X11 nor Wayland answered");
    // Left alone, SDL presents through OpenGL, which with no GPU is a second software renderer.
    // X11 takes pixels straight from shared memory.
    if (driver_is("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_StopTextInput();                // An input method would swallow the keys.
    core_signals_terminate_on_hangup(); // Closing the terminal should save the world too.
    return true;
}

static bool create_plain_handle(AppWindow *window, const char *title, SDL_Rect area,
                                CoreError *error) {
    Uint32 wayland_flag = driver_is("wayland") ? app_wayland_window_flag() : 0;
    window->handle =
        SDL_CreateWindow(title, area.x, area.y, area.w, area.h, WINDOW_FLAGS | wayland_flag);
    if (!window->handle) return core_fail(error, "cannot open a window: %s", SDL_GetError());
    if (wayland_flag) window->wayland = app_wayland_open(window->handle, error);
    return !wayland_flag || window->wayland;
}

static bool create_handle(AppWindow *window, const AppWindowOptions *options, CoreError *error) {
    SDL_Rect area = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options->width,
                     options->height};
    window->has_tried_gl = options->wants_gl;
    if (options->wants_gl)
        window->handle = app_gl_window_open(&window->gl, options->title, area, WINDOW_FLAGS);
    if (!window->handle && !create_plain_handle(window, options->title, area, error)) return false;
    if (options->is_fullscreen) app_window_toggle_fullscreen(window);
    return true;
}

AppWindow *app_window_open(const AppWindowOptions *options, CoreError *error) {
    AppWindow *window = calloc(1, sizeof *window);
    if (!window) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    window->devices.layout = SDL_GetKeyFromScancode;
    bool is_open = start_video(error) && create_handle(window, options, error);
    // An input method or a toolkit that draws the frame may have taken up the user's locale, but
    // the numbers that we read and write always have a decimal point.
    (void)setlocale(LC_NUMERIC, "C");
    if (is_open) return window;
    app_window_close(window);
    return NULL;
}

void app_window_close(AppWindow *window) {
    if (!window) return;
    SDL_free(window->dropped);
    SDL_free(window->reported_drop);
    SDL_FreeSurface(window->staging);
    SDL_FreeSurface(window->icon);
    app_gl_window_close(&window->gl);
    app_wayland_close(window->wayland);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_Quit();
    free(window);
}

static bool damages(const SDL_Event *event) {
    if (event->type != SDL_WINDOWEVENT) return event->type == SDL_KEYMAPCHANGED;
    Uint8 change = event->window.event;
    return change == SDL_WINDOWEVENT_EXPOSED || change == SDL_WINDOWEVENT_SIZE_CHANGED ||
           change == SDL_WINDOWEVENT_SHOWN || change == SDL_WINDOWEVENT_RESTORED;
}

// Only X11 both says where the pointer is, and may report that in place of its motion.
static AppMousePlace find_pointer(SDL_Window *handle) {
    if (!driver_is("x11")) return (AppMousePlace){0};
    SDL_Rect desktop = {0}, screen, area;
    for (int i = 0; i < SDL_GetNumVideoDisplays(); i++)
        if (SDL_GetDisplayBounds(i, &screen) == 0) SDL_UnionRect(&desktop, &screen, &desktop);
    SDL_PumpEvents(); // SDL asks the desktop again only once it has heard of motion.
    SDL_Point pointer;
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    SDL_GetWindowPosition(handle, &area.x, &area.y);
    SDL_GetWindowSize(handle, &area.w, &area.h);
    return (AppMousePlace){.pointer = {pointer.x, pointer.y},
                           .first = {area.x, area.y},
                           .last = {area.x + area.w - 1, area.y + area.h - 1},
                           .size = {desktop.w, desktop.h}};
}

static bool asks_to_paste(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN) return false;
    SDL_Keysym key = event->key.keysym;
    bool is_v = key.scancode == app_key_of_letter(SDL_SCANCODE_V, SDL_GetKeyFromScancode);
    return (is_v && key.mod & KMOD_CTRL) || (key.sym == SDLK_INSERT && key.mod & KMOD_SHIFT);
}

static void paste(AppWindow *window) {
    char *text = SDL_GetClipboardText();
    if (text) app_devices_paste(&window->devices, text);
    SDL_free(text);
}

static void gather_events(AppWindow *window) {
    window->devices.mouse.place = find_pointer(window->handle);
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        // A window that was replaced loses the focus, but the player has not left.
        if (event.type == SDL_WINDOWEVENT &&
            event.window.windowID != SDL_GetWindowID(window->handle))
            continue;
        app_devices_handle(&window->devices, &event);
        if (window->devices.mode == APP_MODE_MENU && asks_to_paste(&event)) paste(window);
        window->is_damaged |= damages(&event);
        if (event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (event.type != SDL_DROPFILE) continue;
        SDL_free(window->dropped);
        window->dropped = event.drop.file;
    }
}

AppInput app_window_peek(AppWindow *window) {
    gather_events(window);
    AppDevices copy = window->devices;
    return app_devices_take(&copy);
}

AppWindowEvents app_window_poll(AppWindow *window) {
    gather_events(window);
    AppWindowEvents events = {.is_damaged = window->is_damaged, .dropped = window->dropped};
    SDL_free(window->reported_drop);
    window->reported_drop = window->dropped;
    window->dropped = NULL;
    window->is_damaged = false;
    // Where this fails, the pointer still turns the view as far as the window's edge.
    SDL_SetRelativeMouseMode(window->devices.has_mouse ? SDL_TRUE : SDL_FALSE);
    events.input = app_devices_take(&window->devices);
    events.is_hidden =
        SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
    return events;
}

// On X11 only a window manager grants fullscreen, and a window with no frame may have none.
static bool is_unmanaged(SDL_Window *handle) {
    int title_bar = 0;
    SDL_GetWindowBordersSize(handle, &title_bar, NULL, NULL, NULL);
    return driver_is("x11") && title_bar == 0;
}

static void place(SDL_Window *handle, SDL_Rect area) {
    SDL_SetWindowPosition(handle, area.x, area.y);
    SDL_SetWindowSize(handle, area.w, area.h);
}

void app_window_toggle_fullscreen(AppWindow *window) {
    SDL_Window *handle = window->handle;
    SDL_Rect *windowed = &window->windowed, screen;
    if (SDL_GetWindowFlags(handle) & SDL_WINDOW_FULLSCREEN) {
        SDL_SetWindowFullscreen(handle, 0);
        if (windowed->w > 0) place(handle, *windowed);
        *windowed = (SDL_Rect){0};
        return;
    }
    if (is_unmanaged(handle) &&
        SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(handle), &screen) == 0) {
        SDL_GetWindowPosition(handle, &windowed->x, &windowed->y);
        SDL_GetWindowSize(handle, &windowed->w, &windowed->h);
        place(handle, screen);
    }
    SDL_SetWindowFullscreen(handle, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

double app_window_refresh_period(const AppWindow *window) {
    SDL_DisplayMode mode;
    bool is_known =
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return 1.0 / (is_known && mode.refresh_rate >= 24 ? mode.refresh_rate : 60);
}

void app_window_write_help(const AppWindow *window, UiPanel *panel) {
    bool is_editing = window->devices.is_editing;
    app_bindings_write_help(is_editing ? app_editing_bindings() : app_flying_bindings(),
                            SDL_GetKeyFromScancode, panel);
    if (is_editing)
        ui_panel_add(panel, SDL_GetScancodeName(SDL_SCANCODE_TAB),
                     "Leave, and list the keys for flying");
}

void app_window_name_keys(AppKeyNames *names) {
    *names = (AppKeyNames){0};
    app_bindings_write_names(app_flying_bindings(), SDL_GetKeyFromScancode, names);
    app_bindings_write_names(app_editing_bindings(), SDL_GetKeyFromScancode, names);
}

void app_window_set_mode(AppMode mode) {
    // The desktop does not count a gamepad as a sign of life.
    (mode == APP_MODE_PLAYING ? SDL_DisableScreenSaver : SDL_EnableScreenSaver)();
    (void)SDL_PushEvent(&(SDL_Event){.user = {.type = APP_MODE_EVENT, .code = (Sint32)mode}});
}

void app_window_leave_keys(AppWindow *window, const AppKeySet *keys) {
    window->devices.game_keys = *keys;
}

void app_window_start_editing(AppWindow *window) { window->devices.is_editing = true; }

void app_window_stop_editing(AppWindow *window) { window->devices.is_editing = false; }

void app_window_set_title(AppWindow *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

void app_window_copy(const char *text) { (void)SDL_SetClipboardText(text); }

void app_window_read_clipboard(char *text, size_t capacity) {
    char *held = SDL_GetClipboardText();
    (void)snprintf(text, capacity, "%s", held ? held : "");
    SDL_free(held);
}

void app_window_bar_editing(AppWindow *window, bool is_barred) {
    window->devices.bars_editing = is_barred;
}

void app_window_take_text(AppWindow *window, bool is_typing) {
    if (is_typing != window->is_typing) (is_typing ? SDL_StartTextInput : SDL_StopTextInput)();
    window->is_typing = is_typing;
}

// SDL's colours are not premultiplied.
static uint32_t unmultiply(uint32_t pixel) {
    uint32_t alpha = pixel >> 24, plain = alpha << 24;
    for (int shift = 0; alpha > 0 && shift < 24; shift += 8)
        plain |= (uint32_t)core_min((int)((pixel >> shift & 0xff) * 0xff / alpha), 0xff) << shift;
    return plain;
}

void app_window_set_icon(AppWindow *window, const UiSurface *icon) {
    SDL_FreeSurface(window->icon);
    window->icon =
        SDL_CreateRGBSurfaceWithFormat(0, icon->width, icon->height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!window->icon) return;
    uint32_t *pixels = window->icon->pixels;
    size_t stride = (size_t)window->icon->pitch / sizeof *pixels;
    for (size_t y = 0; y < (size_t)icon->height; y++)
        for (size_t x = 0; x < (size_t)icon->width; x++)
            pixels[y * stride + x] = unmultiply(icon->pixels[y * icon->stride + x]);
    SDL_SetWindowIcon(window->handle, window->icon);
}

// The screen's own pixels if they have the surface's format, else a staging copy. NULL on failure.
static SDL_Surface *drawing_surface(AppWindow *window) {
    SDL_Surface *screen = SDL_GetWindowSurface(window->handle);
    if (!screen) return NULL;
    Uint32 format = screen->format->format;
    bool is_direct = format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888;
    SDL_Surface *staging = window->staging;
    if (!is_direct && staging && staging->w == screen->w && staging->h == screen->h) return staging;
    SDL_FreeSurface(staging);
    window->staging = NULL;
    if (is_direct) return screen;
    window->staging =
        SDL_CreateRGBSurfaceWithFormat(0, screen->w, screen->h, 32, SDL_PIXELFORMAT_RGB888);
    return window->staging;
}

static bool find_pixels(AppWindow *window, UiSurface *surface, CoreError *error) {
    if (window->wayland) return app_wayland_surface(window->wayland, surface, error);
    SDL_Surface *target = window->gl.context ? app_gl_window_overlay(&window->gl, window->handle)
                                             : drawing_surface(window);
    if (!target) return core_fail(error, "cannot draw in the window: %s", SDL_GetError());
    *surface = (UiSurface){.pixels = target->pixels,
                           .width = target->w,
                           .height = target->h,
                           .stride = (size_t)target->pitch / sizeof *surface->pixels};
    return true;
}

bool app_window_surface(AppWindow *window, UiSurface *surface, CoreError *error) {
    if (!find_pixels(window, surface, error)) return false;
    int points = 1;
    SDL_GetWindowSize(window->handle, NULL, &points);
    surface->density = (double)surface->height / core_max(points, 1);
    return true;
}

bool app_window_present(AppWindow *window, GLuint texture, CoreError *error) {
    if (window->gl.context)
        return app_gl_window_present(&window->gl, window->handle, texture, error);
    if (window->wayland) {
        app_wayland_present(window->wayland);
        return true;
    }
    if (window->staging)
        SDL_BlitSurface(window->staging, NULL, SDL_GetWindowSurface(window->handle), NULL);
    // It can fail in the middle of a resize, whose event then asks for another frame.
    SDL_UpdateWindowSurface(window->handle);
    return true;
}

// SDL gives OpenGL only to a window that was made for it, and the raycaster's is not, so that it
// loads no driver.
static void replace_with_gl_window(AppWindow *window) {
    SDL_Window *old = window->handle;
    SDL_Rect area;
    int border_top = 0, border_left = 0;
    SDL_GetWindowPosition(old, &area.x, &area.y);
    SDL_GetWindowSize(old, &area.w, &area.h);
    SDL_GetWindowBordersSize(old, &border_top, &border_left, NULL, NULL);
    area.x -= border_left;
    area.y -= border_top;
    Uint32 state = SDL_GetWindowFlags(old) & (SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_MAXIMIZED);
    SDL_Window *next =
        app_gl_window_open(&window->gl, SDL_GetWindowTitle(old), area, WINDOW_FLAGS | state);
    if (!next) return;
    app_wayland_close(window->wayland);
    window->wayland = NULL;
    SDL_DestroyWindow(old);
    // If SDL presented the old window through OpenGL, no context is current now.
    SDL_GL_MakeCurrent(next, window->gl.context);
    SDL_RaiseWindow(next);
    if (window->icon) SDL_SetWindowIcon(next, window->icon);
    window->handle = next;
    window->is_damaged = true;
}

bool app_window_start_gl(AppWindow *window) {
    if (!window->has_tried_gl) replace_with_gl_window(window);
    window->has_tried_gl = true;
    return window->gl.context != NULL;
}
