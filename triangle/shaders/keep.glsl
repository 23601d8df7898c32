// What becomes of a fragment of a mesh.
#ifdef OVERDRAW
out vec4 count;
#else
layout(location = 0) out uvec4 kept;
layout(location = 1) out vec4 kept_lamps;
#endif

#ifdef PEELED
uniform usampler2D starts, passed[2];
uniform int passed_count;

bool is_passed(int material) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    return material == start_material(starts, pixel) ||
           (passed_count > 0 && material == material_of(texelFetch(passed[0], pixel, 0))) ||
           (passed_count > 1 && material == material_of(texelFetch(passed[1], pixel, 0)));
}
#endif

// The fragment with the least `rank` stays. Depths are floats in proportion to it, and so are as
// fine beside the eye as at the horizon.
void keep(vec3 point, float away, float rank, uvec3 rest, vec3 lamp_roots) {
    if (!(away >= 0.0 && away <= view.reach) || dot(vec4(point, 1), view.mirror) < 0.0) discard;
#ifdef PEELED
    if (is_passed(int(rest.x & 0xffffu))) discard;
    rest.z = word_of(vec4(lamp_roots, 0)); // What is clear has no use for a mean albedo.
#endif
#ifdef OVERDRAW
    count = vec4(1);
#else
    kept = uvec4(floatBitsToUint(away), rest);
    kept_lamps = vec4(lamp_roots, 0);
    gl_FragDepth = rank / 4194304.0;
#endif
}
