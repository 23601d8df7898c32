// The item in a first-person player's hand is placed from the player's own camera.
#ifndef APP_HELD_ITEM_H
#define APP_HELD_ITEM_H
#include "raycast/renderer.h"

// For a camera at the player's eye that looks elsewhere: to it, the item would hang in the air.
static inline void app_drop_held_item(RaycastOptions *options) {
    for (; options->instance_count > 0 && options->instances->is_held; options->instance_count--)
        options->instances++;
}
#endif
