// Draws a part of the picture: rasterises its surfaces, and shades them.
#include "triangle/draw/frame.h"

#include <stdio.h>

#define LIGHT_FILES                                                                                \
    "view.glsl surface.glsl look.glsl sky.glsl sun.glsl tiles.glsl texels.glsl local.glsl "        \
    "cracks.glsl matte.glsl layers.glsl "
#define SHAPES "#define HAS_SHAPES\n"

// Makes current the one of these programs that is for the world's features. NULL on failure.
static const TriangleProgram *use_shading(const TriangleFrame *frame,
                                          TriangleProgram programs[TRIANGLE_FEATURE_SETS],
                                          const char *files, bool has_finishes) {
    const bool has_shapes = frame->renderer->has_shapes,
               has_textures = frame->renderer->textured_count > 0;
    char defines[80];
    (void)snprintf(defines, sizeof defines, "%s%s%s", has_shapes ? SHAPES : "",
                   has_textures ? "#define HAS_TEXTURES\n" : "",
                   has_finishes ? "#define HAS_FINISHES\n" : "");
    TriangleProgram *program =
        &programs[has_shapes * TRIANGLE_HAS_SHAPES + has_textures * TRIANGLE_HAS_TEXTURES +
                  has_finishes * TRIANGLE_HAS_FINISHES];
    const TriangleRecipe recipe = {"cover.vert", files, defines};
    return triangle_program_use(program, &recipe, frame->error) ? program : NULL;
}

static void aim_at_surfaces(const TriangleFrame *frame, const TriangleView *view,
                            TriangleTexture *surfaces) {
    TriangleTextures *textures = &frame->renderer->textures;
    triangle_texture_size(surfaces, TRIANGLE_SURFACES, view->width, view->height, 1);
    triangle_texture_size(&textures->depths, TRIANGLE_DEPTHS, view->width, view->height, 1);
    triangle_aim_at(frame, surfaces, &textures->depths);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){core_float_bits(INFINITY), 0, 0, 0});
    glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    if (surfaces != &textures->opaque || frame->rays.options.view.pass != RENDER_PASS_COLOR) return;
    triangle_texture_size(&textures->lamps, TRIANGLE_LAMPS, view->width, view->height, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, textures->lamps.name, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

static void start_surfaces(TriangleFrame *frame, const TriangleView *view) {
    frame->clear_materials = frame->bare_materials = 0;
    frame->clear_layers = 0;
    frame->has_exits = false;
    aim_at_surfaces(frame, view, &frame->renderer->textures.opaque);
}

static void aim_at_sums(const TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    TriangleTexture *sums = &frame->renderer->textures.sums;
    triangle_texture_size(sums, TRIANGLE_FLOATS, view->width, view->height, 1);
    triangle_aim_at(frame, sums, NULL);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_BLEND);
    if (!is_adding) glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

static bool draw_nearest(TriangleFrame *frame, const TriangleView *view, unsigned layers) {
    TrianglePass pass = {view, TRIANGLE_NEAREST, layers, .is_counted = true};
    start_surfaces(frame, view);
    return triangle_draw_objects(frame, &pass) &&
           triangle_draw_chunks(frame, &pass, &frame->renderer->lists.drawn);
}

// Sets `is_empty` if no ray has so many layers.
static bool peel_later_layer(TriangleFrame *frame, const TrianglePass *pass,
                             const TriangleSights *sights, bool *is_empty) {
    TriangleRenderer *renderer = frame->renderer;
    aim_at_surfaces(frame, pass->view, &renderer->textures.spare);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, renderer->query);
    const bool is_drawn = triangle_draw_chunks(frame, pass, sights);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint has_any = 0;
    glGetQueryObjectuiv(renderer->query, GL_QUERY_RESULT, &has_any);
    *is_empty = !has_any;
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer->textures.later_clear.name);
    if (has_any)
        glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, frame->clear_layers - 1, 0, 0,
                            pass->view->width, pass->view->height);
    return is_drawn;
}

