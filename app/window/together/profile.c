#include "app/window/together/profile.h"

#include "app/terminal/console.h"
#include "core/base/text.h"
#include "core/os/file.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"
#include "net/base/text.h"

#include <stdio.h>
#include <string.h>

#define FILE_NAME "name.txt"
#define BLANKS " \t\r\n"

AppTyped app_typed(const char *text) {
    AppTyped typed;
    text += strspn(text, BLANKS);
    int length = (int)strcspn(text, "\r\n");
    while (length > 0 && strchr(BLANKS, text[length - 1])) length--;
    (void)snprintf(typed.text, sizeof typed.text, "%.*s", length, text);
    return typed;
}

AppTyped app_recall_name(void) {
    char path[PATH_MAX];
    AppTyped name = {""};
    CoreBytes file;
    if (!engine_user_path(CORE_USER_SETTINGS, FILE_NAME, path) || !core_path_is_file(path) ||
        !core_file_read(path, sizeof name.text - 1, &file, &(CoreError){0}))
        return name;
    CoreText text;
    if (core_text_decode(file.bytes, file.size, &text) == CORE_TEXT_DECODED)
        name = app_typed(text.bytes);
    core_text_free(&text);
    core_bytes_free(&file);
    return net_check_name(name.text, &(CoreError){0}) ? name : (AppTyped){""};
}

void app_remember_name(const char *name) {
    char path[PATH_MAX], line[sizeof(AppTyped) + 1];
    CoreError error;
    if (strcmp(app_recall_name().text, name) == 0 ||
        !engine_user_path(CORE_USER_SETTINGS, FILE_NAME, path))
        return;
    (void)snprintf(line, sizeof line, "%s\n", name);
    if (!engine_create_folders_of(path, &error) ||
        !core_file_write(path, line, strlen(line), &error))
        app_warning("your name is not remembered: %s", error.message);
}
