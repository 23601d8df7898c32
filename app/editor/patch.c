#include "app/editor/patch.h"

#include <stdlib.h>

// The patch's plane is a map of columns, which run along its normal. Depth 0 in a column is the
// layer of the faces' cells, and depth -1 is in front of it.
enum { CENTRE = APP_PATCH_REACH + APP_PATCH_MAX_THICKNESS, SIDE = 2 * CENTRE + 1 };
enum { LEFT_ALONE = -1 }; // In place of a material.

typedef enum {
    UNSEEN,
    OUTSIDE, // Open, and not enclosed.
    RIM,     // Solid in front: the floor, walls and ceiling round the faces.
    OPENING, // A door or a window.
    FACE,
} Role;

typedef struct {
    int left, top, right, bottom; // All included.
} Area;

struct AppPatch {
    CoreCell cell;
    int axis, inward; // Depth grows along this axis, with this sign.
    int thickness;
    Area area; // Of the faces.
    uint8_t roles[SIDE * SIDE];
    int32_t pending[SIDE * SIDE]; // Columns whose neighbours a flood has yet to try.
    int pending_count;
};

static CoreCell cell_at(const AppPatch *patch, int column, int depth) {
    CoreCell cell = patch->cell;
    cell.at[(patch->axis + 1) % 3] += column % SIDE - CENTRE;
    cell.at[(patch->axis + 2) % 3] += column / SIDE - CENTRE;
    cell.at[patch->axis] += depth * patch->inward;
    return cell;
}

// Depths are both included.
static CoreBox box_of(const AppPatch *patch, Area area, int first_depth, int last_depth) {
    CoreCell first = cell_at(patch, area.top * SIDE + area.left, first_depth);
    CoreCell last = cell_at(patch, area.bottom * SIDE + area.right, last_depth);
    return core_box_join(core_box_cube(first, 0), core_box_cube(last, 0));
}

static Area widen(Area area, int by) {
    return (Area){area.left - by, area.top - by, area.right + by, area.bottom + by};
}

static bool area_holds(Area area, int column) {
    int u = column % SIDE, v = column / SIDE;
    return u >= area.left && u <= area.right && v >= area.top && v <= area.bottom;
}

// Visits the columns of an area, row by row.
static int first_column(Area area) { return area.top * SIDE + area.left; }
static int next_column(Area area, int column) {
    column += column % SIDE < area.right ? 1 : SIDE - (area.right - area.left);
    return column / SIDE <= area.bottom ? column : -1;
}

static bool is_solid(const AppPatch *patch, GameTerrain *terrain, int column, int depth) {
    return game_terrain_find(terrain, core_box_cube(cell_at(patch, column, depth), 0),
                             GAME_AIMABLE);
}

// Marks a column, if it is of the kind that the role needs.
static void try_column(AppPatch *patch, GameTerrain *terrain, int column, Role role) {
    if (patch->roles[column] != UNSEEN || is_solid(patch, terrain, column, -1) ||
        is_solid(patch, terrain, column, 0) != (role == FACE))
        return;
    patch->roles[column] = (uint8_t)role;
    patch->pending[patch->pending_count++] = column;
}

static void try_neighbours(AppPatch *patch, GameTerrain *terrain, int column, Role role,
                           Area limits) {
    const int neighbours[] = {column - 1, column + 1, column - SIDE, column + SIDE};
    for (size_t i = 0; i < CORE_COUNT(neighbours); i++)
        if (area_holds(limits, neighbours[i])) try_column(patch, terrain, neighbours[i], role);
}

static void flood(AppPatch *patch, GameTerrain *terrain, Role role, Area limits) {
    while (patch->pending_count > 0)
        try_neighbours(patch, terrain, patch->pending[--patch->pending_count], role, limits);
}

static bool find_faces(AppPatch *patch, GameTerrain *terrain, CoreError *error) {
    Area *area = &patch->area;
    *area = (Area){CENTRE, CENTRE, CENTRE, CENTRE};
    Area reach = widen(*area, APP_PATCH_REACH);
    try_column(patch, terrain, first_column(*area), FACE);
    if (patch->pending_count == 0) return core_fail(error, "there is no open face here");
    while (patch->pending_count > 0) {
        int column = patch->pending[--patch->pending_count], u = column % SIDE, v = column / SIDE;
        if (!area_holds(reach, column))
            return core_fail(error, "this face is too large to move: it goes on for over %d cells",
                             APP_PATCH_REACH);
        *area = (Area){core_min(area->left, u), core_min(area->top, v), core_max(area->right, u),
                       core_max(area->bottom, v)};
        try_neighbours(patch, terrain, column, FACE, widen(reach, 1));
    }
    return true;
}

static void find_openings(AppPatch *patch, GameTerrain *terrain) {
    Area area = patch->area, border = widen(area, 1);
    for (int column = first_column(border); column >= 0; column = next_column(border, column))
        if (!area_holds(area, column)) try_column(patch, terrain, column, OUTSIDE);
    flood(patch, terrain, OUTSIDE, area);
    for (int column = first_column(area); column >= 0; column = next_column(area, column))
        if (patch->roles[column] == FACE) try_neighbours(patch, terrain, column, OPENING, area);
    flood(patch, terrain, OPENING, area);
}

// At its thinnest, since seen from outside, a wall's edges run the length of the room.
static int measure_thickness(const AppPatch *patch, GameTerrain *terrain) {
    Area area = patch->area;
    for (int depth = 1; depth <= APP_PATCH_MAX_THICKNESS; depth++)
        for (int column = first_column(area); column >= 0; column = next_column(area, column))
            if (patch->roles[column] == FACE && !is_solid(patch, terrain, column, depth))
                return depth;
    return 1;
}

