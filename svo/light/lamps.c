// Glowing cells as lights. The open glowing faces of a leaf that look one way shine as one emitter,
// so a lone lamp has six, which softens its shadows, and a lake of lava has few.
#include "svo/leaves.h"
#include "svo/light/parts.h"

#define FACE_POWER 1.5f // Of a face with a glow of 1.
#define NEAR_SQUARED 4  // Keeps the light finite beside a lamp.
#define FAINTEST 0.001f // Light that is not worth a ray.

typedef struct {
    CoreCell cell; // In front of one of its faces.
    int16_t axis, side;
    float color[3];
} Emitter;

typedef struct {
    int count;
    _Atomic SvoLampLight *cells; // 0 until it is asked for. Only in SVO_LIGHT_LAMPS, with a count.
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

static CoreCell cell_in_leaf(CoreCell leaf, int index) {
    return core_cell_add(leaf, svo_mask_cell(index));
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

static Emitter join_faces(SvoReader *reader, CoreCell leaf, SvoMask faces, int axis, int side) {
    Emitter emitter = {cell_in_leaf(leaf, middle_of(faces)), (int16_t)axis, (int16_t)side, {0}};
    emitter.cell.at[axis] += side;
    // Power grows more slowly than area, or a glowing floor would burn out all that stands on it.
    float power = FACE_POWER / sqrtf((float)__builtin_popcountll(faces));
    for (; faces; faces &= faces - 1) {
        const CoreMaterial *material = core_palette_get(
            reader->tree->source.palette,
            svo_reader_cell(reader, cell_in_leaf(leaf, __builtin_ctzll(faces)), 0));
        for (int channel = 0; channel < 3; channel++) {
            float root = (float)(material->color >> (16 - 8 * channel) & 0xff) / 255;
            emitter.color[channel] += power * material->glow * root * root;
        }
    }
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
        SvoMask own = svo_light_blockers(reader, leaf) | glowing;
        SvoMask next = svo_light_blockers(reader, beside) | glowing_cells(reader, beside);
        SvoMask covered =
            side > 0 ? svo_mask_slide(own, next, axis, 1) : svo_mask_slide(next, own, axis, 3);
        if (glowing & ~covered)
            found[count++] = join_faces(reader, leaf, glowing & ~covered, axis, side);
    }
    return count;
}

static void *make_emitters(SvoReader *reader, CoreCell origin) {
    Emitter found[MOST_IN_A_BRICK];
    int count = 0;
    SvoLeaves glowing;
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

static bool reaches_brick(const Emitter *emitter, CoreCell origin) {
    int squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        int offset = emitter->cell.at[axis] - origin.at[axis];
        int gap = offset - core_clamp(offset, 0, CORE_BLOCK_SIDE - 1);
        squared += gap * gap;
    }
    return squared < SVO_LAMP_RANGE * SVO_LAMP_RANGE;
}

// Counts those that reach the brick, and copies them to `to` unless it is NULL.
static int gather_emitters(SvoReader *reader, CoreCell origin, Emitter *to) {
    int count = 0;
    for (int neighbour = 0; neighbour < 27; neighbour++) {
        CoreCell brick = core_cell(origin.x + (neighbour % 3 - 1) * CORE_BLOCK_SIDE,
                                   origin.y + (neighbour / 9 - 1) * CORE_BLOCK_SIDE,
                                   origin.z + (neighbour / 3 % 3 - 1) * CORE_BLOCK_SIDE);
        if (!svo_is_in_world(brick) || svo_reader_brick(reader, brick, 0).ref == SVO_EMPTY)
            continue;
        const Emitters *own = svo_light_part(reader, brick, SVO_LIGHT_EMITTERS, make_emitters);
        for (int i = 0; own && i < own->count; i++) {
            if (!reaches_brick(&own->all[i], origin)) continue;
            if (to) to[count] = own->all[i];
            count++;
        }
    }
    return count;
}

// One allocation holds the emitters that reach the brick, and after them the light of its cells.
static void *make_lamps(SvoReader *reader, CoreCell origin) {
    int count = gather_emitters(reader, origin, NULL);
    size_t cell_bytes = count ? CORE_BLOCK_CELLS * sizeof(SvoLampLight) : 0;
    Emitters *lamps =
        svo_light_make_room(reader, sizeof *lamps + (size_t)count * sizeof(Emitter) + cell_bytes);
    if (!lamps || count == 0) return lamps;
    lamps->count = gather_emitters(reader, origin, lamps->all);
    lamps->cells = (void *)&lamps->all[count];
    return lamps;
}

// The share of an emitter's power that would reach a cell with nothing in the way.
static float share_at(const Emitter *emitter, CoreCell cell) {
    int squared = 0,
        ahead = (cell.at[emitter->axis] - emitter->cell.at[emitter->axis]) * emitter->side;
    for (int axis = 0; axis < 3; axis++) {
        int offset = cell.at[axis] - emitter->cell.at[axis];
        squared += offset * offset;
    }
    if (squared >= SVO_LAMP_RANGE * SVO_LAMP_RANGE || ahead < 0) return 0;
    float fade = 1 - (float)squared / (SVO_LAMP_RANGE * SVO_LAMP_RANGE);
    float facing = ((float)ahead + 0.5f) / sqrtf((float)(squared + ahead) + 0.25f);
    return fade * fade * (0.3f + 0.7f * facing) / (float)(squared + NEAR_SQUARED);
}

static SvoLampLight shed_on(SvoReader *reader, const Emitters *lamps, CoreCell cell) {
    float sum[3] = {0};
    for (const Emitter *emitter = lamps->all; emitter < lamps->all + lamps->count; emitter++) {
        const float *color = emitter->color;
        float share = share_at(emitter, cell);
        if (share * (color[0] + color[1] + color[2]) < FAINTEST ||
            !svo_light_passes(reader, cell, emitter->cell))
            continue;
        for (int channel = 0; channel < 3; channel++) sum[channel] += share * color[channel];
    }
    // Levels off with its hue kept.
    float scale = 1 / (1 + fmaxf(fmaxf(sum[0], sum[1]), sum[2]) / SVO_BRIGHTEST_LAMP_LIGHT);
    for (int channel = 0; channel < 3; channel++) sum[channel] *= scale;
    return svo_lamp_pack(sum);
}

bool svo_lamps_may_reach(SvoReader *reader, CoreCell cell) {
    if (!reader->tree->source.palette->has_glow || !svo_is_in_world(cell)) return false;
    const Emitters *lamps = svo_light_part(reader, core_cell_align(cell, CORE_BLOCK_LEVEL),
                                           SVO_LIGHT_LAMPS, make_lamps);
    return lamps && lamps->count > 0;
}

SvoLampLight svo_lamp_light(SvoReader *reader, CoreCell cell) {
    if (!reader->tree->source.palette->has_glow || !svo_is_in_world(cell)) return 0;
    const Emitters *lamps = svo_light_part(reader, core_cell_align(cell, CORE_BLOCK_LEVEL),
                                           SVO_LIGHT_LAMPS, make_lamps);
    if (!lamps || lamps->count == 0) return 0;
    _Atomic SvoLampLight *kept = &lamps->cells[core_block_index_of(cell)];
    SvoLampLight light = atomic_load_explicit(kept, memory_order_relaxed);
    if (light) return light & ~IS_KNOWN;
    light = shed_on(reader, lamps, cell);
    if (!reader->starved) atomic_store_explicit(kept, light | IS_KNOWN, memory_order_relaxed);
    return light;
}
