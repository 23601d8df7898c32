// Each pass gives every ray one step and packs those that go on, so lanes stay full and the loads
// of different vectors overlap. There is no stack.
#include "raycast/path/cells/rays.h"

#include <stddef.h>

enum {
    BRICK_WORDS = sizeof(PathBrick) / 4,
    FIRST_BRICK = sizeof(PathZone) / 4,
    FILLED_WORD = offsetof(PathBrick, filled) / 4,
    MATERIALS_WORD = offsetof(PathBrick, materials) / 4,
    AXIS_MASK = (1 << PATH_AXIS_BITS) - 1,
    OCTANT_BITS = 3,
};
#define LEAST_SLOPE 1e-20f // Of a direction along any axis, so that no time is NaN.

// The last two fields are constants wherever this is inlined.
typedef struct {
    PathTracer *tracer;
    const PathRays *rays;
    PathHits *hits;
    const uint32_t *words; // The store's, or the only zone's.
    CoreCell size;
    int inside, between, leaving, stopped; // The lengths of the tracer's queues.
    bool is_whole, is_in_medium;
} Walk;

// Rays in a zone, in its cells. Axes are mirrored so that every direction is positive.
typedef struct {
    Floats origin[3], direction[3];
    Ints cell[3];
    Ints key;  // Of entering that cell.
    Ints tag;  // The ray's number, over its octant.
    Ints zone; // Its entry in the map.
} Inside;

// Rays in the map of small zones. Cells count from its corner.
typedef struct {
    Floats origin[3], direction[3];
    Ints cell[3], key, tag;
} Between;

SIMD_INLINE int mirror_side(const Walk *walk) {
    return walk->is_whole ? 1 << PATH_AXIS_BITS : PATH_ZONE_SIDE;
}

SIMD_INLINE Ints descends(Ints tag, int axis) { return (Ints)((Uints)tag << (31 - axis)) >> 31; }
SIMD_INLINE Ints join_axes(const Ints cell[3]) {
    return cell[0] | cell[1] << PATH_AXIS_BITS | cell[2] << 2 * PATH_AXIS_BITS;
}
SIMD_INLINE Ints axis_of(Ints joined, int axis) {
    return joined >> PATH_AXIS_BITS * axis & AXIS_MASK;
}
SIMD_INLINE Ints level_of(Ints entry) { return entry >> PATH_LEVEL_SHIFT & PATH_LEVEL_MASK; }
SIMD_INLINE Ints place_of(Ints entry) {
    return (Ints)((Uints)entry >> PATH_PLACE_SHIFT) * PATH_STORE_UNIT;
}

// Of the brick that holds a cell, which is not mirrored.
SIMD_INLINE Ints brick_word(const Walk *walk, const Ints cell[3], Ints zone) {
    const int row = (walk->is_whole ? walk->size.x : PATH_ZONE_SIDE) / 4 * BRICK_WORDS;
    const int layer = (walk->is_whole ? walk->size.y : PATH_ZONE_SIDE) / 4 * row;
    const Ints word = halves_dot(cell[0] >> 2 | cell[1] >> 2 << 16, ints(BRICK_WORDS | row << 16)) +
                      ints_multiply(cell[2] >> 2, ints(layer));
    return walk->is_whole ? word : word + place_of(zone);
}

SIMD_INLINE Ints gather_field(const Walk *walk, int field, Ints word) {
    return ints_gather(walk->words + FIRST_BRICK + field, &word);
}

// The half of the brick's mask that has the cell, and the cell's bit in it.
SIMD_INLINE Uints gather_filled(const Walk *walk, Ints word, const Ints cell[3], Uints *bit) {
    *bit = (Uints)((cell[0] & 3) | (cell[1] & 3) << 2 | (cell[2] & 1) << 4);
    return (Uints)gather_field(walk, FILLED_WORD, word + (cell[2] >> 1 & 1));
}

SIMD_INLINE Ints gather_material(const Walk *walk, Ints materials, const Ints cell[3]) {
    const Ints half =
        (materials & ~PATH_IS_UNIFORM) | (cell[0] & 3) | (cell[1] & 3) << 2 | (cell[2] & 3) << 4;
    return ints_gather_halves((const uint16_t *)walk->tracer->reader.map->store.words, &half);
}

SIMD_INLINE Ints gather_cell(const Walk *walk, Ints word, const Ints cell[3], Ints *materials) {
    Uints bit;
    const Uints filled = gather_filled(walk, word, cell, &bit);
    *materials = gather_field(walk, MATERIALS_WORD, word);
    return gather_material(walk, *materials, cell) & (Ints)(filled >> bit << 31) >> 31;
}

