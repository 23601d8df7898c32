// From the light of cells to that of corners and points.
#include "svo/light/walls.h"

// The 3 x 3 cells in front of a face, row by row.
typedef struct {
    CoreCell cells[9];
    unsigned open;  // Bit i: cell i is not opaque, and is joined by faces to the middle one.
    bool is_walled; // The middle one is, and so counts only where no other does.
} Layer;

// In octal, so that each digit is a row of the layer.
static const unsigned cells_at_corner[4] = {0033, 0066, 0330, 0660};

static Layer read_layer(SvoReader *reader, CoreCell front, int axis) {
    const int across = axis == 0 ? 1 : 0, along = axis == 2 ? 1 : 2;
    Layer layer = {.is_walled = svo_is_walled(reader, front)};
    for (int i = 0; i < 9; i++) {
        layer.cells[i] = front;
        layer.cells[i].at[across] += i % 3 - 1;
        layer.cells[i].at[along] += i / 3 - 1;
        const bool is_open = i == 4 || !svo_stops_light(reader, layer.cells[i]);
        layer.open |= (unsigned)is_open << i;
    }
    const unsigned screened = layer.is_walled ? svo_screened_faces(reader, front) : 0;
    const unsigned beyond[4] = {0111, 0444, 0007, 0700};
    for (int side = 0; screened && side < 4; side++)
        if (screened >> (2 * (side < 2 ? across : along) + side % 2) & 1)
            layer.open &= ~beyond[side];
    const unsigned edges = 0252, diagonals = 0505;
    for (int corner = 0; corner < 4; corner++)
        if (!(layer.open & cells_at_corner[corner] & edges))
            layer.open &= ~(cells_at_corner[corner] & diagonals);
    return layer;
}

static float mean_at_corner(const Layer *layer, int corner, const float values[9]) {
    float sum = 0, count = 0;
    const unsigned middle = 1 << 4, cells = layer->open & cells_at_corner[corner];
    for (unsigned rest = layer->is_walled && cells != middle ? cells ^ middle : cells; rest;
         rest &= rest - 1) {
        sum += values[__builtin_ctz(rest)];
        count++;
    }
    return sum / count;
}

void svo_sky_at_corners(SvoReader *reader, CoreCell front, int axis, float corners[4]) {
    const Layer layer = read_layer(reader, front, axis);
    float values[9];
    for (int i = 0; i < 9; i++)
        values[i] = layer.open >> i & 1 ? svo_sky_light(reader, layer.cells[i]) : 0;
    for (int corner = 0; corner < 4; corner++)
        corners[corner] = mean_at_corner(&layer, corner, values);
}

// Asks each leaf that the layer reaches into.
static bool may_lamps_reach_layer(SvoReader *reader, CoreCell front, int axis) {
    const int across = axis == 0 ? 1 : 0, along = axis == 2 ? 1 : 2;
    const CoreCell first =
        core_cell_align(core_cell_subtract(front, core_cell(1, 1, 1)), SVO_LEAF_LEVEL);
    CoreCell leaf = front;
    for (leaf.at[along] = first.at[along]; leaf.at[along] <= front.at[along] + 1;
         leaf.at[along] += SVO_LEAF_SIDE)
        for (leaf.at[across] = first.at[across]; leaf.at[across] <= front.at[across] + 1;
             leaf.at[across] += SVO_LEAF_SIDE)
            if (svo_lamps_may_reach(reader, leaf)) return true;
    return false;
}

void svo_lamps_at_corners(SvoReader *reader, CoreCell front, int axis, SvoLampLight corners[4]) {
    memset(corners, 0, 4 * sizeof *corners);
    if (!reader->tree->source.palette->has_glow) return;
    if (!may_lamps_reach_layer(reader, front, axis)) return;
    const Layer layer = read_layer(reader, front, axis);
    float values[3][9];
    SvoLampLight any = 0;
    for (int i = 0; i < 9; i++) {
        SvoLampLight light = layer.open >> i & 1 ? svo_lamp_light(reader, layer.cells[i]) : 0;
        for (int channel = 0; channel < 3; channel++)
            values[channel][i] = svo_lamp_channel(light, channel);
        any |= light;
    }
    for (int corner = 0; corner < 4 && any; corner++) {
        float color[3];
        // Less reaches into a crease.
        float openness =
            0.2f + 0.2f * (float)__builtin_popcount(layer.open & cells_at_corner[corner]);
        for (int channel = 0; channel < 3; channel++)
            color[channel] = openness * mean_at_corner(&layer, corner, values[channel]);
        corners[corner] = svo_lamp_pack(color);
    }
}

