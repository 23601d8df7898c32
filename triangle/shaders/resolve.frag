// From the sum of a pixel's samples to its colour. Sums are of squares, as the raycaster's are.
uniform sampler2D sums;
uniform vec3 corner;     // Where their first texel lies.
uniform vec4 background; // Its alpha is 0 for none.
uniform float samples;
uniform bool shows_cost;
out vec4 color;

// Black, blue, red, yellow and white are 0, 3, 15, 63 and 255 fragments.
vec3 heat(float fragments) {
    const vec3 stops[5] = vec3[](vec3(0), vec3(42, 42, 184), vec3(220, 50, 50), vec3(248, 220, 50),
                                 vec3(255));
    float place = min(log2(fragments + 1.0) / 2.0, 3.999);
    return mix(stops[int(place)], stops[int(place) + 1], fract(place)) / 255.0;
}

void main() {
    vec4 mean = texelFetch(sums, ivec2(gl_FragCoord.xy - corner.xy), 0) / samples;
    vec3 behind = background.xyz * background.xyz;
    mean += vec4(behind, 1) * background.w * (1.0 - mean.w);
    color = shows_cost ? vec4(heat(mean.x), 1) : vec4(sqrt(mean.xyz / max(mean.w, 1e-6)), mean.w);
}