// These two find the far corner of the box that each ray is in, and give the lanes that stop.
SIMD_INLINE Ints look_in_air(const Walk *walk, const Inside *rays, const Ints cell[3], Ints live,
                             Ints far[3]) {
    const Ints word = live & brick_word(walk, cell, rays->zone);
    const Ints box = gather_field(walk, 0, word + (rays->tag & 7));
    Ints is_outside = ints(0);
    PATH_EACH_AXIS (axis) {
        const Ints at = rays->cell[axis], sides = box >> PATH_AXIS_BITS * axis;
        far[axis] = (at & ~3) + (sides >> 2 & PATH_FARTHEST_REACH);
        is_outside |= ((at & 3) - (sides & 3)) | (far[axis] - 1 - at);
    }
    is_outside &= live;
    if (!ints_sign_bits(is_outside)) return ints(0);
    // It steps over one cell, or over 2 x 2 x 2 if all are air.
    Uints bit;
    const Uints filled = gather_filled(walk, word, cell, &bit);
    const Ints is_wide = ints_equal((Ints)(filled >> (bit & 10)) & 0x330033, ints(0));
    PATH_EACH_AXIS (axis)
        far[axis] = ints_select(is_outside, (rays->cell[axis] | (is_wide & 1)) + 1, far[axis]);
    return ((Ints)(filled >> bit << 31) & is_outside) >> 31;
}

SIMD_INLINE Ints look_in_medium(const Walk *walk, const Inside *rays, const Ints cell[3],
                                Ints *live, Ints far[3]) {
    const Ints number = *live & rays->tag >> OCTANT_BITS;
    *live &= ints_less(rays->key, ints_gather(walk->rays->limit, &number));
    Ints materials;
    const Ints material =
        gather_cell(walk, *live & brick_word(walk, cell, rays->zone), cell, &materials);
    PATH_EACH_AXIS (axis) far[axis] = (rays->cell[axis] | (materials & PATH_IS_UNIFORM) * 3) + 1;
    return *live & ~ints_equal(material, ints_gather(walk->rays->medium, &number));
}

SIMD_INLINE void queue_inside(Walk *walk, const Inside *rays, Ints lanes) {
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    __typeof__(walk->tracer->inside) *queue = &walk->tracer->inside;
    const int end = walk->inside;
    PATH_EACH_AXIS (axis) {
        floats_store_packed(&queue->origin[axis][end], rays->origin[axis], packing);
        floats_store_packed(&queue->direction[axis][end], rays->direction[axis], packing);
    }
    ints_store_packed(&queue->cell[end], join_axes(rays->cell), packing);
    ints_store_packed(&queue->key[end], rays->key, packing);
    ints_store_packed(&queue->tag[end], rays->tag, packing);
    if (!walk->is_whole) ints_store_packed(&queue->zone[end], rays->zone, packing);
    walk->inside += packing.count;
}

SIMD_INLINE void queue_end(Walk *walk, bool is_stopped, const Inside *rays, const Ints cell[3],
                           Ints lanes) {
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    __typeof__(walk->tracer->stopped) *queue =
        is_stopped ? &walk->tracer->stopped : &walk->tracer->leaving;
    const int end = is_stopped ? walk->stopped : walk->leaving;
    ints_store_packed(&queue->cell[end], join_axes(cell), packing);
    ints_store_packed(&queue->key[end], rays->key, packing);
    ints_store_packed(&queue->tag[end], rays->tag, packing);
    if (!walk->is_whole) ints_store_packed(&queue->zone[end], rays->zone, packing);
    walk->stopped += is_stopped ? packing.count : 0;
    walk->leaving += is_stopped ? 0 : packing.count;
}

