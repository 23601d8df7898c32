// Each pass gives every ray one step and packs those that go on, so lanes stay full. There is no
// stack. A step is a long chain of waits, so it is cut into short loops over a group of vectors,
// which the processor can overlap.
#include "raycast/path/cells/rays.h"

#include "raycast/path/cells/sweep.h"

#include <stddef.h>

enum {
    BRICK_WORDS = sizeof(PathBrick) / 4,
    FIRST_BRICK = sizeof(PathZone) / 4,
    FILLED_WORD = offsetof(PathBrick, filled) / 4,
    MATERIALS_WORD = offsetof(PathBrick, materials) / 4,
    AXIS_MASK = (1 << PATH_AXIS_BITS) - 1,
    // Times a number, this has it on each axis of a joined cell.
    EACH = 1 | 1 << PATH_AXIS_BITS | 1 << 2 * PATH_AXIS_BITS,
    GUARDS = EACH << (PATH_AXIS_BITS - 1),
    // A tag has a bit for each axis that the ray goes down, where a joined cell has that axis. Over
    // the first is the octant, and over the last the ray's number.
    NUMBER_SHIFT = 2 * PATH_AXIS_BITS + 1,
    GROUP = 128, // Rays.
    LEAST_BEAM = 64,
};
#define LEAST_SLOPE 1e-20f // Of a direction along any axis, so that no time is NaN.

// The last two fields are constants wherever this is inlined.
typedef struct {
    PathTracer *tracer;
    const PathRays *rays;
    PathHits *hits;
    const uint32_t *words; // The store's, or the only zone's.
    CoreCell size;
    PathSpan span;
    int inside, between, leaving, stopped; // The lengths of the tracer's queues.
    bool is_whole, is_in_medium;
} Walk;

// Rays in the map of small zones. Cells count from its corner.
typedef struct {
    Floats origin[3], direction[3];
    Ints cell[3];
    Ints key; // Of entering that cell.
    Ints tag;
} Between;

SIMD_INLINE int mirror_side(const Walk *walk) {
    return walk->is_whole ? 1 << PATH_AXIS_BITS : PATH_ZONE_SIDE;
}

SIMD_INLINE Ints descends(Ints tag, int axis) { return (Ints)((Uints)tag << (30 - axis)) >> 31; }
SIMD_INLINE Ints axis_of(Ints joined, int axis) {
    return joined >> PATH_AXIS_BITS * axis & AXIS_MASK;
}
SIMD_INLINE Ints level_of(Ints entry) { return entry >> PATH_LEVEL_SHIFT & PATH_LEVEL_MASK; }
SIMD_INLINE Ints place_of(Ints entry) {
    return (Ints)((Uints)entry >> PATH_PLACE_SHIFT) * PATH_STORE_UNIT;
}

SIMD_INLINE Ints is_in_time(const Walk *walk, Ints key) {
    return floats_less((Floats)key, floats(walk->span.end));
}

// What mirrors a joined cell, or mirrors it back.
SIMD_INLINE Ints flips_of(const Walk *walk, Ints tag) {
    return (tag & EACH) * mirror_side(walk) - (tag & EACH);
}

// Of the brick that holds a joined cell, which is not mirrored.
SIMD_INLINE Ints brick_word(const Walk *walk, Ints cell, Ints zone) {
    const int row = (walk->is_whole ? walk->size.x : PATH_ZONE_SIDE) / 4 * BRICK_WORDS;
    const int layer = (walk->is_whole ? walk->size.y : PATH_ZONE_SIDE) / 4 * row;
    const Ints across = (cell >> 2 & 0xff) | (Ints)((Uints)cell << 4 & 0xff0000);
    const Ints word = halves_dot(across, ints(BRICK_WORDS | row << 16)) +
                      ints_multiply(cell >> (2 * PATH_AXIS_BITS + 2), ints(layer));
    return word + (walk->is_whole ? ints(-PATH_WHOLE_MARGIN / 4 * (BRICK_WORDS + row + layer))
                                  : place_of(zone));
}

// x + 4 y + 16 z, in its brick. The product lines the three up.
SIMD_INLINE Ints place_in_brick(Ints cell) {
    return ints_multiply(cell & 3 * EACH, ints(0x10101)) >> 16 & 63;
}

SIMD_INLINE Ints gather_field(const Walk *walk, int field, const int32_t *words) {
    return ints_gather(walk->words + FIRST_BRICK + field, (const Ints *)words);
}

