// Glowing cells as lights. The open glowing faces of a leaf that look one way shine as one emitter,
// so a lone lamp has six, which softens its shadows, and a lake of lava has few.
#include "svo/light/roofs.h"
#include "svo/light/sites.h"
#include "svo/tree/leaves.h"

#define FACE_POWER 1.5f // Of a face with a glow of 1.
#define NEAR_SQUARED 4  // Keeps the light finite beside a lamp.
#define FAINTEST 0.001f // Light that is not worth a ray.

typedef struct {
    CoreCell cell; // In front of one of its faces, or round a small shape.
    int16_t axis, side;
    int reach; // The least squared distance at which it is sure to be too faint for a ray.
    float color[3];
} Emitter;

typedef struct {
    int count;
    _Atomic SvoLampLight *cells; // 0 until it is asked for. Only in SVO_LIGHT_LAMPS, with a count.
    uint64_t lit_leaves;         // Likewise: all that an emitter may light.
    Emitter all[];
} Emitters;

enum { MOST_IN_A_BRICK = CORE_FACES * SVO_BRICK_LEAVES };
#define IS_KNOWN (1U << 31) // Tells a cell that is dark from one that was never asked for.

SvoLampLight svo_lamp_pack(const float color[3]) {
    SvoLampLight light = 0;
    for (int channel = 0; channel < 3; channel++) {
        float root = sqrtf(fminf(color[channel] / SVO_BRIGHTEST_LAMP_LIGHT, 1));
        light |= (uint32_t)(root * SVO_LAMP_ROOT_MAX + 0.5f) << SVO_LAMP_BITS * channel;
    }
    return light;
}

// The one of these cells that is nearest to their centre.
static int middle_of(SvoMask cells) {
    int count = __builtin_popcountll(cells), sum[3] = {0}, middle = 0, least = INT32_MAX;
    for (SvoMask rest = cells; rest; rest &= rest - 1)
        for (int axis = 0; axis < 3; axis++) sum[axis] += __builtin_ctzll(rest) >> 2 * axis & 3;
    for (SvoMask rest = cells; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest), squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            int offset = (index >> 2 * axis & 3) * count - sum[axis];
            squared += offset * offset;
        }
        if (squared < least) middle = index;
        least = core_min(least, squared);
    }
    return middle;
}

// The most that share_at gives at this distance.
static float falloff(int squared) {
    float fade = 1 - (float)squared / (SVO_LAMP_RANGE * SVO_LAMP_RANGE);
    return fade * fade / (float)(squared + NEAR_SQUARED);
}

