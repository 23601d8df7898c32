// The output of --json.
#ifndef APP_CLI_JSON_H
#define APP_CLI_JSON_H
#include "app/terminal/console.h"

#include <jansson.h>

// Unlike json_string, accepts any bytes, as a file's name may hold. NULL when out of memory.
json_t *app_json_text(const char *text);
// Takes both references. NULL if either is, so that a failure reaches app_json_print.
json_t *app_json_append(json_t *array, json_t *item);
json_t *app_json_with(json_t *object, const char *name, json_t *value); // Likewise.

// A game's numbers need all the digits that a double is sure of: a position may have ten whole
// ones.
typedef enum { APP_JSON_MEASUREMENTS = 7, APP_JSON_STATE = 15 } AppJsonDigits;

// Prints and releases the object. NULL stands for having run out of memory.
AppStatus app_json_print(json_t *object, AppJsonDigits digits);
// Likewise, as a part of something that is too large to build whole. False when out of memory.
enum { APP_JSON_INDENT = 2 };
bool app_json_print_nested(json_t *value, AppJsonDigits digits, int depth);
#endif
