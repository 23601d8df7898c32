// Meets the pixel's ray with the quad's plane, so that depths do not depend on how it was cut up.
uniform usamplerBuffer mesh;
uniform vec4 placing;

flat in uvec4 words;
flat in vec3 lowest_corner;

uint word_at(int index) { return texelFetch(mesh, index >> 2)[index & 3]; }

struct Baked {
    float daylight_root;
    vec3 lamp_roots;
};

// `at` counts faces across the quad.
Baked baked_at(vec2 at, ivec2 size) {
    Baked baked = Baked(OPEN_ROOT, vec3(0));
    int first = int(words.y >> 16 | words.w >> 24 << 16);
    ivec2 face = ivec2(clamp(at, vec2(0), vec2(size - 1)));
    vec2 within = clamp(at - vec2(face), 0.0, 1.0);
    if ((words.x & 1u << 31) != 0u) {
        int index = face.x + face.y * size.x;
        int soundings = first - (size.x * size.y + 3) / 4;
        baked.daylight_root = bytes_of(word_at(soundings + index / 4))[index & 3];
    }
    if ((words.x & 1u << 29) != 0u) {
        vec4 corners = bytes_of(word_at(first + face.x + face.y * size.x));
        vec2 rows = mix(corners.xz, corners.yw, within.x);
        baked.daylight_root = mix(rows.x, rows.y, within.y);
        first += size.x * size.y;
    }
    if ((words.x & 1u << 30) != 0u) {
        int upper = first + face.x + face.y * (size.x + 1), lower = upper + size.x + 1;
        baked.lamp_roots =
            mix(mix(roots_of(word_at(upper)), roots_of(word_at(upper + 1)), within.x),
                mix(roots_of(word_at(lower)), roots_of(word_at(lower + 1)), within.x), within.y);
    }
    return baked;
}

void main() {
    int face = int(words.x >> 26 & 7u), detail = int(placing.w);
    vec3 normal = unit(face >> 1);
    Ray ray = ray_through(gl_FragCoord.xy);
    float time = dot(lowest_corner - ray.origin, normal) / dot(ray.direction, normal);
    vec3 point = ray.origin + time * ray.direction, across = point - lowest_corner;
    float away = time * length(ray.direction), scale = float(1 << detail);
    vec2 size = vec2((words.xx >> uvec2(18, 22) & 15u) + 1u);
    vec2 at = vec2(dot(across, normal.zxy), dot(across, normal.yzx)) / scale;
    // The overlap only fills cracks: it gives way to a face that the ray truly meets.
    bool is_overlap = at != clamp(at, vec2(0), size);
    uint identity = identity_of(words.y & 0xffffu, detail, face);
    Baked baked = baked_at(at, ivec2(size));
    keep(point, away, is_overlap ? away + 0.25 * scale : away,
         uvec3(identity | word_of(vec4(0, 0, 0, baked.daylight_root)), words.z,
               words.w & 0xffffffu),
         baked.lamp_roots, (words.w & 1u) != 0u);
}
