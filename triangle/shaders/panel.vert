// Makes the corners of a panel, of a chunk or of an object, from the four words of its head:
//   x, y: its cell and its material, in 16 bits each
//   z: the face whose tile it shows (3 bits); whether it is a sheet, has holes and is bare; and how
//      many records on its corners are, each a word of three times ten bits
//   w: how many records on its light is (see triangle_bake_shape), or 0
uniform usamplerBuffer mesh;
uniform vec4 placing; // The origin from the anchor.
uniform vec3 axes[3]; // Of a cell.

flat out uvec4 head; // With its light counted from the beginning of the mesh.
flat out vec3 cell_corner;
flat out vec3 own_normal, on_plane; // In the cell's own axes. The first looks at the eye.
#ifdef TINT
flat out int material;
#endif

vec3 corner_of(uint word) { return vec3(uvec3(word) >> uvec3(0, 10, 20) & 1023u) / 256.0; }

// How far an edge must move within the plane, for it to move by OVERLAP in the picture.
float growth_of(vec3 edge, vec3 normal, vec3 point, float most) {
    vec3 ray = view.is_parallel ? view.forward : point;
    float towards = max(abs(dot(ray, normal)), 1e-20), across = dot(ray, cross(edge, normal));
    return min(OVERLAP * span_at(length(point)) * length(vec2(across, towards)) / towards, most);
}

void main() {
    int index = gl_VertexID >> 2;
    uvec4 words = texelFetch(mesh, index), corners = texelFetch(mesh, index + int(words.z >> 6));
    int count = corners.z == corners.w ? 3 : 4;
    int own = min(gl_VertexID & 3 ^ gl_VertexID >> 1 & 1, count - 1);
    mat3 steps = mat3(axes[0], axes[1], axes[2]);
    vec3 first = corner_of(corners.x), here = corner_of(corners[own]);
    vec3 cell = placing.xyz + steps * vec3(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu);
    vec3 point = (cell + steps * here) - view.fraction;
    vec3 front = normalize(cross(corner_of(corners.y) - first, corner_of(corners.z) - first));
    vec3 normal = normalize(steps * front);
    float towards = -dot(normal, view.is_parallel ? view.forward : (cell + steps * first) - view.fraction);

    vec3 arriving = normalize(steps * (here - corner_of(corners[own == 0 ? count - 1 : own - 1])));
    vec3 leaving = normalize(steps * (corner_of(corners[own == count - 1 ? 0 : own + 1]) - here));
    float most = 0.25 * length(axes[0]);
    vec3 growth = (arriving * growth_of(leaving, normal, point, most) -
                   leaving * growth_of(arriving, normal, point, most)) /
                  length(cross(arriving, leaving));
    bool is_seen = (words.z & 8u) != 0u ? towards != 0.0 : towards * FACING > 0.0;
    gl_Position = is_seen ? project(point + growth) : NOWHERE;

    head = uvec4(words.xyz, words.w == 0u ? 0u : words.w + uint(index));
    cell_corner = cell - view.fraction;
    own_normal = towards < 0.0 ? -front : front;
    on_plane = first;
#ifdef TINT
    material = int(words.y >> 16);
#endif
}
