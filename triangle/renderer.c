// Sets a picture up, cuts it into tiles that the GPU can hold, and fetches them.
#include "triangle/renderer.h"

#include "triangle/draw/frame.h"

#include <assert.h>
#include <stdlib.h>

// Tiles are fixed in the whole picture, so that a region has exactly its pixels.
enum { TILE_WIDTH = 2560, TILE_HEIGHT = 1600 };

#define OFF_PLANE 0x1p-14 // Any nearer to a face, and the eye would clip it.
#define PAST_TIES 0.02    // In pixels: farther than quads reach beyond their edges.

static void upload_noise(TriangleRenderer *renderer) {
    uint8_t texels[RENDER_NOISE_SIDE * RENDER_NOISE_SIDE];
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)renderer->noise.quads[i];
    triangle_texture_fill(&renderer->textures.noise, TRIANGLE_NOISE, RENDER_NOISE_SIDE,
                          RENDER_NOISE_SIDE, texels, RENDER_NOISE_SIDE);
}

TriangleRenderer *triangle_renderer_create(const TriangleSetup *setup) {
    TriangleRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->setup = *setup;
    renderer->store.budget = setup->budget;
    raycast_shapes_init(&renderer->shapes);
    render_noise_texture_init(&renderer->noise);
    upload_noise(renderer);
    // With nothing bound at first, a driver may compile a shader again when a light appears.
    triangle_words_fill(&renderer->lights.carried_words, (const uint32_t[4]){0}, 4);
    triangle_words_fill(&renderer->lights.heat_words, (const uint32_t[4]){0}, 4);
    triangle_words_fill(&renderer->lights.wall_words, (const uint32_t[4]){0}, 4);
    triangle_prepare_indices(renderer);
    triangle_texture_size(&renderer->textures.later_clear, TRIANGLE_LAYERS, 1, 1, 1);
    glGenFramebuffers(1, &renderer->framebuffer);
    glGenQueries(1, &renderer->query);
    return renderer;
}

static void free_programs(TrianglePrograms *programs) {
    for (int output = 0; output < TRIANGLE_OUTPUTS; output++)
        for (int kind = 0; kind < TRIANGLE_KINDS; kind++) {
            triangle_program_free(&programs->meshes[output][kind][0]);
            triangle_program_free(&programs->meshes[output][kind][1]);
        }
    for (int features = 0; features < TRIANGLE_FEATURE_SETS; features++) {
        triangle_program_free(&programs->color[features]);
        triangle_program_free(&programs->reflection[features]);
    }
    triangle_program_free(&programs->unlit);
    triangle_program_free(&programs->resolve);
}

static void free_textures(TriangleTextures *textures) {
    TriangleTexture *singles[] = {&textures->starts,      &textures->depths, &textures->shadows,
                                  &textures->noise,       &textures->sums,   &textures->picture,
                                  &textures->lamps,       &textures->opaque, &textures->first_clear,
                                  &textures->later_clear, &textures->spare,  &textures->tints};
    for (size_t i = 0; i < CORE_COUNT(singles); i++) triangle_texture_free(singles[i]);
    for (size_t i = 0; i < CORE_COUNT(textures->reflections); i++)
        triangle_texture_free(&textures->reflections[i]);
}

void triangle_renderer_destroy(TriangleRenderer *renderer) {
    if (!renderer) return;
    triangle_store_clear(&renderer->store);
    triangle_models_free(&renderer->models);
    triangle_words_free(&renderer->look_words);
    triangle_words_free(&renderer->texel_words);
    triangle_words_free(&renderer->object_words);
    free_programs(&renderer->programs);
    free_textures(&renderer->textures);
    glDeleteFramebuffers(1, &renderer->framebuffer);
    glDeleteQueries(1, &renderer->query);
    glDeleteVertexArrays(1, &renderer->vertices);
    glDeleteBuffers(1, &renderer->indices);
    triangle_free_workers(renderer);
    triangle_coverage_free(&renderer->coverage);
    triangle_free_lists(&renderer->lists);
    triangle_free_lights(&renderer->lights);
    free(renderer->looks);
    free(renderer);
}

