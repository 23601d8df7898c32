#include "raycast/tile/shaped_faces.h"

#include "raycast/trace/in_cell.h"
#include "raycast/trace/piece.h"

#define OFF_SHEET 0x1p-8f

SIMD_INLINE void paint(Floats *to, Ints lanes, Floats value) {
    *to = floats_select(lanes, value, *to);
}

SIMD_INLINE void set_face(RaycastSurface *surface, Ints lanes, int face, const Floats point[3]) {
    const int axis = face / 2;
    surface->axis = ints_select(lanes, ints(axis), surface->axis);
    surface->looks_up_axis = ints_select(lanes, ints(-(face & 1)), surface->looks_up_axis);
    paint(&surface->u, lanes, raycast_within_face(point[raycast_u_axis(axis)]));
    paint(&surface->v, lanes, raycast_within_face(point[raycast_v_axis(axis)]));
}

// Returns to the plane itself, from which the hit's rounding has strayed.
static void place_on_slope(const CorePlane *plane, const float normal[3], const Floats within[3],
                           Ints lanes, RaycastSurface *surface) {
    const int face = core_plane_face(plane), axis = face / 2;
    set_face(surface, lanes, face, within);
    const Floats rest = plane->offset - plane->normal[raycast_u_axis(axis)] * surface->u -
                        plane->normal[raycast_v_axis(axis)] * surface->v;
    paint(&surface->shape.depth, lanes, floats_clamp(rest / plane->normal[axis], 0, 1));
    SIMD_UNROLL
    for (int other = 0; other < 3; other++)
        paint(&surface->shape.normal[other], lanes, floats(normal[other]));
}

// Light goes through a leaf, so both sides are lit alike: as the sunny one, leaning well back.
static void place_on_sheet(const RaycastFrame *frame, const CorePlane *plane, const float normal[3],
                           const Floats within[3], Ints lanes, RaycastSurface *surface) {
    const float *sun = frame->sky.sun;
    const float sunny = sun[0] * normal[0] + sun[1] * normal[1] + sun[2] * normal[2] < 0 ? -1 : 1;
    const Floats astray =
        (raycast_dot_constant(plane->normal, within) - plane->offset) /
        sqrtf(plane->normal[0] * plane->normal[0] + plane->normal[1] * plane->normal[1] +
              plane->normal[2] * plane->normal[2]);
    Floats point[3], leaning[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = within[axis] + (sunny * OFF_SHEET - astray) * normal[axis];
        leaning[axis] = floats(sunny * normal[axis] + (axis == 1 ? 2.0f : 0.0f));
    }
    set_face(surface, lanes, CORE_TOP_FACE, point);
    paint(&surface->shape.depth, lanes, floats_clamp(point[1], 0, 1));
    const Floats scale = 1.0f / raycast_length(leaning);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        paint(&surface->shape.normal[axis], lanes, leaning[axis] * scale);
}

static void place_on_plane(const RaycastFrame *frame, RaycastPiece hit, const RaycastRays *rays,
                           const Floats within[3], Ints lanes, RaycastSurface *surface) {
    const float *own = hit.plane->normal;
    const float scale = 1 / sqrtf(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]);
    const float normal[3] = {own[0] * scale, own[1] * scale, own[2] * scale};
    surface->on_slope |= (SimdLaneBits)ints_sign_bits(lanes);
    if (frame->has_textures)
        paint(&surface->shape.cosine, lanes,
              raycast_dot_constant(normal, rays->direction) / raycast_length(rays->direction));
    if (hit.piece->is_sheet)
        place_on_sheet(frame, hit.plane, normal, within, lanes, surface);
    else
        place_on_slope(hit.plane, normal, within, lanes, surface);
}

static void place_on_tile(RaycastPiece hit, int face, const Floats within[3], Ints lanes,
                          RaycastSurface *surface) {
    Floats place[2];
    raycast_tile_place(hit.geometry, face, within, place);
    surface->has_own_tile |= (SimdLaneBits)ints_sign_bits(lanes);
    surface->shape.tile_face = ints_select(lanes, ints(face), surface->shape.tile_face);
    paint(&surface->shape.tile_place[0], lanes, place[0]);
    paint(&surface->shape.tile_place[1], lanes, place[1]);
}

static void place_on_odd_pieces(const RaycastFrame *frame, const RaycastRays *rays, Ints pieces,
                                unsigned rest, const Floats within[3], RaycastSurface *surface) {
    const Ints faces = 2 * surface->axis - surface->looks_up_axis;
    const Ints kinds =
        ints_select(ints_equal(pieces & RAYCAST_PIECE_PLANE, ints(0)), faces, ints(0));
    while (rest) {
        const int lane = __builtin_ctz(rest);
        const RaycastPiece hit = raycast_read_piece(frame->palette, pieces[lane]);
        const Ints lanes = ints_equal((pieces ^ pieces[lane]) | (kinds ^ kinds[lane]), ints(0));
        rest &= ~ints_sign_bits(lanes);
        if (hit.piece->material) {
            surface->has_own_material |= (SimdLaneBits)ints_sign_bits(lanes);
            surface->shape.material =
                ints_select(lanes, ints(hit.material), surface->shape.material);
        }
        if (hit.plane) place_on_plane(frame, hit, rays, within, lanes, surface);
        if (frame->has_textures && (hit.piece->is_sheet || hit.geometry->shift[1] != 0))
            place_on_tile(hit, hit.plane ? core_plane_face(hit.plane) : faces[lane], within, lanes,
                          surface);
    }
}

