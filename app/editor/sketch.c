#include "app/editor/sketch.h"

#define NEAREST 0.001 // In cells, in front of the eye.
enum { CASING_COLOR = 0x10141c, BALL_SEGMENTS = 48, DOT_SPACING = 6 };
enum { PLANES = 5, MAX_CORNERS = 4 << PLANES }; // Even if rounding makes every edge cross a plane.

// In the camera's axes: right, down and forward.
typedef struct {
    CoreVec3 corners[MAX_CORNERS];
    int count;
} Polygon;

AppSketch app_sketch_start(const UiSurface *surface, const CoreCamera *camera) {
    return (AppSketch){surface, *camera, core_camera_pixel_size(camera, surface->height)};
}

static CoreVec3 to_view(const AppSketch *sketch, CoreVec3 point) {
    const CoreCamera *camera = &sketch->camera;
    CoreVec3 offset = core_vec3_subtract(point, camera->position);
    return core_vec3(core_vec3_dot(offset, camera->right), -core_vec3_dot(offset, camera->up),
                     core_vec3_dot(offset, camera->forward));
}

// Not negative on the visible side of one of the planes that bound the view.
static double clearance(const AppSketch *sketch, CoreVec3 point, int plane) {
    if (plane == 0) return point.z - NEAREST;
    int axis = plane % 2, pixels = axis ? sketch->surface->height : sketch->surface->width;
    return point.z * sketch->pixel_size * pixels / 2 + (plane > 2 ? 1 : -1) * point.at[axis];
}

static CoreVec3 between(CoreVec3 from, CoreVec3 to, double fraction) {
    return core_vec3_add(from, core_vec3_scale(core_vec3_subtract(to, from), fraction));
}

// A polygon of two corners is a line, and stays one.
static void clip(const AppSketch *sketch, Polygon *polygon) {
    for (int plane = 0; plane < PLANES; plane++) {
        CoreVec3 kept[MAX_CORNERS];
        int count = 0;
        for (int i = 0; i < polygon->count; i++) {
            CoreVec3 from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
            double first = clearance(sketch, from, plane), second = clearance(sketch, to, plane);
            if (first >= 0) kept[count++] = from;
            if ((first >= 0) != (second >= 0) && (polygon->count > 2 || i == 0))
                kept[count++] = between(from, to, first / (first - second));
        }
        memcpy(polygon->corners, kept, (size_t)count * sizeof *kept);
        polygon->count = count;
    }
}

// From the world to pixels.
static void project(const AppSketch *sketch, const CoreVec3 *points, int count, Polygon *polygon) {
    polygon->count = count;
    for (int i = 0; i < count; i++) polygon->corners[i] = to_view(sketch, points[i]);
    clip(sketch, polygon);
    double width = sketch->surface->width, height = sketch->surface->height;
    for (int i = 0; i < polygon->count; i++) {
        CoreVec3 *corner = &polygon->corners[i];
        double scale = 1 / (corner->z * sketch->pixel_size);
        corner->x = core_clamp_real(width / 2 + corner->x * scale, 0, width);
        corner->y = core_clamp_real(height / 2 + corner->y * scale, 0, height);
    }
}

void app_sketch_line(const AppSketch *sketch, CoreVec3 from, CoreVec3 to, AppLineStyle style) {
    Polygon line;
    project(sketch, (CoreVec3[]){from, to}, 2, &line);
    if (line.count < 2) return;
    from = line.corners[0];
    to = line.corners[1];
    bool is_casing = style.layer == APP_LINE_CASING;
    int density = ui_surface_pixels(sketch->surface, 1);
    int width = ((style.is_dotted ? 1 : 2) + (is_casing ? 2 : 0)) * density;
    int steps = (int)fmax(fabs(to.x - from.x), fabs(to.y - from.y)) + 1;
    for (int step = 0; step <= steps; step++) {
        if (style.is_dotted && step / density % DOT_SPACING > 1) continue;
        CoreVec3 at = between(from, to, (double)step / steps);
        UiRectangle dot = {(int)round(at.x) - width / 2, (int)round(at.y) - width / 2, width,
                           width};
        ui_surface_tint(sketch->surface, dot, is_casing ? CASING_COLOR : style.color,
                        UI_FULL_OPACITY);
    }
}

static bool is_facing(const AppSketch *sketch, CoreBox box, int axis, bool is_high) {
    double eye = sketch->camera.position.at[axis];
    return is_high ? eye > box.high.at[axis] : eye < box.low.at[axis];
}

