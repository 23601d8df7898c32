// Lines and translucent faces in the world, drawn over a picture of it. Points are made relative
// to the eye in double precision, and clipped to the view before they are projected.
#ifndef APP_EDITOR_SKETCH_H
#define APP_EDITOR_SKETCH_H
#include "core/math/camera.h"
#include "core/math/cell.h"
#include "ui/surface.h"

typedef struct {
    const UiSurface *surface;
    CoreCamera camera;
    double pixel_size;
} AppSketch;

AppSketch app_sketch_start(const UiSurface *surface, const CoreCamera *camera);

// A line is clear on any ground because it has a dark casing. So that lines join cleanly, draw a
// figure's casings first, and then its cores.
typedef enum { APP_LINE_CASING, APP_LINE_CORE, APP_LINE_LAYERS } AppLineLayer;

typedef struct {
    uint32_t color;
    AppLineLayer layer;
    bool is_dotted;
} AppLineStyle;

void app_sketch_line(const AppSketch *sketch, CoreVec3 from, CoreVec3 to, AppLineStyle style);
void app_sketch_outline(const AppSketch *sketch, CoreBox box,
                        uint32_t color); // Far edges dotted.
void app_sketch_ball(const AppSketch *sketch, CoreVec3 centre, double radius, uint32_t color);

typedef struct {
    uint32_t color, opacity; // As for ui_surface_tint.
} AppWash;

// The face of a box that looks along `axis`, with the sign of `way`, if the eye is on that side.
void app_sketch_face(const AppSketch *sketch, CoreBox box, int axis, int way, AppWash wash);
// Darker for sides than for a top, so that a shape in one colour can be read.
uint32_t app_sketch_shade(uint32_t color, int axis);
#endif
