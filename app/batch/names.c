#include "app/batch/names.h"

#include "core/os/path.h"

#include <string.h>

typedef enum { NAME, EXTENSION, FOLDER, INDEX, FIELD_COUNT } Field;

static const char *const spellings[FIELD_COUNT] = {"{name}", "{ext}", "{folder}", "{index}"};

bool app_has_name_fields(const char *pattern) {
    for (int field = 0; field < FIELD_COUNT; field++)
        if (strstr(pattern, spellings[field])) return true;
    return false;
}

typedef struct {
    char of[FIELD_COUNT][PATH_MAX];
} Values;

static void drop_final_slashes(char *path) {
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';) path[--length] = 0;
}

// A folder's name is kept whole, dots and all.
static void find_values(AppNameSource source, Values *values) {
    char path[PATH_MAX], resolved[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s", source.scene);
    drop_final_slashes(path);
    const char *name = core_path_name(path);
    if (strspn(name, ".") == strlen(name) && core_path_resolve(path, resolved))
        name = core_path_name(resolved);
    const char *dot = core_path_is_folder(path) ? NULL : strrchr(name, '.');
    if (!dot || dot == name) dot = name + strlen(name);
    const int folder_length = core_path_folder_length(path);
    (void)snprintf(values->of[NAME], PATH_MAX, "%.*s", (int)(dot - name), name);
    (void)snprintf(values->of[EXTENSION], PATH_MAX, "%s", dot + (*dot == '.'));
    (void)snprintf(values->of[FOLDER], PATH_MAX, "%.*s", folder_length ? folder_length : 1,
                   folder_length ? path : ".");
    drop_final_slashes(values->of[FOLDER]);
    (void)snprintf(values->of[INDEX], PATH_MAX, "%d", source.index);
}

static int field_at(const char *text) {
    int field = 0;
    while (field < FIELD_COUNT && strncmp(text, spellings[field], strlen(spellings[field])) != 0)
        field++;
    return field;
}

bool app_fill_name(const char *pattern, size_t length, AppNameSource source, char name[PATH_MAX],
                   CoreError *error) {
    Values values;
    find_values(source, &values);
    size_t used = 0;
    for (const char *at = pattern; at < pattern + length;) {
        const int field = field_at(at);
        const bool is_field = field < FIELD_COUNT;
        const char *text = is_field ? values.of[field] : (const char[]){*at, '\0'};
        for (; *text; text++) {
            if (used + 2 >= PATH_MAX)
                return core_fail(error, "%.200s: its output's name is too long", source.scene);
            if (is_field && *text == '%' && source.doubles_percent) name[used++] = '%';
            name[used++] = *text;
        }
        at += is_field ? strlen(spellings[field]) : 1;
    }
    name[used] = '\0';
    return true;
}
