#include "app/cli/hud_report.h"

json_t *app_position_to_json(VxkVec3 position) {
    return json_pack("[fff]", position.x, position.y, position.z);
}

static json_t *slot_to_json(const VxkHudSlot *slot) {
    json_t *entry =
        json_pack("{so si sb}", "kind", slot->kind ? app_json_text(slot->kind) : json_null(),
                  "count", slot->count, "in_hand", slot->is_in_hand);
    return slot->condition < 0 ? entry
                               : app_json_with(entry, "condition", json_real(slot->condition));
}

static json_t *slots_to_json(const VxkHudItem *hotbar) {
    json_t *slots = json_array();
    for (int i = 0; i < hotbar->size; i++)
        slots = app_json_append(slots, slot_to_json(&hotbar->slots[i]));
    return slots;
}

static json_t *with_place(json_t *entry, const VxkHudItem *item) {
    if (!item->has_position) return app_json_with(entry, "position", json_null());
    if (item->object) entry = app_json_with(entry, "object", json_integer(item->object));
    entry = app_json_with(entry, "position", app_position_to_json(item->position));
    return app_json_with(entry, "distance", json_real(item->distance));
}

static json_t *item_to_json(const VxkHudItem *item) {
    static const char *const kinds[] = {"text",   "bar",     "message", "icon",
                                        "hotbar", "minimap", "label",   "bar_over",
                                        "marker", "outline", "aim"};
    _Static_assert(sizeof kinds / sizeof *kinds == VXK_HUD_AIM + 1, "each kind has a name");
    json_t *entry =
        json_pack("{ss so}", "kind", kinds[item->kind], "text", app_json_text(item->text));
    if (item->kind > VXK_HUD_MESSAGE)
        entry = app_json_with(entry, "name", app_json_text(item->name));
    if (item->image) entry = app_json_with(entry, "image", app_json_text(item->image));
    if (item->kind == VXK_HUD_BAR || item->kind == VXK_HUD_BAR_OVER)
        entry = app_json_with(entry, "fraction", json_real(item->fraction));
    if (item->kind == VXK_HUD_HOTBAR) entry = app_json_with(entry, "slots", slots_to_json(item));
    if (item->kind == VXK_HUD_MINIMAP)
        entry = app_json_with(entry, "radius", json_real(item->size));
    return item->kind >= VXK_HUD_LABEL ? with_place(entry, item) : entry;
}

json_t *app_hud_to_json(const VxkPlayer *player) {
    json_t *items = json_array();
    for (int i = 0; i < player->hud_count; i++)
        items = app_json_append(items, item_to_json(&player->hud[i]));
    return items;
}

json_t *app_pointer_to_json(const VxkPlayer *player) {
    return player->shows_pointer
               ? json_pack("{sf sf}", "x", player->pointer_x, "y", player->pointer_y)
               : json_null();
}

json_t *app_camera_to_json(const VxkCamera *camera) {
    const bool is_parallel = camera->ortho_height > 0;
    return json_pack("{so so sf}", "position", app_position_to_json(camera->position), "facing",
                     app_position_to_json(camera->forward), is_parallel ? "parallel" : "fov",
                     is_parallel ? camera->ortho_height : camera->fov);
}
