#include "engine/hud/outlines.h"

#include "engine/hud/caches.h"
#include "engine/hud/models.h"
#include "game/view/sitter.h"

enum { STRETCHES = 8, HALVINGS = 6 }; // An edge is tried at so many places, and so often between.
enum { MOST_SCREENS = 64, MOST_STROKES = 512 };

#define NEAREST_DEPTH 0.1
#define LIFT 1.004 // Off the faces, so that a ray along one passes it.

// Point p of an edge is at centre + (p - 0.5) along each side.
typedef struct {
    const EnginePen *pen;
    CoreVec3 centre, sides[3];
    const CoreInstance *screens[MOST_SCREENS]; // The models that may be in the way.
    int screen_count;
    UiPoint strokes[MOST_STROKES][2];
    int stroke_count;
} Outline;

static CoreVec3 between(CoreVec3 a, CoreVec3 b, double share) {
    return core_vec3_add(a, core_vec3_scale(core_vec3_subtract(b, a), share));
}

static CoreVec3 in_world(const Outline *outline, CoreVec3 point) {
    CoreVec3 sum = outline->centre;
    for (int axis = 0; axis < 3; axis++)
        sum = core_vec3_add(sum,
                            core_vec3_scale(outline->sides[axis], (point.at[axis] - 0.5) * LIFT));
    return sum;
}

static double depth_of(const CoreCamera *camera, CoreVec3 point) {
    return core_vec3_dot(core_vec3_subtract(point, camera->position), camera->forward);
}

static bool may_show(const EngineCanvas *canvas, CoreVec3 centre, double radius) {
    const CoreCamera *camera = &canvas->view->camera;
    const CoreVec3 offset = core_vec3_subtract(centre, camera->position);
    const double farthest = depth_of(camera, centre) + radius,
                 pixel = core_camera_pixel_size(camera, canvas->brush->height) *
                         (camera->ortho_height > 0 ? 1 : farthest);
    return farthest > NEAREST_DEPTH && radius > pixel &&
           fabs(core_vec3_dot(offset, camera->right)) - radius < pixel * canvas->brush->width / 2 &&
           fabs(core_vec3_dot(offset, camera->up)) - radius < pixel * canvas->brush->height / 2;
}

static void find_screens(Outline *outline, double radius) {
    const EngineCanvas *canvas = outline->pen->canvas;
    const RenderScene *picture = canvas->view->picture;
    const GameDrawList list =
        picture ? (GameDrawList){picture->instances, .count = picture->instance_count}
                : game_last_draw_list(canvas->view->game);
    const CoreVec3 eye = engine_canvas_eye(canvas, outline->centre),
                   way = core_vec3_subtract(outline->centre, eye);
    for (int i = 0; i < list.count && outline->screen_count < MOST_SCREENS; i++) {
        const CoreInstance *instance = &list.instances[i];
        const CoreVec3 half = core_instance_half_diagonal(instance),
                       off = core_vec3_subtract(core_vec3_add(instance->origin, half), eye);
        const double share =
            core_clamp_real(core_vec3_dot(off, way) / core_vec3_dot(way, way), 0, 1);
        if (core_vec3_length(core_vec3_subtract(off, core_vec3_scale(way, share))) <
            radius + core_vec3_length(half))
            outline->screens[outline->screen_count++] = instance;
    }
}

static bool is_seen(const Outline *outline, CoreVec3 point) {
    const EngineCanvas *canvas = outline->pen->canvas;
    Game *game = canvas->view->game;
    if (game_style_flag(outline->pen->style, GAME_STYLE_THROUGH_WALLS, false)) return true;
    const CoreVec3 eye = engine_canvas_eye(canvas, point);
    for (int i = 0; i < outline->screen_count; i++) {
        // What is in hand is drawn over the world.
        const EngineModelRay ray = {eye, core_vec3_subtract(point, eye),
                                    outline->screens[i]->is_held ? INFINITY : 1, true};
        CoreShapeHit hit;
        if (engine_trace_model(game_palette(game), outline->screens[i], &ray, &hit)) return false;
    }
    return game_shows_point(game, eye, point);
}

// Where it changes between two shares of the way, the first of which has this sight.
static double find_change(const Outline *outline, CoreEdge edge, double low, double high,
                          bool is_low_seen) {
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        *(is_seen(outline, between(edge.from, edge.to, middle)) == is_low_seen ? &low : &high) =
            middle;
    }
    return (low + high) / 2;
}

static void add_stroke(Outline *outline, CoreEdge edge, double from, double to) {
    const EngineCanvas *canvas = outline->pen->canvas;
    if (outline->stroke_count == MOST_STROKES) return;
    for (int end = 0; end < 2; end++)
        outline->strokes[outline->stroke_count][end] = engine_crosshair_place(
            canvas->brush, engine_crosshair_on(&canvas->view->camera,
                                               between(edge.from, edge.to, end ? to : from)));
    outline->stroke_count++;
}

