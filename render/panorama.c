#include "render/panorama.h"

CoreVec3 render_panorama_direction(const RenderLighting *lighting, double x, double y) {
    const CoreImage *panorama = lighting->panorama;
    return core_vec3_from_angles(360 * (x / panorama->width - 0.5) + lighting->panorama_turn,
                                 90 - 180 * y / panorama->height);
}

// The share of level ground's light that comes from above this row.
static double share_above(const CoreImage *panorama, int row) {
    const double sine = core_sin_degrees(fmin(180.0 * row / panorama->height, 90));
    return sine * sine;
}

void render_panorama_skylight(const CoreImage *panorama, float skylight[3]) {
    double total[3] = {0};
    const float *texel = panorama->linear;
    for (int row = 0; 2 * row < panorama->height; row++) {
        double sum[3] = {0};
        for (int x = 0; x < panorama->width; x++, texel += 4)
            for (int channel = 0; channel < 3; channel++) sum[channel] += texel[channel];
        const double share = share_above(panorama, row + 1) - share_above(panorama, row);
        for (int channel = 0; channel < 3; channel++) total[channel] += share * sum[channel];
    }
    for (int channel = 0; channel < 3; channel++)
        skylight[channel] = (float)(total[channel] / panorama->width);
}
