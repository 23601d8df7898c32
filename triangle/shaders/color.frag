// The colour pass: follows a pixel's ray through its clear layers to what stops it.
uniform sampler2D lamps;
uniform bool has_sky;
uniform int floor_cascade; // -1 unless an exhibit's shadow falls on a floor.
uniform float floor_height, floor_shadow;
uniform float gain; // Of the exposure.
out vec4 sum;

// Adds one surface to the path. False if the ray goes no farther.
bool meet(inout Path path, Surface surface) {
    advance(path, surface);
    if (surface.material == 0) return false;
    Hit hit = hit_of(surface, path.ray);
    vec3 matte = shade_matte(hit);
    if (surface.kind == OBJECT) {
#ifdef HAS_FINISHES
        matte = with_gleam(hit, matte);
#endif
        path.color += path.through * flashed(matte + hit.look.emission, surface);
        return false;
    }
#ifdef HAS_FINISHES
    shade_finish(path, hit, matte);
#else
    float cosine = abs(dot(hit.normal, path.ray.direction));
    path.color += path.through * (matte + hit.look.emission * lamp_shape(hit, cosine));
#endif
    return hit.look.transparency > 0.0;
}

// What a ray that starts in a cell meets at once. The inside of an opaque one is dark.
Surface inside_of(int material) {
    Look look = look_of(material);
    float daylight = look.transparency > 0.0 ? 1.0 : 0.02;
    return Surface(0.0, material, 0, 0, daylight, vec3(0, 1, 0), daylight, look.albedo,
                   0.0, 0, false, vec3(0), -1, false, vec3(0));
}

// Layer 0 is the cell that the ray starts in, and the opaque surface comes last.
Surface surface_in(int layer, int start, ivec2 pixel) {
    uvec4 words = texelFetch(opaque, pixel, 0);
    Surface surface = surface_of(words);
    surface.lamps = lamps_in(lamps, pixel);
    if (surface.is_held) return surface;
    if (layer == 0) return inside_of(start);
#ifdef HAS_FINISHES
    if (layer <= clear_layers) {
        uvec4 clear = clear_layer(layer - 1, pixel);
        if (clear.x < words.x) return clear_surface(clear);
    }
#endif
    return surface;
}

void follow(inout Path path) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int start = start_material(starts, pixel);
    bool is_diving = eye_depth >= 0.0;
    if (is_diving) start_in_liquid(path, look_of(start));
    for (int layer = start == 0 || is_diving ? 1 : 0; layer <= clear_layers + 1; layer++)
        if (!meet(path, surface_in(layer, start, pixel))) break;
}

vec3 floor_brightness(Ray ray) {
    float height = floor_height - ray.origin.y, away = height / ray.direction.y;
    if (floor_cascade < 0 || !(height < 0.0 && away > 0.0 && away < view.reach)) return vec3(1);
    vec3 place = place_on_map(floor_cascade, ray.origin + away * ray.direction);
    if (place.xy != clamp(place.xy, vec2(0), vec2(textureSize(shadows, 0).xy))) return vec3(1);
    float lit = read_map(floor_cascade, vec3(place.xy, min(place.z, 0.999)));
    return mix(vec3(floor_shadow), vec3(1), lit * read_tint(floor_cascade, place));
}

vec3 tone_curve(vec3 light) {
    vec3 root = sqrt(clamp(light, 0.0, 2.56));
    return root * (1.04 + root * (0.3707 + root * (-0.7055 + root * 0.1948)));
}

void main() {
    Path path = start_path();
    follow(path);
    path.escaped *= floor_brightness(path.ray);
    float alpha = 1.0;
    if (has_sky) {
        path.color += path.escaped * sky_color(path.ray.direction);
    } else {
        float clear = min(min(path.escaped.x, path.escaped.y), path.escaped.z);
        alpha = 1.0 - clear;
        path.color = (path.color + 0.5 * (path.escaped - clear)) / max(alpha, 1e-6);
    }
    vec3 shown = tone_curve(path.color * gain);
    sum = vec4(shown * shown, 1) * alpha;
}
