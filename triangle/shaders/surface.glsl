// What rasterising leaves in each pixel for shading, in four words.
const int FACET = 6, OBJECT = 7; // The kinds after the six faces of a cell.
// A panel is always of full detail. In its place, it has one of these plus the face of its tile.
const int FIRST_SHEET = 17, FIRST_PANEL = 24;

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
    int tile_face; // Of a panel, or -1.
    bool is_sheet;
    vec3 panel_normal; // Towards the eye.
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

// The top byte of a panel's last word. A plane leans off its face along only one of the other axes:
// this has which, over how far, in 32nds.
uint tilt_of(vec3 normal, int axis) {
    vec2 tilt = vec2(dot(normal, unit(axis).zxy), dot(normal, unit(axis).yzx)) / abs(normal[axis]);
    return uint(32.5 + 32.0 * (tilt.x + tilt.y)) | (tilt.y != 0.0 ? 128u : 0u);
}

Surface as_panel(Surface surface, uint tilt) {
    surface.is_sheet = surface.detail < FIRST_PANEL;
    surface.tile_face = surface.detail - (surface.is_sheet ? FIRST_SHEET : FIRST_PANEL);
    surface.detail = 0;
    if (surface.kind == OBJECT) return surface;
    vec3 axis = unit(surface.kind >> 1), aside = tilt < 128u ? axis.zxy : axis.yzx;
    surface.panel_normal = normalize(axis * float((surface.kind & 1) * 2 - 1) +
                                     aside * (float(tilt & 127u) / 32.0 - 1.0));
    surface.is_held = false;
    if (surface.is_sheet) surface.kind = 3;
    return surface;
}

Surface surface_of(uvec4 words) {
    float last_byte = bytes_of(words.y).w, root = last_byte / OPEN_ROOT;
    vec4 slope = bytes_of(words.z);
    vec3 roots = bytes_of(words.w).xyz;
    Surface surface =
        Surface(uintBitsToFloat(words.x), material_of(words), int(words.y >> 16 & 31u),
                int(words.y >> 21 & 7u), root * root, slope.xyz * 2.0 - 1.0, slope.w, roots * roots,
                last_byte, int(words.w & 0xffffffu), words.w >> 24 != 0u, vec3(0), -1, false,
                vec3(0));
#ifdef HAS_SHAPES
    if (surface.detail >= FIRST_SHEET) return as_panel(surface, words.w >> 24);
#endif
    return surface;
}

// The square roots in an SvoLampLight.
vec3 roots_of(uint lamps) { return vec3(uvec3(lamps) >> uvec3(0, 10, 20) & 1023u) / 1023.0; }

vec3 lamps_in(sampler2D lamps, ivec2 pixel) {
    vec3 roots = texelFetch(lamps, pixel, 0).xyz;
    return BRIGHTEST_LAMPS * roots * roots;
}

vec3 normal_of(Surface surface) {
    if (surface.kind >= FACET) return normalize(surface.slope);
    if (surface.tile_face >= 0) return surface.panel_normal;
    return unit(surface.kind >> 1) * float((surface.kind & 1) * 2 - 1);
}

vec3 flashed(vec3 color, Surface surface) {
    return surface.kind == OBJECT ? mix(color, vec3(1.2, 0.06, 0.04), 0.7 * surface.flash) : color;
}

// Rays from one eye share one texel.
int start_material(usampler2D starts, ivec2 pixel) {
    return int(texelFetch(starts, min(pixel, textureSize(starts, 0) - 1), 0).x);
}