SIMD_INLINE void step_inside(Walk *walk, Inside *rays, Ints live) {
    Ints flips[3], cell[3], far[3], keys[3];
    PATH_EACH_AXIS (axis) {
        flips[axis] = descends(rays->tag, axis) & (mirror_side(walk) - 1);
        cell[axis] = rays->cell[axis] ^ flips[axis];
    }
    const Ints stops = walk->is_in_medium ? look_in_medium(walk, rays, cell, &live, far)
                                          : look_in_air(walk, rays, cell, live, far);
    queue_end(walk, true, rays, cell, stops);
    live &= ~stops;
    PATH_EACH_AXIS (axis)
        keys[axis] = raycast_keys(
            (floats_from_ints(far[axis]) - rays->origin[axis]) / rays->direction[axis], axis);
    rays->key = ints_min(ints_min(keys[0], keys[1]), keys[2]);
    Ints stays = live;
    PATH_EACH_AXIS (axis) {
        // Whatever the rounding, it ends beside the box by a face.
        const Ints along =
            ints_truncate(rays->origin[axis] + (Floats)rays->key * rays->direction[axis]);
        rays->cell[axis] = ints_min(ints_max(along, rays->cell[axis]), far[axis] - 1);
        rays->cell[axis] = ints_select(ints_equal(keys[axis], rays->key), far[axis], rays->cell[axis]);
        stays &= (rays->cell[axis] ^ flips[axis]) -
                 (walk->is_whole ? walk->size.at[axis] : PATH_ZONE_SIDE);
    }
    queue_inside(walk, rays, stays);
    if (!walk->is_whole) queue_end(walk, false, rays, rays->cell, live & ~stays);
}

SIMD_INLINE void pass_inside(Walk *walk) {
    const __typeof__(walk->tracer->inside) *queue = &walk->tracer->inside;
    const int count = walk->inside;
    walk->tracer->steps += (uint64_t)count;
    walk->inside = 0;
    PATH_EACH_VECTOR (first, count) {
        Inside rays;
        rays.key = ints_load(&queue->key[first]);
        rays.tag = ints_load(&queue->tag[first]);
        rays.zone = walk->is_whole ? ints(0) : ints_load(&queue->zone[first]);
        PATH_EACH_AXIS (axis) {
            rays.origin[axis] = floats_load(&queue->origin[axis][first]);
            rays.direction[axis] = floats_load(&queue->direction[axis][first]);
            rays.cell[axis] = axis_of(ints_load(&queue->cell[first]), axis);
        }
        step_inside(walk, &rays, path_lanes_before(first, count));
    }
}

// Takes rays whose origins, directions and cells are in the zone's own terms.
SIMD_INLINE Inside mirror(const Walk *walk, const Between *rays, Ints zone) {
    Inside inside;
    inside.key = rays->key;
    inside.tag = rays->tag;
    inside.zone = zone;
    PATH_EACH_AXIS (axis) {
        const Ints down = descends(rays->tag, axis);
        inside.origin[axis] =
            floats_select(down, (float)mirror_side(walk) - rays->origin[axis], rays->origin[axis]);
        inside.direction[axis] = floats_abs(rays->direction[axis]);
        inside.cell[axis] = rays->cell[axis] ^ (down & (mirror_side(walk) - 1));
    }
    return inside;
}

