#include "engine/hud/icons.h"

#include "core/base/list.h"
#include "engine/hud/likeness.h"
#include "game/view/sitter.h"
#include "ui/widgets/icons.h"

#include <stdlib.h>

struct EngineIcon {
    GameSitter sitter;
    EngineLikeness likeness;
};

void engine_icons_free(EngineIcons *icons) {
    for (int i = 0; i < icons->count; i++) free(icons->at[i].likeness.pixels);
    free(icons->at);
    core_index_free(&icons->index);
    *icons = (EngineIcons){.paintings = icons->paintings};
}

static bool paint(Game *game, const CorePalette *palette, GameSitter sitter,
                  EngineLikeness likeness) {
    if (sitter.type == GAME_SITTER_MATERIAL) {
        engine_paint_material(palette, (CoreMaterialId)sitter.number, likeness);
    } else if (sitter.type == GAME_SITTER_COLOR) {
        engine_paint_color(sitter.number, likeness);
    } else {
        int count = 0;
        CoreInstance *models = game_sitter_models(game, sitter, &count);
        if (!models) return false;
        engine_paint_models(palette, models, count, sitter.type == GAME_SITTER_ITEM, likeness);
        free(models);
    }
    return true;
}

// NULL when out of memory. `game` is needed only for an object.
static const EngineLikeness *find(EngineIcons *icons, Game *game, const CorePalette *palette,
                                  GameSitter sitter, int side) {
    const uint64_t hash =
        core_mix64((uint64_t)sitter.number << 32 | (uint64_t)side << 8 | (uint64_t)sitter.type);
    CORE_EACH_CANDIDATE (entry, &icons->index, hash) {
        const EngineIcon *icon = &icons->at[entry];
        if (icon->sitter.type == sitter.type && icon->sitter.number == sitter.number &&
            icon->likeness.side == side)
            return &icon->likeness;
    }
    const size_t bytes = (size_t)side * (size_t)side * sizeof(uint32_t);
    if (icons->bytes + bytes > ENGINE_ICON_BUDGET) engine_icons_free(icons);
    const EngineIcon icon = {sitter, {malloc(bytes), side}};
    if (!icon.likeness.pixels || !paint(game, palette, sitter, icon.likeness) ||
        !CORE_RESERVE(icons->at, icons->capacity, icons->count + 1) ||
        !core_index_add(&icons->index, hash, icons->count)) {
        free(icon.likeness.pixels);
        return NULL;
    }
    icons->bytes += bytes + sizeof icon;
    icons->paintings++;
    icons->at[icons->count] = icon;
    return &icons->at[icons->count++].likeness;
}

static void lay(const UiBrush *brush, const EngineLikeness *likeness, UiRectangle square,
                uint32_t opacity) {
    const UiSurface *surface = &brush->surface;
    const int left = square.left - brush->left, top = square.top - brush->top, side = square.width;
    const int right = core_min(left + side, surface->width),
              bottom = core_min(top + side, surface->height);
    for (int y = core_max(top, 0); y < bottom; y++) {
        const uint32_t *from =
            likeness->pixels + (size_t)((y - top) * likeness->side / side) * (size_t)likeness->side;
        uint32_t *row = surface->pixels + (size_t)y * surface->stride;
        for (int x = core_max(left, 0); x < right; x++) {
            uint32_t over =
                from[side == likeness->side ? x - left : (x - left) * likeness->side / side];
            if (over) row[x] = ui_pixel_over(row[x], ui_blend_pixels(0, over, opacity));
        }
    }
}

static void draw(const UiBrush *brush, EngineIcons *icons, Game *game, const CorePalette *palette,
                 GameSitter sitter, UiArea area, double opacity) {
    const int side =
        (int)core_clamp_real(fmin(area.width, area.height) + 0.5, 0, CORE_IMAGE_MAX_SIDE);
    const double left = round(area.left + (area.width - side) / 2),
                 top = round(area.top + (area.height - side) / 2);
    const bool is_seen = side > 0 && left + side > brush->left && top + side > brush->top &&
                         left < brush->left + brush->surface.width &&
                         top < brush->top + brush->surface.height;
    const EngineLikeness *likeness =
        is_seen ? find(icons, game, palette, sitter, core_min(side, ENGINE_MAX_ICON_SIDE)) : NULL;
    if (likeness)
        lay(brush, likeness, (UiRectangle){(int)left, (int)top, side, side},
            (uint32_t)(core_clamp_real(opacity, 0, 1) * UI_FULL_OPACITY));
}

void engine_material_icon_draw(const UiBrush *brush, EngineIcons *icons, const CorePalette *palette,
                               CoreMaterialId material, UiArea area, double opacity) {
    if (material != CORE_AIR)
        draw(brush, icons, NULL, palette, (GameSitter){GAME_SITTER_MATERIAL, material}, area,
             opacity);
}

bool engine_named_icon_draw(const UiBrush *brush, EngineIcons *icons, Game *game, const char *kind,
                            UiArea area, double opacity) {
    const GameSitter sitter = game_find_sitter(game, kind);
    if (sitter.type) draw(brush, icons, game, game_palette(game), sitter, area, opacity);
    return sitter.type != GAME_NO_SITTER;
}
