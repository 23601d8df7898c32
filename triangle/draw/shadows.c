// Shadow maps for a row of spheres, each a few times as large as the last. A point is shaded by the
// first that holds it.
#include "triangle/draw/frame.h"

#define SMALLEST_REACH 16.0
#define GROWTH 4.0
enum {
    SMALLEST_MAP = 512,
    LARGEST_MAP = 2048,
    BORDER = 4,     // Texels round a sphere, and round whatever is shaded: see shaders/sun.glsl.
    LIFT = 2,       // How many cells from its surface a slope asks for its sunlight.
    GRID_LEVEL = 9, // Texels keep their places while the eye stays in a cube of this level.
};

static int map_side(const TriangleFrame *frame) {
    const RenderOptions *options = &frame->rays.options;
    int side = SMALLEST_MAP;
    while (side < LARGEST_MAP && side < 2 * options->view.height) side *= 2;
    return options->scene.is_model || options->view.samples > 1 ? 2 * side : side;
}

// Moves in whole texels, or the edges of shadows would crawl.
static double snapped_start(const TriangleView *view, CoreVec3 centre, CoreVec3 axis) {
    CoreVec3 grid = triangle_from_anchor(view, core_cell_align(view->anchor, GRID_LEVEL));
    double texels = round(core_vec3_dot(core_vec3_subtract(centre, grid), axis) / view->pixel_size);
    const double nudge = 0.37; // Off the planes of cells, when the sun is square on.
    return texels - view->width / 2.0 + nudge +
           core_vec3_dot(core_vec3_subtract(grid, centre), axis) / view->pixel_size;
}

static void add_cascade(TriangleFrame *frame, CoreVec3 centre, double radius) {
    const float *sun = frame->rays.sky.sun;
    CoreCamera camera =
        core_camera_towards(centre, core_vec3(-sun[0], -sun[1], -sun[2]), CORE_DEFAULT_FOV);
    int side = map_side(frame);
    TriangleView view = {.anchor = frame->rays.eye.cell,
                         .fraction = centre,
                         .right = camera.right,
                         .down = core_vec3_scale(camera.up, -1),
                         .forward = camera.forward,
                         .pixel_size = 2 * radius / (side - 2 * BORDER),
                         .width = side,
                         .height = side,
                         .distance = 2 * radius, // Depths run from minus this to plus this.
                         .is_parallel = true,
                         .is_sun = true};
    view.left = snapped_start(&view, centre, view.right);
    view.top = snapped_start(&view, centre, view.down);
    frame->cascades[frame->cascade_count++] = (TriangleCascade){centre, radius, view, false};
}

static void add_model_cascades(TriangleFrame *frame, const TriangleView *whole) {
    CoreBox box = frame->rays.options.scene.model_box;
    CoreVec3 low = triangle_from_anchor(whole, box.low),
             high = triangle_from_anchor(whole, box.high);
    CoreVec3 centre = core_vec3_scale(core_vec3_add(low, high), 0.5);
    double radius = core_vec3_length(core_vec3_subtract(high, centre)) + 1;
    // Those that are finer than a map of the whole model stay, if they touch it.
    int planned = core_min(frame->cascade_count, TRIANGLE_MAX_CASCADES - 2);
    frame->cascade_count = 0;
    for (int i = 0; i < planned; i++) {
        TriangleCascade cascade = frame->cascades[i];
        double apart = core_vec3_length(core_vec3_subtract(cascade.centre, centre));
        if (2 * cascade.radius < radius && apart < radius + cascade.radius)
            frame->cascades[frame->cascade_count++] = cascade;
    }
    frame->floor_cascade = frame->cascade_count;
    add_cascade(frame, centre, radius);
    add_cascade(frame, centre, GROWTH * radius + 4 * SMALLEST_REACH); // For edits round it.
}

void triangle_plan_cascades(TriangleFrame *frame, const TriangleView *whole) {
    double corner = sqrt(whole->left * whole->left + whole->top * whole->top) * whole->pixel_size;
    double cosine = 1 / sqrt(1 + corner * corner), sine = corner * cosine;
    double first = whole->is_parallel ? fmax(1.25 * corner, 1) : SMALLEST_REACH;
    double last = whole->distance + (whole->is_parallel ? first : 0);
    double growth = fmax(GROWTH, core_power(last / first, 1.0 / (TRIANGLE_MAX_CASCADES - 1)));
    frame->cascade_count = 0;
    frame->floor_cascade = -1;
    double reach = first;
    while (frame->cascade_count < TRIANGLE_MAX_CASCADES) {
        // From an eye, the sphere holds all in view from the last reach to this one.
        reach = fmin(reach, last);
        double near = frame->cascade_count ? 1 / growth : 0, middle = (1 + near) / 2 * cosine;
        double rim = sqrt(sine * sine + (cosine - middle) * (cosine - middle));
        double ahead = whole->is_parallel ? frame->probe.focus : middle * reach;
        add_cascade(frame, core_vec3_add(whole->fraction, core_vec3_scale(whole->forward, ahead)),
                    whole->is_parallel ? reach : reach * fmax(rim, middle));
        if (reach == last) break;
        reach *= growth;
    }
    if (frame->rays.options.scene.is_model &&
        !core_box_is_empty(frame->rays.options.scene.model_box))
        add_model_cascades(frame, whole);
}

typedef struct {
    double nearest, farthest;
} Distances;

static Distances distances_to(const TriangleCascade *cascade, CoreBox box) {
    CoreVec3 low = triangle_from_eye(&cascade->view, box.low), nearest, farthest;
    CoreVec3 high = triangle_from_eye(&cascade->view, box.high);
    for (int axis = 0; axis < 3; axis++) {
        nearest.at[axis] = core_clamp_real(0, low.at[axis], high.at[axis]);
        farthest.at[axis] = fmax(-low.at[axis], high.at[axis]);
    }
    return (Distances){core_vec3_length(nearest), core_vec3_length(farthest)};
}

