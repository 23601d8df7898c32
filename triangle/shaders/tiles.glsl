// Where tiles lie on faces. See triangle/draw/texels.c for the records.
uniform usamplerBuffer texels;

// These two are core_face_right and core_face_up.
vec3 right_of(int face) {
    return face < 2 ? vec3(0, 0, 1 - 2 * face) : vec3(face == 4 ? -1 : 1, 0, 0);
}

vec3 up_of(int face) { return face >> 1 == 1 ? vec3(0, 0, face == 2 ? 1 : -1) : vec3(0, 1, 0); }

// How far across and down a shape that leans moves its tile, at this height in its cell.
vec2 tile_shift(uvec4 tile, float height) {
    return (vec2(ivec2(tile.zw << 16) >> 16) + vec2(ivec2(tile.zw) >> 16) * height) / 256.0;
}
