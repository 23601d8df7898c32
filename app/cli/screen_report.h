// What `run` says of a player's screens.
#ifndef APP_CLI_SCREEN_REPORT_H
#define APP_CLI_SCREEN_REPORT_H
#include "app/cli/json.h"
#include "include/voxkiln.h"

// Each is NULL when out of memory.
json_t *app_screen_to_json(const VxkScreen *screen); // JSON's null, if none is open.
json_t *app_widgets_to_json(const VxkScreen *screen);

void app_print_screen(const VxkScreen *screen); // As an outline, with the names that input uses.
#endif