SIMD_INLINE Ints gather_material(const Walk *walk, const int32_t *halves) {
    return ints_gather_halves((const uint16_t *)walk->tracer->reader.map->store.words,
                              (const Ints *)halves);
}

// What one stage of a step leaves for the next.
typedef struct {
    _Alignas(64) int32_t brick[GROUP], filled[GROUP], place[GROUP], half[GROUP];
    int32_t far[GROUP]; // The far corner of the box that the ray is in.
    int32_t key[GROUP], cell[GROUP];
    unsigned goes_on[GROUP / SIMD_LANES], stays[GROUP / SIMD_LANES];
    int first, count;
} Group;

SIMD_INLINE void queue_end(Walk *walk, bool is_stopped, int from, Ints cell, Ints key,
                           unsigned lanes) {
    const SimdPacking packing = simd_packing(lanes);
    const PathInside *inside = &walk->tracer->inside;
    PathEnds *queue = is_stopped ? &walk->tracer->stopped : &walk->tracer->leaving;
    const int end = is_stopped ? walk->stopped : walk->leaving;
    ints_store_packed(&queue->cell[end], cell, packing);
    ints_store_packed(&queue->key[end], key, packing);
    ints_store_packed(&queue->tag[end], ints_load(&inside->tag[from]), packing);
    if (!walk->is_whole)
        ints_store_packed(&queue->zone[end], ints_load(&inside->zone[from]), packing);
    walk->stopped += is_stopped ? packing.count : 0;
    walk->leaving += is_stopped ? 0 : packing.count;
}

SIMD_INLINE void find_bricks(const Walk *walk, Group *group) {
    const PathInside *queue = &walk->tracer->inside;
    PATH_EACH_VECTOR (at, group->count) {
        const int from = group->first + at;
        const Ints tag = ints_load(&queue->tag[from]);
        const Ints cell = ints_load(&queue->cell[from]) ^ flips_of(walk, tag),
                   place = place_in_brick(cell);
        const Ints word = path_lanes_before(at, group->count) &
                          brick_word(walk, cell, ints_load(&queue->zone[from]));
        ints_store(&group->brick[at], walk->is_in_medium ? word : word + (tag >> 1 & 7));
        ints_store(&group->filled[at], word + (place >> 5));
        ints_store(&group->place[at], place);
    }
}

// A ray that is not in its brick's box steps over one cell, or over 2 x 2 x 2 if all are air.
SIMD_INLINE void look_in_air(const Walk *walk, Group *group) {
    PATH_EACH_VECTOR (at, group->count) {
        const Ints cell = ints_load(&walk->tracer->inside.cell[group->first + at]),
                   within = cell & 3 * EACH;
        const Ints box = gather_field(walk, 0, &group->brick[at]),
                   reach = box >> 2 & PATH_FARTHEST_REACH * EACH;
        // On each axis, a guard bit outlasts a subtraction unless that is negative.
        const Ints guards =
            ((within | GUARDS) - (box & 3 * EACH)) & (reach + (GUARDS - EACH) - within) & GUARDS;
        const Uints filled = (Uints)gather_field(walk, FILLED_WORD, &group->filled[at]);
        const Uints bit = (Uints)ints_load(&group->place[at]) & 31;
        const Ints is_wide = ints_equal((Ints)(filled >> (bit & 10)) & 0x330033, ints(0));
        ints_store(&group->far[at],
                   ints_select(ints_equal(guards, ints(GUARDS)), cell - within + reach,
                               (cell | (is_wide & EACH)) + EACH));
        const unsigned live = ints_sign_bits(path_lanes_before(at, group->count));
        const unsigned stops = live & ints_sign_bits((Ints)(filled >> bit << 31));
        group->goes_on[at / SIMD_LANES] = live & ~stops;
        group->stays[at / SIMD_LANES] = stops;
    }
}

