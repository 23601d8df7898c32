// What glass leaves of the sun's light: the twin of raycast/light/tint_simd.c.
flat in int material;
out vec4 tint;

void main() {
    Look look = look_of(material);
    tint = vec4(look.is_liquid ? vec3(1) : look.transparency * look.tint, 1);
}
