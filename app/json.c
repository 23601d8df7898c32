#include "app/json.h"

#include <stdlib.h>
#include <string.h>

json_t *app_json_text(const char *text) {
    char *copy = strdup(text);
    if (!copy) return NULL;
    app_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

json_t *app_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

AppStatus app_json_print(json_t *object, AppJsonDigits digits) {
    // Not json_dumps, which drops a key that it has no memory for.
    bool is_printed =
        json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION((size_t)digits)) == 0;
    json_decref(object);
    // A failed write is reported when the program ends.
    if (!is_printed && !ferror(stdout)) return app_error("out of memory");
    (void)putchar('\n');
    return APP_DONE;
}
