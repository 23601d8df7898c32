// The item in a first-person player's hand is placed from the player's own camera.
#ifndef ENGINE_RENDERER_HELD_ITEM_H
#define ENGINE_RENDERER_HELD_ITEM_H
#include "render/options.h"

// For a camera at the player's eye that looks elsewhere: to it, the item would hang in the air.
static inline void engine_drop_held_item(RenderScene *scene) {
    for (; scene->instance_count > 0 && scene->instances->is_held; scene->instance_count--)
        scene->instances++;
}
#endif
