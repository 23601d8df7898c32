// What has happened so far along the eye's ray: the twin of raycast/tile/color_simd.c.
uniform float eye_depth; // Under the surface of a liquid; negative in anything else.
uniform usampler2D exits;
uniform bool has_exits;

struct Path {
    Ray ray;
    vec3 color;
    vec3 through; // The share of what lies ahead that would reach the eye.
    vec3 escaped; // The share that shows the background.
    float travelled;
    bool in_liquid;
    vec3 absorption, depths;
    float liquid_end, exit; // The second is where it comes out through a side or the bottom.
};

const float ENDLESS = 1e30;

Path start_path() {
    Ray ray = ray_through(gl_FragCoord.xy);
    float exit = ENDLESS;
    if (has_exits) exit = uintBitsToFloat(texelFetch(exits, ivec2(gl_FragCoord.xy), 0).x);
    return Path(Ray(ray.origin, normalize(ray.direction)), vec3(0), vec3(1), vec3(0), 0.0, false,
                vec3(0), vec3(0), ENDLESS, exit);
}

void start_in_liquid(inout Path path, Look look) {
    float rise = path.ray.direction.y;
    path.in_liquid = true;
    if (rise > 1e-6) path.liquid_end = (eye_depth + 1.5 * (1.0 - rise) / (rise * rise)) / rise;
    path.through = decay(0.25 * look.absorption * eye_depth);
    path.absorption = 0.3 * look.absorption + 0.015;
    path.depths = look.albedo * (sky.skylight + 0.3 * sky.sunlight) * (0.8 + 0.5 * rise) *
                  sky.eye_daylight;
}

// The twin of raycast/tile/bed_simd.c.
float sound_bed(Path path, Surface surface, float cells) {
    float depth = round(255.0 * surface.flash), side = float(1 << surface.detail);
    float descent = -path.ray.direction.y, drop = cells * descent;
    if (surface.detail == 0 || eye_depth >= 0.0 || depth > 208.0 || drop >= 12.0 * side)
        return cells;
    return clamp(depth, drop - 1.6 * side, drop + 1.6 * side) / descent;
}

// The twin of raycast_haze_share.
float haze_share(Surface surface) {
    float daylight = surface.kind == OBJECT ? 0.0 : surface.slope_daylight;
    return clamp(max(daylight, 9.0 * daylight * daylight), sky.eye_daylight, 1.0);
}

// Moves on to a surface. A ray that found none escapes.
void advance(inout Path path, Surface surface) {
    float away = surface.away;
    bool is_found = surface.material != 0;
    if (path.in_liquid) {
        float end = min(is_found ? away : ENDLESS, path.liquid_end);
        float cells = min(end, path.exit) - path.travelled;
        path.in_liquid = path.exit >= end;
        cells = clamp(path.in_liquid ? sound_bed(path, surface, cells) : cells, 0.0, 1e6);
        if (!path.in_liquid) path.travelled = path.exit;
        vec3 clear = decay(cells * path.absorption);
        path.color += path.through * (1.0 - clear) * path.depths;
        path.through *= clear;
    }
    float escaping = !is_found ? 1.0 : path.in_liquid ? 0.0 : fade_at(away);
    path.escaped += path.through * escaping;
    path.through *= 1.0 - escaping;
    if (!is_found) return;
    if (!path.in_liquid)
        pass_through_air(path.ray.direction, (away - path.travelled) * haze_share(surface),
                         path.color, path.through);
    path.travelled = away;
}
