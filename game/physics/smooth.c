#include "game/physics/smooth.h"

#include <stdlib.h>

enum { KEPT_CUBES = 1 << 13 };
#define SLACK 1e-9 // Facets overlap by this, so that no ray slips between two.

typedef struct {
    uint64_t age;
    GameFacets facets;
    uint8_t reaches[CORE_CUBE_EDGES];
} Cube;

struct GameSmoother {
    CoreDensity density;
    void *reader;
    CoreCase cases[CORE_CASES];
    Cube kept[KEPT_CUBES];
};

GameSmoother *game_smoother_create(CoreDensity density) {
    GameSmoother *smoother = calloc(1, sizeof *smoother);
    if (!smoother) return NULL;
    smoother->density = density;
    for (unsigned inside = 0; inside < CORE_CASES; inside++)
        smoother->cases[inside] = core_derive_case(inside);
    if (density.type) smoother->reader = density.type->open_reader(density.self);
    if (!density.type || smoother->reader) return smoother;
    free(smoother);
    return NULL;
}

void game_smoother_destroy(GameSmoother *smoother) {
    if (smoother && smoother->reader) smoother->density.type->close_reader(smoother->reader);
    free(smoother);
}

// From the cube's lowest cell. If the surface does not cross the edge, either end may come first.
static CoreLine line_along(unsigned inside, int edge) {
    const int low = core_edge_corner(edge), along = 1 << edge / 4;
    const int from = inside >> low & 1 ? low : low | along;
    return (CoreLine){game_corner_offset(from), game_corner_offset(from ^ along)};
}

const GameFacets *game_smoother_recall(const GameSmoother *smoother, CoreCell low, uint64_t age) {
    const Cube *cube = &smoother->kept[core_cell_hash(low) % KEPT_CUBES];
    return cube->age == age && core_cell_equal(cube->facets.low, low) ? &cube->facets : NULL;
}

static Cube *find_cube(GameSmoother *smoother, CoreCell low, unsigned inside) {
    Cube *cube = &smoother->kept[core_cell_hash(low) % KEPT_CUBES];
    if (cube->facets.inside == inside && core_cell_equal(cube->facets.low, low)) return cube;
    cube->facets.low = low;
    cube->facets.inside = inside;
    for (int edge = 0; edge < CORE_CUBE_EDGES; edge++) {
        const int corner = core_edge_corner(edge);
        if ((inside >> corner & 1) == (inside >> (corner | 1 << edge / 4) & 1)) continue;
        const CoreLine line = line_along(inside, edge);
        const CoreCell from = core_cell_add(low, line.inside),
                       to = core_cell_add(low, line.outside);
        cube->reaches[edge] =
            core_reach_of(smoother->reader && core_box_contains(core_box_world(), to)
                              ? smoother->density.type->crossing(smoother->reader, from, to)
                              : 0.5);
    }
    return cube;
}

const GameFacets *game_smoother_march(GameSmoother *smoother, CoreCell low, uint64_t age,
                                      unsigned inside, unsigned pinned) {
    const CoreCase *found = &smoother->cases[inside];
    Cube *cube = find_cube(smoother, low, inside);
    GameFacets *facets = &cube->facets;
    cube->age = age;
    facets->count = found->facet_count;
    for (int facet = 0; facet < facets->count; facet++)
        for (int i = 0; i < 3; i++) {
            const int edge = facets->at[facet].edges[i] = found->facets[facet].edges[i];
            const int from = core_edge_corner(edge), to = from | 1 << edge / 4;
            const int reach =
                (pinned >> from | pinned >> to) & 1 ? core_reach_of(0.5) : cube->reaches[edge];
            CoreCell vertex = game_corner_offset(from);
            for (int axis = 0; axis < 3; axis++) vertex.at[axis] *= CORE_MARCHING_STEPS;
            vertex.at[edge / 4] = inside >> from & 1 ? reach : CORE_MARCHING_STEPS - reach;
            facets->at[facet].corners[i] = vertex;
        }
    return facets;
}

typedef struct {
    double time;
    bool goes_in;
    int edge; // That of the facet's nearest corner.
} Crossing;

static bool cross_facet(const GameFacet *facet, CoreVec3 origin, CoreVec3 direction,
                        Crossing *crossing) {
    CoreVec3 to[3];
    for (int i = 0; i < 3; i++)
        to[i] = core_vec3_subtract(
            core_vec3_scale(core_cell_corner(facet->corners[i]), 1.0 / CORE_MARCHING_STEPS),
            origin);
    const CoreVec3 normal =
        core_vec3_cross(core_vec3_subtract(to[1], to[0]), core_vec3_subtract(to[2], to[0]));
    const double rate = core_vec3_dot(normal, direction);
    if (rate == 0) return false;
    *crossing = (Crossing){core_vec3_dot(normal, to[0]) / rate, rate < 0, 0};
    double most = 0;
    for (int i = 0; i < 3; i++) {
        const CoreVec3 start = to[(i + 1) % 3], edge = core_vec3_subtract(to[(i + 2) % 3], start);
        const double share = core_vec3_dot(core_vec3_cross(start, edge), direction) / rate;
        if (!(share >= -SLACK)) return false;
        if (share > most) crossing->edge = facet->edges[i];
        most = fmax(most, share);
    }
    return crossing->time >= -SLACK;
}

static Crossing first_crossing(const GameFacets *facets, CoreVec3 origin, CoreVec3 direction,
                               bool only_inwards) {
    Crossing first = {.time = INFINITY}, crossing;
    for (int i = 0; i < facets->count; i++)
        if (cross_facet(&facets->at[i], origin, direction, &crossing) &&
            crossing.time < first.time && (crossing.goes_in || !only_inwards))
            first = crossing;
    return first;
}

bool game_facets_trace(const GameFacets *facets, CoreVec3 origin, CoreVec3 direction,
                       GameFacetHit *hit) {
    const Crossing first = first_crossing(facets, origin, direction, true);
    const CoreLine line = line_along(facets->inside, first.edge);
    *hit = (GameFacetHit){fmax(first.time, 0), core_cell_add(facets->low, line.inside),
                          core_cell_add(facets->low, line.outside)};
    return first.time < INFINITY;
}

// By the first facet on the way to the cube's lowest corner.
bool game_facets_hold(const GameFacets *facets, CoreVec3 point) {
    const Crossing first = first_crossing(facets, point, core_vec3_scale(point, -1), false);
    return first.time > 1 ? facets->inside & 1 : !first.goes_in && first.time > SLACK;
}