// A faint lamp, such as a cave's lichen, is not worth a ray well within the range.
static int find_reach(const float color[3]) {
    const float room_for_rounding = 1.01f, power = color[0] + color[1] + color[2];
    int low = 0, high = SVO_LAMP_RANGE * SVO_LAMP_RANGE;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (room_for_rounding * falloff(middle) * power >= FAINTEST)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Emitter join_faces(SvoReader *reader, CoreCell leaf, SvoMask faces, int axis, int side) {
    Emitter emitter = {svo_leaf_cell(leaf, middle_of(faces)), (int16_t)axis, (int16_t)side,
                       .reach = 0};
    // A torch lights its own cell too, and so the floor that it stands on.
    const CorePalette *palette = reader->tree->source.palette;
    if (!palette->has_shapes ||
        core_material_covers(palette, svo_reader_cell(reader, emitter.cell, 0)))
        emitter.cell.at[axis] += side;
    // Power grows more slowly than area, or a glowing floor would burn out all that stands on it.
    float power = FACE_POWER / sqrtf((float)__builtin_popcountll(faces));
    for (; faces; faces &= faces - 1) {
        const CoreMaterial *material = core_palette_get(
            palette, svo_reader_cell(reader, svo_leaf_cell(leaf, __builtin_ctzll(faces)), 0));
        for (int channel = 0; channel < 3; channel++) {
            float root = (float)(material->color >> (16 - 8 * channel) & 0xff) / 255;
            emitter.color[channel] += power * material->glow * root * root;
        }
    }
    emitter.reach = find_reach(emitter.color);
    return emitter;
}

static SvoMask glowing_cells(SvoReader *reader, CoreCell leaf) {
    SvoLeafPart parts[SVO_LEAF_CELLS];
    SvoMask glowing = 0;
    for (int part = svo_reader_leaf_parts(reader, leaf, parts); part-- > 0;)
        if (core_palette_get(reader->tree->source.palette, parts[part].material)->glow > 0)
            glowing |= parts[part].cells;
    return glowing;
}

static int find_in_leaf(SvoReader *reader, CoreCell leaf, SvoMask glowing,
                        Emitter found[CORE_FACES]) {
    int count = 0;
    for (int face = 0; face < CORE_FACES; face++) {
        int axis = face / 2, side = face % 2 ? 1 : -1;
        CoreCell beside = leaf;
        beside.at[axis] += side * SVO_LEAF_SIDE;
        SvoMask own = svo_light_memo(reader, leaf)->opaque | glowing;
        SvoMask next = svo_light_memo(reader, beside)->opaque | glowing_cells(reader, beside);
        SvoMask covered =
            side > 0 ? svo_mask_slide(own, next, axis, 1) : svo_mask_slide(next, own, axis, 3);
        if (glowing & ~covered)
            found[count++] = join_faces(reader, leaf, glowing & ~covered, axis, side);
    }
    return count;
}

static void *make_emitters(SvoReader *reader, SvoBrickAddress brick) {
    const CoreCell origin = brick.origin;
    Emitter found[MOST_IN_A_BRICK];
    int count = 0;
    SvoLeaves glowing;
    glowing.any = 0;
    if (svo_may_have_lamps(reader, origin))
        svo_read_leaves(reader, origin, 0, SVO_LEAF_SIDE, SVO_GLOWING_CELLS, &glowing);
    for (uint64_t rest = glowing.any; rest; rest &= rest - 1) {
        const int leaf = __builtin_ctzll(rest);
        count +=
            find_in_leaf(reader, svo_leaf_origin(origin, leaf), glowing.of[leaf], &found[count]);
    }
    size_t bytes = (size_t)count * sizeof *found;
    Emitters *emitters = svo_light_make_room(reader, sizeof *emitters + bytes);
    if (!emitters) return NULL;
    emitters->count = count;
    memcpy(emitters->all, found, bytes);
    return emitters;
}

static inline bool may_light_cube(const Emitter *emitter, CoreCell origin, int side) {
    const int last = side - 1;
    const int low = origin.at[emitter->axis] - emitter->cell.at[emitter->axis];
    if (emitter->side > 0 ? low + last < 0 : low > 0) return false;
    int squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        int offset = emitter->cell.at[axis] - origin.at[axis];
        int gap = offset - core_clamp(offset, 0, last);
        squared += gap * gap;
    }
    return squared < emitter->reach;
}

static void add_lit_leaves(const Emitter *emitter, CoreCell origin, uint64_t *lit) {
    for (uint64_t rest = ~*lit; rest; rest &= rest - 1) {
        const int leaf = __builtin_ctzll(rest);
        *lit |= (uint64_t)may_light_cube(emitter, svo_leaf_origin(origin, leaf), SVO_LEAF_SIDE)
                << leaf;
    }
}

// Counts those that may light the brick. Copies them to `to`, or if that is NULL, adds to `lit`.
static int gather_emitters(SvoReader *reader, CoreCell origin, Emitter *to, uint64_t *lit) {
    int count = 0;
    for (int neighbour = 0; neighbour < 27; neighbour++) {
        CoreCell brick = core_cell(origin.x + (neighbour % 3 - 1) * CORE_BLOCK_SIDE,
                                   origin.y + (neighbour / 9 - 1) * CORE_BLOCK_SIDE,
                                   origin.z + (neighbour / 3 % 3 - 1) * CORE_BLOCK_SIDE);
        if (!svo_is_in_world(brick) ||
            (svo_has_veins(reader) && svo_reader_brick(reader, brick, 0).ref == SVO_EMPTY))
            continue;
        const Emitters *own =
            svo_light_part(reader, svo_fine_brick(brick), SVO_LIGHT_EMITTERS, make_emitters);
        for (int i = 0; own && i < own->count; i++) {
            if (!may_light_cube(&own->all[i], origin, CORE_BLOCK_SIDE)) continue;
            if (to)
                to[count] = own->all[i];
            else
                add_lit_leaves(&own->all[i], origin, lit);
            count++;
        }
    }
    return count;
}