// A ray steps over one cell, or over a brick that is all of its medium.
SIMD_INLINE void look_in_medium(const Walk *walk, Group *group) {
    const PathInside *queue = &walk->tracer->inside;
    PATH_EACH_VECTOR (at, group->count) {
        const Ints materials = path_lanes_before(at, group->count) &
                               gather_field(walk, MATERIALS_WORD, &group->brick[at]);
        const Ints cell = ints_load(&queue->cell[group->first + at]);
        ints_store(&group->half[at], (materials & ~PATH_IS_UNIFORM) | ints_load(&group->place[at]));
        ints_store(&group->far[at], (cell | (-(materials & PATH_IS_UNIFORM) & 3 * EACH)) + EACH);
        ints_store(&group->brick[at],
                   ints_load(&queue->tag[group->first + at]) >> NUMBER_SHIFT & (PATH_BATCH - 1));
    }
    PATH_EACH_VECTOR (at, group->count) {
        const Ints *number = (const Ints *)&group->brick[at];
        const Uints filled = (Uints)gather_field(walk, FILLED_WORD, &group->filled[at]);
        const Ints goes_on = (Ints)(filled >> ((Uints)ints_load(&group->place[at]) & 31) << 31) &
                             ints_equal(gather_material(walk, &group->half[at]),
                                        ints_gather(walk->rays->medium, number));
        const Ints live = path_lanes_before(at, group->count) &
                          ints_less(ints_load(&queue->key[group->first + at]),
                                    ints_gather(walk->rays->limit, number));
        group->goes_on[at / SIMD_LANES] = ints_sign_bits(live & goes_on);
        group->stays[at / SIMD_LANES] = ints_sign_bits(live & ~goes_on);
    }
}

SIMD_INLINE void queue_stops(Walk *walk, const Group *group) {
    const PathInside *queue = &walk->tracer->inside;
    PATH_EACH_VECTOR (at, group->count) {
        const int from = group->first + at;
        queue_end(walk, true, from, ints_load(&queue->cell[from]), ints_load(&queue->key[from]),
                  group->stays[at / SIMD_LANES]);
    }
}

SIMD_INLINE void find_exits(const Walk *walk, Group *group) {
    const PathInside *queue = &walk->tracer->inside;
    PATH_EACH_VECTOR (at, group->count) {
        const int from = group->first + at;
        Ints keys[3];
        PATH_EACH_AXIS (axis) {
            const Floats plane = floats_from_ints(axis_of(ints_load(&group->far[at]), axis));
            keys[axis] = raycast_keys((plane - floats_load(&queue->origin[axis][from])) /
                                          floats_load(&queue->direction[axis][from]),
                                      axis);
        }
        ints_store(&group->key[at], ints_min(ints_min(keys[0], keys[1]), keys[2]));
    }
}

// Whatever the rounding, a ray ends beside its box by a face.
SIMD_INLINE void leave_boxes(const Walk *walk, Group *group) {
    const PathInside *queue = &walk->tracer->inside;
    const int32_t sizes =
        walk->size.x | walk->size.y << PATH_AXIS_BITS | walk->size.z << 2 * PATH_AXIS_BITS;
    const int32_t up_end = sizes + PATH_WHOLE_MARGIN * EACH,
                  down_end = (AXIS_MASK + 1 - PATH_WHOLE_MARGIN) * EACH;
    PATH_EACH_VECTOR (at, group->count) {
        const int from = group->first + at;
        const Ints key = ints_load(&group->key[at]), near = ints_load(&queue->cell[from]);
        const Ints far = ints_load(&group->far[at]), last = far - EACH;
        Ints cell = ints(0);
        PATH_EACH_AXIS (axis) {
            const int shift = PATH_AXIS_BITS * axis;
            const Floats at_exit = floats_load(&queue->origin[axis][from]) +
                                   (Floats)key * floats_load(&queue->direction[axis][from]);
            const Ints along = ints_min(ints_max(ints_truncate(at_exit), axis_of(near, axis)),
                                        axis_of(last, axis));
            cell |= along << shift;
        }
        const Ints across =
            (Ints)((Uints)ints(AXIS_MASK) << (Uints)(key & RAYCAST_KEY_AXIS) * PATH_AXIS_BITS);
        ints_store(&group->cell[at], cell ^ ((cell ^ far) & across));
        const Ints ends =
            walk->is_whole
                ? up_end ^ (flips_of(walk, ints_load(&queue->tag[from])) & (up_end ^ down_end))
                : ints(PATH_ZONE_SIDE * EACH);
        group->stays[at / SIMD_LANES] = group->goes_on[at / SIMD_LANES] &
                                        ~ints_sign_bits(ints_equal((far ^ ends) & across, ints(0)));
    }
}

