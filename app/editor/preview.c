#include "app/editor/preview.h"

#include "app/editor/sketch.h"

#include <stdio.h>
#include <stdlib.h>

enum { AIM_COLOR = 0xffffff, BUILD_COLOR = 0xffe27a, DIG_COLOR = 0xff6b57, MOVE_COLOR = 0x6fe0ff };
enum { FAINT = 64, GHOSTLY = 140, NEARLY_SOLID = 224 }; // Opacities.

static int axis_of(CoreCell normal) { return normal.x ? 0 : normal.y ? 1 : 2; }

static void draw_solid(const AppSketch *sketch, CoreBox box, AppWash wash, uint32_t edge_color) {
    for (int face = 0; face < 6; face++)
        app_sketch_face(sketch, box, face / 2, face % 2 ? 1 : -1,
                        (AppWash){app_sketch_shade(wash.color, face / 2), wash.opacity});
    app_sketch_outline(sketch, box, edge_color);
}

static void draw_aim(const AppSketch *sketch, const GameHit *aim) {
    CoreBox cell = core_box_cube(aim->cell, 0);
    int axis = axis_of(aim->normal);
    app_sketch_face(sketch, cell, axis, aim->normal.at[axis], (AppWash){AIM_COLOR, FAINT});
    app_sketch_outline(sketch, cell, AIM_COLOR);
}

// The n-th of `count` cells from `low`, furthest from the eye first.
static int far_to_near(int n, int count, double eye, double low, int step) {
    int nearest = (int)core_clamp_real(floor((eye - low) / step), 0, count - 1);
    return n < nearest ? n : count - 1 - (n - nearest);
}

static void draw_stamp_cell(const AppSketch *sketch, const AppEditor *editor, CoreBox whole,
                            CoreCell cell) {
    const CoreGrid *grid = &editor->stamps.sketch;
    CoreMaterialId material = core_grid_get(grid, cell);
    if (material == CORE_AIR) return;
    uint32_t color = core_palette_get(engine_scene_source(editor->scene).palette, material)->color;
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = whole.low.at[axis] + cell.at[axis] * editor->stamps.sketch_step;
        box.high.at[axis] =
            core_min(box.low.at[axis] + editor->stamps.sketch_step, whole.high.at[axis]);
    }
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, way = face % 2 ? 1 : -1;
        CoreCell neighbour = cell;
        neighbour.at[axis] += way;
        if (core_grid_get(grid, neighbour) == CORE_AIR)
            app_sketch_face(sketch, box, axis, way,
                            (AppWash){app_sketch_shade(color, axis), NEARLY_SOLID});
    }
}

static void draw_stamp(const AppSketch *sketch, const AppEditor *editor, CoreBox box) {
    CoreCell size = editor->stamps.sketch.box.high, cell;
    CoreVec3 eye = sketch->camera.position;
    int step = editor->stamps.sketch_step;
    for (int y = 0; y < size.y; y++) {
        cell.y = far_to_near(y, size.y, eye.y, box.low.y, step);
        for (int z = 0; z < size.z; z++) {
            cell.z = far_to_near(z, size.z, eye.z, box.low.z, step);
            for (int x = 0; x < size.x; x++) {
                cell.x = far_to_near(x, size.x, eye.x, box.low.x, step);
                draw_stamp_cell(sketch, editor, box, cell);
            }
        }
    }
    app_sketch_outline(sketch, box, BUILD_COLOR);
}

// The edges of one face of a patch that are not shared with another.
static void draw_border(const AppSketch *sketch, const AppPatch *patch, CoreCell cell,
                        CoreCell normal, AppLineLayer layer) {
    int axis = axis_of(normal);
    for (int edge = 0; edge < 4; edge++) {
        int across = (axis + 1 + edge / 2) % 3, along = 3 - axis - across, is_high = edge % 2;
        CoreCell neighbour = cell;
        neighbour.at[across] += is_high ? 1 : -1;
        if (app_patch_holds(patch, neighbour)) continue;
        CoreVec3 from = core_cell_corner(cell);
        from.at[axis] += normal.at[axis] > 0;
        from.at[across] += is_high;
        CoreVec3 to = from;
        to.at[along]++;
        app_sketch_line(sketch, from, to, (AppLineStyle){MOVE_COLOR, layer, false});
    }
}

static void draw_patch(const AppSketch *sketch, const AppPatch *patch, CoreCell normal) {
    enum { WASH_LAYER = -1 };
    CoreBox box = app_patch_box(patch);
    int axis = axis_of(normal), u = (axis + 1) % 3, v = (axis + 2) % 3;
    CoreCell cell = box.low;
    for (int layer = WASH_LAYER; layer < APP_LINE_LAYERS; layer++)
        for (cell.at[v] = box.low.at[v]; cell.at[v] < box.high.at[v]; cell.at[v]++)
            for (cell.at[u] = box.low.at[u]; cell.at[u] < box.high.at[u]; cell.at[u]++) {
                if (!app_patch_holds(patch, cell)) continue;
                if (layer == WASH_LAYER)
                    app_sketch_face(sketch, core_box_cube(cell, 0), axis, normal.at[axis],
                                    (AppWash){MOVE_COLOR, FAINT});
                else
                    draw_border(sketch, patch, cell, normal, (AppLineLayer)layer);
            }
}

