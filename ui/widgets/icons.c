#include "ui/widgets/icons.h"

#include "core/math/maths.h"
#include "ui/widgets/plates.h"

#include <stdlib.h>

enum { LARGEST_ICON = 2048 }; // Pixels. Whoever makes one keeps it in memory.
enum { MOST_TAPS = 8 };       // Along each side of a pixel of a picture that is shrunk.

void ui_icon_draw(const UiBrush *brush, UiIcons icons, const char *name, UiArea area,
                  double opacity) {
    if (!icons.draw || !name[0] || ui_area_is_empty(area)) return;
    UiPoint middle = ui_area_middle(area);
    double width = round(fmin(area.width, LARGEST_ICON));
    double height = round(fmin(area.height, LARGEST_ICON));
    area = (UiArea){round(middle.x - width / 2), round(middle.y - height / 2), width, height};
    if (!ui_area_is_empty(area)) icons.draw(icons.context, brush, name, area, opacity);
}

static uint32_t multiply(uint32_t pixel, uint32_t color) {
    uint32_t product = pixel & UI_SOLID_ALPHA;
    for (int shift = 0; shift < 24; shift += 8)
        product |= (pixel >> shift & 0xff) * (color >> shift & 0xff) / 0xff << shift;
    return product;
}

void ui_icon_draw_tinted(const UiBrush *brush, UiIcons icons, const char *name, UiArea area,
                         UiInk tint) {
    UiBrush part = ui_brush_within(brush, area), own = part;
    size_t width = own.surface.stride = (size_t)part.surface.width;
    own.surface.pixels = calloc(width * (size_t)part.surface.height + 1, sizeof(uint32_t));
    if (!own.surface.pixels) return;
    ui_icon_draw(&own, icons, name, area, tint.opacity);
    for (size_t y = 0; y < (size_t)part.surface.height; y++) {
        uint32_t *row = part.surface.pixels + y * part.surface.stride;
        for (size_t x = 0; x < width; x++)
            row[x] = ui_pixel_over(row[x], multiply(own.surface.pixels[y * width + x], tint.color));
    }
    free(own.surface.pixels);
}

// The mean of the picture over a square, premultiplied.
static uint32_t sample(const CoreImage *picture, UiPoint corner, double side, double opacity) {
    int taps = core_clamp((int)ceil(side), 2, MOST_TAPS);
    uint32_t sums[4] = {0};
    for (int down = 0; down < taps; down++) {
        int y = core_clamp((int)(corner.y + (down + 0.5) * side / taps), 0, picture->height - 1);
        for (int across = 0; across < taps; across++) {
            int x =
                core_clamp((int)(corner.x + (across + 0.5) * side / taps), 0, picture->width - 1);
            const uint8_t *rgba =
                picture->rgba + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
            for (int channel = 0; channel < 3; channel++)
                sums[2 - channel] += (uint32_t)(rgba[channel] * rgba[3]);
            sums[3] += 0xffU * rgba[3];
        }
    }
    uint32_t pixel = 0;
    for (int channel = 0; channel < 4; channel++)
        pixel |= (uint32_t)(sums[channel] * opacity / (0xff * taps * taps)) << 8 * channel;
    return pixel;
}

void ui_picture_draw(const UiBrush *brush, const CoreImage *picture, UiArea area, double opacity) {
    double side = fmax(picture->width / area.width, picture->height / area.height);
    UiPoint middle = ui_area_middle(area);
    double width = round(picture->width / side), height = round(picture->height / side);
    area = (UiArea){round(middle.x - width / 2), round(middle.y - height / 2), width, height};
    UiBrush part = ui_brush_within(brush, area);
    for (int y = 0; y < part.surface.height; y++) {
        uint32_t *row = part.surface.pixels + (size_t)y * part.surface.stride;
        for (int x = 0; x < part.surface.width; x++) {
            UiPoint corner = {(part.left + x - area.left) * side, (part.top + y - area.top) * side};
            row[x] = ui_pixel_over(row[x], sample(picture, corner, side, opacity));
        }
    }
}
