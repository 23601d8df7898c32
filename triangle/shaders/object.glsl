// What becomes of a fragment of an object.
uniform bool is_object, is_held;
uniform int object; // Its index among the instances.
uniform float flash;
uniform vec4 object_light; // The roots of its lamplight, and its daylight.

// The cells round a wall, two words each: lamplight, and a weight whose low byte is the daylight.
uniform usamplerBuffer wall_cells;
uniform vec4 wall_size; // How many there are along each axis, or zeros; and the first.
uniform vec3 wall_corner;

// The roots of the lamplight, and the daylight: the twin of raycast/tile/wall_light_simd.c.
vec4 light_on_wall(vec3 point, vec3 normal) {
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

// `code` is 0, or as for a panel in identity_of.
void keep_on_object(uint material, int code, vec3 point, vec3 normal, float away) {
    vec3 slope = bytes_of(word_of(vec4(normal * 0.5 + 0.5, 0))).xyz;
    vec4 light = wall_size.x > 0.0 ? light_on_wall(point, 2.0 * slope - 1.0) : object_light;
    // What is held is drawn over the world.
    keep(point, away, is_held ? away / 16777216.0 : away,
         uvec3(identity_of(material, code, OBJECT) | word_of(vec4(0, 0, 0, flash)),
               word_of(vec4(slope, light.w)), uint(object) | uint(is_held) << 24),
         light.xyz, false);
}