SIMD_INLINE void queue_moved(Walk *walk, const Group *group) {
    PathInside *queue = &walk->tracer->inside;
    PATH_EACH_VECTOR (at, group->count) {
        const int from = group->first + at, end = walk->inside;
        const unsigned stays = group->stays[at / SIMD_LANES];
        const Ints cell = ints_load(&group->cell[at]), key = ints_load(&group->key[at]);
        if (!walk->is_whole)
            queue_end(walk, false, from, cell, key,
                      group->goes_on[at / SIMD_LANES] & ~stays &
                          ints_sign_bits(is_in_time(walk, key)));
        const SimdPacking packing = simd_packing(stays);
        PATH_EACH_AXIS (axis) {
            floats_store_packed(&queue->origin[axis][end], floats_load(&queue->origin[axis][from]),
                                packing);
            floats_store_packed(&queue->direction[axis][end],
                                floats_load(&queue->direction[axis][from]), packing);
        }
        ints_store_packed(&queue->cell[end], cell, packing);
        ints_store_packed(&queue->key[end], key, packing);
        ints_store_packed(&queue->tag[end], ints_load(&queue->tag[from]), packing);
        if (!walk->is_whole)
            ints_store_packed(&queue->zone[end], ints_load(&queue->zone[from]), packing);
        walk->inside += packing.count;
    }
}

SIMD_INLINE void pass_inside(Walk *walk) {
    const int count = walk->inside;
    walk->tracer->steps += (uint64_t)count;
    walk->inside = 0;
    Group group;
    for (group.first = 0; group.first < count; group.first += GROUP) {
        group.count = core_min(count - group.first, GROUP);
        find_bricks(walk, &group);
        if (walk->is_in_medium)
            look_in_medium(walk, &group);
        else
            look_in_air(walk, &group);
        queue_stops(walk, &group);
        find_exits(walk, &group);
        leave_boxes(walk, &group);
        queue_moved(walk, &group);
    }
}

// Takes rays in the zone's own cells, and mirrors their axes so that every direction is positive.
SIMD_INLINE void queue_inside(Walk *walk, const Between *rays, Ints zone, Ints lanes) {
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    PathInside *queue = &walk->tracer->inside;
    const int end = walk->inside;
    Ints cell = ints(0);
    PATH_EACH_AXIS (axis) {
        const Floats mirrored = (float)mirror_side(walk) - rays->origin[axis];
        floats_store_packed(
            &queue->origin[axis][end],
            floats_select((Ints)rays->direction[axis], mirrored, rays->origin[axis]), packing);
        floats_store_packed(&queue->direction[axis][end], floats_abs(rays->direction[axis]),
                            packing);
        cell |= (Ints)((Uints)rays->cell[axis] << PATH_AXIS_BITS * axis);
    }
    ints_store_packed(&queue->cell[end], cell ^ flips_of(walk, rays->tag), packing);
    ints_store_packed(&queue->key[end], rays->key, packing);
    ints_store_packed(&queue->tag[end], rays->tag, packing);
    if (!walk->is_whole) ints_store_packed(&queue->zone[end], zone, packing);
    walk->inside += packing.count;
}

// Rays that start outside a box go to where they enter it. Gives the lanes that are in it then.
SIMD_INLINE Ints enter_box(CoreBox box, float start, Between *rays, Ints live) {
    Ints is_outside = ints(0);
    PATH_EACH_AXIS (axis) {
        const Floats at =
            start == 0 ? rays->origin[axis] : rays->origin[axis] + start * rays->direction[axis];
        rays->cell[axis] = ints_floor(floats_clamp(at, -0x1p30f, 0x1p30f));
        is_outside |=
            (rays->cell[axis] - box.low.at[axis]) | (box.high.at[axis] - 1 - rays->cell[axis]);
    }
    rays->key = (Ints)floats(start);
    is_outside = (is_outside & live) >> 31;
    if (!ints_sign_bits(is_outside)) return live;
    Floats end = floats(INFINITY);
    Ints key = rays->key;
    PATH_EACH_AXIS (axis) {
        const Floats inverse = 1.0f / rays->direction[axis];
        const Floats at_low = ((float)box.low.at[axis] - rays->origin[axis]) * inverse,
                     at_high = ((float)box.high.at[axis] - rays->origin[axis]) * inverse;
        key = ints_max(key, raycast_keys(floats_min(at_low, at_high), axis));
        end = floats_min(floats_max(at_low, at_high), end);
    }
    rays->key = ints_select(is_outside, key, rays->key);
    PATH_EACH_AXIS (axis) {
        const Floats at = rays->origin[axis] + (Floats)key * rays->direction[axis];
        const Ints cell =
            ints_floor(floats_clamp(at, (float)box.low.at[axis], (float)(box.high.at[axis] - 1)));
        rays->cell[axis] = ints_select(
            is_outside,
            ints_min(ints_max(cell, ints(box.low.at[axis])), ints(box.high.at[axis] - 1)),
            rays->cell[axis]);
    }
    return live & (~is_outside | floats_less((Floats)key, end));
}