// Rays that start outside a box go to where they enter it. Gives the lanes that are in it then.
SIMD_INLINE Ints enter_box(CoreBox box, Between *rays, Ints live) {
    Ints is_outside = ints(0);
    PATH_EACH_AXIS (axis) {
        rays->cell[axis] = ints_floor(floats_clamp(rays->origin[axis], -0x1p30f, 0x1p30f));
        is_outside |= (rays->cell[axis] - box.low.at[axis]) | (box.high.at[axis] - 1 - rays->cell[axis]);
    }
    rays->key = ints(RAYCAST_INSIDE);
    is_outside = (is_outside & live) >> 31;
    if (!ints_sign_bits(is_outside)) return live;
    Floats end = floats(INFINITY);
    Ints key = ints(RAYCAST_INSIDE);
    PATH_EACH_AXIS (axis) {
        const Floats inverse = 1.0f / rays->direction[axis];
        const Floats at_low = ((float)box.low.at[axis] - rays->origin[axis]) * inverse,
                     at_high = ((float)box.high.at[axis] - rays->origin[axis]) * inverse;
        key = ints_max(key, raycast_keys(floats_min(at_low, at_high), axis));
        end = floats_min(floats_max(at_low, at_high), end);
    }
    rays->key = key & is_outside;
    PATH_EACH_AXIS (axis) {
        const Floats at = rays->origin[axis] + (Floats)key * rays->direction[axis];
        const Ints cell = ints_floor(
            floats_clamp(at, (float)box.low.at[axis], (float)(box.high.at[axis] - 1)));
        rays->cell[axis] = ints_select(
            is_outside, ints_min(ints_max(cell, ints(box.low.at[axis])), ints(box.high.at[axis] - 1)),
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
    rays->tag = (first + SIMD_LANE_INDEX) << OCTANT_BITS;
    PATH_EACH_AXIS (axis) {
        rays->origin[axis] = floats_load(&walk->rays->origin[axis][first]);
        rays->direction[axis] = never_level(floats_load(&walk->rays->direction[axis][first]));
        rays->tag |= (Ints)rays->direction[axis] >> 31 & 1 << axis;
    }
    return enter_box(box, rays, live);
}

// Cells that are outside the bounds are dropped.
SIMD_INLINE void queue_between(Walk *walk, const Between *rays, Ints live) {
    const PathMap *map = walk->tracer->reader.map;
    PATH_EACH_AXIS (axis) {
        const Ints cell = rays->cell[axis] + map->corner.at[axis];
        live &= ~(cell - map->bounds.low.at[axis]) & (cell - map->bounds.high.at[axis]);
    }
    const SimdPacking packing = simd_packing(ints_sign_bits(live));
    __typeof__(walk->tracer->between) *queue = &walk->tracer->between;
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

SIMD_INLINE Ints table_index(const Ints cell[3], int level, int bits) {
    const int last = (1 << bits) - 1;
    return (cell[0] >> level & last) | (cell[1] >> level & last) << bits |
           (cell[2] >> level & last) << 2 * bits;
}

// Other threads write entries meanwhile. Each is one word, and what it names was written before.
SIMD_INLINE Ints find_entries(const Walk *walk, const Ints cell[3], Ints live) {
    PathReader *reader = &walk->tracer->reader;
    const PathMap *map = reader->map;
    int level = map->root_level;
    Ints at = table_index(cell, level, PATH_ROOT_BITS) + (int32_t)map->root;
    Ints entries = ints_gather(walk->words, &at);
    for (Ints is_node;
         ints_sign_bits(is_node = live & ints_equal(entries & PATH_KIND_MASK, ints(PATH_NODE)));) {
        level -= PATH_NODE_BITS;
        at = is_node & (place_of(entries) + table_index(cell, level, PATH_NODE_BITS));
        entries = ints_select(is_node, ints_gather(walk->words, &at), entries);
    }
    for (unsigned rest = ints_sign_bits(live & ints_equal(entries & PATH_KIND_MASK, ints(PATH_PENDING)));
         rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        entries[lane] = (int32_t)path_map_entry(
            reader, core_cell_add(map->corner, raycast_cell_in_lane(cell, lane)));
    }
    return entries & live;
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
    const Inside inside = mirror(walk, &local, entries);
    queue_inside(walk, &inside, lanes);
}

// The cell from `near` to `far` that a ray is in at the time of its key. `near` comes first on its
// way, and is where it is on the axis of the key.
SIMD_INLINE Ints cell_between(const Walk *walk, const Between *rays, int axis, Ints near, Ints far) {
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
            raycast_keys((floats_from_ints(plane) - rays->origin[axis]) / rays->direction[axis], axis) & INT32_MAX;
    }
    rays->key = ints_min(ints_min(keys[0], keys[1]), keys[2]);
    PATH_EACH_AXIS (axis)
        rays->cell[axis] = ints_select(ints_equal(keys[axis], rays->key),
                                       far[axis] + (descends(rays->tag, axis) | 1),
                                       cell_between(walk, rays, axis, rays->cell[axis], far[axis]));
    queue_between(walk, rays, lanes);
}

// A medium ends where an empty cube starts.
SIMD_INLINE void stop_at_empty_cubes(const Walk *walk, const Between *rays, Ints lanes) {
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest), number = rays->tag[lane] >> OCTANT_BITS;
        walk->hits->key[number] = rays->key[lane];
        walk->hits->material[number] = CORE_AIR;
        for (int axis = 0; axis < 3; axis++)
            walk->hits->low[axis][number] = rays->cell[axis][lane] - anchor_offset(walk, axis);
    }
}

SIMD_INLINE void pass_between(Walk *walk) {
    const __typeof__(walk->tracer->between) *queue = &walk->tracer->between;
    const int count = walk->between;
    walk->tracer->steps += (uint64_t)count;
    walk->between = 0;
    PATH_EACH_VECTOR (first, count) {
        const Ints live = path_lanes_before(first, count);
        Between rays;
        rays.key = ints_load(&queue->key[first]);
        rays.tag = ints_load(&queue->tag[first]);
        PATH_EACH_AXIS (axis) {
            rays.origin[axis] = floats_load(&queue->origin[axis][first]);
            rays.direction[axis] = floats_load(&queue->direction[axis][first]);
            rays.cell[axis] = live & ints_load(&queue->cell[axis][first]);
        }
        const Ints entries = find_entries(walk, rays.cell, live);
        const Ints is_zone = ints_equal(entries & PATH_KIND_MASK, ints(PATH_ZONE));
        if (ints_sign_bits(is_zone)) enter_zones(walk, &rays, entries, is_zone);
        if (walk->is_in_medium)
            stop_at_empty_cubes(walk, &rays, live & ~is_zone);
        else if (ints_sign_bits(live & ~is_zone))
            cross_empty_cubes(walk, &rays, entries, live & ~is_zone);
    }
}