SvoCellLight svo_light_of_cell(SvoReader *reader, CoreCell cell) {
    if (svo_blocks_light(reader, cell)) return (SvoCellLight){0};
    SvoCellLight own = {.light.sky = svo_sky_light(reader, cell),
                        .weight = svo_is_walled(reader, cell) ? SVO_WALLED_WEIGHT : 1};
    const SvoLampLight lamps = svo_lamp_light(reader, cell);
    for (int channel = 0; channel < 3; channel++)
        own.light.lamps[channel] = svo_lamp_channel(lamps, channel);
    return own;
}

static CoreCell corner_of(CoreCell first, int corner) {
    return core_cell_add(first, core_cell(corner & 1, corner >> 1 & 1, corner >> 2));
}

// Of the eight cells from `first`: are some walled, and none open?
static bool is_deep_in_wall(SvoReader *reader, CoreCell first) {
    bool has_wall = false;
    for (int corner = 0; corner < 8 && reader->tree->walls.count; corner++) {
        const CoreCell cell = corner_of(first, corner);
        if (svo_blocks_light(reader, cell)) continue;
        if (!svo_is_walled(reader, cell)) return false;
        has_wall = true;
    }
    return has_wall;
}

SvoLight svo_light_at(SvoReader *reader, CoreVec3 point) {
    CoreCell first;
    float past[3];
    for (int axis = 0; axis < 3; axis++) {
        double from_centre = core_clamp_real(point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX) - 0.5;
        first.at[axis] = (int32_t)floor(from_centre);
        past[axis] = (float)(from_centre - floor(from_centre));
    }
    while (is_deep_in_wall(reader, first)) first.y++;
    SvoLight light = {0};
    SvoCellLight cells[8];
    float total = 0, heaviest = 0;
    for (int corner = 0; corner < 8; corner++) {
        cells[corner] = svo_light_of_cell(reader, corner_of(first, corner));
        heaviest = fmaxf(heaviest, cells[corner].weight);
    }
    for (int corner = 0; corner < 8; corner++) {
        const SvoCellLight own = cells[corner];
        if (own.weight < heaviest) continue; // So a small wall does not shade its own position.
        float weight = own.weight;
        for (int axis = 0; axis < 3; axis++)
            weight *= SVO_LEAST_SHARE + (corner >> axis & 1 ? past[axis] : 1 - past[axis]);
        total += weight;
        light.sky += weight * own.light.sky;
        for (int channel = 0; channel < 3; channel++)
            light.lamps[channel] += weight * own.light.lamps[channel];
    }
    if (total == 0) return light;
    light.sky /= total;
    for (int channel = 0; channel < 3; channel++) light.lamps[channel] /= total;
    return light;
}

SvoLight svo_light_from_afar(SvoReader *reader, CoreVec3 point, int detail) {
    if (detail == 0 || !reader->tree->has_coarse) return svo_light_at(reader, point);
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] =
            (int32_t)floor(core_clamp_real(point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX));
    SvoLight light;
    const SvoLampLight lamps = svo_lamp_light_from_afar(reader, cell, detail);
    for (int channel = 0; channel < 3; channel++)
        light.lamps[channel] = svo_lamp_channel(lamps, channel);
    // Coarse ground may lie over its feet.
    for (int step = 0; step < 2 && svo_is_blocked(reader, cell, detail); step++)
        cell.y += 1 << detail;
    light.sky = svo_coarse_sky_light(reader, cell, detail);
    return light;
}
