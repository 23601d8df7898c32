// Aims at one point of a lamp, by resampled importance sampling.
//
// The vertices of a pass lie near each other. So a pool of points is drawn for all of them, by what
// each cluster of lamps could give there. Each vertex then takes the best of a few, by chance. The
// pool is shuffled, so that a vector reads its candidates in a row.
#include "raycast/path/walk/lobes.h"
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

enum { CANDIDATES = 8, LEAST_POOL = 32, VERTICES_A_POINT = 2, SHUFFLE = 397 };
// Of the daylight. Only some of the vertices that would get less than this from a lamp ask for it.
#define FAINT 0.02f
#define BRIGHTEST_IN_CLOUD 8.0f // A vertex there can be as near to a lamp as it likes.
#define NEGLIGIBLE 2e-4f        // Of white. Lamps that could give no more are left to chance.
// In cells. A shadow ray ends so far inside the cell that a face shines into, since one that
// stopped short of it could slip past an edge.
#define LIFT 0x1p-9f

typedef struct {
    float centre[3], half[3];
    float blur; // The square of its radius, and of a lamp's.
} Region;

static Region region_of(const RaycastBounds *vertices) {
    Region region = {.blur = 1};
    for (int axis = 0; axis < 3; axis++) {
        region.half[axis] = (vertices->high[axis] - vertices->low[axis]) / 2;
        region.centre[axis] = vertices->low[axis] + region.half[axis];
        region.blur += region.half[axis] * region.half[axis];
    }
    return region;
}

// A cluster gets 0 only if it has its back to the whole region.
SIMD_INLINE Floats weigh_clusters(const PathClusters *clusters, const Region *region, int slot) {
    Floats squared = floats_load(&clusters->spread[slot]) + region->blur;
    Floats ahead = -floats_load(&clusters->back[slot]);
    PATH_EACH_AXIS (axis) {
        const Floats gap = floats_load(&clusters->centre[axis][slot]) - region->centre[axis];
        const Floats normal = floats_load(&clusters->normal[axis][slot]);
        squared += gap * gap;
        ahead += normal * region->centre[axis] + floats_abs(normal) * region->half[axis];
    }
    const Floats inverse = 1.0f / floats_sqrt(squared);
    return floats_load(&clusters->power[slot]) * inverse * inverse *
           floats_clamp(ahead * inverse, 0, 1);
}

static int count_groups(const PathClusters *clusters) {
    return (clusters->count + PATH_GROUP - 1) / PATH_GROUP;
}

static float weigh_groups(const PathClusters *clusters, const Region *region, PathLampPool *pool) {
    const int groups = count_groups(clusters), rows = core_min(clusters->count, PATH_GROUP);
    PATH_EACH_VECTOR (first, groups) {
        Floats sum = floats(0);
        for (int row = 0; row < rows; row++) {
            const int slot = path_cluster_slot(row) + first;
            const Floats importance = weigh_clusters(clusters, region, slot);
            floats_store(&pool->importance[slot], importance);
            sum += importance;
        }
        floats_store(&pool->group_importance[first], sum);
    }
    float total = 0;
    for (int group = 0; group < groups; group++) total += pool->group_importance[group];
    return total;
}

// A walk through the clusters, in the order of their running importance.
typedef struct {
    int cluster, last;
    double passed;
} Cursor;

static void move_on(const PathLampPool *pool, double wanted, Cursor *at) {
    while (at->cluster < at->last) {
        const float of_group = pool->group_importance[at->cluster / PATH_GROUP];
        const bool skips = at->cluster % PATH_GROUP == 0 && at->cluster + PATH_GROUP <= at->last &&
                           at->passed + of_group <= wanted;
        const double passed =
            at->passed + (skips ? of_group : pool->importance[path_cluster_slot(at->cluster)]);
        if (passed > wanted) return;
        at->passed = passed;
        at->cluster += skips ? PATH_GROUP : 1;
    }
}

// The first face of the cluster whose share is above this one.
static const PathLamp *lamp_at(const PathLamps *lamps, int cluster, float share) {
    const PathLamp *lamp = &lamps->at[lamps->clusters->starts[cluster]];
    for (int count = lamps->clusters->starts[cluster + 1] - lamps->clusters->starts[cluster];
         count > 1; count -= count / 2)
        lamp += lamp[count / 2 - 1].share <= share ? count / 2 : 0;
    return lamp;
}

