// The surfaces that are rasterised so far.
uniform usampler2D starts, opaque, first_clear;
uniform usampler2DArray later_clear;
uniform int clear_layers;

// They count from 0, in the order that the ray meets them.
uvec4 clear_layer(int layer, ivec2 pixel) {
    return layer == 0 ? texelFetch(first_clear, pixel, 0)
                      : texelFetch(later_clear, ivec3(pixel, layer - 1), 0);
}

Surface clear_surface(uvec4 words) {
    Surface surface = surface_of(words);
    surface.lamps = BRIGHTEST_LAMPS * surface.mean_albedo; // See keep.glsl.
    return surface;
}