static bool is_lit_leaf(const Emitters *lamps, CoreCell cell) {
    return lamps && lamps->lit_leaves >> svo_mask_index_of(cell, SVO_LEAF_LEVEL) & 1;
}

// One allocation holds the emitters that reach the brick, and after them the light of the cells of
// its lit leaves.
static void *make_lamps(SvoReader *reader, SvoBrickAddress brick) {
    uint64_t lit = 0;
    const int count = gather_emitters(reader, brick.origin, NULL, &lit);
    const size_t cells = (size_t)__builtin_popcountll(lit) * SVO_LEAF_CELLS;
    Emitters *lamps = svo_light_make_room(reader, sizeof *lamps + (size_t)count * sizeof(Emitter) +
                                                      cells * sizeof(SvoLampLight));
    if (!lamps || !lit) return lamps;
    lamps->count = gather_emitters(reader, brick.origin, lamps->all, NULL);
    lamps->cells = (void *)&lamps->all[count];
    lamps->lit_leaves = lit;
    return lamps;
}

static _Atomic SvoLampLight *kept_light(const Emitters *lamps, CoreCell cell) {
    const uint64_t before = ((uint64_t)1 << svo_mask_index_of(cell, SVO_LEAF_LEVEL)) - 1;
    return &lamps->cells[__builtin_popcountll(lamps->lit_leaves & before) * SVO_LEAF_CELLS +
                         svo_mask_index_of(cell, 0)];
}

// Where a cell lies from an emitter.
typedef struct {
    int squared, ahead;
} Bearing;

static Bearing bearing_of(const Emitter *emitter, CoreCell cell) {
    const CoreCell offset = core_cell_subtract(cell, emitter->cell);
    return (Bearing){offset.x * offset.x + offset.y * offset.y + offset.z * offset.z,
                     (cell.at[emitter->axis] - emitter->cell.at[emitter->axis]) * emitter->side};
}

// The share of an emitter's power that would get there, ahead of it, with nothing in the way.
static float share_at(Bearing to) {
    float fade = 1 - (float)to.squared / (SVO_LAMP_RANGE * SVO_LAMP_RANGE);
    float facing = ((float)to.ahead + 0.5f) / sqrtf((float)(to.squared + to.ahead) + 0.25f);
    return fade * fade * (0.3f + 0.7f * facing) / (float)(to.squared + NEAR_SQUARED);
}

// Of up to 64. Most are too far or face away, which no branch could foretell.
static uint64_t those_in_reach(const Emitter *emitters, int count, CoreCell cell) {
    uint64_t near = 0;
    for (int i = 0; i < count; i++) {
        const Bearing to = bearing_of(&emitters[i], cell);
        near |= (uint64_t)((to.squared < emitters[i].reach) & (to.ahead >= 0)) << i;
    }
    return near;
}

static void add_light(SvoReader *reader, const Emitters *lamps, CoreCell cell, float sum[3]) {
    for (int first = 0; first < lamps->count; first += 64)
        for (uint64_t near =
                 those_in_reach(&lamps->all[first], core_min(lamps->count - first, 64), cell);
             near; near &= near - 1) {
            const Emitter *emitter = &lamps->all[first + __builtin_ctzll(near)];
            const float *color = emitter->color, share = share_at(bearing_of(emitter, cell));
            if (share * (color[0] + color[1] + color[2]) < FAINTEST ||
                !svo_light_passes(reader, cell, emitter->cell))
                continue;
            for (int channel = 0; channel < 3; channel++) sum[channel] += share * color[channel];
        }
}

