// What `run` says of a player's HUD, camera and pointer. Each is NULL when out of memory.
#ifndef APP_CLI_HUD_REPORT_H
#define APP_CLI_HUD_REPORT_H
#include "app/cli/json.h"
#include "include/voxkiln.h"

json_t *app_position_to_json(VxkVec3 position);
json_t *app_hud_to_json(const VxkPlayer *player);
json_t *app_pointer_to_json(const VxkPlayer *player); // JSON's null, unless it is shown.
json_t *app_camera_to_json(const VxkCamera *camera);
#endif
