#include "raycast/path/cells/sweep.h"

// A step is a few times as long as the beam is wide.
#define LEAST_STEP 5.0f
#define GROWTH_BY_ANGLE 4.0f
#define LEAST_GROWTH (1 / 24.0f)
#define FARTHEST (4.0f * RENDER_MAX_DISTANCE)
// A beam that is wider, or that goes on through land, would have zones built that no ray comes to.
#define WIDEST_ANGLE 0.1f
enum { MOST_BLOCKED_STEPS = 6, MOST_ENTRIES = 27 };

// The cells that its rays are in between two times, and a little more for rounding.
static CoreBox cover(const PathMap *map, const PathBeam *beam, float early, float late) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        const float least = beam->directions.low[axis], most = beam->directions.high[axis];
        const double low = beam->origins.low[axis] + least * (least < 0 ? late : early),
                     high = beam->origins.high[axis] + most * (most > 0 ? late : early);
        const double anchor = map->anchor.at[axis], first = map->bounds.low.at[axis],
                     last = map->bounds.high.at[axis];
        box.low.at[axis] = (int32_t)floor(core_clamp_real(anchor + low - 0.25, first, last));
        box.high.at[axis] = (int32_t)ceil(core_clamp_real(anchor + high + 0.25, first, last));
    }
    return box;
}

static bool has_left(const PathMap *map, const PathBeam *beam, CoreBox box) {
    for (int axis = 0; axis < 3; axis++)
        if ((box.low.at[axis] == map->bounds.high.at[axis] && beam->directions.low[axis] >= 0) ||
            (box.high.at[axis] == map->bounds.low.at[axis] && beam->directions.high[axis] <= 0))
            return true;
    return false;
}

// The cells of a brick that lie from `first` to `last`, which count from its corner.
static uint64_t cells_between(CoreCell first, CoreCell last) {
    static const uint64_t runs[3] = {0x1111111111111111, 0x0001000100010001,
                                     1}; // Where each axis starts again.
    uint64_t cells = UINT64_MAX;
    PATH_EACH_AXIS (axis) {
        const int low = core_max(first.at[axis], 0) << 2 * axis, high = core_min(last.at[axis], 3)
                                                                        << 2 * axis;
        cells &= (runs[axis] << high << (1 << 2 * axis)) - (runs[axis] << low);
    }
    return cells;
}

// The box is inside the zone.
static bool is_empty_in_zone(const PathMap *map, const PathZone *zone, CoreBox box) {
    CoreCell first, last;
    PATH_EACH_AXIS (axis) {
        first.at[axis] = (box.low.at[axis] - zone->origin.at[axis]) >> zone->detail;
        last.at[axis] = (box.high.at[axis] - 1 - zone->origin.at[axis]) >> zone->detail;
    }
    const CoreCell start = core_cell_align(first, 2);
    for (CoreCell at = start; at.z <= last.z; at.z += 4)
        for (at.y = start.y; at.y <= last.y; at.y += 4)
            for (at.x = start.x; at.x <= last.x; at.x += 4) {
                const uint64_t filled =
                    path_brick_filled(&zone->bricks[path_brick_index(map->size, at)]);
                if (filled && filled & cells_between(core_cell_subtract(first, at),
                                                     core_cell_subtract(last, at)))
                    return false;
            }
    return true;
}

// The entry at the box's corner takes a part, and leaves up to three boxes.
static bool is_empty(PathReader *reader, CoreBox box, int *entries_left) {
    if (core_box_is_empty(box)) return true;
    if ((*entries_left)-- <= 0) return false;
    const PathMap *map = reader->map;
    const uint32_t entry = path_map_entry(reader, box.low);
    const int level = (int)(entry >> PATH_LEVEL_SHIFT & PATH_LEVEL_MASK);
    const CoreBox part =
        core_box_intersect(box, core_box_cube(core_cell_align(box.low, level), level));
    if ((entry & PATH_KIND_MASK) == PATH_ZONE &&
        !is_empty_in_zone(map, path_zone_at(&map->store, path_entry_place(entry)), part))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        CoreBox rest = box;
        rest.low.at[axis] = box.high.at[axis] = part.high.at[axis];
        if (!is_empty(reader, rest, entries_left)) return false;
    }
    return true;
}

// Past the first cells of a beam that starts in the open, there is most often solid land.
PathSpan path_sweep(PathReader *reader, const PathBeam *beam) {
    const PathMap *map = reader->map;
    float width = 0, angle = 0, away = 0;
    for (int axis = 0; axis < 3; axis++) {
        width = fmaxf(width, beam->origins.high[axis] - beam->origins.low[axis]);
        angle = fmaxf(angle, beam->directions.high[axis] - beam->directions.low[axis]);
        away = fmaxf(away, fabsf(beam->origins.low[axis]));
    }
    if (!(angle < WIDEST_ANGLE && width < PATH_ZONE_SIDE + WIDEST_ANGLE * away))
        return (PathSpan){0, INFINITY};
    const float growth = fmaxf(GROWTH_BY_ANGLE * angle, LEAST_GROWTH);
    PathSpan span = {INFINITY, 0};
    int blocked = 0;
    float next = 0;
    while (next < FARTHEST) {
        const float time = next;
        next = time + LEAST_STEP + width + growth * time;
        const CoreBox box = cover(map, beam, time, next);
        if (has_left(map, beam, box)) return span;
        if (is_empty(reader, box, &(int){MOST_ENTRIES})) continue;
        span = (PathSpan){fminf(span.start, time), next};
        if (span.start > 0 || ++blocked > MOST_BLOCKED_STEPS) break;
    }
    return (PathSpan){fminf(span.start, FARTHEST), INFINITY};
}
