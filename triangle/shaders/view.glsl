// A grid of rays: see triangle/cull/view.h. Every point is measured from the eye, and the rows of
// every texture run from the top of the picture.
struct View {
    ivec3 anchor;
    vec3 fraction;
    vec3 right, down, forward;
    vec4 window; // Left, top, width and height.
    float pixel_size, reach;
    bool is_parallel;
    vec4 mirror; // Only points on the positive side of this plane are seen.
};
uniform View view;

struct Ray {
    vec3 origin, direction;
};

// Its direction has length 1 along `forward`.
Ray ray_through(vec2 fragment) {
    vec2 at = (view.window.xy + (fragment - 0.5)) * view.pixel_size;
    vec3 offset = at.x * view.right + at.y * view.down;
    return view.is_parallel ? Ray(offset, view.forward) : Ray(vec3(0), view.forward + offset);
}

// The width of a pixel, in cells.
float span_at(float away) { return view.is_parallel ? view.pixel_size : away * view.pixel_size; }

vec4 project(vec3 point) {
    const float NEAREST = 1e-6;
    float depth = dot(point, view.forward), w = view.is_parallel ? 1.0 : depth;
    vec2 pixels = vec2(dot(point, view.right), dot(point, view.down)) / view.pixel_size;
    vec2 middle = view.window.xy + 0.5 * (view.window.zw - 1.0);
#ifdef SHADOW
    float z = depth / view.reach;
#else
    float z = -NEAREST; // It only clips: fragments work out their own depths.
#endif
    return vec4((pixels - middle * w) * 2.0 / view.window.zw, z, w);
}

#ifdef EXITS
const float FACING = -1.0; // Faces are drawn from behind.
#else
const float FACING = 1.0;
#endif

// Quads and panels meet in T-junctions, where rounding would leave pinholes. So each edge moves out
// by this share of a pixel, which is more than the rasteriser rounds by.
const float OVERLAP = 1.5 / 256.0;

const vec4 NOWHERE = vec4(2, 2, 2, 1);

vec3 unit(int axis) { return vec3(equal(ivec3(axis), ivec3(0, 1, 2))); }