// Leaves the cell's corner as the place, and the face and level of detail over the material.
static void draw_faces(PathWorker *worker, float total, float offset) {
    const PathLamps *lamps = &worker->frame->lamps;
    PathLampPool *pool = &worker->pool;
    Cursor at = {.last = lamps->clusters->count - 1};
    while (!(pool->importance[path_cluster_slot(at.last)] > 0)) at.last--;
    const double step = (double)total / pool->count;
    for (int rank = 0; rank < pool->count; rank++) {
        const double wanted = (double)((float)rank + offset) * step;
        move_on(pool, wanted, &at);
        const int cluster = path_cluster_slot(at.cluster);
        const float inverse = 1 / pool->importance[cluster];
        const PathLamp *lamp = lamp_at(lamps, at.cluster, (float)(wanted - at.passed) * inverse);
        const int slot = rank * SHUFFLE & (pool->count - 1);
        PATH_EACH_AXIS (axis) pool->place[axis][slot] = (float)lamp->low.at[axis];
        pool->lamps[slot] = lamp;
        pool->worth[slot] = total * lamps->clusters->power[cluster] * inverse;
        pool->material[slot] = lamp->material | lamp->face << 16 | lamp->detail << 19;
    }
}

static void draw_on_facet(PathLampPool *pool, int slot, const PathFacet *facet, uint32_t seed) {
    const uint64_t bits = core_mix64((uint64_t)seed << 32 | (uint32_t)slot);
    float shares[2];
    for (int side = 0; side < 2; side++)
        shares[side] = 4 * LIFT + (1 - 8 * LIFT) * (float)(bits >> 16 * side & 0xffff) * 0x1p-16f;
    PATH_EACH_AXIS (axis) {
        pool->place[axis][slot] = (float)pool->lamps[slot]->low.at[axis] +
                                  (facet->corner[axis] + shares[0] * facet->edges[0][axis] +
                                   shares[1] * facet->edges[1][axis]);
        pool->normal[axis][slot] = facet->normal[axis];
    }
}

static void draw_points(PathLampPool *pool, uint32_t seed, const PathFacet *facets) {
    PATH_EACH_VECTOR (first, pool->count) {
        const Ints drawn = ints_load(&pool->material[first]), face = drawn >> 16 & 7;
        const Floats size = (Floats)(((drawn >> 19) + 127) << 23);
        const Uints bits = path_hash((Uints)(first + SIMD_LANE_INDEX) + seed);
        PATH_EACH_AXIS (axis) {
            const Ints is_across = ints_equal(face >> 1, ints(axis));
            const Floats side = floats_from_ints(face & 1);
            const Floats within =
                floats_select(is_across, side,
                              LIFT + (1 - 2 * LIFT) * path_share(path_hash(bits + (uint32_t)axis)));
            floats_store(&pool->place[axis][first],
                         floats_load(&pool->place[axis][first]) + within * size);
            floats_store(&pool->normal[axis][first], raycast_where(is_across, 2.0f * side - 1.0f));
        }
        ints_store(&pool->material[first], drawn & 0xffff);
    }
    for (int slot = 0; facets && slot < pool->count; slot++)
        if (pool->lamps[slot]->facet >= 0)
            draw_on_facet(pool, slot, &facets[pool->lamps[slot]->facet], seed);
    const size_t bytes = (PATH_ROOM - PATH_BATCH) * sizeof(float);
    PATH_EACH_AXIS (axis) {
        memcpy(&pool->place[axis][pool->count], pool->place[axis], bytes);
        memcpy(&pool->normal[axis][pool->count], pool->normal[axis], bytes);
    }
    memcpy(&pool->worth[pool->count], pool->worth, bytes);
    memcpy(&pool->material[pool->count], pool->material, bytes);
}

// Gives each vertex's choice, and the mean weight of its candidates over that one's target.
SIMD_INLINE Ints resample(const PathWorker *worker, int first, const PathVertex *vertex,
                          const int starts[CANDIDATES], Floats *scale) {
    const PathLampPool *pool = &worker->pool;
    const PathDice dice = path_dice(worker, first);
    const Floats all_round = raycast_where(vertex->is_cloud, floats(1));
    Floats sums[CANDIDATES], targets[CANDIDATES], total = floats(0);
    SIMD_UNROLL
    for (int candidate = 0; candidate < CANDIDATES; candidate++) {
        const int at = (starts[candidate] + first) & (pool->count - 1);
        Floats to[3], normal[3];
        PATH_LOAD(pool->normal, at, normal);
        PATH_EACH_AXIS (axis) to[axis] = floats_load(&pool->place[axis][at]) - vertex->place[axis];
        const Floats squared = raycast_dot(to, to) + 0.25f;
        targets[candidate] = floats_max(raycast_dot(to, vertex->normal), all_round) *
                             floats_max(-raycast_dot(to, normal), floats(0)) / (squared * squared);
        sums[candidate] = total += targets[candidate] * floats_load(&pool->worth[at]);
    }
    const Floats wanted = path_roll(&dice, PATH_LAMP) * total;
    Ints chosen = ints(0);
    Floats target = floats(0);
    SIMD_UNROLL
    for (int candidate = CANDIDATES - 1; candidate >= 0; candidate--) {
        const Ints is_chosen = floats_less(wanted, sums[candidate]);
        chosen =
            ints_select(is_chosen, ints((starts[candidate] + first) & (pool->count - 1)), chosen);
        target = floats_select(is_chosen, targets[candidate], target);
    }
    *scale = raycast_where(path_is_positive(target), total / (target * (float)CANDIDATES));
    return chosen + SIMD_LANE_INDEX;
}

