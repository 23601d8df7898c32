#include "triangle/cull/probe.h"

#include "raycast/trace/piece.h"

enum { COLUMNS = 40, ROWS = 24, MOST_CANDIDATES = 32 };
#define LEAST_SCORE 0.5f
#define SAME_PLANE (0.5 / CORE_SHAPE_LATTICE)
#define SHARED_PICTURE 0.6 // A face so near a mirror shows its picture: see shaders/finish.glsl.

typedef struct {
    TriangleMirror mirror;
    int detail; // A coarse cell's face is only near the true plane.
    float score;
} Candidate;

typedef struct {
    Candidate all[MOST_CANDIDATES];
    int count;
    bool has_liquid;
} Ballot;

// Do they look the same way, from less than this far apart?
static bool are_within(TriangleMirror a, TriangleMirror b, double distance) {
    return a.axis == b.axis && a.side == b.side &&
           fabs((double)a.plane - b.plane - a.side * (a.inset - b.inset)) < distance;
}

static void vote(Ballot *ballot, Candidate choice) {
    for (int i = 0; i < ballot->count; i++) {
        Candidate *known = &ballot->all[i];
        const int detail = core_max(known->detail, choice.detail);
        if (!are_within(known->mirror, choice.mirror, detail ? 1 << detail : SAME_PLANE)) continue;
        choice.score += known->score;
        if (choice.detail < known->detail) *known = choice;
        known->score = choice.score;
        return;
    }
    if (ballot->count < MOST_CANDIDATES) ballot->all[ballot->count++] = choice;
}

static RaycastRay ray_through(const RaycastFrame *rays, const TriangleView *view, double x,
                              double y) {
    RaycastRay ray = {.origin = view->is_parallel ? triangle_ray_start(view, x, y) : rays->eye};
    double spread = view->is_parallel ? 0 : view->pixel_size;
    for (int axis = 0; axis < 3; axis++) {
        ray.direction[axis] =
            (float)(view->forward.at[axis] + spread * ((view->left + x) * view->right.at[axis] +
                                                       (view->top + y) * view->down.at[axis]));
        ray.inverse[axis] = 1 / ray.direction[axis];
    }
    return ray;
}

static void judge_hit(const RaycastFrame *rays, RaycastTracer *tracer, const RaycastRay *ray,
                      RaycastRayHit hit, Ballot *ballot) {
    int axis = hit.key & RAYCAST_KEY_AXIS, side = ray->direction[axis] < 0 ? 1 : -1;
    int detail = hit.detail & RAYCAST_DETAIL_AT_MOST ? 0 : hit.detail;
    double time = core_float_from_bits((uint32_t)(hit.key & ~RAYCAST_KEY_AXIS));
    const RaycastPiece piece =
        hit.piece ? raycast_read_piece(rays->palette, hit.piece) : (RaycastPiece){0};
    if (piece.plane) return;
    const double inset = !hit.piece ? 0
                         : side > 0 ? 1 - piece.piece->high[axis]
                                    : piece.piece->low[axis];
    CoreCell cell = ray->origin.cell;
    for (int i = 0; i < 3; i++)
        cell.at[i] += (int32_t)floor(ray->origin.fraction[i] + time * ray->direction[i] -
                                     (i == axis ? (0.5 - inset) * side : 0));
    const RenderLook *look =
        &rays->looks[hit.piece ? piece.material : raycast_tracer_cell(tracer, cell, detail)];
    bool is_water_top = look->liquid > 0 && axis == 1 && side > 0;
    ballot->has_liquid |= is_water_top;
    float score = is_water_top ? 1 : 4 * look->shine + (look->transparency > 0 ? 0.05f : 0);
    if (score > 0)
        vote(ballot, (Candidate){{axis, side, cell.at[axis] + (side > 0), inset}, detail, score});
}

static void elect(Ballot *ballot, TriangleProbe *probe) {
    while (ballot->count > 0 && probe->mirror_count < TRIANGLE_MAX_MIRRORS) {
        Candidate *best = ballot->all;
        for (int i = 1; i < ballot->count; i++)
            if (ballot->all[i].score > best->score) best = &ballot->all[i];
        if (best->score < LEAST_SCORE) return;
        probe->mirrors[probe->mirror_count++] = best->mirror;
        for (int i = 0; i < ballot->count; i++)
            if (are_within(ballot->all[i].mirror, best->mirror, SHARED_PICTURE))
                ballot->all[i].score = 0;
    }
}

void SIMD_NAME(triangle_probe)(const RaycastFrame *rays, const TriangleView *view,
                               RaycastTracer *tracer, TriangleProbe *probe) {
    RaycastQuery query = rays->primary;
    query.filter.skipped = rays->eye_liquid;
    raycast_tracer_prepare(tracer, rays->reach);
    Ballot ballot = {.count = 0};
    int hits = 0;
    *probe = (TriangleProbe){0};
    for (int row = ROWS - 1; row >= 0; row--)
        for (int column = 0; column < COLUMNS; column++) {
            RaycastRay ray = ray_through(rays, view, (column + 0.5) * view->width / COLUMNS - 0.5,
                                         (row + 0.5) * view->height / ROWS - 0.5);
            RaycastRayHit hit = raycast_walk_ray(tracer, &query, &ray);
            float time = core_float_from_bits((uint32_t)hit.key);
            if (hit.key <= RAYCAST_INSIDE || time > query.distance) continue;
            judge_hit(rays, tracer, &ray, hit, &ballot);
            probe->focus += (time - probe->focus) / ++hits;
        }
    probe->has_liquid = ballot.has_liquid;
    elect(&ballot, probe);
}
