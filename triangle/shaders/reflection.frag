// Shades what a mirror sees. The fourth channel is its distance from the eye's image.
uniform usampler2D surfaces[1];
uniform sampler2D lamps;
out vec4 reflection;

void main() {
    Surface surface = surface_of(texelFetch(surfaces[0], ivec2(gl_FragCoord.xy), 0));
    reflection = vec4(0, 0, 0, -1);
    if (surface.material == 0) return;
    surface.lamps = lamps_in(lamps, ivec2(gl_FragCoord.xy));
    Ray ray = ray_through(gl_FragCoord.xy);
    Hit hit = hit_of(surface, Ray(ray.origin, normalize(ray.direction)));
    reflection = vec4(flashed(shade_matte(hit) + hit.look.emission, surface), surface.away);
}