SIMD_INLINE Floats never_level(Floats direction) {
    return (Floats)((Ints)floats_max(floats_abs(direction), floats(LEAST_SLOPE)) |
                    ((Ints)direction & INT32_MIN));
}

// The cells count from the anchor.
SIMD_INLINE Ints start_rays(const Walk *walk, int first, int count, bool has_media, CoreBox box,
                            Between *rays) {
    Ints live = path_lanes_before(first, count);
    if (has_media) {
        const Ints is_in_air = ints_equal(ints_load(&walk->rays->medium[first]), ints(CORE_AIR));
        live &= walk->is_in_medium ? ~is_in_air : is_in_air;
    }
    rays->tag = (first + SIMD_LANE_INDEX) << NUMBER_SHIFT;
    PATH_EACH_AXIS (axis) {
        rays->origin[axis] = floats_load(&walk->rays->origin[axis][first]);
        rays->direction[axis] = never_level(floats_load(&walk->rays->direction[axis][first]));
        rays->tag |= (Ints)rays->direction[axis] >> 31 & (1 << PATH_AXIS_BITS * axis | 2 << axis);
    }
    const PathHits *resumed = walk->tracer->resumed;
    if (!resumed) return enter_box(box, walk->span.start, rays, live);
    rays->key = ints_load(&resumed->key[first]);
    PATH_EACH_AXIS (axis) rays->cell[axis] = live & ints_load(&resumed->low[axis][first]);
    return live;
}

// Cells that are outside the bounds are dropped.
SIMD_INLINE void queue_between(Walk *walk, const Between *rays, Ints live) {
    const PathMap *map = walk->tracer->reader.map;
    PATH_EACH_AXIS (axis) {
        const Ints cell = rays->cell[axis] + map->corner.at[axis];
        live &= ~(cell - map->bounds.low.at[axis]) & (cell - map->bounds.high.at[axis]);
    }
    const SimdPacking packing = simd_packing(ints_sign_bits(live));
    PathBetween *queue = &walk->tracer->between;
    const int end = walk->between;
    PATH_EACH_AXIS (axis) {
        floats_store_packed(&queue->origin[axis][end], rays->origin[axis], packing);
        floats_store_packed(&queue->direction[axis][end], rays->direction[axis], packing);
        ints_store_packed(&queue->cell[axis][end], rays->cell[axis], packing);
    }
    ints_store_packed(&queue->key[end], rays->key, packing);
    ints_store_packed(&queue->tag[end], rays->tag, packing);
    walk->between += packing.count;
}

SIMD_INLINE Ints table_index(const PathBetween *queue, int from, int level, int bits) {
    Ints index = ints(0);
    PATH_EACH_AXIS (axis)
        index |= (ints_load(&queue->cell[axis][from]) >> level & ints((1 << bits) - 1))
                 << axis * bits;
    return index;
}

SIMD_INLINE Ints is_kind(Ints entries, PathEntryKind kind) {
    return ints_equal(entries & PATH_KIND_MASK, ints((int32_t)kind));
}

// Other threads write entries meanwhile. Each is one word, and what it names was written before.
SIMD_INLINE void find_entries(const Walk *walk, int first, int count, int32_t entries[GROUP]) {
    const PathMap *map = walk->tracer->reader.map;
    const PathBetween *queue = &walk->tracer->between;
    Ints has_nodes = ints(0);
    PATH_EACH_VECTOR (at, count) {
        const Ints place =
            table_index(queue, first + at, map->root_level, PATH_ROOT_BITS) + (int32_t)map->root;
        const Ints found = ints_select(path_lanes_before(at, count),
                                       ints_gather(walk->words, &place), ints(PATH_EMPTY));
        ints_store(&entries[at], found);
        has_nodes |= is_kind(found, PATH_NODE);
    }
    for (int level = map->root_level - PATH_NODE_BITS; ints_sign_bits(has_nodes);
         level -= PATH_NODE_BITS) {
        has_nodes = ints(0);
        PATH_EACH_VECTOR (at, count) {
            Ints found = ints_load(&entries[at]);
            const Ints is_node = is_kind(found, PATH_NODE);
            const Ints place =
                is_node & (place_of(found) + table_index(queue, first + at, level, PATH_NODE_BITS));
            found = ints_select(is_node, ints_gather(walk->words, &place), found);
            ints_store(&entries[at], found);
            has_nodes |= is_kind(found, PATH_NODE);
        }
    }
}

