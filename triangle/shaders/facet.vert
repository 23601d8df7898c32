// Makes the corners of a flat triangle, of a smooth chunk or of an object, from its eight words:
// the first two corners in 16 bits each, the material, the third corner, and the openness.
uniform usamplerBuffer mesh;
uniform vec4 placing; // The origin from the anchor, and the level of detail.
uniform vec3 axes[3]; // One step of a corner.
uniform bool is_object, is_held;
uniform float flash;

#ifndef SHADOW
flat out uvec3 words;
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
    bool is_facing = dot(normal, view.is_parallel ? view.forward : first_point) < 0.0;
    gl_Position = is_facing ? project(point) : NOWHERE;
#ifndef SHADOW
    words = uvec3(identity_of(first.w, detail, is_object ? OBJECT : FACET) |
                      word_of(vec4(0, 0, 0, flash)),
                  word_of(vec4(normal * 0.5 + 0.5, 0)) | second.w << 24, is_held ? 1u << 24 : 0u);
#endif
}
