// The light that a matte surface gives back: the twin of raycast/tile/matte_simd.c.

// A cell's width in pixels. Under the first it is lit as a slope, and over the second as faces.
const float SMOOTH_PIXELS = 2.5, CRISP_PIXELS = 6.5, GRAIN_PIXELS = 14.0;

// A surface, and what follows from where a ray met it.
struct Hit {
    Surface surface;
    Look look; // With the texel's colour and cover.
    Texel texel;
    vec3 point, normal, ray;
    ivec3 cell;
    vec2 within; // The face, along the raycaster's u and v.
    float smoothness, grain, sunlit;
    vec3 sun_tint;
};

vec3 slope_of(Hit hit) {
    return hit.smoothness > 0.0 ? normalize(hit.surface.slope) : hit.normal;
}

// A slope asks a little way out, so that its own steps do not shade it.
float find_sunlit(Hit hit, out vec3 tint) {
    if (hit.surface.is_held) return sunlit_at(vec3(0), sky.sun, tint);
    float cell = float(1 << hit.surface.detail);
    vec3 lift = (0.4 * hit.normal + 1.5 * slope_of(hit)) * cell * hit.smoothness;
    if (hit.surface.kind == FACET) lift = 0.1 * cell * hit.normal;
    return sunlit_at(hit.point + lift, hit.smoothness < 1.0 ? hit.normal : slope_of(hit), tint);
}

Hit hit_of(Surface surface, Ray ray) {
    Hit hit;
    hit.surface = surface;
    hit.look = look_of(surface.material);
    hit.point = ray.origin + surface.away * ray.direction;
    hit.normal = normal_of(surface);
    float depth = surface.tile_face >= 0 ? 1.0 / 256.0 : 0.5; // At which its cell surely lies.
    vec3 from_anchor = hit.point + view.fraction, cell = floor(from_anchor - depth * hit.normal);
    vec3 within = clamp(from_anchor - cell, 0.001, 0.999);
    hit.cell = view.anchor + ivec3(cell);
    hit.within = surface.kind < 2 ? within.yz : surface.kind < 4 ? within.xz : within.xy;
    float span = span_at(surface.away);
    hit.smoothness = clamp((span - 1.0 / CRISP_PIXELS) / (1.0 / SMOOTH_PIXELS - 1.0 / CRISP_PIXELS),
                           0.0, 1.0);
    if (sky.is_studio) hit.smoothness = 0.0;
    if (surface.detail > 0) hit.smoothness = 1.0;
    hit.grain = max(1.0 - span * GRAIN_PIXELS, 0.0);
    if (surface.kind >= FACET) hit.smoothness = hit.grain = 0.0;
    // Light goes through a leaf, so both sides are lit alike: as the sunny one, leaning well back.
    if (surface.is_sheet && dot(hit.normal, sky.sun) < 0.0) hit.normal = -hit.normal;
    vec3 tint;
    hit.sunlit = find_sunlit(hit, tint);
    if (surface.is_sheet) hit.normal = normalize(hit.normal + vec3(0, 2, 0));
    // The map does not say which side of a clear surface the glass is on.
    hit.sun_tint = hit.look.transparency > 0.0 && surface.kind != OBJECT ? vec3(1) : tint;
    hit.ray = ray.direction;
    hit.texel = texel_of(surface, hit.look, hit.point, hit.normal, hit.ray, hit.smoothness);
    if (hit.texel.is_there) hit.look.albedo = hit.texel.albedo;
    if (hit.look.transparency > 0.0) hit.surface.mean_albedo = hit.look.albedo;
    hit.look.transparency *= 1.0 - hit.texel.cover;
    return hit;
}

float mottle(Hit hit) {
    uvec3 cell = uvec3(hit.cell >> hit.surface.detail);
    uint bits = scramble(scramble(cell.x ^ cell.y << 21 ^ cell.z << 11));
    // A facet is one shade, whichever cells it crosses.
    if (hit.surface.kind == FACET) bits = scramble(scramble(word_of(vec4(hit.normal * 0.5 + 0.5, 0))));
    uvec2 speck = uvec2(hit.within * 8.0);
    uint fine = scramble(scramble(bits ^ (speck.x << 23 | speck.y << 19)));
    return (float(int(bits)) * (1.5 - 0.7 * hit.smoothness) + float(int(fine)) * hit.grain * 2.2) /
           4294967296.0;
}