SIMD_INLINE Ints zone_origin(const Walk *walk, Ints zone, int axis) {
    const Ints place = place_of(zone);
    return ints_gather(walk->words + axis, &place);
}

// Rays that have left their zones go back to the map.
SIMD_INLINE void pass_leaving(Walk *walk) {
    const __typeof__(walk->tracer->leaving) *queue = &walk->tracer->leaving;
    const PathMap *map = walk->tracer->reader.map;
    PATH_EACH_VECTOR (first, walk->leaving) {
        const Ints live = path_lanes_before(first, walk->leaving);
        const Ints zone = live & ints_load(&queue->zone[first]);
        const Ints size = ints_low_bits(live & (level_of(zone) - PATH_ZONE_LEVEL)) + 1;
        Between rays;
        rays.key = ints_load(&queue->key[first]);
        rays.tag = live & ints_load(&queue->tag[first]);
        const Ints number = rays.tag >> OCTANT_BITS;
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
    const __typeof__(walk->tracer->stopped) *queue = &walk->tracer->stopped;
    for (int index = 0; index < walk->stopped; index++)
        walk->hits->key[queue->tag[index] >> OCTANT_BITS] = queue->key[index];
}

SIMD_INLINE void report_cells(const Walk *walk) {
    __typeof__(walk->tracer->stopped) *queue = &walk->tracer->stopped;
    const PathMap *map = walk->tracer->reader.map;
    PathInts *lows = walk->tracer->between.cell; // It is no longer in use.
    PATH_EACH_VECTOR (first, walk->stopped) {
        const Ints live = path_lanes_before(first, walk->stopped);
        const Ints zone = walk->is_whole ? ints(0) : live & ints_load(&queue->zone[first]);
        const Ints detail = walk->is_whole ? ints(0) : live & (level_of(zone) - PATH_ZONE_LEVEL);
        Ints cell[3], materials;
        PATH_EACH_AXIS (axis) {
            cell[axis] = live & axis_of(ints_load(&queue->cell[first]), axis);
            ints_store(&lows[axis][first],
                       walk->is_whole ? cell[axis]
                                      : zone_origin(walk, zone, axis) - map->anchor.at[axis] +
                                            (cell[axis] << detail));
        }
        const Ints word = brick_word(walk, cell, zone);
        const Ints material =
            walk->is_in_medium ? gather_cell(walk, word, cell, &materials)
                               : gather_material(walk, gather_field(walk, MATERIALS_WORD, word), cell);
        ints_store(&queue->cell[first], material | detail << PATH_DETAIL_SHIFT);
    }
    PathHits *hits = walk->hits;
    for (int index = 0; index < walk->stopped; index++) {
        const int number = queue->tag[index] >> OCTANT_BITS;
        hits->key[number] = queue->key[index];
        hits->material[number] = queue->cell[index];
        PATH_EACH_AXIS (axis) hits->low[axis][number] = lows[axis][index];
    }
}

SIMD_INLINE void trace(PathTracer *tracer, const PathRays *rays, int count, PathQuery query,
                       PathHits *hits, bool is_whole, bool is_in_medium) {
    const PathMap *map = tracer->reader.map;
    Walk walk = {tracer,    rays, hits, map->store.words + map->whole,
                 map->size, .is_whole = is_whole, .is_in_medium = is_in_medium};
    const CoreBox box = is_whole ? (CoreBox){.high = map->size}
                                 : (CoreBox){core_cell_subtract(map->bounds.low, map->anchor),
                                             core_cell_subtract(map->bounds.high, map->anchor)};
    PATH_EACH_VECTOR (first, count) {
        Between started;
        const Ints live =
            start_rays(&walk, first, count, query == PATH_FINDS_BOUNDARIES, box, &started);
        if (!ints_sign_bits(live)) continue;
        if (is_whole) {
            PATH_EACH_AXIS (axis) started.cell[axis] &= live;
            Inside inside = mirror(&walk, &started, ints(0));
            step_inside(&walk, &inside, live);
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
