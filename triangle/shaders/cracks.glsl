// The cracks on a damaged face: the twin of render/cracks.h.
const int SHARDS = 17;

float zigzag(float at) { return abs(fract(at) - 0.5) - 0.25; }

float shard_inset(vec2 point) {
    vec3 nearest = vec3(0, 0, 9), second = nearest; // A site, and the square of its distance.
    vec2 site = vec2(0.11, 0.03);
    for (int shard = 0; shard < SHARDS; shard++) {
        vec3 found = vec3(site, dot(point - site, point - site));
        second = found.z < nearest.z ? nearest : found.z < second.z ? found : second;
        nearest = found.z < nearest.z ? found : nearest;
        site = mat2(-0.829, 0.76, -0.76, -0.829) * site;
    }
    return (second.z - nearest.z) / (2.0 * distance(second.xy, nearest.xy));
}

float cracks(vec2 within, float amount, float sharpness) {
    float u = within.x, v = within.y;
    vec2 point = within - 0.5 + 0.07 * vec2(zigzag(5.3 * v + 1.7 * u), zigzag(4.7 * u - 1.9 * v)) +
                 0.03 * vec2(zigzag(13.0 * v), zigzag(11.0 * u));
    float reach = 0.12 + 0.8 * amount - length(point);
    float width = clamp(5.0 * reach, 0.0, 1.0) * (0.014 + 0.016 * amount);
    float inset = shard_inset(point);
    float gap = clamp((width - inset) * 110.0, 0.0, 1.0);
    float lip = clamp((1.9 * width - inset) * 110.0, 0.0, 1.0);
    float sharp = (1.0 + 0.4 * lip) * (1.0 - 0.93 * gap);
    float shade = mix(1.0 - 0.45 * amount, sharp, min(2.0 * sharpness * sharpness, 1.0));
    return mix(1.0, shade, min(20.0 * amount, 1.0));
}
