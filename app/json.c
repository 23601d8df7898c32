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

AppStatus app_json_print(json_t *object) {
    char *text = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    json_decref(object);
    if (!text) return app_error("out of memory");
    puts(text);
    free(text);
    return APP_DONE;
}