void raycast_place_on_shapes(const RaycastFrame *frame, const RaycastRays *rays, Ints pieces,
                             const Floats within[3], RaycastSurface *surface) {
    const Ints is_cube = ints_equal(pieces, ints(0));
    surface->on_shape = (SimdLaneBits)ints_sign_bits(~is_cube);
    const Floats along = floats_clamp(raycast_along_axis(surface->axis, within), 0, 1);
    surface->shape.depth =
        floats_select(is_cube, raycast_where(surface->looks_up_axis, floats(1)),
                      floats_from_ints(ints_round(along * (float)CORE_SHAPE_LATTICE)) *
                          (1.0f / CORE_SHAPE_LATTICE));
    const unsigned odd = ints_sign_bits(ints_less(ints(0), pieces & RAYCAST_ODD_PIECE));
    if (odd) place_on_odd_pieces(frame, rays, pieces, odd, within, surface);
}

void raycast_color_pieces(const RaycastFrame *frame, const RaycastLanes *found,
                          RaycastSurface surfaces[RAYCAST_VECTORS]) {
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        RaycastSurface *surface = &surfaces[vector];
        if (!surface->has_own_material) continue;
        // A distant cell has the mean colour of its boxes.
        for (unsigned rest =
                 surface->has_own_material &
                 ints_sign_bits(ints_less(ints(RAYCAST_DISTANT_CELL), surface->density));
             rest; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest), material = surface->shape.material[lane];
            surface->cell[lane] = (surface->cell[lane] & ~RAYCAST_MATERIAL_MASK) | material;
            surface->albedo[lane] = (int32_t)frame->looks[material].albedo;
        }
    }
}

// How far out along the face's axis, times its side, the piece ends over a point. Under -1 if it is
// not there.
static float top_of_piece(const CorePiece *piece, const RaycastFace *face, float u, float v) {
    const int axis = face->axis, u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
    const float side = (float)face->side, none = -2;
    if (u < piece->low[u_axis] || u > piece->high[u_axis] || v < piece->low[v_axis] ||
        v > piece->high[v_axis])
        return none;
    float top = side * (side > 0 ? piece->high : piece->low)[axis],
          bottom = side * (side > 0 ? piece->low : piece->high)[axis];
    for (const CorePlane *plane = piece->planes; plane < piece->planes + piece->plane_count;
         plane++) {
        const float room = plane->offset - plane->normal[u_axis] * u - plane->normal[v_axis] * v,
                    rate = plane->normal[axis] * side;
        if (rate > 0) top = fminf(top, room / rate);
        if (rate < 0) bottom = fmaxf(bottom, room / rate);
        if (rate == 0 && room < 0) return none;
    }
    return top >= bottom ? top : none;
}

static bool find_origin(const CoreGeometry *geometry, const RaycastFace *face, float u, float v,
                        RaycastOrigin *origin) {
    const int axis = face->axis, u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
    u = geometry->low[u_axis] + u * (geometry->high[u_axis] - geometry->low[u_axis]);
    v = geometry->low[v_axis] + v * (geometry->high[v_axis] - geometry->low[v_axis]);
    float top = -2;
    for (int i = 0; i < geometry->count; i++) {
        const float own = top_of_piece(&geometry->pieces[i], face, u, v);
        top = own > top ? own : top;
    }
    if (top < -1) return false;
    const float depth = (top + RAYCAST_OFF_SHAPE) * (float)face->side;
    *origin = raycast_origin_on_face(face->cell, axis, face->side, u, v);
    if (depth <= 0 || depth >= 1) return true;
    origin->cell = face->cell;
    origin->fraction[axis] = depth;
    return true;
}

int raycast_sample_shape(const CorePalette *palette, const RaycastFace *face,
                         RaycastOrigin origins[RAYCAST_MOST_FACE_RAYS]) {
    // With a sample on each side of the middle, where a stair has its step.
    static const RaycastFaceGrid stepped[] = {
        [RAYCAST_SMALL_FACE] = {2, {0.25f, 0.75f}},
        [RAYCAST_MEDIUM_FACE] = {4, {0.03f, 0.47f, 0.53f, 0.97f}},
        [RAYCAST_LARGE_FACE] = {6, {0.002f, 0.25f, 0.498f, 0.502f, 0.75f, 0.998f}},
    };
    const CoreVariant *variant = &palette->variants[face->shape];
    const CoreGeometry *geometry = variant->geometry;
    if (raycast_shape_is_fine(palette, face->shape) && (geometry->count > 1 || variant->is_cut_out))
        return 0;
    const RaycastFaceGrid *grid =
        geometry->count > 1 ? &stepped[face->density] : raycast_face_grid(face->density);
    int count = 0;
    for (int row = 0; row < grid->count; row++)
        for (int column = 0; column < grid->count; column++)
            count += find_origin(geometry, face, grid->at[column], grid->at[row], &origins[count]);
    return count;
}