SIMD_INLINE Ints resolve_entries(const Walk *walk, const Between *rays, Ints entries) {
    PathReader *reader = &walk->tracer->reader;
    for (unsigned rest = ints_sign_bits(is_kind(entries, PATH_PENDING)); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        entries[lane] = (int32_t)path_map_entry(
            reader, core_cell_add(reader->map->corner, raycast_cell_in_lane(rays->cell, lane)));
    }
    return entries;
}

// How far the anchor is from the map's corner.
SIMD_INLINE int32_t anchor_offset(const Walk *walk, int axis) {
    const PathMap *map = walk->tracer->reader.map;
    return map->anchor.at[axis] - map->corner.at[axis];
}

SIMD_INLINE void enter_zones(Walk *walk, const Between *rays, Ints entries, Ints lanes) {
    const Ints detail = lanes & (level_of(entries) - PATH_ZONE_LEVEL);
    const Floats scale = (Floats)((127 - detail) << 23);
    Between local = *rays;
    PATH_EACH_AXIS (axis) {
        const Ints cell = (lanes & rays->cell[axis]) >> detail;
        const Ints low = ((cell & -PATH_ZONE_SIDE) << detail) - anchor_offset(walk, axis);
        local.origin[axis] = (rays->origin[axis] - floats_from_ints(low)) * scale;
        local.direction[axis] *= scale;
        local.cell[axis] = cell & (PATH_ZONE_SIDE - 1);
    }
    queue_inside(walk, &local, entries, lanes);
}

// The cell from `near` to `far` that a ray is in at the time of its key. `near` comes first on its
// way, and is where it is on the axis of the key.
SIMD_INLINE Ints cell_between(const Walk *walk, const Between *rays, int axis, Ints near,
                              Ints far) {
    const Floats at = rays->origin[axis] + (Floats)rays->key * rays->direction[axis];
    const Ints along = ints_floor(floats_clamp(at, -0x1p30f, 0x1p30f)) + anchor_offset(walk, axis);
    return ints_select(ints_equal(rays->key & RAYCAST_KEY_AXIS, ints(axis)), near,
                       ints_min(ints_max(along, ints_min(near, far)), ints_max(near, far)));
}

SIMD_INLINE void cross_empty_cubes(Walk *walk, Between *rays, Ints entries, Ints lanes) {
    const Ints last = ints_low_bits(level_of(entries));
    Ints far[3], keys[3];
    PATH_EACH_AXIS (axis) {
        const Ints down = descends(rays->tag, axis);
        far[axis] = (rays->cell[axis] & ~last) | (last & ~down);
        const Ints plane = far[axis] + 1 + down - anchor_offset(walk, axis);
        keys[axis] =
            raycast_keys((floats_from_ints(plane) - rays->origin[axis]) / rays->direction[axis],
                         axis) &
            INT32_MAX;
    }
    rays->key = ints_min(ints_min(keys[0], keys[1]), keys[2]);
    PATH_EACH_AXIS (axis)
        rays->cell[axis] = ints_select(ints_equal(keys[axis], rays->key),
                                       far[axis] + (descends(rays->tag, axis) | 1),
                                       cell_between(walk, rays, axis, rays->cell[axis], far[axis]));
    queue_between(walk, rays, lanes & is_in_time(walk, rays->key));
}

// A medium ends where an empty cube starts.
SIMD_INLINE void stop_at_empty_cubes(const Walk *walk, const Between *rays, Ints lanes) {
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest), number = rays->tag[lane] >> NUMBER_SHIFT;
        walk->hits->key[number] = rays->key[lane];
        walk->hits->material[number] = CORE_AIR;
        for (int axis = 0; axis < 3; axis++)
            walk->hits->low[axis][number] = rays->cell[axis][lane] - anchor_offset(walk, axis);
    }
}

SIMD_INLINE void pass_between(Walk *walk) {
    const PathBetween *queue = &walk->tracer->between;
    const int count = walk->between;
    walk->tracer->steps += (uint64_t)count;
    walk->between = 0;
    _Alignas(64) int32_t found[GROUP];
    PATH_EACH_VECTOR (first, count) {
        if (first % GROUP == 0) find_entries(walk, first, core_min(count - first, GROUP), found);
        const Ints live = path_lanes_before(first, count);
        Between rays;
        rays.key = ints_load(&queue->key[first]);
        rays.tag = ints_load(&queue->tag[first]);
        PATH_EACH_AXIS (axis) {
            rays.origin[axis] = floats_load(&queue->origin[axis][first]);
            rays.direction[axis] = floats_load(&queue->direction[axis][first]);
            rays.cell[axis] = live & ints_load(&queue->cell[axis][first]);
        }
        const Ints entries = resolve_entries(walk, &rays, ints_load(&found[first % GROUP]));
        const Ints is_zone = is_kind(entries, PATH_ZONE);
        enter_zones(walk, &rays, entries, is_zone);
        if (walk->is_in_medium)
            stop_at_empty_cubes(walk, &rays, live & ~is_zone);
        else
            cross_empty_cubes(walk, &rays, entries, live & ~is_zone);
    }
}

