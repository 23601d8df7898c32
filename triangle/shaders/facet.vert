// Makes the corners of a flat triangle, of a smooth chunk or of an object, from its eight words:
// the first two corners in 16 bits each, the material under the daylight and the depth of the sea,
// the third corner, and the lamplight.
uniform usamplerBuffer mesh;
uniform vec4 placing; // The origin from the anchor, and the level of detail.
uniform vec3 axes[3]; // One step of a corner.

#ifdef TINT
flat out int material;
#endif
#ifndef SHADOW
flat out uvec3 words;
flat out vec3 lamp_roots;
out vec3 point;
#else
vec3 point;
#endif

void main() {
    int facet = gl_VertexID / 3, corner = gl_VertexID - 3 * facet, detail = int(placing.w);
    uvec4 first = texelFetch(mesh, 2 * facet), second = texelFetch(mesh, 2 * facet + 1);
    vec3 a = vec3(ivec3(first.xyz << 16) >> 16), b = vec3(ivec3(first.xyz) >> 16);
    vec3 c = vec3(ivec3(second.xyz)), own = corner == 0 ? a : corner == 1 ? b : c;
    mat3 steps = mat3(axes[0], axes[1], axes[2]);
    vec3 normal = normalize(steps * normalize(cross(b - a, c - a)));
    // Sums are exact until the fraction comes off, so neighbouring chunks share their corners.
    point = (placing.xyz + steps * own * float(1 << detail)) - view.fraction;
    vec3 first_point = (placing.xyz + steps * a * float(1 << detail)) - view.fraction;
    bool is_facing = dot(normal, view.is_parallel ? view.forward : first_point) * FACING < 0.0;
    gl_Position = is_facing ? project(point) : NOWHERE;
#ifdef TINT
    material = int(first.w & 0xffffu);
#endif
#ifndef SHADOW
    words = uvec3(identity_of(first.w & 0xffffu, detail, FACET) | first.w & 0xff000000u,
                  word_of(vec4(normal * 0.5 + 0.5, bytes_of(first.w).z)), 0);
    lamp_roots = roots_of(second.w);
#endif
}