// Each layer is the nearest face of one of these materials that the layers before it lack.
static bool peel_clear_layers(TriangleFrame *frame, const TriangleView *view,
                              const TriangleSights *sights, uint64_t materials) {
    TriangleTextures *textures = &frame->renderer->textures;
    if (!materials) return true;
    // Where materials share a bit, there may be more of them than the bits say.
    const int kinds =
        core_min(frame->renderer->clear_count > 64 ? 64 : __builtin_popcountll(materials),
                 TRIANGLE_MAX_CLEAR_LAYERS);
    if (kinds > 1)
        triangle_texture_size(&textures->later_clear, TRIANGLE_LAYERS, view->width, view->height,
                              kinds - 1);
    TrianglePass pass = {view, TRIANGLE_PEELED, 1 << MESH_CLEAR, .is_counted = !view->mirror.side};
    aim_at_surfaces(frame, view, &textures->first_clear);
    if (!triangle_draw_chunks(frame, &pass, sights)) return false;
    pass.is_counted = false;
    for (frame->clear_layers = 1; frame->clear_layers < kinds; frame->clear_layers++) {
        bool is_empty;
        if (!peel_later_layer(frame, &pass, sights, &is_empty)) return false;
        if (is_empty) break;
    }
    return true;
}

static bool find_exits(TriangleFrame *frame, const TriangleView *view) {
    TriangleRenderer *renderer = frame->renderer;
    const bool has_liquid =
        frame->rays.eye_liquid != CORE_AIR || frame->clear_materials & renderer->liquid_materials;
    if (!has_liquid || !frame->bare_materials) return true;
    TrianglePass pass = {view, TRIANGLE_EXITS, .layers = 1 << MESH_CLEAR};
    aim_at_surfaces(frame, view, &renderer->textures.spare);
    frame->has_exits = triangle_draw_chunks(frame, &pass, &renderer->lists.drawn);
    return frame->has_exits;
}

static bool draw_reflection(TriangleFrame *frame, const TriangleView *view, int index) {
    TriangleRenderer *renderer = frame->renderer;
    TriangleTexture *reflection = &renderer->textures.reflections[index];
    TriangleView image = triangle_view_mirrored(view, frame->probe.mirrors[index]);
    TrianglePass pass = {&image, TRIANGLE_NEAREST, .layers = 1 << MESH_OPAQUE};
    const bool looks_up = image.mirror.axis == 1 && image.mirror.side > 0; // See keep.glsl.
    const TriangleArea area = triangle_coverage_bounds(&renderer->lists.glimpses[index].pixels);
    triangle_texture_size(reflection, TRIANGLE_FLOATS, view->width, view->height, 1);
    triangle_aim_at(frame, reflection, NULL);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, -1});
    start_surfaces(frame, view);
    glScissor(area.left, area.top, area.right - area.left, area.bottom - area.top);
    glEnable(GL_SCISSOR_TEST);
    bool is_drawn = triangle_draw_objects(frame, &pass) &&
                    triangle_draw_chunks(frame, &pass, &renderer->lists.reflected[index]) &&
                    peel_clear_layers(frame, &image, &renderer->lists.reflected[index],
                                      looks_up ? frame->bare_materials : frame->clear_materials);
    const TriangleProgram *program = is_drawn ? use_shading(frame, renderer->programs.reflection,
                                                            LIGHT_FILES "reflection.frag", false)
                                              : NULL;
    if (program) {
        triangle_aim_at(frame, reflection, NULL);
        triangle_set_light(frame, program, &image);
        triangle_set_surfaces(frame, program);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SCISSOR_TEST);
    return program != NULL;
}

static void set_mirrors(const TriangleFrame *frame, const TriangleProgram *program,
                        const TriangleView *view) {
    for (int i = 0; i < TRIANGLE_MAX_MIRRORS; i++) {
        // Even an unused one has its size, or a driver would compile the shader again without it.
        TriangleTexture *reflection = &frame->renderer->textures.reflections[i];
        if (frame->renderer->has_finishes)
            triangle_texture_size(reflection, TRIANGLE_FLOATS, view->width, view->height, 1);
        triangle_set_mirror(program, triangle_element("mirrors", i).text, view,
                            frame->probe.mirrors[i]);
        triangle_set_texture(program, triangle_element("reflections", i).text,
                             TRIANGLE_UNIT_REFLECTIONS + i, GL_TEXTURE_2D, reflection->name);
    }
}

static void set_waves(const TriangleProgram *program, const RenderWaves *waves) {
    const float *drifts = waves->drifts, *phases = waves->phases;
    triangle_set_vec4(program, "waves", core_vec3(drifts[0], drifts[1], phases[0]), phases[1]);
}