// With its hue kept.
static SvoLampLight level_off(float sum[3]) {
    float scale = 1 / (1 + fmaxf(fmaxf(sum[0], sum[1]), sum[2]) / SVO_BRIGHTEST_LAMP_LIGHT);
    for (int channel = 0; channel < 3; channel++) sum[channel] *= scale;
    return svo_lamp_pack(sum);
}

bool svo_lamps_may_reach(SvoReader *reader, CoreCell cell) {
    if (!reader->tree->source.palette->has_glow || !svo_is_in_world(cell)) return false;
    const Emitters *lamps =
        svo_light_part(reader, svo_fine_brick(cell), SVO_LIGHT_LAMPS, make_lamps);
    return is_lit_leaf(lamps, cell);
}

SvoLampLight svo_lamp_light(SvoReader *reader, CoreCell cell) {
    if (!reader->tree->source.palette->has_glow || !svo_is_in_world(cell)) return 0;
    const Emitters *lamps =
        svo_light_part(reader, svo_fine_brick(cell), SVO_LIGHT_LAMPS, make_lamps);
    if (!is_lit_leaf(lamps, cell)) return 0;
    _Atomic SvoLampLight *kept = kept_light(lamps, cell);
    SvoLampLight light = atomic_load_explicit(kept, memory_order_relaxed);
    if (light) return light & ~IS_KNOWN;
    float sum[3] = {0};
    add_light(reader, lamps, cell, sum);
    light = level_off(sum);
    if (!reader->starved) atomic_store_explicit(kept, light | IS_KNOWN, memory_order_relaxed);
    return light;
}

enum { NOT_ASKED, FAR_FROM_LAMPS, NEAR_LAMPS };

// For each leaf: for its cells under a roof, and for the others.
static void *make_near_lamps(SvoReader *reader, SvoBrickAddress brick) {
    (void)brick;
    return svo_light_make_room(reader, (size_t)2 * SVO_BRICK_LEAVES);
}

static bool stop_at_once(SvoReader *reader, CoreCell origin, void *context) {
    (void)reader, (void)origin, (void)context;
    return false;
}

// May a lamp reach the coarse cell, or the one beyond any of its faces? It goes by the cell's leaf.
static bool is_near_lamps(SvoReader *reader, SvoLitCell lit) {
    const CoreCell cell = lit.cell;
    const int detail = lit.detail;
    const SvoBrickAddress brick = {core_cell_align(cell, CORE_BLOCK_LEVEL + detail), detail};
    _Atomic uint8_t *leaves = svo_light_part(reader, brick, SVO_LIGHT_NEAR_LAMPS, make_near_lamps);
    if (!leaves) return false;
    const int level = SVO_LEAF_LEVEL + detail;
    _Atomic uint8_t *kept = &leaves[2 * svo_mask_index_of(cell, level) + lit.is_outdoors];
    uint8_t state = atomic_load_explicit(kept, memory_order_relaxed);
    if (state != NOT_ASKED) return state == NEAR_LAMPS;
    const CoreBox round = core_box_grow(core_box_cube(core_cell_align(cell, level), level),
                                        SVO_LAMP_RANGE + (1 << detail));
    state =
        svo_visit_lamp_sites(reader, lit, round, stop_at_once, NULL) ? FAR_FROM_LAMPS : NEAR_LAMPS;
    if (!reader->starved) atomic_store_explicit(kept, state, memory_order_relaxed);
    return state == NEAR_LAMPS;
}

// A full-detail cell that is found only once there is a lamp to light it.
typedef struct {
    CoreCell cell;
    int axis, side, steps_left; // How it may move out of opaque cells.
    float sum[3];
} Probe;

