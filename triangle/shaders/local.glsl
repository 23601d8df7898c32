// Carried lights and heat: the twin of raycast/light/carried_simd.c, shadow_map.h and local_simd.c.

// For each light: its place and range; its colour; and the first word and side of its map, which is
// the part in use of a RaycastShadowMap.
uniform usamplerBuffer carried;
uniform int carried_count;
uniform vec3 true_eye; // Lights are placed from it. In a mirror, the view has its image.
// Slots of a brick's place and the start of its bytes: see triangle/draw/lights.c.
uniform usamplerBuffer heat;
uniform int heat_slots;

const int LIGHT_TEXELS = 3;
const float LEAST_BUMP_GAIN = 0.6;

// In texels.
float half_side(ivec2 map) { return 0.5 * float(map.y - 1); }

uint word_at(usamplerBuffer words, int index) { return texelFetch(words, index >> 2)[index & 3]; }

// The share of the four nearest texels that see past a point, which is given from the light.
float sees_past(ivec2 map, vec3 point, float share_of_range) {
    vec3 size = abs(point);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    vec2 across = axis == 0 ? point.zy : axis == 1 ? point.xz : point.xy;
    vec2 at = half_side(map) * clamp(across / max(size[axis], 1e-6) + 1.0, 0.0, 2.0);
    int face = 2 * axis + int(point[axis] >= 0.0);
    int index = (face * map.y + int(at.y)) * map.y + int(at.x);
    vec4 depths = bytes_of(word_at(carried, map.x + index));
    float depth = (floor(min(share_of_range, 1.0) * 0.97 * 255.0) + 0.5) / 255.0;
    vec4 sees = step(depth, depths);
    vec2 rows = mix(sees.xz, sees.yw, fract(at.x));
    return mix(rows.x, rows.y, fract(at.y));
}

// Light also wraps round an object, or its own lantern would leave it black.
float carried_facing(float cosine, bool is_object) {
    return mix(min(5.0 * cosine, 0.3 + 0.7 * cosine), 1.0, is_object ? 0.35 : 0.0);
}

// All the lights that reach a point, as one from their mean direction.
struct Carried {
    vec3 light, direction;
};

Carried carried_light(vec3 point, vec3 normal, Texel texel, bool is_object) {
    vec3 sum = vec3(0), towards = vec3(0);
    for (int light = 0; light < carried_count; light++) {
        vec4 sphere = uintBitsToFloat(texelFetch(carried, light * LIGHT_TEXELS));
        vec3 offset = point - true_eye - sphere.xyz;
        float away = length(offset) + 1e-4, cosine = max(-dot(offset, normal) / away, 0.0);
        if (away >= sphere.w) continue;
        float squared = away * away / (sphere.w * sphere.w);
        ivec2 map = ivec2(texelFetch(carried, light * LIGHT_TEXELS + 2).xy);
        float lift = 0.03 + away * 1.25 / half_side(map);
        vec3 own = carried_facing(cosine, is_object) * (1.0 - squared) * (1.0 - squared) /
                   (1.0 + 10.0 * squared) *
                   sees_past(map, offset + normal * lift, (away - lift * cosine) / sphere.w) *
                   uintBitsToFloat(texelFetch(carried, light * LIGHT_TEXELS + 1).xyz);
        sum += own;
        towards -= (own.x + own.y + own.z) / away * offset;
    }
    if (!texel.is_there) return Carried(sum, normal);
    towards /= sqrt(dot(towards, towards) + 1e-20);
    float cosine = max(dot(normal, towards), 0.0);
    float gain = (carried_facing(bumped_facing(texel, towards, cosine), is_object) + 1e-4) /
                 (carried_facing(cosine, is_object) + 1e-4);
    sum *= max(gain, mix(LEAST_BUMP_GAIN, 1.0, gain));
    return Carried(sum, towards);
}

// Negated where it shows as cracks.
float heat_of(ivec3 cell) {
    uvec3 key = uvec3(cell >> 4);
    int slot = int(key.x + 37u * key.z + 1021u * key.y), first = 0;
    for (int tries = 0; tries < heat_slots; tries++) {
        uvec4 entry = texelFetch(heat, (slot + tries) & (heat_slots - 1));
        first = int(entry.w);
        if (first == 0 || entry.xyz == key) break;
    }
    if (first == 0) return 0.0;
    int index = (cell.x & 15) + 16 * (cell.z & 15) + 256 * (cell.y & 15);
    float warmth = bytes_of(word_at(heat, first + (index >> 2)))[index & 3];
    return (word_at(heat, first + 1024 + (index >> 5)) >> (index & 31) & 1u) != 0u ? -warmth : warmth;
}

vec3 glow_with(vec3 color, float warmth) {
    float squared = warmth * warmth, twelfth = pow(max(squared, 1e-6), 6.0);
    return color * (1.0 - 0.85 * warmth) +
           vec3(0.25 * warmth + 1.05 * squared, 0.04 * squared + 0.3 * twelfth, 0.02 * twelfth);
}
