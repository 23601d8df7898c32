#include "svo/tree/walls.h"

#include "core/math/maths.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 16 }; // From a cell's centre to one of its faces.
#define WIDEST 0x1p20       // Any wider wall counts for nothing.

static uint64_t hash_of(const CoreGrid *model, CoreVec3 origin, const CoreVec3 axes[3]) {
    uint64_t words[12], hash = (uintptr_t)model;
    memcpy(words, origin.at, sizeof origin.at);
    memcpy(words + 3, axes, 3 * sizeof *axes);
    for (size_t i = 0; i < CORE_COUNT(words); i++) hash = core_mix64(hash ^ words[i]);
    return hash;
}

uint64_t svo_hash_walls(const CoreInstance *instances, int count) {
    uint64_t hash = 0;
    for (int i = 0; i < count; i++)
        hash += hash_of(instances[i].model, instances[i].origin, instances[i].axes);
    return hash;
}

static int compare_walls(const void *first, const void *second) {
    const SvoWall *a = first, *b = second;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

CoreBox svo_wall_box(const CoreInstance *instance) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        double low = instance->origin.at[axis], high = low;
        for (int edge = 0; edge < 3; edge++) {
            const double length =
                instance->axes[edge].at[axis] * instance->model->box.high.at[edge];
            *(length < 0 ? &low : &high) += length;
        }
        // The negation also drops what is not a number.
        if (!(high - low < WIDEST && low >= CORE_WORLD_MIN && high <= CORE_WORLD_MAX))
            return (CoreBox){0};
        box.low.at[axis] = (int32_t)floor(low);
        box.high.at[axis] = (int32_t)ceil(high);
    }
    return box;
}

static void note_differences(const SvoWalls *old, const SvoWalls *next, CoreChanges *changes) {
    for (int i = 0, j = 0; i < old->count || j < next->count;) {
        const int order = i == old->count    ? 1
                          : j == next->count ? -1
                                             : compare_walls(&old->at[i], &next->at[j]);
        if (order != 0) core_note_change(changes, order < 0 ? old->at[i].box : next->at[j].box);
        i += order <= 0;
        j += order >= 0;
    }
}

bool svo_replace_walls(SvoWalls *walls, const CoreInstance *instances, int count,
                       CoreChanges *changes) {
    SvoWalls next = {.hash = svo_hash_walls(instances, count)};
    if (next.hash == walls->hash) return true;
    next.at = calloc((size_t)count + 1, sizeof *next.at);
    if (!next.at) return false;
    for (const CoreInstance *each = instances; each && each < instances + count; each++) {
        const CoreBox box = svo_wall_box(each);
        if (core_box_is_empty(box)) continue;
        next.at[next.count++] =
            (SvoWall){*each, box, hash_of(each->model, each->origin, each->axes)};
        next.bounds = core_box_join(next.bounds, box);
    }
    qsort(next.at, (size_t)next.count, sizeof *next.at, compare_walls);
    note_differences(walls, &next, changes);
    free(walls->at);
    *walls = next;
    return true;
}

static bool holds(const CoreInstance *instance, CoreVec3 point) {
    const CoreVec3 offset = core_vec3_subtract(point, instance->origin);
    const double squared = core_vec3_dot(instance->axes[0], instance->axes[0]);
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++) {
        const double at = core_vec3_dot(offset, instance->axes[axis]) / squared;
        if (!(at >= 0 && at < instance->model->box.high.at[axis])) return false;
        cell.at[axis] = (int32_t)at;
    }
    return core_grid_get(instance->model, cell) != CORE_AIR;
}

bool svo_wall_closes(const SvoWall *wall, CoreCell cell) {
    const CoreInstance *instance = &wall->instance;
    const CoreVec3 centre = core_vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
    if (holds(instance, centre)) return true;
    // Half a cell of the model apart.
    const int samples =
        (int)core_clamp_real(ceil(1 / core_vec3_length(instance->axes[0])), 1, MOST_SAMPLES);
    for (int face = 0; face < CORE_FACES; face++) {
        const int axis = face / 2, side = face % 2 ? 1 : -1;
        CoreVec3 point = centre;
        point.at[axis] += side;
        if (holds(instance, point)) continue;
        for (int sample = 1; sample <= samples; sample++) {
            point.at[axis] = centre.at[axis] + side * 0.499 * sample / samples;
            if (holds(instance, point)) return true;
        }
    }
    return false;
}
