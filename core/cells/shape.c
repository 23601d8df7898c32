#include "core/cells/shape.h"

#include "core/cells/texture.h"

#include <assert.h>
#include <stdlib.h>

const char *const core_shape_names[CORE_SHAPE_COUNT + 1] = {
    "",          "Cube", "Slab",  "Layer", "Stair", "InnerStair", "OuterStair", "Ramp", "InnerRamp",
    "OuterRamp", "Post", "Torch", "Cross", "Fence", "Wall",       "Pane",       "Model"};

enum { USUAL_LAYER = 2, USUAL_POST = 4, MOST_BUILT_IN_PIECES = 9 };

typedef struct {
    CorePiece pieces[MOST_BUILT_IN_PIECES];
    int count;
} Draft;

// In sixteenths.
static CorePiece *add_box(Draft *draft, float x0, float y0, float z0, float x1, float y1,
                          float z1) {
    assert(draft->count < MOST_BUILT_IN_PIECES);
    CorePiece *piece = &draft->pieces[draft->count++];
    *piece = (CorePiece){.low = {x0 / 16, y0 / 16, z0 / 16}, .high = {x1 / 16, y1 / 16, z1 / 16}};
    return piece;
}

static CorePiece *add_column(Draft *draft, float width, float height) {
    return add_box(draft, 8 - width / 2, 0, 8 - width / 2, 8 + width / 2, height, 8 + width / 2);
}

static CorePiece *cut(CorePiece *piece, CorePlane plane) {
    piece->planes[piece->plane_count++] = plane;
    return piece;
}

static void pose_point(CorePose pose, float point[3]) {
    for (int axis = 0; axis < 3; axis++) point[axis] -= 0.5f;
    core_pose_vector(pose, point);
    for (int axis = 0; axis < 3; axis++) point[axis] += 0.5f;
}

static float at_centre(const CorePlane *plane) {
    return (plane->normal[0] + plane->normal[1] + plane->normal[2]) / 2;
}

static void pose_piece(CorePose pose, CorePiece *piece) {
    pose_point(pose, piece->low);
    pose_point(pose, piece->high);
    for (int axis = 0; axis < 3; axis++) {
        const float a = piece->low[axis], b = piece->high[axis];
        piece->low[axis] = fminf(a, b);
        piece->high[axis] = fmaxf(a, b);
    }
    for (CorePlane *plane = piece->planes; plane < piece->planes + piece->plane_count; plane++) {
        plane->offset -= at_centre(plane);
        core_pose_vector(pose, plane->normal);
        plane->offset += at_centre(plane);
    }
}

// A rail from a column of this width to each neighbour that is joined.
static void add_rails(Draft *draft, unsigned joins, float column, float width, float bottom,
                      float top) {
    for (int turn = 0; turn < CORE_TURNS; turn++)
        if (joins >> turn & 1)
            pose_piece(
                (CorePose){.turn = (uint8_t)turn},
                add_box(draft, 8 - width / 2, bottom, 0, 8 + width / 2, top, 8 - column / 2));
}

// False unless the joins are in one line, which needs no column.
static bool add_straight(Draft *draft, unsigned joins, float width, float height) {
    enum { NORTH_TO_SOUTH = 5, EAST_TO_WEST = 10 };
    if (joins != NORTH_TO_SOUTH && joins != EAST_TO_WEST) return false;
    pose_piece((CorePose){.turn = joins == EAST_TO_WEST},
               add_box(draft, 8 - width / 2, 0, 0, 8 + width / 2, height, 16));
    return true;
}

static void draft_joined(Draft *draft, CoreShapeKind kind, unsigned joins) {
    if (kind == CORE_SHAPE_FENCE) {
        add_column(draft, 4, 16);
        add_rails(draft, joins, 4, 2, 6, 9);
        add_rails(draft, joins, 4, 2, 12, 15);
        return;
    }
    const bool is_wall = kind == CORE_SHAPE_WALL;
    const float column = is_wall ? 8 : 2, width = is_wall ? 6 : 2;
    if (add_straight(draft, joins, width, 16)) return;
    add_column(draft, column, 16);
    add_rails(draft, joins, column, width, 0, 16);
}

static void draft_stair(Draft *draft, CoreShapeKind kind) {
    add_box(draft, 0, 0, 0, 16, 8, 16);
    add_box(draft, 0, 8, 0, kind == CORE_SHAPE_OUTER_STAIR ? 8 : 16, 16, 8);
    if (kind == CORE_SHAPE_INNER_STAIR) add_box(draft, 0, 8, 8, 8, 16, 16);
}

static void draft_ramp(Draft *draft, CoreShapeKind kind) {
    const CorePlane to_north = {{0, 1, 1}, 1}, to_west = {{1, 1, 0}, 1};
    CorePiece *first = cut(add_column(draft, 16, 16), to_north);
    if (kind == CORE_SHAPE_OUTER_RAMP) cut(first, to_west);
    if (kind == CORE_SHAPE_INNER_RAMP) cut(add_column(draft, 16, 16), to_west);
}

static void draft_cross(Draft *draft) {
    cut(add_column(draft, 14, 16), (CorePlane){{1, 0, 1}, 1})->is_sheet = true;
    cut(add_column(draft, 14, 16), (CorePlane){{-1, 0, 1}, 0})->is_sheet = true;
}

