// Makes the corners of a quad from its four words:
//   x: its lowest cell (3 x 6 bits), its width and height less one (2 x 4), its face (3), and
//      whether it has daylight for each face (1), lamplight for each corner of them (1), and
//      before those the depth of the sea over each face (1)
//   y: its material, and the low 16 bits of how many words on from its first those start
//   z: its slope and daylight from afar, a byte each
//   w: its mean albedo in three bytes, or if it is clear whether it is bare (see keep.glsl), and
//      the high bits of that number
uniform usamplerBuffer mesh;
uniform vec4 placing; // The chunk's origin from the anchor, and its level of detail.

#ifdef TINT
flat out int material;
#endif
#ifndef SHADOW
flat out uvec4 words; // With that start counted from the beginning of the mesh.
flat out vec3 lowest_corner;
#endif

void main() {
    uvec4 quad = texelFetch(mesh, gl_VertexID >> 2);
    int face = int(quad.x >> 26 & 7u), axis = face >> 1;
    vec3 normal = unit(axis), u = normal.zxy, v = normal.yzx;
    float scale = float(1 << int(placing.w)), is_up = float(face & 1);
    vec3 low = placing.xyz + (vec3(quad.xxx >> uvec3(0, 6, 12) & 63u) + normal * is_up) * scale;
    vec2 size = vec2((quad.xx >> uvec2(18, 22) & 15u) + 1u) * scale;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec3 point = (low + u * corner.x * size.x + v * corner.y * size.y) - view.fraction;

    vec3 ray = view.is_parallel ? view.forward : point;
    float towards = dot(ray, normal) * (1.0 - 2.0 * is_up) * FACING;
    vec2 along = vec2(dot(ray, u), dot(ray, v));
    vec2 slant = sqrt(along * along + towards * towards) / max(towards, 1e-20);
    vec2 growth = min(OVERLAP * span_at(length(point)) * slant, 0.25 * scale) * (2.0 * corner - 1.0);
    gl_Position = towards > 0.0 ? project(point + u * growth.x + v * growth.y) : NOWHERE;
#ifdef TINT
    material = int(quad.y & 0xffffu);
#endif
#ifndef SHADOW
    uint start = (quad.y >> 16 | quad.w >> 24 << 16) + uint(gl_VertexID & ~3);
    words = uvec4(quad.x, quad.y & 0xffffu | start << 16, quad.z, quad.w & 0xffffffu | start >> 16 << 24);
    lowest_corner = low - view.fraction;
#endif
}
