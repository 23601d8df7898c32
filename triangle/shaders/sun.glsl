// Whether a point sees the sun: see triangle/draw/shadows.c.
uniform sampler2DArrayShadow shadows;
uniform sampler2DArray tints;
uniform int cascade_count, tinted_cascades;
uniform vec4 cascade_spheres[8];
uniform vec4 cascade_maps[8]; // Left, top, the width of a texel, and the range of depths.
uniform vec3 sun_right, sun_down;

// Where a point falls on a map, in texels, and its depth there.
vec3 place_on_map(int cascade, vec3 point) {
    vec3 offset = point - cascade_spheres[cascade].xyz;
    vec4 map = cascade_maps[cascade];
    return vec3(vec2(dot(offset, sun_right), dot(offset, sun_down)) / map.z - map.xy + 0.5,
                0.5 - 0.5 * dot(offset, sky.sun) / map.w);
}

float read_map(int cascade, vec3 place) {
    float texel = 1.0 / float(textureSize(shadows, 0).x), lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 at = (place.xy + 0.8 * vec2(tap & 1, tap >> 1) - 0.4) * texel;
        lit += textureGrad(shadows, vec4(at, cascade, place.z), vec2(0), vec2(0));
    }
    return lit / 4.0;
}

// What glass leaves of the light that falls on the first opaque surface.
vec3 read_tint(int cascade, vec3 place) {
    if ((tinted_cascades >> cascade & 1) == 0) return vec3(1);
    return textureLod(tints, vec3(place.xy / float(textureSize(shadows, 0).x), cascade), 0.0).xyz;
}

// The point is lifted along the normal, so that the texels round it do not show its own surface.
float sunlit_at(vec3 point, vec3 normal, out vec3 tint) {
    tint = vec3(1);
    int cascade = cascade_count;
    for (int i = cascade_count - 1; i >= 0; i--)
        if (distance(point, cascade_spheres[i].xyz) < cascade_spheres[i].w) cascade = i;
    if (cascade == cascade_count) return 1.0;
    float facing = dot(normal, sky.sun), texel = cascade_maps[cascade].z;
    point += texel * (normal * (0.2 + 2.0 * sqrt(max(1.0 - facing * facing, 0.0))) + 0.4 * sky.sun);
    vec3 place = place_on_map(cascade, point);
    tint = read_tint(cascade, place);
    return read_map(cascade, place);
}
