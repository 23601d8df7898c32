// Where widgets get their pictures.
#ifndef UI_WIDGETS_ICONS_H
#define UI_WIDGETS_ICONS_H
#include "ui/brush.h"

// With {0}, none is drawn.
typedef struct {
    // Fits the picture of this name into the area.
    void (*draw)(void *context, const UiBrush *brush, const char *name, UiArea area,
                 double opacity);
    void *context;
} UiIcons;

void ui_icon_draw(const UiBrush *brush, UiIcons icons, const char *name, UiArea area,
                  double opacity);
// With each channel multiplied by the ink's.
void ui_icon_draw_tinted(const UiBrush *brush, UiIcons icons, const char *name, UiArea area,
                         UiInk tint);

// In the middle of the area, as large as fits. Pixels that are enlarged keep their edges.
void ui_picture_draw(const UiBrush *brush, const CoreImage *picture, UiArea area, double opacity);

// Both are premultiplied.
static inline uint32_t ui_pixel_over(uint32_t under, uint32_t over) {
    return over + ui_blend_pixels(under, 0, (over >> 24) + (over >> 31));
}
#endif
