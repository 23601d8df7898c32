// Sheds the light of carried lights on points.
#include "raycast/light/carried.h"

uint64_t raycast_carried_near(const RaycastCarriedLights *lights, const RaycastLanes *lanes,
                              Floats points[RAYCAST_VECTORS][3]) {
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        Floats least = floats(INFINITY), most = floats(-INFINITY);
        RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
            Floats point =
                raycast_leave_out(~ints_from_lane_bits(lanes->of[vector]), points[vector][axis]);
            least = floats_min(point, least);
            most = floats_max(point, most);
        }
        low[axis] = floats_least(least);
        high[axis] = raycast_greatest(most);
    }
    uint64_t near = 0;
    for (int index = 0; index < lights->count; index++) {
        const RaycastCarriedLight *carried = &lights->all[index];
        float squared = 0, reach = carried->light.range + 1;
        for (int axis = 0; axis < 3; axis++) {
            float at = carried->from_eye[axis];
            float gap = at < low[axis] ? low[axis] - at : at > high[axis] ? at - high[axis] : 0;
            squared += gap * gap;
        }
        near |= (uint64_t)(squared < reach * reach) << index;
    }
    return near;
}

bool raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                          const RaycastLitPoints *on, Floats sum[3]) {
    const Ints lanes = ints_from_lane_bits(on->lanes);
    bool is_lit = false;
    for (; near; near &= near - 1) {
        const RaycastCarriedLight *carried = &lights->all[__builtin_ctzll(near)];
        float range = carried->light.range;
        Floats point[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            point[axis] = on->point[axis] - carried->from_eye[axis];
        Floats squared = raycast_dot(point, point), behind = raycast_dot(point, on->normal);
        Ints reached = lanes & floats_less(squared, floats(range * range));
        if (!on->is_object) reached &= floats_less(behind, floats(0));
        if (!ints_sign_bits(reached)) continue;
        Floats distance = floats_sqrt(squared) + 1e-4f;
        Floats cosine = floats_max(-behind / distance, floats(0));
        Floats facing = raycast_carried_facing(cosine, on->is_object);
        // Lifted by more than a texel, or the surface would shadow itself.
        Floats lift = 0.03f + distance * (1.25f / raycast_map_half_side(carried->map));
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) point[axis] += on->normal[axis] * lift;
        Floats share = facing * raycast_carried_falloff(squared * (1 / (range * range))) *
                       raycast_map_sees_past(carried->map, point, distance - lift * cosine);
        share = raycast_where(reached, share);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += share * carried->light.color[channel];
        is_lit = true;
        if (!on->towards) continue;
        const float *color = carried->light.color;
        Floats weight = share * (color[0] + color[1] + color[2]) / distance;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            on->towards[axis] +=
                raycast_where(reached, weight * (carried->from_eye[axis] - on->point[axis]));
    }
    return is_lit;
}

void raycast_carried_bump(const RaycastLitPoints *on, RaycastTexels *texels, Floats light[3]) {
    Ints lanes = ints_from_lane_bits(on->lanes & texels->lanes);
    Floats scale = 1.0f / floats_sqrt(raycast_dot(on->towards, on->towards) + 1e-20f);
    const Floats to_light[3] = {on->towards[0] * scale, on->towards[1] * scale,
                                on->towards[2] * scale};
    Floats cosine = floats_max(raycast_dot(on->normal, to_light), floats(0));
    Floats bumped = raycast_bumped_facing(texels, to_light, cosine);
    Floats gain = (raycast_carried_facing(bumped, on->is_object) + 1e-4f) /
                  (raycast_carried_facing(cosine, on->is_object) + 1e-4f);
    Floats highlight = raycast_highlight_share(texels, to_light);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = floats_select(lanes, light[channel] * gain, light[channel]);
        texels->highlight[channel] += raycast_where(lanes, light[channel] * highlight);
    }
}