GLuint triangle_renderer_picture(const TriangleRenderer *renderer) {
    return renderer->textures.picture.name;
}

static TriangleView whole_view(const RaycastFrame *rays) {
    const CoreCamera *camera = &rays->camera;
    TriangleView view = {.anchor = rays->eye.cell,
                         .right = camera->right,
                         .down = core_vec3_scale(camera->up, -1),
                         .forward = camera->forward,
                         .pixel_size = core_camera_pixel_size(camera, rays->options.view.height),
                         .left = (1 - rays->options.view.width) / 2.0,
                         .top = (1 - rays->options.view.height) / 2.0,
                         .width = rays->options.view.width,
                         .height = rays->options.view.height,
                         .distance = rays->options.view.distance,
                         .is_parallel = camera->ortho_height > 0};
    for (int axis = 0; axis < 3; axis++) {
        view.fraction.at[axis] =
            core_clamp_real(rays->eye.fraction[axis], OFF_PLANE, 1 - OFF_PLANE);
        // As for the raycaster, a ray that runs within a plane counts as just above it.
        if (view.is_parallel && view.forward.at[axis] == 0)
            view.fraction.at[axis] += PAST_TIES * view.pixel_size;
    }
    return view;
}

static bool resolve(TriangleFrame *frame, int left, int top) {
    static const TriangleRecipe recipe = {"cover.vert", "resolve.frag", NULL};
    const RenderOptions *options = &frame->rays.options;
    const TriangleTextures *textures = &frame->renderer->textures;
    TriangleProgram *program = &frame->renderer->programs.resolve;
    if (!triangle_program_use(program, &recipe, frame->error)) return false;
    uint32_t color = options->view.background_color;
    triangle_set_vec4(
        program, "background",
        core_vec3_scale(core_vec3(color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff), 1 / 255.0),
        options->view.background == RENDER_BACKGROUND_COLOR);
    triangle_set_vec3(program, "corner", core_vec3(left, top, 0));
    triangle_set_float(program, "samples", options->view.samples * options->view.samples);
    triangle_set_int(program, "shows_cost", options->view.pass == RENDER_PASS_COST);
    triangle_set_texture(program, "sums", TRIANGLE_UNIT_SUMS, GL_TEXTURE_2D, textures->sums.name);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

// `part` and `drawn` count pixels of the whole picture.
static bool deliver(TriangleFrame *frame, TriangleArea part, TriangleArea drawn) {
    const RenderOptions *options = &frame->rays.options;
    TriangleTexture *picture = &frame->renderer->textures.picture;
    CoreImage *image = frame->rays.image;
    int width = part.right - part.left, height = part.bottom - part.top;
    if (!image) {
        triangle_texture_size(picture, TRIANGLE_COLORS, options->view.width, options->view.height,
                              1);
        triangle_aim_at(frame, picture, NULL);
        glViewport(part.left, part.top, width, height);
        return resolve(frame, drawn.left, drawn.top);
    }
    bool is_depth = image->format == CORE_IMAGE_DEPTH;
    if (!is_depth) {
        triangle_texture_size(picture, TRIANGLE_COLORS, drawn.right - drawn.left,
                              drawn.bottom - drawn.top, 1);
        triangle_aim_at(frame, picture, NULL);
        if (!resolve(frame, 0, 0)) return false;
    }
    size_t first = (size_t)(part.top - options->view.top) * (size_t)image->width +
                   (size_t)(part.left - options->view.left);
    glPixelStorei(GL_PACK_ROW_LENGTH, image->width);
    glReadPixels(part.left - drawn.left, part.top - drawn.top, width, height,
                 is_depth ? GL_RED : GL_RGBA, is_depth ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 image->rgba + 4 * first);
    return true;
}

static TriangleArea overlap(TriangleArea a, TriangleArea b) {
    return (TriangleArea){core_max(a.left, b.left), core_max(a.top, b.top),
                          core_min(a.right, b.right), core_min(a.bottom, b.bottom)};
}

static bool draw_tiles(TriangleFrame *frame, const TriangleView *whole) {
    const int margin = TRIANGLE_STRAY_PIXELS;
    const RenderOptions *options = &frame->rays.options;
    const CoreImage *image = frame->rays.image;
    TriangleArea all = triangle_view_area(whole), wanted = all;
    if (image)
        wanted =
            (TriangleArea){options->view.left, options->view.top, options->view.left + image->width,
                           options->view.top + image->height};
    double pixels = (double)(wanted.right - wanted.left) * (wanted.bottom - wanted.top);
    for (int y = wanted.top / TILE_HEIGHT * TILE_HEIGHT; y < wanted.bottom; y += TILE_HEIGHT)
        for (int x = wanted.left / TILE_WIDTH * TILE_WIDTH; x < wanted.right; x += TILE_WIDTH) {
            TriangleArea own = {x, y, x + TILE_WIDTH, y + TILE_HEIGHT}, part = overlap(own, wanted);
            TriangleArea drawn =
                overlap(all, (TriangleArea){x - margin, y - margin, own.right + margin,
                                            own.bottom + margin});
            TriangleView tile = *whole;
            tile.left += drawn.left;
            tile.top += drawn.top;
            tile.width = drawn.right - drawn.left;
            tile.height = drawn.bottom - drawn.top;
            double share = (part.right - part.left) * (double)(part.bottom - part.top) / pixels;
            if (!triangle_draw_tile(frame, &tile, share) || !deliver(frame, part, drawn))
                return false;
        }
    return true;
}

static bool draw(TriangleFrame *frame) {
    TriangleRenderer *renderer = frame->renderer;
    RaycastFrame *rays = &frame->rays;
    SvoTree *tree = renderer->setup.tree;
    if (!raycast_frame_set_view(rays, svo_tree_has_coarse(tree), frame->error)) return false;
    if (!triangle_add_workers(renderer, frame->stats.threads) || !triangle_update_looks(renderer))
        return core_fail_out_of_memory(frame->error);
    if (!svo_tree_set_walls(tree, rays->options.scene.walls, rays->options.scene.wall_count))
        return core_fail_out_of_memory(frame->error);
    svo_tree_refresh(tree);
    triangle_store_start_frame(&renderer->store, svo_tree_changes(tree));
    triangle_models_start_frame(&renderer->models);
    glBindVertexArray(renderer->vertices);
    frame->layout = (TriangleLayout){rays->primary.detail, rays->primary.limits};
    TriangleView whole = whole_view(rays);
    rays->palette = svo_tree_source(tree).palette;
    rays->looks = renderer->looks;
    rays->sky = render_sky_for(&rays->options.scene, rays->options.view.distance, whole.is_parallel,
                               &renderer->noise);
    // Every pass needs the holes of cut-outs.
    const bool is_color = rays->options.view.pass == RENDER_PASS_COLOR;
    if ((is_color || renderer->has_shapes) && !triangle_update_texels(frame)) return false;
    if (is_color) {
        double ambient = rays->options.scene.is_model ? -1 : rays->options.scene.ambient;
        if (ambient != renderer->baked_ambient) triangle_store_clear(&renderer->store);
        renderer->baked_ambient = ambient;
        if (!triangle_probe(frame, &whole) || !triangle_place_lights(frame, &whole) ||
            !triangle_place_objects(frame, &whole))
            return false;
        triangle_plan_cascades(frame, &whole);
    }
    return draw_tiles(frame, &whole) && triangle_gl_check(frame->error);
}

bool triangle_render(TriangleRenderer *renderer, const CoreCamera *camera,
                     const RenderOptions *options, CoreImage *image, RenderStats *stats,
                     CoreError *error) {
    assert((options->view.pass == RENDER_PASS_DEPTH) ==
           (image && image->format == CORE_IMAGE_DEPTH));
    TriangleFrame frame = {.renderer = renderer,
                           .rays = {.options = *options, .camera = *camera, .image = image},
                           .stats.threads = render_thread_count(options->tuning.threads),
                           .error = error};
    bool is_drawn = draw(&frame);
    svo_tree_tidy(renderer->setup.tree);
    frame.stats.has_ripples = frame.probe.has_liquid;
    frame.stats.meshes.gl_renderer = triangle_gl_renderer();
    frame.stats.meshes.mesh_bytes = renderer->store.bytes;
    if (stats) *stats = frame.stats;
    return is_drawn;
}
