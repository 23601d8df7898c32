// Surfaces that are more than matte: the twin of raycast/tile/finish_simd.c and reflection_simd.c.
uniform vec4 mirrors[2]; // Planes, or zeros.
uniform sampler2D reflections[2];
uniform vec4 waves; // Two drifts and two phases: see render/waves.h.

const float LEAST_REFLECTANCE = 0.035, WATER_INDEX = 1.33, STRAY_PIXELS = 12.0;

// A lamp is brightest square on, and in the middle of each cell.
float lamp_shape(Hit hit, float cosine) {
    return (0.5 + 0.5 * cosine) * (1.0 + (0.5 * middleness(hit) - 0.22) * hit.grain);
}

float wave(float phase) {
    float within = phase - round(phase);
    return within * (8.0 - 16.0 * abs(within));
}

float swell(vec2 at, vec2 count, vec2 shift) {
    return sample_noise(128.0 * vec2(dot(at, count), at.y * count.x - at.x * count.y) + shift);
}

// The twin of raycast/tile/ripples_simd.c.
vec2 find_ripples(Hit hit, float steepness) {
    const float PERIOD = 512.0;
    const vec2 counts[4] = vec2[](vec2(-1, 3), vec2(11, 7), vec2(-170, 201), vec2(57, -383));
    const vec4 swells[2] = vec4[](vec4(0.08, 0.09, 6, 150), vec4(0.06, -0.13, 1.5, 50));
    ivec2 anchor = view.anchor.xz & (view.is_parallel ? 8191 : 511);
    vec2 at = (vec2(anchor) + view.fraction.xz + hit.point.xz) / PERIOD, slope = vec2(0);
    float footprint = span_at(hit.surface.away) / sqrt(steepness + 0.002);
    float height = view.is_parallel ? swell(at, vec2(7, 2) / 16.0, vec2(0)) : 0.0;
    for (int i = 0; i < 2; i++) {
        height = swell(at, counts[i], vec2(waves[i], swells[i].w * height));
        slope += height * max(1.0 - footprint / swells[i].z, 0.0) * swells[i].xy;
    }
    for (int i = 2; i < 4; i++) {
        float shown = max(1.0 - footprint * length(counts[i]) * 4.0 / PERIOD, 0.0);
        slope += wave(dot(at, counts[i]) + waves[i] + 4.0 * height) * shown * 0.018 *
                 normalize(counts[i]);
    }
    return slope;
}

struct Glint {
    vec3 normal, direction;
    float cosine;
    vec2 stray; // How far ripples move it in the picture, from -1 to 1.
    vec2 slope; // Of those.
};

Glint aim_glint(Hit hit, vec3 ray, bool is_water_top) {
    vec3 normal = is_water_top ? vec3(0, 1, 0) : hit.normal;
    float cosine = abs(dot(ray, normal));
    if (!is_water_top) return Glint(normal, reflect(ray, normal), cosine, vec2(0), vec2(0));
    vec2 slope = find_ripples(hit, cosine);
    float ahead = dot(slope, ray.xz), across = slope.x * ray.z - slope.y * ray.x;
    float rippled = clamp(cosine + ahead, 0.004, 1.0);
    vec2 bent = ray.xz - 2.0 * rippled * slope;
    float rise = max(2.0 * rippled - cosine, 0.5 * cosine) + 1e-4;
    vec2 stray = vec2(clamp(across * 18.0, -1.0, 1.0), clamp(ahead * 12.0 + 0.4, 0.0, 1.0));
    return Glint(normal, normalize(vec3(bent.x, rise, bent.y)), rippled,
                 view.is_parallel ? vec2(0) : stray * min(cosine * 9.0, 1.0), slope);
}

// The face of a coarse cell, or a smooth one, is only near its true plane.
bool lies_on(vec4 mirror, Hit hit, Glint glint) {
    return dot(mirror.xyz, glint.normal) > 0.99 &&
           abs(dot(mirror, vec4(hit.point, 1))) < float(1 << hit.surface.detail) - 0.4;
}

// A ripple may move it only to a pixel that shows water too.
ivec2 strayed_pixel(Glint glint) {
    float down = min(0.012 / view.pixel_size, STRAY_PIXELS);
    ivec2 pixel = ivec2(clamp(gl_FragCoord.xy + glint.stray * down * vec2(0.007 / 0.012, 1), vec2(0),
                              view.window.zw - 1.0));
    bool is_water = texelFetch(first_clear, pixel, 0).x < texelFetch(opaque, pixel, 0).x;
    return is_water ? pixel : ivec2(gl_FragCoord.xy);
}