SIMD_INLINE void aim(PathWorker *worker, int first, const int starts[CANDIDATES], float faint) {
    const PathFrame *frame = worker->frame;
    const PathLampPool *pool = &worker->pool;
    PathVertex vertex;
    path_load_vertex(worker, first, &vertex);
    Ints lanes = path_aims_at_lamps(&vertex);
    if (!path_any(lanes)) return;
    Floats scale, to[3], normal[3], light[3], facing = floats(0);
    const Ints chosen = resample(worker, first, &vertex, starts, &scale);
    const Ints places = path_finish_places(ints_gather(pool->material, &chosen));
    PATH_EACH_AXIS (axis) {
        to[axis] = (Floats)ints_gather(pool->place[axis], &chosen) - vertex.place[axis];
        normal[axis] = (Floats)ints_gather(pool->normal[axis], &chosen);
        facing -= to[axis] * normal[axis];
        light[axis] = PATH_FINISH_CHANNEL(frame, places, emission, axis);
    }
    const Floats squared = raycast_dot(to, to) + 1e-12f, distance = floats_sqrt(squared),
                 inverse = 1.0f / distance;
    PATH_EACH_AXIS (axis) to[axis] *= inverse;
    const Floats density = path_density(&vertex, vertex.alpha, to),
                 brightness = PATH_FINISH(frame, places, brightness);
    const Floats by_aim =
        1.0f - path_share_of_chance(worker->lamp_importance * density, floats(worker->lamp_blur),
                                    squared, brightness);
    scale *= by_aim * density * facing * inverse / (squared * brightness);
    lanes &= path_is_positive(scale);
    const Floats lift = LIFT * inverse + 0x1p-17f;
    PATH_EACH_AXIS (axis) {
        light[axis] *= scale * floats_load(&worker->paths.weight[axis][first]);
        to[axis] += lift * normal[axis];
    }
    if (path_any(vertex.is_cloud)) path_clamp(frame, vertex.is_cloud, BRIGHTEST_IN_CLOUD, light);
    if (faint > 0) {
        const PathDice dice = path_dice(worker, first);
        const Floats chance =
            floats_min(floats_max(path_brightest(light), -light[0]) / faint, floats(1));
        lanes &= floats_less(path_roll(&dice, PATH_FAINT_LAMP), chance);
        PATH_EACH_AXIS (channel) light[channel] /= chance;
    }
    path_ask_shadow(worker, first, lanes, vertex.state, vertex.place, to, distance, light);
}

void path_aim_at_lamps(PathWorker *worker, const RaycastBounds *vertices) {
    const PathFrame *frame = worker->frame;
    PathLampPool *pool = &worker->pool;
    const Region region = region_of(vertices);
    const float total = weigh_groups(frame->lamps.clusters, &region, pool);
    const bool is_worth_it = total > NEGLIGIBLE / frame->exposure;
    worker->lamp_importance = is_worth_it ? total / CANDIDATES : 0;
    worker->lamp_blur = region.blur;
    if (!is_worth_it) return;
    uint64_t bits = core_mix64((uint64_t)worker->seed << 32 | (uint32_t)worker->depth);
    const float faint = FAINT * fminf(frame->daylight, 1 / frame->exposure);
    for (pool->count = LEAST_POOL; total > faint && VERTICES_A_POINT * pool->count < worker->count;)
        pool->count *= 2;
    draw_faces(worker, total, (float)(bits >> 40) * 0x1p-24f);
    draw_points(pool, (uint32_t)bits, frame->lamps.facets.at);
    int starts[CANDIDATES];
    for (int candidate = 0; candidate < CANDIDATES; candidate++)
        starts[candidate] = (int)((bits = core_mix64(bits + 1)) % PATH_BATCH);
    PATH_EACH_VECTOR (first, worker->count) aim(worker, first, starts, faint);
    worker->lamplight += path_cast_shadows(worker, frame->options.view.is_unbiased, false);
}
