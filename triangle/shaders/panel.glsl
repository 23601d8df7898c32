// Where a pixel's ray meets a panel: see panel.vert.
uniform vec3 axes[3];

flat in uvec4 head;
flat in vec3 cell_corner, own_normal, on_plane;

struct Meeting {
    vec3 point, normal;
    vec3 within; // Its cell, in that cell's own axes.
    float away;
};

Meeting meet_panel() {
    mat3 steps = mat3(axes[0], axes[1], axes[2]);
    vec3 normal = normalize(steps * own_normal);
    Ray ray = ray_through(gl_FragCoord.xy);
    float time = dot(cell_corner + steps * on_plane - ray.origin, normal) / dot(ray.direction, normal);
    vec3 point = ray.origin + time * ray.direction;
    vec3 within = (point - cell_corner) * steps / dot(axes[0], axes[0]);
    return Meeting(point, normal, clamp(within, 0.0, 1.0), time * length(ray.direction));
}

// The twin of core_shape_has_hole.
bool is_hole(vec3 within) {
    if ((head.z & 16u) == 0u) return false;
    int face = int(head.z & 7u);
    uvec4 tile = texelFetch(texels, 6 * int(head.y >> 16) + face);
    vec3 from_centre = within - 0.5;
    vec2 place = 0.5 + vec2(dot(from_centre, right_of(face)), -dot(from_centre, up_of(face))) +
                 tile_shift(tile, within.y);
    int side = int(tile.y);
    ivec2 at = clamp(ivec2(place * float(side)), 0, side - 1);
    return texelFetch(texels, int(tile.x) + side * side / 3 + at.y * side + at.x).x >> 24 < 128u;
}
