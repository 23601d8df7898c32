// Rounded rectangles with smooth edges, of which widgets are made.
#ifndef UI_WIDGETS_PLATES_H
#define UI_WIDGETS_PLATES_H
#include "ui/brush.h"

UiArea ui_area_inset(UiArea area, double by);
UiArea ui_area_overlap(UiArea a, UiArea b); // With no width or no height if there is none.
static inline bool ui_area_is_empty(UiArea area) { return area.width <= 0 || area.height <= 0; }
static inline bool ui_area_holds(UiArea area, UiPoint point) {
    return point.x >= area.left && point.x < area.left + area.width && point.y >= area.top &&
           point.y < area.top + area.height;
}
static inline UiPoint ui_area_middle(UiArea area) {
    return (UiPoint){area.left + area.width / 2, area.top + area.height / 2};
}

UiBrush ui_brush_within(const UiBrush *brush, UiArea area); // It touches nothing outside.

uint32_t ui_mix_colors(uint32_t from, uint32_t to, double share);

// Its colour goes from the ink's at the top to another at the bottom.
void ui_plate_fill(const UiBrush *brush, UiArea area, double radius, UiInk ink, uint32_t bottom);
void ui_plate_rim(const UiBrush *brush, UiArea area, double radius, double thickness, UiInk ink);
// It fades over `reach` on either side of the edge, and ends at `depth` inside, which may be
// INFINITY.
void ui_plate_shadow(const UiBrush *brush, UiArea area, double radius, double reach, double depth,
                     double opacity);
#endif
