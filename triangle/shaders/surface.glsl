// What rasterising leaves in each pixel for shading, in four words.
const int FACET = 6, OBJECT = 7; // The kinds after the six faces of a cell.

struct Surface {
    float away; // Along the unit ray; infinite if it met nothing.
    int material, detail, kind;
    float daylight; // Of a face: the share of the light from all round that reaches this point.
    vec3 slope;     // The normal of a facet or an object, or of a face's ground from afar.
    float slope_daylight;
    vec3 mean_albedo; // Of the ground round a face.
    float flash;
    int object; // Its index among the instances.
    bool is_held;
    vec3 lamps; // For the opaque layer, it has a texture of its own.
};

const float OPEN_ROOT = 218.0 / 255.0; // The byte of a face on a plain: see store/bake_simd.c.
const float BRIGHTEST_LAMPS = 2.0;

vec4 bytes_of(uint word) { return vec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }

uint word_of(vec4 shares) {
    uvec4 bytes = uvec4(clamp(shares, 0.0, 1.0) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// The second word. Its top byte is left for a face's daylight, an object's flash, or the depth
// of the sea over a coarse cell, which OPEN_ROOT leaves unknown.
uint identity_of(uint material, int detail, int kind) {
    return material | uint(detail) << 16 | uint(kind) << 21;
}

int material_of(uvec4 words) { return int(words.y & 0xffffu); }

Surface surface_of(uvec4 words) {
    float last_byte = bytes_of(words.y).w, root = last_byte / OPEN_ROOT;
    vec4 slope = bytes_of(words.z);
    vec3 roots = bytes_of(words.w).xyz;
    return Surface(uintBitsToFloat(words.x), material_of(words), int(words.y >> 16 & 31u),
                   int(words.y >> 21 & 7u), root * root, slope.xyz * 2.0 - 1.0,
                   slope.w, roots * roots, last_byte, int(words.w & 0xffffffu), words.w >> 24 != 0u,
                   vec3(0));
}

// The square roots in an SvoLampLight.
vec3 roots_of(uint lamps) { return vec3(uvec3(lamps) >> uvec3(0, 10, 20) & 1023u) / 1023.0; }

vec3 lamps_in(sampler2D lamps, ivec2 pixel) {
    vec3 roots = texelFetch(lamps, pixel, 0).xyz;
    return BRIGHTEST_LAMPS * roots * roots;
}

vec3 normal_of(Surface surface) {
    if (surface.kind >= FACET) return normalize(surface.slope);
    return unit(surface.kind >> 1) * float((surface.kind & 1) * 2 - 1);
}

vec3 flashed(vec3 color, Surface surface) {
    return surface.kind == OBJECT ? mix(color, vec3(1.2, 0.06, 0.04), 0.7 * surface.flash) : color;
}

// Rays from one eye share one texel.
int start_material(usampler2D starts, ivec2 pixel) {
    return int(texelFetch(starts, min(pixel, textureSize(starts, 0) - 1), 0).x);
}
