// Materials: see render/look.h.
uniform usamplerBuffer looks;

struct Look {
    vec3 color; // As it is shown, unlit.
    vec3 albedo, emission, tint, absorption;
    float variation, transparency, shine;
    bool is_liquid, is_cloud;
    int tiles;        // The first of its six records among the texels, or -1.
    float texel_glow; // What their emission is multiplied by.
    int base;         // The same voxel with no pose.
};

Look look_of(int material) {
    uvec4 head = texelFetch(looks, 4 * material);
    vec4 emission = uintBitsToFloat(texelFetch(looks, 4 * material + 1));
    vec4 tint = uintBitsToFloat(texelFetch(looks, 4 * material + 2));
    vec4 absorption = uintBitsToFloat(texelFetch(looks, 4 * material + 3));
    vec4 roots = vec4(uvec4(head.x) >> uvec4(0, 9, 18, 27) & uvec4(511, 511, 511, 15)) /
                 vec4(511, 511, 511, 15);
    roots *= roots;
    return Look(bytes_of(head.y).zyx, roots.xyz, emission.xyz, tint.xyz, absorption.xyz, roots.w,
                emission.w, tint.w, absorption.w > 0.0, absorption.w < 0.0,
                head.z >> 16 != 0u ? 6 * material : -1, uintBitsToFloat(head.w),
                int(head.z & 0xffffu));
}