// The walls round a patch are taken to be as thick as its own.
static void find_rim(AppPatch *patch, GameTerrain *terrain) {
    Area area = patch->area;
    for (int column = first_column(area); column >= 0; column = next_column(area, column)) {
        if (patch->roles[column] < OPENING) continue;
        int u = column % SIDE, v = column / SIDE;
        Area near = widen((Area){u, v, u, v}, patch->thickness);
        for (int other = first_column(near); other >= 0; other = next_column(near, other))
            if (patch->roles[other] == UNSEEN && is_solid(patch, terrain, other, -1))
                patch->roles[other] = RIM;
    }
}

AppPatch *app_patch_find(GameTerrain *terrain, CoreCell cell, CoreCell normal, CoreError *error) {
    AppPatch *patch = calloc(1, sizeof *patch);
    if (!patch) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    patch->cell = cell;
    patch->axis = normal.x ? 0 : normal.y ? 1 : 2;
    patch->inward = -normal.at[patch->axis];
    if (!find_faces(patch, terrain, error)) {
        free(patch);
        return NULL;
    }
    find_openings(patch, terrain);
    patch->thickness = measure_thickness(patch, terrain);
    find_rim(patch, terrain);
    return patch;
}

void app_patch_destroy(AppPatch *patch) { free(patch); }

CoreBox app_patch_box(const AppPatch *patch) { return box_of(patch, patch->area, 0, 0); }

bool app_patch_holds(const AppPatch *patch, CoreCell cell) {
    if (!core_box_contains(app_patch_box(patch), cell)) return false;
    int across = (patch->axis + 1) % 3, down = (patch->axis + 2) % 3;
    int u = cell.at[across] - patch->cell.at[across], v = cell.at[down] - patch->cell.at[down];
    return patch->roles[(v + CENTRE) * SIDE + u + CENTRE] == FACE;
}

// What to write in each column, between two depths.
typedef struct {
    int32_t materials[SIDE * SIDE];
    int first_depth, last_depth;
} Slice;

static void read_slice(const AppPatch *patch, GameTerrain *terrain, int depth, Slice *slice) {
    Area area = widen(patch->area, patch->thickness);
    bool is_wall = depth >= 0 && depth < patch->thickness;
    for (int column = first_column(area); column >= 0; column = next_column(area, column)) {
        int32_t material = LEFT_ALONE;
        if (patch->roles[column] >= RIM)
            material = game_terrain_material(terrain, cell_at(patch, column, depth));
        // A wall with no edge of its own must not cut the floor that it slides along.
        if (is_wall && patch->roles[column] == RIM && material == CORE_AIR) material = LEFT_ALONE;
        slice->materials[column] = material;
    }
}

static bool is_all(const Slice *slice, Area area, int32_t material) {
    for (int column = first_column(area); column >= 0; column = next_column(area, column))
        if (slice->materials[column] != material) return false;
    return true;
}

// Takes out of the slice as large a rectangle of one material as starts at this column.
static Area take_rectangle(Slice *slice, int start, Area limits) {
    int32_t material = slice->materials[start];
    Area area = {start % SIDE, start / SIDE, start % SIDE, start / SIDE};
    while (area.right < limits.right &&
           slice->materials[area.top * SIDE + area.right + 1] == material)
        area.right++;
    while (area.bottom < limits.bottom &&
           is_all(slice, (Area){area.left, area.bottom + 1, area.right, area.bottom + 1}, material))
        area.bottom++;
    for (int column = start; column >= 0; column = next_column(area, column))
        slice->materials[column] = LEFT_ALONE;
    return area;
}

static bool write_slice(const AppPatch *patch, Slice *slice, AppEditStep *step, CoreError *error) {
    Area area = widen(patch->area, patch->thickness);
    for (int column = first_column(area); column >= 0; column = next_column(area, column)) {
        if (slice->materials[column] == LEFT_ALONE) continue;
        SvoEdit edit = {.kind = SVO_EDIT_BOX, .material = (CoreMaterialId)slice->materials[column]};
        edit.box = box_of(patch, take_rectangle(slice, column, area), slice->first_depth,
                          slice->last_depth);
        if (!app_edit_step_apply(step, &edit, error)) return false;
    }
    return true;
}

bool app_patch_push(const AppPatch *patch, int distance, GameTerrain *terrain, AppEditStep *step,
                    CoreError *error) {
    if (distance == 0) return true;
    int thickness = patch->thickness;
    Slice *gap = malloc((size_t)(1 + thickness) * sizeof *gap);
    if (!gap) return core_fail_out_of_memory(error);
    read_slice(patch, terrain, distance > 0 ? -1 : thickness, gap);
    gap->first_depth = distance > 0 ? 0 : thickness + distance;
    gap->last_depth = gap->first_depth + abs(distance) - 1;
    Slice *wall = gap + 1;
    for (int depth = 0; depth < thickness; depth++) {
        read_slice(patch, terrain, depth, &wall[depth]);
        wall[depth].first_depth = wall[depth].last_depth = depth + distance;
    }
    bool is_done = write_slice(patch, gap, step, error);
    for (int depth = 0; depth < thickness && is_done; depth++)
        is_done = write_slice(patch, &wall[depth], step, error);
    free(gap);
    return is_done;
}
