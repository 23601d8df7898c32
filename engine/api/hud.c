#include "engine/api/hud.h"

#include "engine/viewpoints/public.h"
#include "game/view/pointer.h"
#include "game/view/targets.h"

_Static_assert((int)VXK_HUD_MESSAGE == (int)GAME_HUD_MESSAGE &&
                   (int)VXK_HUD_AIM == (int)GAME_HUD_AIM,
               "the header has the HUD's kinds");

static bool describe_slots(const GameHud *hud, CoreArena *arena, VxkHudItem *hotbar) {
    VxkHudSlot *slots = core_arena_push(arena, (size_t)hotbar->size, sizeof *slots);
    for (int i = 0; slots && i < hotbar->size; i++)
        slots[i] = (VxkHudSlot){hud->slots[i].kind, hud->slots[i].count, hud->slots[i].condition,
                                i == hud->slot_in_hand};
    hotbar->slots = slots;
    return slots != NULL;
}

static void locate(Game *game, int player, const GameHudItem *item, VxkHudItem *described) {
    CoreCell cell = {0};
    CoreVec3 position = item->position;
    described->has_position = game_hud_has_target(item->kind);
    if (item->kind == GAME_HUD_AIM) {
        described->has_position = game_find_aimed_cell(game, player, item->size, &cell);
        position = core_cell_corner(cell);
    }
    if (!described->has_position) return;
    const GameViewer viewer = game_viewer(game, player, 1);
    const CoreVec3 home =
        viewer.has_body ? viewer.position : game_camera(game, player, 1, CORE_DEFAULT_FOV).position;
    described->position = engine_public_vec3(position);
    described->distance = core_vec3_length(core_vec3_subtract(position, home));
}

bool engine_describe_hud(Game *game, int player, CoreArena *arena, VxkPlayer *info) {
    GameHud hud;
    game_hud(game, player, &hud);
    VxkHudItem *items = core_arena_push(arena, (size_t)hud.count + 1, sizeof *items);
    for (int i = 0; items && i < hud.count; i++) {
        const GameHudItem *item = &hud.items[i];
        items[i] = (VxkHudItem){(VxkHudKind)item->kind,
                                item->text,
                                item->color,
                                item->fraction,
                                item->name,
                                item->icon,
                                item->size,
                                .object = item->object};
        locate(game, player, item, &items[i]);
        if (item->kind == GAME_HUD_HOTBAR && !describe_slots(&hud, arena, &items[i])) return false;
    }
    const GamePointer pointer = game_pointer(game, player);
    info->hud = items;
    info->hud_count = hud.count;
    info->shows_pointer = game_shows_pointer(game, player);
    info->pointer_x = pointer.right;
    info->pointer_y = pointer.up;
    return items != NULL;
}