static bool add_site(SvoReader *reader, CoreCell origin, void *context) {
    Probe *probe = context;
    const Emitters *own =
        svo_light_part(reader, svo_fine_brick(origin), SVO_LIGHT_EMITTERS, make_emitters);
    if (!own || own->count == 0) return true;
    for (; svo_is_blocked(reader, probe->cell, 0); probe->cell.at[probe->axis] += probe->side)
        if (probe->steps_left-- == 0) return false;
    add_light(reader, own, probe->cell, probe->sum);
    return true;
}

static bool may_be_lit(const SvoReader *reader, CoreCell cell, int detail) {
    return detail <= SVO_COARSEST_LAMPS && reader->tree->source.palette->has_glow &&
           svo_is_in_world(cell);
}

static SvoLampLight light_probe(SvoReader *reader, Probe probe, int detail) {
    if (!may_be_lit(reader, probe.cell, detail)) return 0;
    CoreCell front = probe.cell;
    front.at[probe.axis] += probe.side * (1 << detail);
    const SvoLitCell lit = {probe.cell, detail,
                            svo_has_veins(reader) && svo_is_under_sky(reader, front, detail)};
    if (!is_near_lamps(reader, lit)) return 0;
    CoreCell last = probe.cell;
    last.at[probe.axis] += probe.side * probe.steps_left;
    const CoreBox path = core_box_join(core_box_cube(probe.cell, 0), core_box_cube(last, 0));
    svo_visit_lamp_sites(reader, lit, core_box_grow(path, SVO_LAMP_RANGE), add_site, &probe);
    return level_off(probe.sum);
}

// That of the first open cell on the way out from its centre, so that no light leaks through a wall
// that coarse cells have lost.
SvoLampLight svo_coarse_lamp_light(SvoReader *reader, CoreCell cell, int detail, int axis,
                                   int side) {
    const int32_t half = 1 << (detail - 1);
    const CoreCell centre =
        core_cell_add(core_cell_align(cell, detail), core_cell(half, half, half));
    return light_probe(reader, (Probe){centre, axis, side, .steps_left = 3 * half - (side > 0)},
                       detail);
}

// A hash table. An entry has a cell's place in the brick above its light, and IS_KNOWN.
enum { PLACE_BITS = CORE_BLOCK_LEVEL + SVO_COARSEST_LAMPS, PROBE_TRIES = 8 };
_Static_assert(3 * PLACE_BITS <= 32, "a place must fit half an entry");

static int probe_bits(int detail) { return 5 + detail; }

static void *make_probes(SvoReader *reader, SvoBrickAddress brick) {
    return svo_light_make_room(reader, sizeof(uint64_t) << probe_bits(brick.detail));
}

// It is kept, since thousands of distant objects may ask in every frame.
SvoLampLight svo_lamp_light_from_afar(SvoReader *reader, CoreCell cell, int detail) {
    if (!may_be_lit(reader, cell, detail)) return 0;
    const SvoBrickAddress brick = {core_cell_align(cell, CORE_BLOCK_LEVEL + detail), detail};
    _Atomic uint64_t *table = svo_light_part(reader, brick, SVO_LIGHT_PROBES, make_probes);
    if (!table) return 0;
    const CoreCell own = core_cell_subtract(cell, brick.origin);
    const uint32_t place = (uint32_t)((own.z << PLACE_BITS | own.y) << PLACE_BITS | own.x);
    uint32_t slot = place * 0x9e3779b1U >> (32 - probe_bits(detail));
    for (int tries = 0; tries < PROBE_TRIES; tries++) {
        slot = (slot + 1) % (1U << probe_bits(detail));
        const uint64_t entry = atomic_load_explicit(&table[slot], memory_order_relaxed);
        if (!entry) break;
        if (entry >> 32 == place) return (SvoLampLight)entry & ~IS_KNOWN;
    }
    const SvoLampLight light = light_probe(reader, (Probe){cell, 1, 1, .steps_left = 1}, detail);
    if (!reader->starved)
        atomic_store_explicit(&table[slot], (uint64_t)place << 32 | light | IS_KNOWN,
                              memory_order_relaxed);
    return light;
}