static void draft_upright(Draft *draft, CoreShape shape) {
    const CoreShapeKind kind = shape.kind;
    const float thickness = shape.thickness;
    if (kind == CORE_SHAPE_SLAB) add_column(draft, 16, 8);
    if (kind == CORE_SHAPE_LAYER) add_column(draft, 16, shape.thickness ? thickness : USUAL_LAYER);
    if (kind == CORE_SHAPE_POST) add_column(draft, shape.thickness ? thickness : USUAL_POST, 16);
    if (kind == CORE_SHAPE_TORCH) add_column(draft, 2, 10);
    if (kind == CORE_SHAPE_CROSS) draft_cross(draft);
    if (kind >= CORE_SHAPE_STAIR && kind <= CORE_SHAPE_OUTER_STAIR) draft_stair(draft, kind);
    if (kind >= CORE_SHAPE_RAMP && kind <= CORE_SHAPE_OUTER_RAMP) draft_ramp(draft, kind);
}

// Does the piece's box, where it lies in this face of the cell, lie inside all of its planes?
static bool is_whole_on_face(const CorePiece *piece, int face) {
    for (int i = 0; i < piece->plane_count; i++) {
        const CorePlane *plane = &piece->planes[i];
        float most = 0;
        for (int axis = 0; axis < 3; axis++) {
            const bool is_high = axis == face / 2 ? face & 1 : plane->normal[axis] > 0;
            most += plane->normal[axis] * (is_high ? piece->high : piece->low)[axis];
        }
        if (most > plane->offset) return false;
    }
    return !piece->is_sheet;
}

static bool covers_face(const CoreGeometry *geometry, int face) {
    const int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    float area = 0;
    for (const CorePiece *piece = geometry->pieces; piece < geometry->pieces + geometry->count;
         piece++)
        if ((face & 1 ? piece->high[axis] == 1 : piece->low[axis] == 0) &&
            is_whole_on_face(piece, face))
            area += (piece->high[u] - piece->low[u]) * (piece->high[v] - piece->low[v]);
    return area >= 1;
}

static CoreGeometry *assemble(const CorePiece *pieces, int count, CorePose pose) {
    assert(count > 0 && count <= CORE_MAX_PIECES);
    CoreGeometry *geometry = malloc(sizeof *geometry + (size_t)count * sizeof *pieces);
    if (!geometry) return NULL;
    *geometry = (CoreGeometry){.low = {1, 1, 1}, .count = count};
    for (int i = 0; i < count; i++) {
        CorePiece *piece = &geometry->pieces[i];
        *piece = pieces[i];
        pose_piece(pose, piece);
        float volume = piece->is_sheet ? 0 : piece->plane_count ? 0.5f : 1;
        for (int axis = 0; axis < 3; axis++) {
            geometry->low[axis] = fminf(geometry->low[axis], piece->low[axis]);
            geometry->high[axis] = fmaxf(geometry->high[axis], piece->high[axis]);
            volume *= piece->high[axis] - piece->low[axis];
        }
        geometry->volume += volume;
        geometry->has_slopes |= piece->plane_count > 0;
        geometry->has_own_materials |= piece->material != 0;
    }
    for (int face = 0; face < CORE_FACES; face++)
        geometry->covers |= (uint8_t)(covers_face(geometry, face) << face);
    return geometry;
}

// It leans out from the wall, and its tiles with it.
static CoreGeometry *create_wall_torch(uint8_t turn) {
    const float lean = 0.375f, foot = 3.0f / 16;
    Draft draft = {0};
    CorePiece *stick = add_box(&draft, 7, 3, 0, 9, 13, 5.75f);
    cut(stick, (CorePlane){{0, -lean, 1}, 2.0f / 16 - lean * foot});
    cut(stick, (CorePlane){{0, lean, -1}, lean * foot});
    const CorePose pose = {.turn = turn};
    CoreGeometry *geometry = assemble(draft.pieces, draft.count, pose);
    if (!geometry) return NULL;
    geometry->shift[1] = -foot;
    geometry->shift[2] = 7.0f / 16 + lean * foot;
    geometry->lean[2] = -lean;
    core_pose_vector(pose, geometry->shift);
    core_pose_vector(pose, geometry->lean);
    return geometry;
}

CoreGeometry *core_geometry_create(CoreShape shape, CorePose pose, unsigned joins) {
    shape = core_shape_in_pose(shape, pose);
    if (shape.kind == CORE_SHAPE_TORCH && pose.tilt == CORE_ON_WALL)
        return create_wall_torch(pose.turn);
    Draft draft = {0};
    if (core_shape_joins(shape.kind)) {
        draft_joined(&draft, shape.kind, joins);
        pose = (CorePose){.tilt = pose.tilt == CORE_FLIPPED};
    } else {
        draft_upright(&draft, shape);
    }
    return assemble(draft.pieces, draft.count, pose);
}

CoreGeometry *core_geometry_posed(const CoreGeometry *upright, CorePose pose) {
    return assemble(upright->pieces, upright->count, pose);
}

CoreGeometry *core_geometry_from_pieces(const CorePiece *pieces, int count) {
    return assemble(pieces, count, (CorePose){0});
}

void core_geometry_tile_place(const CoreGeometry *geometry, int face, CoreVec3 point,
                              double place[2]) {
    place[0] = place[1] = 0.5;
    for (int axis = 0; axis < 3; axis++) {
        const double from_centre =
            point.at[axis] + geometry->shift[axis] + point.y * geometry->lean[axis] - 0.5;
        place[0] += core_face_right[face][axis] * from_centre;
        place[1] -= core_face_up[face][axis] * from_centre;
    }
    for (int i = 0; i < 2; i++) place[i] = core_clamp_real(place[i], 0, 1);
}

int core_plane_face(const CorePlane *plane) {
    const float x = fabsf(plane->normal[0]), y = fabsf(plane->normal[1]),
                z = fabsf(plane->normal[2]);
    const int axis = y >= fmaxf(x, z) ? 1 : z >= x ? 2 : 0;
    return 2 * axis + (plane->normal[axis] > 0);
}