// Its very ends are not tried, as a corner can be seen where its edge cannot.
static void add_edge(Outline *outline, CoreEdge edge) {
    const CoreCamera *camera = &outline->pen->canvas->view->camera;
    const double first = depth_of(camera, edge.from) - NEAREST_DEPTH,
                 last = depth_of(camera, edge.to) - NEAREST_DEPTH;
    if (first <= 0 && last <= 0) return;
    if (first < 0 || last < 0)
        *(first < 0 ? &edge.from : &edge.to) = between(edge.from, edge.to, first / (first - last));
    double start = 0;
    bool was_seen = false;
    for (int i = 0; i < STRETCHES; i++) {
        const double share = (i + 0.5) / STRETCHES;
        const bool is_now_seen = is_seen(outline, between(edge.from, edge.to, share));
        if (i > 0 && is_now_seen != was_seen) {
            const double change =
                find_change(outline, edge, share - 1.0 / STRETCHES, share, was_seen);
            if (was_seen) add_stroke(outline, edge, start, change);
            start = change;
        }
        was_seen = is_now_seen;
    }
    if (was_seen) add_stroke(outline, edge, start, 1);
}

static void draw_strokes(const Outline *outline) {
    const EnginePen *pen = outline->pen;
    const double radius = fmax(0.9 * pen->unit, 0.55);
    for (int i = 0; i < outline->stroke_count; i++)
        ui_brush_line(pen->brush, outline->strokes[i][0], outline->strokes[i][1],
                      radius + 0.9 * pen->unit, engine_pen_ground(pen, 0.3));
    for (int i = 0; i < outline->stroke_count; i++)
        ui_brush_line(pen->brush, outline->strokes[i][0], outline->strokes[i][1], radius,
                      engine_pen_ink(pen, pen->item->color, 0.85));
}

// Gives the material whose shape it has: air for a box. False if there is nothing to outline.
static bool place(Outline *outline, CoreMaterialId *material) {
    const GameHudItem *item = outline->pen->item;
    const EngineHudView *view = outline->pen->canvas->view;
    *material = CORE_AIR;
    if (item->object) {
        const GameTarget target = game_hud_target(view->game, item, view->blend);
        outline->centre = target.centre;
        memcpy(outline->sides, target.sides, sizeof target.sides);
        return true;
    }
    CoreCell cell = {0};
    for (int axis = 0; axis < 3; axis++) {
        cell.at[axis] = (int32_t)floor(core_inside_world(item->position).at[axis]);
        outline->sides[axis] = core_vec3(axis == 0, axis == 1, axis == 2);
    }
    if (item->kind == GAME_HUD_AIM &&
        !game_find_aimed_cell(view->game, view->viewer, item->size, &cell))
        return false;
    outline->centre = core_vec3_add(core_cell_corner(cell), core_vec3(0.5, 0.5, 0.5));
    *material = game_drawn_material(view->game, cell);
    return true;
}

static void draw_outline(const EnginePen *pen) {
    Game *game = pen->canvas->view->game;
    EngineHudCaches *caches = engine_hud_caches(game);
    Outline outline;
    outline.pen = pen;
    outline.screen_count = outline.stroke_count = 0;
    CoreMaterialId material = CORE_AIR;
    if (!caches || pen->opacity <= 0 || !place(&outline, &material)) return;
    const double radius = core_vec3_length(
                     core_vec3_subtract(in_world(&outline, core_vec3(1, 1, 1)), outline.centre)),
                 distance = core_vec3_length(
                     core_vec3_subtract(outline.centre, engine_canvas_home(pen->canvas)));
    if (!may_show(pen->canvas, outline.centre, radius) ||
        distance > game_style_or(pen->style, GAME_STYLE_RANGE, INFINITY))
        return;
    const CoreGeometry *geometry = core_geometry_of(game_palette(game), material);
    if (caches->edges.count == 0 || caches->outlined != geometry)
        core_shape_edges(geometry, &caches->edges);
    caches->outlined = geometry;
    find_screens(&outline, radius);
    for (const CoreEdge *edge = caches->edges.at; edge < caches->edges.at + caches->edges.count;
         edge++)
        add_edge(&outline,
                 (CoreEdge){in_world(&outline, edge->from), in_world(&outline, edge->to)});
    draw_strokes(&outline);
}

void engine_outlines_draw(const EngineCanvas *canvas) {
    for (int i = 0; i < canvas->hud->count; i++) {
        const EnginePen pen = engine_pen(canvas, &canvas->hud->items[i]);
        if (pen.item->kind == GAME_HUD_OUTLINE || pen.item->kind == GAME_HUD_AIM)
            draw_outline(&pen);
    }
}
