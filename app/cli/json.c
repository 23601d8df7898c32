#include "app/cli/json.h"

#include <stdlib.h>
#include <string.h>

json_t *app_json_text(const char *text) {
    char *copy = strdup(text);
    if (!copy) return NULL;
    core_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

json_t *app_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static int print_indented(const char *text, size_t size, void *context) {
    const int *depth = context;
    for (size_t i = 0; i < size; i++) {
        (void)putchar(text[i]);
        if (text[i] == '\n') printf("%*s", *depth * APP_JSON_INDENT, "");
    }
    return 0; // A failed write is reported when the program ends.
}

// Not json_dumps, which drops a key that it has no memory for.
bool app_json_print_nested(json_t *value, AppJsonDigits digits, int depth) {
    size_t flags =
        JSON_INDENT(APP_JSON_INDENT) | JSON_REAL_PRECISION((size_t)digits) | JSON_ENCODE_ANY;
    bool is_printed = json_dump_callback(value, print_indented, &depth, flags) == 0;
    json_decref(value);
    return is_printed;
}

AppStatus app_json_print(json_t *object, AppJsonDigits digits) {
    if (!app_json_print_nested(object, digits, 0)) return app_error("out of memory");
    (void)putchar('\n');
    return APP_DONE;
}

json_t *app_json_with(json_t *object, const char *name, json_t *value) {
    json_t *key = app_json_text(name);
    bool is_set = json_object_set_new(object, json_string_value(key), value) == 0;
    json_decref(key);
    if (!is_set) json_decref(object);
    return is_set ? object : NULL;
}
