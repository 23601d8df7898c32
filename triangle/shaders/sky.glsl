// The sky and the haze: the twin of raycast/shade/sky.h, sky_simd.c and night_simd.c.
struct Sky {
    vec3 sun, true_sun, sunlight, skylight, bounce;
    vec3 zenith, horizon, glow, cloud_lit, cloud_shade, thin_haze;
    float haze_density, eye_daylight, fade_start, fade_rate;
    vec3 moon, moon_right, moon_up;
    float stars;
    bool is_studio, is_airless, is_plain;
};
uniform Sky sky;
uniform sampler2D noise;

float decay(float x) { return 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25))); }
vec3 decay(vec3 x) { return 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25))); }

float fourth_power(float x) {
    x = max(x, 0.0);
    x *= x;
    return x * x;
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

uint scramble(uint bits) { return (bits ^ bits >> 15) * 0x297a2d39u; }

vec3 star_light(vec3 direction) {
    vec2 at = direction.xz * 64.0 / (1.0 + abs(direction.y));
    uvec2 square = uvec2(ivec2(floor(at)));
    uint bits = scramble(scramble(scramble(square.x ^ square.y << 12)));
    vec4 shares = bytes_of(bits);
    vec2 off = fract(at) - 0.2 - 0.6 * shares.wz;
    float spot = max(1.0 - dot(off, off) * 90.0, 0.0), faint = fourth_power(shares.y * shares.y);
    float warmth = float(bits >> 4 & 15u) / 15.0 - 0.6;
    return spot * spot * faint * (0.25 + 1.3 * fourth_power(faint)) *
           (1.0 + warmth * vec3(0.7, 0, -0.7));
}

// Given a place on its disc, and the height there of the ball's surface.
vec3 moon_color(vec2 place, float height) {
    vec2 at = place / (1.0 + height);
    float broad = sample_noise(22.0 * at + vec2(40, 9));
    float fine = sample_noise(vec2(50.0 * at.x + 30.0 * at.y, 90.0 * at.y));
    if (!sky.is_airless)
        return vec3(1.15, 1.15, 1.05) * (0.75 + 0.25 * height) *
               clamp(0.75 + 2.6 * broad + 0.5 * fine, 0.35, 1.0);
    vec3 ground =
        mix(vec3(0.02, 0.11, 0.42), vec3(0.10, 0.24, 0.07), clamp(broad * 40.0 - 1.0, 0.0, 1.0));
    return mix(ground, vec3(1), clamp(fine * 5.0 - 0.2, 0.0, 1.0)) *
           clamp(0.25 + 0.9 * height - 0.75 * place.x, 0.01, 1.2);
}

vec3 night_light(vec3 direction) {
    float amount = sky.stars * clamp(direction.y * (sky.is_airless ? 200.0 : 6.0), 0.0, 1.0);
    float towards = dot(sky.moon, direction), halo = fourth_power((towards - 0.95) * 20.0);
    vec2 place = vec2(dot(sky.moon_right, direction), dot(sky.moon_up, direction));
    float inside = max(1.0 - dot(place, place), 0.0);
    float cover = towards > 0.95 ? min(inside * 14.0, 1.0) : 0.0;
    halo = sky.is_airless ? 0.0 : 0.012 * halo + 0.05 * fourth_power(halo);
    return amount * (mix(sky.stars * star_light(direction), moon_color(place, sqrt(inside)), cover) +
                     halo * vec3(0.7, 0.95, 1.2));
}

vec3 sky_color(vec3 direction) {
    if (sky.is_studio || sky.is_plain)
        return mix(sky.horizon, sky.zenith, clamp(direction.y * 0.9 + 0.85, 0.0, 1.0));
    float up = max(direction.y, 0.0), low = (1.0 - up) * (1.0 - up);
    low = low * low * (0.55 + 0.45 * low * low);
    float towards_sun = dot(sky.true_sun, direction), glow = fourth_power(towards_sun);
    float halo = fourth_power((towards_sun - 0.9) * 10.0);
    float disc = clamp((towards_sun - 0.99975) * 12000.0, 0.0, 1.0);
    float core = 0.45 * fourth_power(halo * halo);
    float sun = (sky.is_airless ? halo * (0.004 + 0.2 * core) : 0.1 * halo + core) + 9.0 * disc;
    vec3 color = mix(sky.zenith, sky.horizon, low) + glow * (0.4 + 0.6 * low) * sky.glow +
                 sun * min(up * 60.0, 1.0) * sky.sunlight;
    if (sky.stars > 0.0) color += night_light(direction);
    return sky.haze_density > 0.0 ? under_clouds(color, direction, up, glow) : color;
}

void pass_through_air(vec3 direction, float cells, inout vec3 color, inout vec3 through) {
    float clear = decay(cells / (1.0 + 14.0 * direction.y * direction.y) * sky.haze_density);
    vec3 haze = mix(sky.thin_haze, sky.horizon, 1.0 - clear) +
                fourth_power(dot(sky.true_sun, direction)) * sky.glow;
    color += through * (1.0 - clear) * haze;
    through *= clear;
}

float fade_at(float away) { return smoothstep(0.0, 1.0, (away - sky.fade_start) * sky.fade_rate); }
