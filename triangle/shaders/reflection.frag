// Shades what a mirror sees. The fourth channel is its distance from the eye's image.
uniform sampler2D lamps;
out vec4 reflection;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 last = texelFetch(opaque, pixel, 0);
    Ray ray = ray_through(gl_FragCoord.xy);
    ray.direction = normalize(ray.direction);
    reflection = vec4(0, 0, 0, -1);
    vec3 through = vec3(1);
    for (int layer = 0; layer <= clear_layers; layer++) {
        uvec4 clear = layer < clear_layers ? clear_layer(layer, pixel) : last;
        bool is_last = clear.x >= last.x;
        Surface surface = clear_surface(is_last ? last : clear);
        if (is_last) surface.lamps = lamps_in(lamps, pixel);
        if (surface.material == 0) {
            if (layer > 0) reflection.xyz += through * sky_color(ray.direction);
            return;
        }
        if (layer == 0) reflection.w = surface.away;
        Hit hit = hit_of(surface, ray);
        float transparency = is_last ? 0.0 : hit.look.transparency;
        vec3 own = shade_matte(hit) * (1.0 - transparency) + hit.look.emission;
        reflection.xyz += through * flashed(own, surface);
        through *= transparency * hit.look.tint;
        if (is_last) return;
    }
}