static void open_texels(TriangleFrame *frame, const TriangleView *view, CoreBox box, double lift) {
    TriangleOutline outline;
    if (triangle_outline(view, box, (TrianglePadding){lift, BORDER}, triangle_view_area(view),
                         &outline))
        triangle_coverage_set(&frame->renderer->coverage, &outline, true);
}

// May this cascade shade a point of the box?
static bool serves(const TriangleFrame *frame, int index, CoreBox box, int detail) {
    const TriangleCascade *cascade = &frame->cascades[index];
    double lift = LIFT << detail;
    return !core_box_is_empty(box) && distances_to(cascade, box).nearest < cascade->radius + lift &&
           (index == 0 || distances_to(cascade - 1, box).farthest + lift > cascade[-1].radius);
}

static bool ask_for(TriangleFrame *frame, int index, CoreBox box, int detail) {
    if (!serves(frame, index, box, detail)) return false;
    open_texels(frame, &frame->cascades[index].view, box, LIFT << detail);
    return true;
}

static bool ask_for_sights(TriangleFrame *frame, int index, const TriangleSights *sights) {
    bool is_needed = false;
    for (size_t i = 0; i < sights->count; i++) {
        MeshChunkAddress address = sights->all[i].address;
        if (!serves(frame, index, triangle_chunk_cube(address), address.detail)) continue;
        for (SvoMask rest = sights->all[i].parts; rest; rest &= rest - 1)
            is_needed |= ask_for(frame, index, triangle_part_cube(address, __builtin_ctzll(rest)),
                                 address.detail);
    }
    return is_needed;
}

static bool ask_for_all(TriangleFrame *frame, int index) {
    const RenderOptions *options = &frame->rays.options;
    bool is_needed = ask_for_sights(frame, index, &frame->renderer->lists.shaded);
    for (int i = 0; i < options->scene.instance_count; i++) {
        const CoreInstance *instance = &options->scene.instances[i];
        is_needed |= ask_for(frame, index,
                             instance->is_held ? core_box_cube(frame->rays.eye.cell, 0)
                                               : triangle_object_box(frame, instance),
                             0);
    }
    if (index != frame->floor_cascade) return is_needed;
    open_texels(frame, &frame->cascades[index].view, options->scene.model_box, 0);
    return true;
}

bool triangle_find_casters(TriangleFrame *frame) {
    TriangleRenderer *renderer = frame->renderer;
    for (int index = 0; index < frame->cascade_count; index++) {
        TriangleCascade *cascade = &frame->cascades[index];
        TriangleSights *casters = &renderer->lists.casters[index];
        if (!triangle_coverage_reset(&renderer->coverage, &cascade->view, false))
            return core_fail_out_of_memory(frame->error);
        casters->count = 0;
        cascade->is_needed = ask_for_all(frame, index);
        if (cascade->is_needed && !triangle_search(frame, &cascade->view, 0, casters)) return false;
    }
    return true;
}

// Of the glass that lies before the map's depths. The least of each channel stands for their
// product, so that a material counts once however many of its faces a ray meets.
static bool draw_tints(TriangleFrame *frame, int index) {
    TriangleTexture *tints = &frame->renderer->textures.tints;
    const TriangleView *view = &frame->cascades[index].view;
    triangle_texture_size(tints, TRIANGLE_TINTS, view->width, view->height, frame->cascade_count);
    frame->tinted_cascades |= 1 << index;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, tints->name, 0, index);
    glDrawBuffers(1, (const GLenum[]){GL_COLOR_ATTACHMENT0});
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 1, 1, 1});
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    TrianglePass pass = {view, TRIANGLE_TINT, .layers = 1 << MESH_CLEAR};
    const bool is_drawn =
        triangle_draw_chunks(frame, &pass, &frame->renderer->lists.casters[index]);
    glBlendEquation(GL_FUNC_ADD);
    glDepthMask(GL_TRUE);
    return is_drawn;
}

static bool draw_cascade(TriangleFrame *frame, int index) {
    const TriangleRenderer *renderer = frame->renderer;
    const TriangleView *view = &frame->cascades[index].view;
    if (!frame->cascades[index].is_needed) return true;
    triangle_aim_at(frame, NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, renderer->textures.shadows.name,
                              0, index);
    glViewport(0, 0, view->width, view->height);
    glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    TrianglePass pass = {view, TRIANGLE_SHADOW, .layers = 1 << MESH_OPAQUE};
    frame->clear_materials = 0;
    return triangle_draw_chunks(frame, &pass, &renderer->lists.casters[index]) &&
           triangle_draw_objects(frame, &pass) &&
           (!(frame->clear_materials & renderer->glass_materials) || draw_tints(frame, index));
}

bool triangle_draw_shadows(TriangleFrame *frame) {
    int side = map_side(frame);
    triangle_texture_size(&frame->renderer->textures.shadows, TRIANGLE_SHADOWS, side, side,
                          frame->cascade_count);
    frame->tinted_cascades = 0;
    glEnable(GL_DEPTH_CLAMP); // What lies nearer the sun than the map's depths still shades it.
    double step = frame->step / frame->cascade_count;
    bool is_drawn = true;
    for (int index = 0; index < frame->cascade_count && is_drawn; index++) {
        frame->step = step;
        is_drawn = draw_cascade(frame, index);
    }
    glDisable(GL_DEPTH_CLAMP);
    return is_drawn;
}