static bool shade_color(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    const RenderOptions *options = &frame->rays.options;
    const TriangleProgram *program =
        use_shading(frame, frame->renderer->programs.color,
                    LIGHT_FILES "path.glsl finish.glsl color.frag", frame->renderer->has_finishes);
    if (!program) return false;
    aim_at_sums(frame, view, is_adding);
    triangle_set_light(frame, program, view);
    triangle_set_surfaces(frame, program);
    set_mirrors(frame, program, view);
    set_waves(program, &frame->rays.waves);
    bool has_sky = options->view.background == RENDER_BACKGROUND_SKY;
    triangle_set_int(program, "has_sky", has_sky);
    triangle_set_float(program, "eye_depth",
                       frame->rays.eye_liquid == CORE_AIR ? -1 : frame->rays.eye_depth);
    const RenderLighting *lighting = &options->scene.lighting;
    bool has_floor =
        lighting->ground == RENDER_SHADOW_GROUND && (has_sky || lighting->shadow_is_alpha);
    triangle_set_int(program, "floor_cascade",
                     has_floor && frame->rays.sky.sun[1] > 0 ? frame->floor_cascade : -1);
    triangle_set_float(program, "floor_shadow", frame->rays.sky.ground_shadow);
    triangle_set_float(program, "gain", core_exp2(options->view.exposure));
    triangle_set_float(program, "floor_height",
                       triangle_from_eye(view, options->scene.model_box.low).y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool draw_color(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    double step = frame->step;
    frame->step = 0;
    for (int i = 0; i < frame->probe.mirror_count; i++)
        if (!draw_reflection(frame, view, i)) return false;
    frame->step = step;
    return draw_nearest(frame, view, 1 << MESH_OPAQUE) &&
           peel_clear_layers(frame, view, &frame->renderer->lists.drawn, frame->clear_materials) &&
           find_exits(frame, view) && shade_color(frame, view, is_adding);
}

static bool draw_unlit(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    static const TriangleRecipe recipe = {
        "cover.vert", "view.glsl surface.glsl look.glsl layers.glsl unlit.frag", SHAPES};
    const RenderOptions *options = &frame->rays.options;
    TriangleProgram *program = &frame->renderer->programs.unlit;
    if (!draw_nearest(frame, view, 1 << MESH_OPAQUE | 1 << MESH_CLEAR) ||
        !triangle_program_use(program, &recipe, frame->error))
        return false;
    aim_at_sums(frame, view, is_adding);
    triangle_set_surfaces(frame, program);
    triangle_set_int(program, "shows_normal", options->view.pass == RENDER_PASS_NORMAL);
    triangle_set_int(program, "shows_depth", options->view.pass == RENDER_PASS_DEPTH);
    triangle_set_int(program, "shows_level", options->view.pass == RENDER_PASS_LEVEL);
    triangle_set_int(program, "has_sky", options->view.background == RENDER_BACKGROUND_SKY);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool draw_cost(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    TrianglePass pass = {view, TRIANGLE_OVERDRAW, 1 << MESH_OPAQUE | 1 << MESH_CLEAR, true};
    aim_at_sums(frame, view, is_adding);
    return triangle_draw_objects(frame, &pass) &&
           triangle_draw_chunks(frame, &pass, &frame->renderer->lists.drawn);
}

bool triangle_draw_tile(TriangleFrame *frame, const TriangleView *tile, double share) {
    RenderPass pass = frame->rays.options.view.pass;
    bool (*draw_sample)(TriangleFrame *, const TriangleView *, bool) =
        pass == RENDER_PASS_COLOR  ? draw_color
        : pass == RENDER_PASS_COST ? draw_cost
                                   : draw_unlit;
    int samples = triangle_samples_a_side(frame) * triangle_samples_a_side(frame);
    double step = share / (samples + (pass == RENDER_PASS_COLOR));
    frame->step = step;
    if (!triangle_make_lists(frame, tile) ||
        (pass == RENDER_PASS_COLOR && !triangle_draw_shadows(frame)))
        return false;
    for (int sample = 0; sample < samples; sample++) {
        TriangleView view = triangle_view_of_sample(frame, *tile, sample);
        frame->step = step;
        if (!triangle_find_starts(frame, &view) || !draw_sample(frame, &view, sample > 0))
            return false;
    }
    return true;
}