static void draw_shape(const AppSketch *sketch, const AppEditor *editor, const AppChange *change) {
    bool digs = change->material == CORE_AIR;
    uint32_t edge_color = digs ? DIG_COLOR : BUILD_COLOR;
    AppWash wash = {editor->bar.materials[editor->bar.chosen].color, GHOSTLY};
    if (digs) wash = (AppWash){DIG_COLOR, FAINT};
    if (!app_editor_is_dragging(editor)) wash.opacity = FAINT;
    if (change->kind != APP_CHANGE_STAIRS) {
        draw_solid(sketch, change->box, wash, edge_color);
        return;
    }
    for (int step = 0; step < change->amount; step++) {
        CoreBox tread = app_change_stair(change, step);
        if (digs)
            tread.high.y = tread.low.y + 1;
        else
            tread.low.y = tread.high.y - 1;
        draw_solid(sketch, tread, wash, edge_color);
    }
}

// False if the corner is cut off. Only slopes that pass through corners of their boxes are true.
static bool find_corner(const CorePiece *piece, int corner, CoreVec3 *point) {
    for (int axis = 0; axis < 3; axis++)
        point->at[axis] = (corner >> axis & 1 ? piece->high : piece->low)[axis];
    for (int i = 0; i < piece->plane_count && !piece->is_sheet; i++) {
        const float *normal = piece->planes[i].normal;
        if (point->x * normal[0] + point->y * normal[1] + point->z * normal[2] >
            piece->planes[i].offset)
            return false;
    }
    return true;
}

static bool lies_in(const CorePlane *plane, CoreVec3 point) {
    return point.x * plane->normal[0] + point.y * plane->normal[1] + point.z * plane->normal[2] ==
           plane->offset;
}

// The edges of its box that are left, and the lines between the corners that lie in a slope.
static void draw_piece(const AppSketch *sketch, CoreVec3 origin, const CorePiece *piece,
                       AppLineLayer layer) {
    for (int pair = 0; pair < 64; pair++) {
        CoreVec3 from, to;
        if (pair / 8 >= pair % 8 || !find_corner(piece, pair / 8, &from) ||
            !find_corner(piece, pair % 8, &to))
            continue;
        const int axes = __builtin_popcount((unsigned)(pair / 8 ^ pair % 8));
        bool is_edge = axes == 1 && !piece->is_sheet;
        for (int i = 0; i < piece->plane_count; i++)
            is_edge |=
                axes < 3 && lies_in(&piece->planes[i], from) && lies_in(&piece->planes[i], to);
        if (is_edge)
            app_sketch_line(sketch, core_vec3_add(origin, from), core_vec3_add(origin, to),
                            (AppLineStyle){BUILD_COLOR, layer, false});
    }
}

// The shaped cell that would be placed, so that its pose can be seen.
static void draw_posed_cell(const AppSketch *sketch, const AppEditor *editor) {
    const CorePalette *palette = engine_scene_source(editor->scene).palette;
    const CoreMaterial *material = &editor->bar.materials[editor->bar.chosen];
    const CorePose pose = app_editor_pose(editor);
    const CoreShape shape = core_shape_in_pose(material->shape, pose);
    const CoreGeometry *model =
        core_geometry_of(palette, core_palette_find_named(palette, material->name));
    if (!editor->has_aim || core_shape_is_cube(shape) || (shape.kind == CORE_SHAPE_MODEL && !model))
        return;
    CoreGeometry *geometry = shape.kind == CORE_SHAPE_MODEL ? core_geometry_posed(model, pose)
                                                            : core_geometry_create(shape, pose, 0);
    for (int layer = 0; geometry && layer < APP_LINE_LAYERS; layer++)
        for (int i = 0; i < geometry->count; i++) {
            CorePiece piece = geometry->pieces[i];
            if (shape.kind == CORE_SHAPE_TORCH) piece.plane_count = 0;
            draw_piece(sketch, core_cell_corner(editor->aim.before), &piece, (AppLineLayer)layer);
        }
    free(geometry);
}

// The box brush is shown as it would build. What it would dig is the same, behind the face.
static bool plan_shown(const AppEditor *editor, AppChange *change) {
    return app_editor_plan(
        editor, editor->tool == APP_TOOL_BOX ? APP_SECOND_BUTTON : APP_FIRST_BUTTON, change);
}

void app_preview_draw(const AppEditor *editor, const CoreCamera *camera, const UiSurface *surface) {
    AppSketch sketch = app_sketch_start(surface, camera);
    AppChange change;
    if (editor->has_aim && !app_editor_is_dragging(editor) && !editor->patch)
        draw_aim(&sketch, &editor->aim);
    if (editor->tool == APP_TOOL_CELL) draw_posed_cell(&sketch, editor);
    if (editor->tool == APP_TOOL_CELL || editor->tool == APP_TOOL_TURN ||
        !plan_shown(editor, &change))
        return;
    CoreCell cell = change.cell;
    if (change.kind == APP_CHANGE_SPHERE)
        app_sketch_ball(&sketch, core_cell_centre(cell), change.amount + 0.5, BUILD_COLOR);
    else if (change.kind == APP_CHANGE_PUSH)
        draw_patch(&sketch, editor->patch, change.direction);
    else if (change.kind == APP_CHANGE_STAMP)
        draw_stamp(&sketch, editor, change.box);
    else if (change.kind == APP_CHANGE_REVERT)
        draw_solid(&sketch, change.box, (AppWash){MOVE_COLOR, FAINT}, MOVE_COLOR);
    else
        draw_shape(&sketch, editor, &change);
}

void app_preview_measure(const AppEditor *editor, char *text, size_t size) {
    text[0] = '\0';
    AppChange change;
    if (!app_editor_is_dragging(editor) || !plan_shown(editor, &change)) return;
    CoreBox box = change.box;
    if (change.kind == APP_CHANGE_STAIRS)
        box = core_box_join(box, app_change_stair(&change, change.amount - 1));
    (void)snprintf(text, size, "%d x %d, %d %s", box.high.x - box.low.x, box.high.z - box.low.z,
                   box.high.y - box.low.y, change.material == CORE_AIR ? "deep" : "high");
}
