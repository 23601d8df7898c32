// What the parts of the HUD's drawing share.
#ifndef ENGINE_HUD_CANVAS_H
#define ENGINE_HUD_CANVAS_H
#include "engine/hud/view.h"
#include "game/view/targets.h"
#include "ui/overlay.h"
#include "ui/widgets/icons.h"

// In the brush's units.
enum { ENGINE_HUD_MARGIN = 22, ENGINE_HUD_GAP = 7, ENGINE_HUD_CORNER = 7, ENGINE_HUD_PADDING = 12 };
#define ENGINE_PLATE_OPACITY 0.6
#define ENGINE_LINE_PITCH 1.85 // In capitals.

typedef struct {
    const UiBrush *brush;
    const GameHud *hud;
    const EngineHudView *view;
    GameViewer viewer;
    bool is_over_screen; // Plates then let nothing through.
} EngineCanvas;

// An item, with what follows from its style.
typedef struct {
    const EngineCanvas *canvas;
    const UiBrush *brush;
    const GameHudItem *item;
    const GameHudStyle *style;
    double unit, opacity;
} EnginePen;

EnginePen engine_pen(const EngineCanvas *canvas, const GameHudItem *item);
static inline UiInk engine_pen_ink(const EnginePen *pen, uint32_t color, double opacity) {
    return (UiInk){color, opacity * pen->opacity};
}
UiInk engine_pen_ground(const EnginePen *pen, double usual_opacity); // For its plate.
double engine_pen_text_width(const EnginePen *pen, double size, const char *text);
UiIcons engine_pen_icons(const EnginePen *pen);
void engine_pen_icon(const EnginePen *pen, const char *kind, UiArea area); // Accepts NULL.
// A shape in the item's colour with a dark rim. Its corners are in units, and are turned so that
// their -Y goes along `way`, which is 1 long.
void engine_pen_shape(const EnginePen *pen, const UiPoint *corners, int count, UiPoint at,
                      UiPoint way);
void engine_pen_gauge(const EnginePen *pen, UiArea plate, double corner,
                      double rim); // Its fraction.

// Where a ray to the point starts.
CoreVec3 engine_canvas_eye(const EngineCanvas *canvas, CoreVec3 point);
// The viewer's body, or else the camera.
CoreVec3 engine_canvas_home(const EngineCanvas *canvas);

static inline bool engine_areas_overlap(UiArea a, UiArea b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}
#endif
