flat in uvec3 words;
flat in vec3 lamp_roots;
in vec3 point;

// The cells round a wall, two words each: lamplight, and a weight whose low byte is the daylight.
uniform usamplerBuffer wall_cells;
uniform vec4 wall_size; // How many there are along each axis, or zeros; and the first.
uniform vec3 wall_corner;

// The roots of the lamplight, and the daylight: the twin of raycast/tile/wall_light_simd.c.
vec4 light_on_wall(vec3 normal) {
    vec3 at = point + 0.5 * normal - wall_corner - 0.5;
    ivec3 size = ivec3(wall_size.xyz), first = clamp(ivec3(at), ivec3(0), size - 2);
    vec3 past = clamp(at - vec3(first), 0.0, 1.0);
    vec4 sum = vec4(0);
    float total = 1e-30;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 side = ivec3(corner) >> ivec3(0, 1, 2) & 1, cell = first + side;
        int index = int(wall_size.w) + cell.x + size.x * (cell.y + size.y * cell.z);
        uvec4 pairs = texelFetch(wall_cells, index >> 1);
        uvec2 pair = (index & 1) == 0 ? pairs.xy : pairs.zw;
        vec3 shares = 1e-3 + mix(1.0 - past, past, vec3(side)), roots = roots_of(pair.x);
        float weight = uintBitsToFloat(pair.y & ~255u) * shares.x * shares.y * shares.z;
        sum += weight * vec4(roots * roots, bytes_of(pair.y).x);
        total += weight;
    }
    return vec4(sqrt(sum.xyz / total), sum.w / total);
}

void main() {
    uvec3 rest = words;
    vec3 roots = lamp_roots;
    if (wall_size.x > 0.0) {
        vec3 slope = bytes_of(words.y).xyz;
        vec4 light = light_on_wall(2.0 * slope - 1.0);
        rest.y = word_of(vec4(slope, light.w));
        roots = light.xyz;
    }
    float away = view.is_parallel ? dot(point, view.forward) : length(point);
    bool is_held = words.z >> 24 != 0u; // It is drawn over the world.
    keep(point, away, is_held ? away / 16777216.0 : away, rest, roots, words.x >> 24 == 255u);
}
