// The window, and the only code that calls on SDL's video and event queue. Use it from one thread.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H
#include "app/input/bindings.h"
#include "triangle/gl/context.h"

typedef struct AppWindow AppWindow;

typedef struct {
    const char *title;
    int width, height; // In the desktop's points.
    bool is_fullscreen;
    bool wants_gl; // Spares app_window_gl from replacing the window.
} AppWindowOptions;

typedef struct {
    AppInput input;
    bool is_damaged; // Uncovered, resized or given a new keyboard layout: present it again.
    bool is_hidden;
    const char *dropped; // The path of a file dropped on the window, until the next poll; or NULL.
} AppWindowEvents;

// NULL on failure, as when there is no display. While it is open, SIGINT, SIGTERM and SIGHUP
// arrive as APP_ACTION_QUIT with APP_ACTION_TERMINATE.
AppWindow *app_window_open(const AppWindowOptions *options, CoreError *error);
void app_window_close(AppWindow *window); // Accepts NULL.

// Never waits: on X11, SDL 2.26's wait sends the window a message over a second connection, and if
// that arrives after the window has closed, Xlib ends the program.
AppWindowEvents app_window_poll(AppWindow *window);
// What the next poll would give. During long work, it also tells the desktop that we are alive.
AppInput app_window_peek(AppWindow *window);

void app_window_toggle_fullscreen(AppWindow *window);
double app_window_refresh_period(const AppWindow *window);           // In seconds.
void app_window_write_help(const AppWindow *window, UiPanel *panel); // For the present mode.
void app_window_name_keys(AppKeyNames *names);
void app_window_set_mode(AppMode mode);           // It follows the events that are waiting.
void app_window_start_editing(AppWindow *window); // As the key would.
void app_window_stop_editing(AppWindow *window);
void app_window_bar_editing(AppWindow *window, bool is_barred); // The key then only signals.
void app_window_take_text(AppWindow *window, bool is_typing);   // As APP_TEXT, with what is pasted.
void app_window_set_title(AppWindow *window, const char *title);
void app_window_copy(const char *text); // To the clipboard.
void app_window_read_clipboard(char *text, size_t capacity);
void app_window_set_icon(AppWindow *window, const UiSurface *icon);
// In a game, Ctrl makes no chord with these keys, nor with any if it is one of them.
void app_window_leave_keys(AppWindow *window, const AppKeySet *keys);

// The surface is valid until the next poll. Draw all of it.
bool app_window_surface(AppWindow *window, UiSurface *surface, CoreError *error);
// `texture` shows through the surface's transparent pixels. It is 0 unless the window has OpenGL.
bool app_window_present(AppWindow *window, GLuint texture, CoreError *error);

// Makes the window's OpenGL context current. False if it cannot have one. The first call
// may replace the desktop's window with another in the same place.
bool app_window_start_gl(AppWindow *window);
#endif
