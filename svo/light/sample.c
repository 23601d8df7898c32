// From the light of cells to that of corners and points.
#include "svo/light/parts.h"

// The 3 x 3 cells in front of a face, row by row.
typedef struct {
    CoreCell cells[9];
    unsigned open; // Bit i: cell i is not opaque, and is joined by faces to the middle one.
} Layer;

// In octal, so that each digit is a row of the layer.
static const unsigned cells_at_corner[4] = {0033, 0066, 0330, 0660};

static Layer read_layer(SvoReader *reader, CoreCell front, int axis) {
    const int across = axis == 0 ? 1 : 0, along = axis == 2 ? 1 : 2;
    Layer layer = {.open = 0};
    for (int i = 0; i < 9; i++) {
        layer.cells[i] = front;
        layer.cells[i].at[across] += i % 3 - 1;
        layer.cells[i].at[along] += i / 3 - 1;
        layer.open |= (unsigned)(i == 4 || !svo_blocks_light(reader, layer.cells[i])) << i;
    }
    const unsigned edges = 0252, diagonals = 0505;
    for (int corner = 0; corner < 4; corner++)
        if (!(layer.open & cells_at_corner[corner] & edges))
            layer.open &= ~(cells_at_corner[corner] & diagonals);
    return layer;
}

static float mean_at_corner(const Layer *layer, int corner, const float values[9]) {
    float sum = 0, count = 0;
    for (unsigned rest = layer->open & cells_at_corner[corner]; rest; rest &= rest - 1) {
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

static bool is_layer_in_one_brick(CoreCell front, int axis) {
    for (int other = 0; other < 3; other++) {
        const int32_t within = front.at[other] & (CORE_BLOCK_SIDE - 1);
        if (other != axis && (within == 0 || within == CORE_BLOCK_SIDE - 1)) return false;
    }
    return true;
}

void svo_lamps_at_corners(SvoReader *reader, CoreCell front, int axis, SvoLampLight corners[4]) {
    memset(corners, 0, 4 * sizeof *corners);
    if (!reader->tree->source.palette->has_glow) return;
    if (is_layer_in_one_brick(front, axis) && !svo_lamps_may_reach(reader, front)) return;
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

SvoLight svo_light_at(SvoReader *reader, CoreVec3 point) {
    CoreCell first;
    float past[3];
    for (int axis = 0; axis < 3; axis++) {
        double from_centre = core_clamp_real(point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX) - 0.5;
        first.at[axis] = (int32_t)floor(from_centre);
        past[axis] = (float)(from_centre - floor(from_centre));
    }
    SvoLight light = {0};
    float total = 0;
    for (int corner = 0; corner < 8; corner++) {
        CoreCell cell = first;
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            cell.at[axis] += corner >> axis & 1;
            // Never 0, so that any open corner can stand in for the blocked ones.
            weight *= 1e-3f + (corner >> axis & 1 ? past[axis] : 1 - past[axis]);
        }
        if (svo_blocks_light(reader, cell)) continue;
        total += weight;
        light.sky += weight * svo_sky_light(reader, cell);
        SvoLampLight lamps = svo_lamp_light(reader, cell);
        for (int channel = 0; channel < 3; channel++)
            light.lamps[channel] += weight * svo_lamp_channel(lamps, channel);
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
