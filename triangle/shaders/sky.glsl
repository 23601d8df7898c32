// The sky and the haze: the twin of raycast/shade/sky.h and sky_simd.c.
struct Sky {
    vec3 sun, sunlight, skylight, bounce;
    vec3 zenith, horizon, glow, cloud_lit, cloud_shade, thin_haze;
    float haze_density, fade_start, fade_rate;
    bool is_studio;
};
uniform Sky sky;
uniform sampler2D noise;

float decay(float x) { return 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25))); }
vec3 decay(vec3 x) { return 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25))); }

float glow_amount(float towards_sun) {
    float amount = max(towards_sun, 0.0);
    amount *= amount;
    return amount * amount;
}

float sample_noise(vec2 texel) {
    return textureLod(noise, (texel + 0.5) / vec2(textureSize(noise, 0)), 0.0).x - 0.5;
}

vec3 under_clouds(vec3 color, vec3 direction, float up, float glow) {
    vec2 at = direction.xz * 26.0 / (up + 0.12);
    float fine = sample_noise(vec2(4.1 * at.x + 2.3 * at.y, 4.1 * at.y - 2.3 * at.x));
    float density = max(sample_noise(at) - 0.075 + 0.34 * fine, 0.0);
    float cover = smoothstep(0.0, 1.0, density * 6.0) * min(up * 7.0, 0.94);
    float shade = clamp(density * 3.6 - 0.25 - fine * 0.5, 0.0, 1.0);
    return mix(color, mix(sky.cloud_lit, sky.cloud_shade, shade) + glow * sky.glow, cover);
}

vec3 sky_color(vec3 direction) {
    if (sky.is_studio)
        return mix(sky.horizon, sky.zenith, clamp(direction.y * 0.9 + 0.85, 0.0, 1.0));
    float up = max(direction.y, 0.0), low = (1.0 - up) * (1.0 - up);
    low = low * low * (0.55 + 0.45 * low * low);
    float towards_sun = dot(sky.sun, direction), glow = glow_amount(towards_sun);
    float halo = glow_amount((towards_sun - 0.9) * 10.0);
    float disc = clamp((towards_sun - 0.99975) * 12000.0, 0.0, 1.0);
    float sun = (0.1 * halo + 0.45 * glow_amount(halo * halo) + 9.0 * disc) * min(up * 60.0, 1.0);
    vec3 color = mix(sky.zenith, sky.horizon, low) + glow * (0.4 + 0.6 * low) * sky.glow;
    return under_clouds(color + sun * sky.sunlight, direction, up, glow);
}

void pass_through_air(vec3 direction, float cells, inout vec3 color, inout vec3 through) {
    float clear = decay(cells / (1.0 + 14.0 * direction.y * direction.y) * sky.haze_density);
    vec3 haze = mix(sky.thin_haze, sky.horizon, 1.0 - clear) +
                glow_amount(dot(sky.sun, direction)) * sky.glow;
    color += through * (1.0 - clear) * haze;
    through *= clear;
}

float fade_at(float away) { return smoothstep(0.0, 1.0, (away - sky.fade_start) * sky.fade_rate); }