SIMD_INLINE Ints zone_origin(const Walk *walk, Ints zone, int axis) {
    const Ints place = place_of(zone);
    return ints_gather(walk->words + axis, &place);
}

// Rays that have left their zones go back to the map.
SIMD_INLINE void pass_leaving(Walk *walk) {
    const PathEnds *queue = &walk->tracer->leaving;
    const PathMap *map = walk->tracer->reader.map;
    PATH_EACH_VECTOR (first, walk->leaving) {
        const Ints live = path_lanes_before(first, walk->leaving);
        const Ints zone = live & ints_load(&queue->zone[first]);
        const Ints size = ints_low_bits(live & (level_of(zone) - PATH_ZONE_LEVEL)) + 1;
        Between rays;
        rays.key = ints_load(&queue->key[first]);
        rays.tag = live & ints_load(&queue->tag[first]);
        const Ints number = rays.tag >> NUMBER_SHIFT;
        PATH_EACH_AXIS (axis) {
            rays.origin[axis] = (Floats)ints_gather(walk->rays->origin[axis], &number);
            rays.direction[axis] =
                never_level((Floats)ints_gather(walk->rays->direction[axis], &number));
            const Ints down = descends(rays.tag, axis),
                       mirrored = axis_of(ints_load(&queue->cell[first]), axis);
            const Ints cell = ints_select(down, PATH_ZONE_SIDE - 1 - mirrored, mirrored);
            const Ints low =
                zone_origin(walk, zone, axis) - map->corner.at[axis] + ints_multiply(cell, size);
            rays.cell[axis] = cell_between(walk, &rays, axis, low + (down & (size - 1)),
                                           low + (~down & (size - 1)));
        }
        queue_between(walk, &rays, live);
    }
    walk->leaving = 0;
}

SIMD_INLINE void report_keys(const Walk *walk) {
    const PathEnds *queue = &walk->tracer->stopped;
    for (int index = 0; index < walk->stopped; index++)
        walk->hits->key[queue->tag[index] >> NUMBER_SHIFT] = queue->key[index];
}

SIMD_INLINE void report_cells(const Walk *walk) {
    PathEnds *queue = &walk->tracer->stopped;
    const PathMap *map = walk->tracer->reader.map;
    // These queues are no longer in use.
    PathInts *lows = walk->tracer->between.cell;
    int32_t *words = walk->tracer->inside.cell, *halves = walk->tracer->inside.key,
            *details = walk->tracer->inside.tag;
    PATH_EACH_VECTOR (first, walk->stopped) {
        const Ints live = path_lanes_before(first, walk->stopped);
        const Ints zone = walk->is_whole ? ints(0) : live & ints_load(&queue->zone[first]);
        const Ints detail = walk->is_whole ? ints(0) : live & (level_of(zone) - PATH_ZONE_LEVEL);
        const Ints cell =
            live & (ints_load(&queue->cell[first]) ^ flips_of(walk, ints_load(&queue->tag[first])));
        PATH_EACH_AXIS (axis)
            ints_store(&lows[axis][first], walk->is_whole ? axis_of(cell, axis)
                                                          : zone_origin(walk, zone, axis) -
                                                                map->anchor.at[axis] +
                                                                (axis_of(cell, axis) << detail));
        ints_store(&words[first], live & brick_word(walk, cell, zone));
        ints_store(&halves[first], place_in_brick(cell));
        ints_store(&details[first], detail << PATH_DETAIL_SHIFT);
    }
    PATH_EACH_VECTOR (first, walk->stopped) {
        const Ints place = ints_load(&halves[first]);
        Ints materials = path_lanes_before(first, walk->stopped) &
                         gather_field(walk, MATERIALS_WORD, &words[first]);
        if (walk->is_in_medium) {
            // The store starts with air.
            ints_store(&words[first], ints_load(&words[first]) + (place >> 5));
            materials &= (Ints)((Uints)gather_field(walk, FILLED_WORD, &words[first]) >>
                                (Uints)(place & 31) << 31) >>
                         31;
        }
        ints_store(&halves[first], (materials & ~PATH_IS_UNIFORM) | place);
    }
    PATH_EACH_VECTOR (first, walk->stopped)
        ints_store(&queue->cell[first],
                   gather_material(walk, &halves[first]) | ints_load(&details[first]));
    PathHits *hits = walk->hits;
    for (int index = 0; index < walk->stopped; index++) {
        const int number = queue->tag[index] >> NUMBER_SHIFT;
        hits->key[number] = queue->key[index];
        hits->material[number] = queue->cell[index];
        PATH_EACH_AXIS (axis) hits->low[axis][number] = lows[axis][index];
    }
}

