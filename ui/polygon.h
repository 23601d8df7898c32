#ifndef UI_POLYGON_H
#define UI_POLYGON_H
#include "ui/brush.h"

// Filled, with smooth edges, and grown by `margin` pixels all round. For small ones: each pixel
// near it is tried against each side.
void ui_polygon_draw(const UiBrush *brush, const UiPoint *corners, int count, double margin,
                     UiInk ink);
#endif
