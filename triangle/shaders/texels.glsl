// Samples textures by the rules in core/cells/texture.h: the twin of raycast/shade/texels_simd.c.

// What a pixel has of its tile. Without one, all is 0 but `normal`, which is the surface's own.
struct Texel {
    bool is_there;
    vec3 albedo, emission, normal;
    float cover, gloss;
    float lamp_share; // Lamplight has no direction, so it is taken to come from a little above.
};

Texel no_texel(vec3 normal) { return Texel(false, vec3(0), vec3(0), normal, 0.0, 0.0, 1.0); }

#ifdef HAS_TEXTURES
uniform usamplerBuffer objects; // See triangle/draw/texels.c.
uniform float samples_a_side;

const float BLUR = 1.3, LAST_PLACE = 1.0 - 1.0 / 1024.0;

// `place` is across and down. Gives the bytes of the three words, from 0 to 1.
mat3x4 texel_at(int first, vec2 place, int side) {
    ivec2 at = ivec2(place * float(side));
    uvec4 words = texelFetch(texels, first + side * side / 3 + at.y * side + at.x);
    return mat3x4(bytes_of(words.x), bytes_of(words.y), bytes_of(words.z));
}

// `footprint` is a pixel's width in cells.
mat3x4 filtered(ivec2 tile, vec2 place, float footprint) {
    float wanted = clamp(1.0 / footprint, 1.0, float(tile.y));
    float coarse = intBitsToFloat(floatBitsToInt(wanted) & 0x7f800000), blend = wanted / coarse - 1.0;
    return texel_at(tile.x, place, int(coarse)) * (1.0 - blend) +
           texel_at(tile.x, place, min(2 * int(coarse), tile.y)) * blend;
}

// A smooth surface takes the tile of the face that it is most like.
int face_towards(vec3 normal) {
    vec3 size = abs(normal);
    int axis = size.y >= max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    return 2 * axis + int(normal[axis] > 0.0);
}

// `normal` is the one that it is lit by.
Texel texel_of(Surface surface, Look look, vec3 point, vec3 normal, vec3 ray, float smoothness) {
    vec3 place = point + view.fraction;
    if (look.tiles < 0) return no_texel(normal);
    mat3 axes = mat3(1);
    float cell_size = 1.0;
    if (surface.kind == OBJECT) {
        vec4 origin = uintBitsToFloat(texelFetch(objects, 4 * surface.object));
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = uintBitsToFloat(texelFetch(objects, 4 * surface.object + 1 + axis).xyz);
        cell_size = origin.w;
        place = (point - origin.xyz) * axes / cell_size;
    }
    int face = surface.tile_face >= 0 ? surface.tile_face : face_towards(normal * axes);
    uvec4 tile = texelFetch(texels, look.tiles + face);
    vec3 right = right_of(face), up = up_of(face);
    vec2 at = fract(vec2(dot(place, right), -dot(place, up)));
    if (surface.tile_face >= 0) at += tile_shift(tile, fract(place.y));
    at = clamp(at, 1.0 - LAST_PLACE, LAST_PLACE);
    float footprint = span_at(surface.away + 1e-6) * BLUR / (samples_a_side * cell_size) /
                      pow(abs(dot(ray, normal_of(surface))) + 1e-6, 0.75);
    if (surface.away == 0.0 || surface.detail > 0) footprint = 1.0;
    mat3x4 bytes = filtered(ivec2(tile.xy), at, max(footprint, smoothness));

    if (surface.is_sheet) {
        face = 3;
        right = right_of(face);
        up = up_of(face);
    }
    vec2 tilt = (bytes[1].xy * 255.0 - 128.0) / 127.0;
    float outwards = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    vec3 bumped = normalize(axes * (tilt.x * right + tilt.y * up) + outwards * normal);
    return Texel(true, bytes[0].xyz * bytes[0].xyz, bytes[2].xyz * bytes[2].xyz * look.texel_glow,
                 bumped, bytes[0].w, bytes[1].z * (1.0 - smoothness),
                 outwards * (1.0 + (face >> 1 == 1 ? 0.0 : 0.7 * tilt.y)));
}
#else
Texel texel_of(Surface surface, Look look, vec3 point, vec3 normal, vec3 ray, float smoothness) {
    return no_texel(normal);
}
#endif

// The cosine at which light meets a texel, given that at which it meets its face.
float bumped_facing(Texel texel, vec3 to_light, float facing) {
    return texel.is_there && facing > 0.0 ? clamp(dot(texel.normal, to_light), 0.0, 6.0 * facing)
                                          : facing;
}

// The share of a light that a texel mirrors back along the ray.
float highlight_share(Texel texel, vec3 to_light, vec3 ray) {
    vec3 halfway = to_light - ray;
    float cosine = dot(texel.normal, halfway) / sqrt(dot(halfway, halfway) + 1e-9);
    float squared = texel.gloss * texel.gloss;
    return (0.15 * texel.gloss + 1.2 * squared) * decay(abs(1.0 - cosine) * (12.0 + 130.0 * squared));
}
