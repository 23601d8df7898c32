// The passes that show what a ray first met: the twin of raycast/tile/passes_simd.c.
uniform bool shows_normal, shows_depth, shows_level, has_sky;
out vec4 sum;

const uint LEVEL_COLORS[17] =
    uint[](0xf0f0f0u, 0x4c9be8u, 0x3fb68bu, 0xe9d44au, 0xf08a35u, 0xdb4545u, 0xb05fd3u, 0x2c5aa0u,
           0x1f7a5au, 0xa39222u, 0xa85a1au, 0x922626u, 0x733a8fu, 0x9cc8f5u, 0x9be0c5u, 0xf7eeaau,
           0xf8c69cu);

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = surface_of(texelFetch(opaque, pixel, 0));
    int start = start_material(starts, pixel);
    vec3 normal = surface.kind >= FACET ? surface.slope : normal_of(surface);
    if (start != 0 && !surface.is_held) {
        surface.material = start;
        surface.away = 0.0;
        surface.detail = 0;
        normal = vec3(0);
    }
    vec3 shown = shows_normal  ? floor(normal * 127.5 + 128.01) / 255.0
                 : shows_level ? bytes_of(LEVEL_COLORS[surface.detail]).zyx
                               : look_of(surface.material).color;
    sum = surface.material != 0 ? vec4(shown * shown, 1) : vec4(0, 0, 0, has_sky);
    if (shows_depth) sum = vec4(surface.away);
}