// For a plane with no picture of its own: the sky or a plain ground, as far as it is open to them.
vec3 surroundings(Hit hit, vec3 direction) {
    float as_slope = hit.surface.kind >= FACET ? 1.0 : hit.smoothness;
    float open = mix(hit.surface.daylight, hit.surface.slope_daylight, as_slope);
    vec3 ground = 0.2 * (sky.skylight + max(sky.sun.y, 0.0) * sky.sunlight);
    float rise = sky.is_studio || sky.is_plain ? 1.0 : smoothstep(-0.1, 0.0, direction.y);
    return mix(ground, sky_color(direction), rise) * min(open * open, 1.0);
}

vec3 seen_in(Hit hit, Glint glint) {
    bool is_first = lies_on(mirrors[0], hit, glint);
    if (!is_first && !lies_on(mirrors[1], hit, glint)) return surroundings(hit, glint.direction);
    ivec2 pixel = strayed_pixel(glint);
    vec4 seen = is_first ? texelFetch(reflections[0], pixel, 0)
                         : texelFetch(reflections[1], pixel, 0);
    float fade = seen.w < 0.0 ? 1.0 : fade_at(seen.w);
    vec3 color = fade * sky_color(glint.direction), through = vec3(1.0 - fade);
    pass_through_air(glint.direction, max(seen.w - hit.surface.away, 0.0) * sky.eye_daylight, color,
                     through);
    return color + through * seen.xyz;
}

void enter_liquid(inout Path path, Look look, vec3 matte) {
    float descent = abs(path.ray.direction.y);
    float refracted = sqrt(1.0 - (1.0 - descent * descent) / (WATER_INDEX * WATER_INDEX));
    path.in_liquid = true;
    path.liquid_end = ENDLESS;
    if (path.exit <= path.travelled) path.exit = ENDLESS;
    path.absorption = look.absorption * (descent * (1.0 + 1.0 / refracted) + 1e-3);
    path.depths = 0.42 * matte;
}

// An object is opaque, even where it is of glass: see raycast/tile/gleams_simd.c.
vec3 with_gleam(Hit hit, vec3 matte) {
    Look look = hit.look;
    if (look.is_cloud || look.transparency + look.shine == 0.0) return matte;
    Glint glint = aim_glint(hit, hit.ray, false);
    float grazing = pow(max(1.0 - glint.cosine, 1e-6), 5.0);
    float fresnel = look.transparency > 0.0 ? mix(LEAST_REFLECTANCE, 0.9, grazing) : 0.0;
    float mirrored = (1.0 - fresnel) * look.shine;
    return matte * (1.0 - fresnel - mirrored) +
           (fresnel + mirrored * mix(look.albedo, vec3(1), grazing)) * seen_in(hit, glint);
}

// A thin layer of a liquid would not show by its depth, so its top has some of its sides' body.
// The steps of a stream have less, or they would be dark lines.
float body_of(Hit hit, bool is_water_top) {
    bool is_thin = hit.surface.tile_face >= 0 && hit.look.is_liquid && hit.look.transparency > 0.0;
    if (!is_thin) return is_water_top ? 0.0 : 1.0;
    if (!is_water_top) return 0.5;
    return 0.6 * (1.0 - (hit.point.y + view.fraction.y - float(hit.cell.y - view.anchor.y)));
}

void shade_finish(inout Path path, Hit hit, vec3 matte) {
    Look look = hit.look;
    bool has_face = hit.surface.away > 0.0 && !look.is_cloud, is_clear = look.transparency > 0.0;
    bool is_water_top = has_face && look.is_liquid && path.ray.direction.y < 0.0 &&
                        (hit.normal.y > 0.5 || hit.surface.detail > 0);
    Glint glint = aim_glint(hit, path.ray.direction, is_water_top);
    float grazing = pow(max(1.0 - glint.cosine, 1e-6), 5.0);
    float fresnel = is_clear && has_face ? mix(LEAST_REFLECTANCE, 0.9, grazing) : 0.0;
    float shine = has_face ? look.shine : 0.0, entering = (1.0 - fresnel) * (1.0 - shine);
    float body = body_of(hit, is_water_top), opacity = body * (1.0 - look.transparency);
    float off_sun = abs(1.0 - dot(sky.sun, glint.direction));
    float highlight = (dot(glint.normal, sky.sun) > 0.0 ? hit.sunlit : 0.0) *
                      (14.0 * decay(off_sun * 900.0) + 0.7 * decay(off_sun * 30.0));
    vec3 reflected = fresnel + (1.0 - fresnel) * shine * mix(look.albedo, vec3(1), grazing);
    path.color += path.through * (matte * opacity * entering +
                                  look.emission * lamp_shape(hit, glint.cosine) +
                                  reflected * (highlight * sky.sunlight + seen_in(hit, glint)));
    path.through *= entering * (1.0 - body + body * (look.transparency * look.tint));
    if (is_water_top) enter_liquid(path, look, matte * (1.0 - 1.5 * dot(sky.sun.xz, glint.slope)));
}
