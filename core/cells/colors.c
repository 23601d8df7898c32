#include "core/cells/colors.h"

#include "core/base/bytes.h"

#include <stdlib.h>

enum {
    NO_COLOR = 1 << 24,
    REMEMBERED_COLORS = 1024,
    MOST_DROPPED_BITS = 7,
    LEAST_SOLID_ALPHA = 128
};

static uint32_t coarsen(uint32_t key, int dropped_bits) {
    return key & ~(0x010101U * ((1U << dropped_bits) - 1));
}

static void insert(CoreColorRounding *rounding, uint32_t key) {
    const uint32_t entry = coarsen(key, rounding->dropped_bits) + 1;
    size_t slot = core_mix64(entry) % CORE_COUNT(rounding->slots);
    while (rounding->slots[slot] && rounding->slots[slot] != entry)
        slot = (slot + 1) % CORE_COUNT(rounding->slots);
    rounding->count += !rounding->slots[slot];
    rounding->slots[slot] = entry;
}

void core_rounding_add(CoreColorRounding *rounding, uint32_t key) {
    insert(rounding, key);
    while (rounding->count > CORE_MOST_IMPORTED_COLORS) {
        uint32_t keys[CORE_MOST_IMPORTED_COLORS + 1];
        int count = 0;
        for (size_t slot = 0; slot < CORE_COUNT(rounding->slots); slot++)
            if (rounding->slots[slot]) keys[count++] = rounding->slots[slot] - 1;
        memset(rounding->slots, 0, sizeof rounding->slots);
        rounding->count = 0;
        rounding->dropped_bits++;
        for (int i = 0; i < count; i++) insert(rounding, keys[i]);
    }
}
_Static_assert((8 << 7) <= CORE_MOST_IMPORTED_COLORS, "one bit a channel must be few enough");

// The levels that are left are spread from black to white.
uint32_t core_rounded_color(const CoreColorRounding *rounding, uint32_t color) {
    const int dropped = core_min(rounding->dropped_bits, MOST_DROPPED_BITS);
    uint32_t rounded = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rounded |= ((color >> shift & 255) >> dropped) * 255 / (255U >> dropped) << shift;
    return rounded;
}

static uint32_t color_at(const CoreImage *picture, size_t pixel) {
    const uint8_t *rgba = picture->rgba + 4 * pixel;
    return rgba[3] < LEAST_SOLID_ALPHA ? NO_COLOR
                                       : (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

static bool paint(CoreGrid *grid, const CoreImage *picture, CoreColorRounding *rounding,
                  CorePalette *palette, CoreError *error) {
    const size_t count = (size_t)core_box_volume(grid->box);
    uint32_t last = NO_COLOR;
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = color_at(picture, i);
        if (color != last && color != NO_COLOR) core_rounding_add(rounding, last = color);
    }
    struct {
        uint32_t color;
        CoreMaterialId id; // Air if it is unused.
    } recent[REMEMBERED_COLORS] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = color_at(picture, i);
        if (color == NO_COLOR) continue;
        const size_t slot = core_mix64(color) % REMEMBERED_COLORS;
        if ((!recent[slot].id || recent[slot].color != color) &&
            !core_palette_add(palette,
                              &(CoreMaterial){.color = core_rounded_color(rounding, color)},
                              &recent[slot].id, error))
            return false;
        recent[slot].color = color;
        grid->cells[i] = recent[slot].id;
    }
    return true;
}

bool core_grid_from_picture(CoreGrid *grid, const CoreImage *picture, CorePalette *palette,
                            CoreError *error) {
    const CoreBox box = {.high = core_cell(picture->width, 1, picture->height)};
    if (!core_grid_create(grid, box, error)) return false;
    CoreColorRounding *rounding = calloc(1, sizeof *rounding);
    const bool is_painted =
        rounding ? paint(grid, picture, rounding, palette, error) : core_fail_out_of_memory(error);
    free(rounding);
    if (!is_painted) core_grid_free(grid);
    return is_painted;
}
