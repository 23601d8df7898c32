// A panel takes the light of the face of its cell that it looks most towards, and a sheet that of
// the top: the twin of raycast/tile/shaped_faces_simd.c.
uniform usamplerBuffer mesh;

float blend(vec4 corners, vec2 at) {
    vec2 rows = mix(corners.xz, corners.yw, at.x);
    return mix(rows.x, rows.y, at.y);
}

void main() {
    Meeting met = meet_panel();
    if (is_hole(met.within)) discard;
    uint material = head.y >> 16;
    int face = int(head.z & 7u), axis = face >> 1;
    bool is_sheet = (head.z & 8u) != 0u;
    int code = face + (is_sheet ? FIRST_SHEET : FIRST_PANEL);
    if (is_object) {
        keep_on_object(material, code, met.point, met.normal, met.away);
        return;
    }
    uvec4 light = uvec4(word_of(vec4(OPEN_ROOT)), 0, 0, 0), lamps = uvec4(0);
    if (head.w != 0u) {
        light = texelFetch(mesh, int(head.w));
        lamps = texelFetch(mesh, int(head.w) + 1);
    }
    vec2 at = is_sheet || axis == 1 ? met.within.xz : axis == 0 ? met.within.yz : met.within.xy;
    vec3 lamp_roots = mix(mix(roots_of(lamps.x), roots_of(lamps.y), at.x),
                          mix(roots_of(lamps.z), roots_of(lamps.w), at.x), at.y);
    uint identity = identity_of(material, code, 2 * axis + int(own_normal[axis] > 0.0));
    keep(met.point, met.away, met.away,
         uvec3(identity | word_of(vec4(0, 0, 0, blend(bytes_of(light.x), at))), light.y,
               light.z | tilt_of(own_normal, axis) << 24),
         lamp_roots, (head.z & 32u) != 0u);
}
