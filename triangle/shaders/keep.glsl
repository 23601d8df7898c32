// What becomes of a fragment of a mesh.
#ifdef OVERDRAW
out vec4 count;
#else
layout(location = 0) out uvec4 kept;
layout(location = 1) out vec4 kept_lamps;
#endif

#ifdef PEELED
// A ray that has passed a voxel passes all of its poses.
int voxel_of(int material) {
#ifdef HAS_SHAPES
    return look_of(material).base;
#else
    return material;
#endif
}

bool is_passed(int material) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int voxel = voxel_of(material);
    bool is_met = voxel == voxel_of(start_material(starts, pixel));
    for (int layer = 0; layer < clear_layers; layer++)
        is_met = is_met || voxel == voxel_of(material_of(clear_layer(layer, pixel)));
    return is_met;
}
#endif

#ifdef EXITS
// How far away the ray goes into a liquid.
float liquid_start() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (look_of(start_material(starts, pixel)).is_liquid) return 0.0;
    for (int layer = 0; layer < clear_layers; layer++) {
        uvec4 words = clear_layer(layer, pixel);
        if (look_of(material_of(words)).is_liquid) return uintBitsToFloat(words.x);
    }
    return view.reach;
}
#endif

// The fragment with the least `rank` stays. Depths are floats in proportion to it, and so are as
// fine beside the eye as at the horizon. A clear face is bare if it is no top, and has air on it.
void keep(vec3 point, float away, float rank, uvec3 rest, vec3 lamp_roots, bool is_bare) {
    if (!(away >= 0.0 && away <= view.reach) || dot(vec4(point, 1), view.mirror) < 0.0) discard;
#ifdef EXITS
    if (!is_bare || away <= liquid_start()) discard;
#endif
#ifdef PEELED
    // A sea's mirror must not show the walls between that sea's levels of detail.
    if (is_passed(int(rest.x & 0xffffu)) || (view.mirror.y > 0.0 && !is_bare)) discard;
    // What is clear has no use for a mean albedo.
    rest.z = word_of(vec4(lamp_roots, 0)) | rest.z & 0xff000000u;
#endif
#ifdef OVERDRAW
    count = vec4(1);
#else
    kept = uvec4(floatBitsToUint(away), rest);
    kept_lamps = vec4(lamp_roots, 0);
    gl_FragDepth = rank / 4194304.0;
#endif
}