// Its bits choose the high side on `axis` and the two axes after it.
static CoreVec3 corner_of(CoreBox box, int axis, int bits) {
    CoreVec3 corner;
    for (int i = 0; i < 3; i++)
        corner.at[(axis + i) % 3] = (bits >> i & 1 ? box.high : box.low).at[(axis + i) % 3];
    return corner;
}

void app_sketch_outline(const AppSketch *sketch, CoreBox box, uint32_t color) {
    for (AppLineLayer layer = 0; layer < APP_LINE_LAYERS; layer++)
        for (int edge = 0; edge < 12; edge++) {
            int axis = edge / 4, bits = edge % 4 << 1;
            bool is_near = is_facing(sketch, box, (axis + 1) % 3, bits & 2) ||
                           is_facing(sketch, box, (axis + 2) % 3, bits & 4);
            app_sketch_line(sketch, corner_of(box, axis, bits), corner_of(box, axis, bits | 1),
                            (AppLineStyle){color, layer, !is_near});
        }
}

// Round the unit vector `axis`.
static void draw_circle(const AppSketch *sketch, CoreVec3 centre, CoreVec3 axis, double radius,
                        AppLineStyle style) {
    CoreCamera frame = core_camera_towards(centre, axis, CORE_DEFAULT_FOV);
    CoreVec3 previous = centre;
    for (int i = 0; i <= BALL_SEGMENTS; i++) {
        double degrees = 360.0 * i / BALL_SEGMENTS;
        CoreVec3 spoke = core_vec3_add(core_vec3_scale(frame.right, core_cos_degrees(degrees)),
                                       core_vec3_scale(frame.up, core_sin_degrees(degrees)));
        CoreVec3 point = core_vec3_add(centre, core_vec3_scale(spoke, radius));
        if (i > 0) app_sketch_line(sketch, previous, point, style);
        previous = point;
    }
}

// Its equator, and its silhouette unless the eye is inside.
void app_sketch_ball(const AppSketch *sketch, CoreVec3 centre, double radius, uint32_t color) {
    CoreVec3 to_eye = core_vec3_subtract(sketch->camera.position, centre);
    double ratio = radius * radius / fmax(core_vec3_dot(to_eye, to_eye), NEAREST);
    for (AppLineLayer layer = 0; layer < APP_LINE_LAYERS; layer++) {
        draw_circle(sketch, centre, core_vec3(0, 1, 0), radius, (AppLineStyle){color, layer, true});
        if (ratio >= 1) continue;
        draw_circle(sketch, core_vec3_add(centre, core_vec3_scale(to_eye, ratio)), to_eye,
                    radius * sqrt(1 - ratio), (AppLineStyle){color, layer, false});
    }
}

// Covers the pixels whose centres are inside, so that neighbours neither overlap nor leave a gap.
static void fill(const UiSurface *surface, const Polygon *polygon, AppWash wash) {
    double top = surface->height, bottom = 0;
    for (int i = 0; i < polygon->count; i++) {
        top = fmin(top, polygon->corners[i].y);
        bottom = fmax(bottom, polygon->corners[i].y);
    }
    for (int row = (int)top; row <= (int)bottom; row++) {
        double y = row + 0.5, left = surface->width, right = 0;
        for (int i = 0; i < polygon->count; i++) {
            CoreVec3 from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
            if ((from.y <= y) == (to.y <= y)) continue;
            double x = between(from, to, (y - from.y) / (to.y - from.y)).x;
            left = fmin(left, x);
            right = fmax(right, x);
        }
        int first = (int)round(left);
        ui_surface_tint(surface, (UiRectangle){first, row, (int)round(right) - first, 1},
                        wash.color, wash.opacity);
    }
}

void app_sketch_face(const AppSketch *sketch, CoreBox box, int axis, int way, AppWash wash) {
    int side = way > 0;
    if (!is_facing(sketch, box, axis, side)) return;
    CoreVec3 corners[] = {corner_of(box, axis, side), corner_of(box, axis, side | 2),
                          corner_of(box, axis, side | 6), corner_of(box, axis, side | 4)};
    Polygon polygon;
    project(sketch, corners, 4, &polygon);
    fill(sketch->surface, &polygon, wash);
}

uint32_t app_sketch_shade(uint32_t color, int axis) {
    static const uint32_t light[] = {208, 256, 168};
    return ((color & 0xff00ff) * light[axis] >> 8 & 0xff00ff) |
           ((color & 0x00ff00) * light[axis] >> 8 & 0x00ff00);
}
