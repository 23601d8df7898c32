// Meets the pixel's ray with the quad's plane, so that depths do not depend on how it was cut up.
uniform usamplerBuffer mesh;
uniform vec4 placing;

flat in uvec4 words;
flat in vec3 lowest_corner;

// `at` counts faces across the quad.
float openness_at(vec2 at, vec2 size) {
    int first = int(words.y >> 16 | words.w >> 24 << 16);
    vec2 face = clamp(floor(at), vec2(0), size - 1.0), within = clamp(at - face, 0.0, 1.0);
    int index = first == 0 ? 0 : first + int(face.x + face.y * size.x);
    vec4 corners = bytes_of(texelFetch(mesh, index >> 2)[index & 3]);
    vec2 rows = mix(corners.xz, corners.yw, within.x);
    return first == 0 ? 1.0 / MOST_OPENNESS : mix(rows.x, rows.y, within.y);
}

void main() {
    int face = int(words.x >> 26), detail = int(placing.w);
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
    keep(point, away, is_overlap ? away + 0.25 * scale : away,
         uvec3(identity | word_of(vec4(0, 0, 0, openness_at(at, size))), words.z,
               words.w & 0xffffffu));
}
