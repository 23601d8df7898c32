#include "app/terminal/box.h"

#include <SDL_messagebox.h>
#include <stdio.h>
#include <string.h>

enum { MOST_MESSAGE_BYTES = 1024, LINE_BYTES = 56 };

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): as stderr is.
static char first[MOST_MESSAGE_BYTES], last[MOST_MESSAGE_BYTES];

void app_box_add(const char *error) {
    (void)snprintf(first[0] ? last : first, MOST_MESSAGE_BYTES, "%s", error);
}

// Under X11 a box is as wide as its longest line, even if the screen is not.
static void wrap(char *text) {
    for (char *line = text, *space = NULL; *text; text++) {
        if (*text == ' ') space = text;
        if (*text == '\n') line = text;
        if (text - line > LINE_BYTES && space && space > line) *(line = space) = '\n';
    }
}

void app_box_show(const char *title) {
    char text[sizeof first + sizeof last];
    if (!first[0]) return;
    (void)snprintf(text, sizeof text, "%s%s%s", first, last[0] ? "\n" : "", last);
    wrap(text);
    (void)SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, text, NULL);
}