float facing_sun(Hit hit) { return bumped_facing(hit.texel, sky.sun, dot(hit.normal, sky.sun)); }

// Each of these gives the shares of sunlight, skylight and bounced light.
vec3 light_on_face(Hit hit) {
    float facing = facing_sun(hit), ambient = hit.surface.daylight, up = hit.texel.normal.y;
    float wall = hit.surface.kind >= 4 ? 0.64 : 0.72;
    return vec3(max(facing, 0.0) * hit.sunlit * (0.58 + 0.42 * ambient),
                ambient * (wall + 0.28 * up + 0.06 * facing), ambient * (0.6 - 0.4 * up));
}

vec3 light_on_slope(Hit hit) {
    vec3 slope = slope_of(hit);
    float skylight = hit.surface.slope_daylight * (0.7 + 0.3 * slope.y);
    return vec3(max(dot(slope, sky.sun), 0.0) * hit.sunlit, skylight, 0.35 * skylight);
}

vec3 light_on_facet(Hit hit) {
    float facing = facing_sun(hit), up = hit.texel.normal.y;
    float open = hit.surface.slope_daylight;
    return vec3(max(facing, 0.0) * hit.sunlit, open * (0.74 + 0.26 * up + 0.08 * facing),
                open * (0.7 - 0.4 * up));
}

// Lamplight has no direction, so faces differ by axis to keep their edges visible.
vec3 lamplight(Hit hit) {
    vec3 normal = hit.surface.tile_face >= 0 ? unit(hit.surface.kind >> 1) : hit.normal;
    float by_axis = mix(dot(normal * normal, vec3(0.85, 1, 0.72)), 0.85, hit.smoothness);
    return hit.surface.lamps * (hit.surface.kind == OBJECT
                                    ? 0.74 + 0.26 * hit.texel.normal.y + 0.08 * facing_sun(hit)
                                    : by_axis * hit.texel.lamp_share);
}

// A texel's emission and highlights. `sunlight` is the share that falls on it.
vec3 sheen(Hit hit, float sunlight, Carried lights) {
    vec3 highlights =
        highlight_share(hit.texel, sky.sun, hit.ray) * min(3.0 * sunlight, 1.0) * sky.sunlight +
        highlight_share(hit.texel, lights.direction, hit.ray) * lights.light;
    return hit.texel.emission + (0.4 + 0.6 * hit.look.albedo) * highlights;
}

// 1 in the middle of a face, and 0 at its edges.
float middleness(Hit hit) {
    vec2 middle = 4.0 * hit.within * (1.0 - hit.within);
    return middle.x * middle.y;
}

// A facet takes the pattern of the face that it is most like.
float cracks_at(Hit hit, float amount) {
    vec3 within = fract(hit.point + view.fraction), lean = abs(hit.normal);
    vec2 place = lean.y >= max(lean.x, lean.z) ? within.xz : lean.x >= lean.z ? within.yz : within.xy;
    return cracks(hit.surface.kind == FACET ? place : hit.within, amount,
                  max(1.0 - span_at(hit.surface.away) * GRAIN_PIXELS, 0.0));
}

vec3 shade_matte(Hit hit) {
    vec3 shares = hit.surface.kind >= FACET
                      ? light_on_facet(hit)
                      : mix(light_on_face(hit), light_on_slope(hit), hit.smoothness);
    vec3 albedo = hit.smoothness < 1.0 ? hit.look.albedo : hit.surface.mean_albedo;
    if (hit.surface.kind != OBJECT) albedo *= 1.0 + hit.look.variation * mottle(hit);
    Carried lights = carried_light(hit.point, hit.normal, hit.texel, hit.surface.kind == OBJECT);
    mat3 daylights = mat3(sky.sunlight * hit.sun_tint, sky.skylight, sky.bounce);
    vec3 color = albedo * (daylights * shares + lamplight(hit) + lights.light);
    if (hit.texel.is_there) color += sheen(hit, shares.x, lights);
    if (hit.surface.kind == OBJECT || hit.surface.detail > 0) return color;
    float warmth = heat_of(hit.cell);
    if (warmth < 0.0) return color * cracks_at(hit, -warmth);
    return glow_with(color, warmth * (1.0 - 0.2 * hit.grain * (1.0 - sqrt(middleness(hit)))));
}