static PathSpan sweep(PathTracer *tracer, const PathRays *rays, int count) {
    RaycastSpread origins, directions;
    raycast_spread_start(&origins);
    raycast_spread_start(&directions);
    PATH_EACH_VECTOR (first, count) {
        const unsigned live = ints_sign_bits(path_lanes_before(first, count));
        Floats origin[3], direction[3];
        PATH_EACH_AXIS (axis) {
            origin[axis] = floats_load(&rays->origin[axis][first]);
            direction[axis] = floats_load(&rays->direction[axis][first]);
        }
        raycast_spread_add(&origins, origin, live);
        raycast_spread_add(&directions, direction, live);
    }
    return path_sweep(&tracer->reader, &(PathBeam){raycast_spread_bounds(&origins),
                                                   raycast_spread_bounds(&directions)});
}

SIMD_INLINE void trace(PathTracer *tracer, const PathRays *rays, int count, PathQuery query,
                       PathHits *hits, bool is_whole, bool is_in_medium) {
    const PathMap *map = tracer->reader.map;
    const PathSpan span = is_whole || is_in_medium || tracer->resumed || count < LEAST_BEAM
                              ? (PathSpan){0, INFINITY}
                              : sweep(tracer, rays, count);
    if (span.start == INFINITY) return;
    Walk walk = {tracer,
                 rays,
                 hits,
                 map->store.words + map->whole,
                 map->size,
                 span,
                 .is_whole = is_whole,
                 .is_in_medium = is_in_medium};
    const CoreBox box =
        is_whole ? core_box_move((CoreBox){.high = map->size},
                                 core_cell(PATH_WHOLE_MARGIN, PATH_WHOLE_MARGIN, PATH_WHOLE_MARGIN))
                 : (CoreBox){core_cell_subtract(map->bounds.low, map->anchor),
                             core_cell_subtract(map->bounds.high, map->anchor)};
    PATH_EACH_VECTOR (first, count) {
        Between started;
        const Ints live =
            start_rays(&walk, first, count, query == PATH_FINDS_BOUNDARIES, box, &started);
        if (!ints_sign_bits(live)) continue;
        if (is_whole) {
            queue_inside(&walk, &started, ints(0), live);
        } else {
            PATH_EACH_AXIS (axis) started.cell[axis] += anchor_offset(&walk, axis);
            queue_between(&walk, &started, live);
        }
    }
    while (walk.inside > 0 || walk.between > 0) {
        if (!is_whole) pass_between(&walk);
        pass_inside(&walk);
        if (!is_whole) pass_leaving(&walk);
    }
    if (query == PATH_FINDS_KEYS)
        report_keys(&walk);
    else
        report_cells(&walk);
}

#define VARIANT(name, is_whole, is_in_medium)                                                      \
    static __attribute__((noinline)) void name(PathTracer *tracer, const PathRays *rays,           \
                                               int count, PathQuery query, PathHits *hits) {       \
        trace(tracer, rays, count, query, hits, is_whole, is_in_medium);                           \
    }
VARIANT(trace_whole_air, true, false)
VARIANT(trace_whole_media, true, true)
VARIANT(trace_mapped_air, false, false)
VARIANT(trace_mapped_media, false, true)

void path_trace_here(PathTracer *tracer, const PathRays *rays, int count, PathQuery query,
                     PathHits *hits) {
    const bool is_whole = path_map_is_whole(tracer->reader.map);
    Ints media = ints(CORE_AIR);
    PATH_EACH_VECTOR (first, count) {
        ints_store(&hits->key[first], ints(PATH_MISS));
        if (query == PATH_FINDS_BOUNDARIES)
            media |= ints_load(&rays->medium[first]) & path_lanes_before(first, count);
    }
    (is_whole ? trace_whole_air : trace_mapped_air)(tracer, rays, count, query, hits);
    if (ints_sign_bits(-media))
        (is_whole ? trace_whole_media : trace_mapped_media)(tracer, rays, count, query, hits);
}
