// The pixels of a window, which may outnumber its size in the desktop's points.
#ifndef APP_WINDOW_CANVAS_H
#define APP_WINDOW_CANVAS_H
#include "core/image.h"

#include <stddef.h>

typedef struct {
    uint32_t *pixels; // 0xAARRGGBB, top row first.
    int width, height;
    size_t stride; // Pixels from one row to the next.
    int density;   // Pixels to a point: 2 on most HiDPI screens.
} AppCanvas;

typedef struct {
    int left, top, width, height;
} AppRectangle;

// Fills the canvas with a picture of any size, repeating or skipping its pixels.
void app_canvas_show(const AppCanvas *canvas, const CoreImage *picture);

// Lays 0xRRGGBB over whatever part of the area is on the canvas. `opacity` is 0 to 256.
void app_canvas_tint(const AppCanvas *canvas, AppRectangle area, uint32_t color, uint32_t opacity);
#endif
