#include "core/cells/marching.h"

#include <assert.h>
#include <limits.h>
#include <stdbool.h>

// The edges that one sheet of surface crosses, in order.
typedef struct {
    int edges[CORE_CUBE_EDGES];
    int count;
    uint8_t corners;
    // For the best triangles between two of them: their cost, and the third corner of the first.
    int cost[CORE_CUBE_EDGES][CORE_CUBE_EDGES];
    int apex[CORE_CUBE_EDGES][CORE_CUBE_EDGES];
} Loop;

void core_face_corners(int face, int corners[4]) {
    int axis = face / 2, is_up = face & 1;
    int u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    corners[0] = is_up << axis;
    corners[1] = corners[0] | (is_up ? u : v);
    corners[2] = corners[0] | u | v;
    corners[3] = corners[0] | (is_up ? v : u);
}

static int edge_between(int a, int b) {
    int axis = (a ^ b) >> 1;
    return 4 * axis + (a >> (axis + 1) % 3 & 1) + 2 * (a >> (axis + 2) % 3 & 1);
}

// Cuts off each run of outside corners, by a line from the edge after it to the edge before it.
static void link_across_face(unsigned inside, int face, int next[CORE_CUBE_EDGES]) {
    int corners[4];
    core_face_corners(face, corners);
    for (int before = 0; before < 4; before++) {
        int first = (before + 1) % 4, last = first;
        if (!(inside >> corners[before] & 1) || inside >> corners[first] & 1) continue;
        while (!(inside >> corners[(last + 1) % 4] & 1)) last = (last + 1) % 4;
        next[edge_between(corners[last], corners[(last + 1) % 4])] =
            edge_between(corners[before], corners[first]);
    }
}

// In half cells.
static int edge_middle(int edge, int axis) {
    return axis == edge / 4 ? 1 : 2 * (core_edge_corner(edge) >> axis & 1);
}

// Short diagonals are best. One that lay in a face could be chosen by the next cube too, and four
// triangles would meet there.
static int diagonal_cost(int edge, int other) {
    enum { IN_A_FACE = 1000 };
    int cost = 0;
    for (int axis = 0; axis < 3; axis++) {
        int at = edge_middle(edge, axis), gap = at - edge_middle(other, axis);
        cost += gap == 0 && at != 1 ? IN_A_FACE : gap * gap;
    }
    return cost;
}

static void choose_diagonals(Loop *loop) {
    for (int span = 2; span < loop->count; span++)
        for (int first = 0, last = span; last < loop->count; first++, last++) {
            int least = INT_MAX;
            for (int apex = first + 1; apex < last; apex++) {
                int cost = loop->cost[first][apex] + loop->cost[apex][last];
                if (cost >= least) continue;
                least = cost;
                loop->apex[first][last] = apex;
            }
            loop->cost[first][last] = least + diagonal_cost(loop->edges[first], loop->edges[last]);
        }
}

static void add_facets(CoreCase *result, const Loop *loop, int first, int last) {
    if (last - first < 2) return;
    assert(result->facet_count < CORE_MOST_CASE_FACETS);
    const int places[3] = {first, loop->apex[first][last], last};
    for (int i = 0; i < 3; i++)
        result->facets[result->facet_count].edges[i] = (uint8_t)loop->edges[places[i]];
    result->facets[result->facet_count++].corners = loop->corners;
    add_facets(result, loop, first, places[1]);
    add_facets(result, loop, places[1], last);
}

CoreCase core_derive_case(unsigned inside) {
    int next[CORE_CUBE_EDGES];
    for (int edge = 0; edge < CORE_CUBE_EDGES; edge++) next[edge] = -1;
    for (int face = 0; face < 6; face++) link_across_face(inside, face, next);
    CoreCase result = {0};
    for (int start = 0; start < CORE_CUBE_EDGES; start++) {
        Loop loop = {0};
        for (int edge = start; next[edge] >= 0;) {
            int low = core_edge_corner(edge), following = next[edge];
            loop.corners |= (uint8_t)(inside & (1U << low | 1U << (low | 1 << edge / 4)));
            loop.edges[loop.count++] = edge;
            next[edge] = -1;
            edge = following;
        }
        choose_diagonals(&loop);
        add_facets(&result, &loop, 0, loop.count - 1);
    }
    return result;
}
