// Draws a part of the picture: rasterises its surfaces, and shades them.
#include "triangle/draw/frame.h"

#define LIGHT_FILES                                                                                \
    "view.glsl surface.glsl look.glsl sky.glsl sun.glsl texels.glsl local.glsl matte.glsl "
#define TEXTURES "#define HAS_TEXTURES\n"
#define FINISHES "#define HAS_FINISHES\n"

static void aim_at_surfaces(const TriangleFrame *frame, const TriangleView *view, int layer) {
    TriangleTextures *textures = &frame->renderer->textures;
    TriangleTexture *surfaces = &textures->surfaces[layer];
    triangle_texture_size(surfaces, TRIANGLE_SURFACES, view->width, view->height, 1);
    triangle_texture_size(&textures->depths, TRIANGLE_DEPTHS, view->width, view->height, 1);
    triangle_aim_at(frame, surfaces, &textures->depths);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){core_float_bits(INFINITY), 0, 0, 0});
    glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    if (layer > 0 || frame->rays.options.view.pass != RENDER_PASS_COLOR) return;
    triangle_texture_size(&textures->lamps, TRIANGLE_LAMPS, view->width, view->height, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, textures->lamps.name, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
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
    aim_at_surfaces(frame, view, 0);
    frame->clear_materials = 0;
    return triangle_draw_objects(frame, &pass) &&
           triangle_draw_chunks(frame, &pass, &frame->renderer->lists.drawn);
}

// Each layer is the nearest face of a material that the layers before it lack.
static bool peel_clear_layers(TriangleFrame *frame, const TriangleView *view) {
    // Where materials share a bit, there may be more of them than the bits say.
    int kinds = __builtin_popcountll(frame->clear_materials);
    if (kinds > 0 && frame->renderer->clear_count > 64) kinds = TRIANGLE_MAX_CLEAR_LAYERS;
    for (frame->clear_layers = 0; frame->clear_layers < core_min(kinds, TRIANGLE_MAX_CLEAR_LAYERS);
         frame->clear_layers++) {
        TrianglePass pass = {view, TRIANGLE_PEELED, 1 << MESH_CLEAR, frame->clear_layers == 0};
        aim_at_surfaces(frame, view, 1 + frame->clear_layers);
        if (!triangle_draw_chunks(frame, &pass, &frame->renderer->lists.drawn)) return false;
    }
    return true;
}

static void set_surfaces(const TriangleFrame *frame, const TriangleProgram *program) {
    const TriangleTextures *textures = &frame->renderer->textures;
    triangle_set_texture(program, "starts", TRIANGLE_UNIT_STARTS, GL_TEXTURE_2D,
                         textures->starts.name);
    for (int layer = 0; layer <= TRIANGLE_MAX_CLEAR_LAYERS; layer++)
        triangle_set_texture(program, triangle_element("surfaces", layer).text,
                             TRIANGLE_UNIT_SURFACES + layer, GL_TEXTURE_2D,
                             textures->surfaces[layer <= frame->clear_layers ? layer : 0].name);
}

static bool draw_reflection(TriangleFrame *frame, const TriangleView *view, int index) {
    TriangleRenderer *renderer = frame->renderer;
    bool has_textures = renderer->textured_count > 0;
    TriangleRecipe recipe = {"cover.vert", LIGHT_FILES "reflection.frag",
                             has_textures ? TEXTURES : NULL};
    TriangleProgram *program = &renderer->programs.reflection[has_textures];
    TriangleTexture *reflection = &renderer->textures.reflections[index];
    TriangleView image = triangle_view_mirrored(view, frame->probe.mirrors[index]);
    TrianglePass pass = {&image, TRIANGLE_NEAREST, .layers = 1 << MESH_OPAQUE};
    const TriangleArea area = triangle_coverage_bounds(&renderer->lists.glimpses[index].pixels);
    triangle_texture_size(reflection, TRIANGLE_FLOATS, view->width, view->height, 1);
    triangle_aim_at(frame, reflection, NULL);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, -1});
    aim_at_surfaces(frame, view, 0);
    glScissor(area.left, area.top, area.right - area.left, area.bottom - area.top);
    glEnable(GL_SCISSOR_TEST);
    bool is_drawn = triangle_draw_objects(frame, &pass) &&
                    triangle_draw_chunks(frame, &pass, &renderer->lists.reflected[index]) &&
                    triangle_program_use(program, &recipe, frame->error);
    if (is_drawn) {
        triangle_aim_at(frame, reflection, NULL);
        triangle_set_light(frame, program, &image);
        set_surfaces(frame, program);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SCISSOR_TEST);
    return is_drawn;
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
    static const char *const defines[2][2] = {{"", FINISHES}, {TEXTURES, TEXTURES FINISHES}};
    bool has_finishes = frame->renderer->has_finishes;
    bool has_textures = frame->renderer->textured_count > 0;
    TriangleRecipe recipe = {"cover.vert", LIGHT_FILES "path.glsl finish.glsl color.frag",
                             defines[has_textures][has_finishes]};
    TriangleProgram *program = &frame->renderer->programs.color[has_textures][has_finishes];
    if (!triangle_program_use(program, &recipe, frame->error)) return false;
    aim_at_sums(frame, view, is_adding);
    triangle_set_light(frame, program, view);
    set_surfaces(frame, program);
    set_mirrors(frame, program, view);
    set_waves(program, &frame->rays.waves);
    bool has_sky = options->view.background == RENDER_BACKGROUND_SKY;
    triangle_set_int(program, "has_sky", has_sky);
    triangle_set_int(program, "clear_layers", frame->clear_layers);
    triangle_set_float(program, "eye_depth",
                       frame->rays.eye_liquid == CORE_AIR ? -1 : frame->rays.eye_depth);
    triangle_set_int(program, "floor_cascade",
                     has_sky && frame->rays.sky.sun[1] > 0 ? frame->floor_cascade : -1);
    triangle_set_float(program, "floor_height",
                       triangle_from_eye(view, options->scene.model_box.low).y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool draw_color(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    frame->clear_layers = 0;
    double step = frame->step;
    frame->step = 0;
    for (int i = 0; i < frame->probe.mirror_count; i++)
        if (!draw_reflection(frame, view, i)) return false;
    frame->step = step;
    return draw_nearest(frame, view, 1 << MESH_OPAQUE) && peel_clear_layers(frame, view) &&
           shade_color(frame, view, is_adding);
}

static bool draw_unlit(TriangleFrame *frame, const TriangleView *view, bool is_adding) {
    static const TriangleRecipe recipe = {"cover.vert",
                                          "view.glsl surface.glsl look.glsl unlit.frag", NULL};
    const RenderOptions *options = &frame->rays.options;
    TriangleProgram *program = &frame->renderer->programs.unlit;
    if (!draw_nearest(frame, view, 1 << MESH_OPAQUE | 1 << MESH_CLEAR) ||
        !triangle_program_use(program, &recipe, frame->error))
        return false;
    aim_at_sums(frame, view, is_adding);
    set_surfaces(frame, program);
    triangle_set_texture(program, "looks", TRIANGLE_UNIT_LOOKS, GL_TEXTURE_BUFFER,
                         frame->renderer->look_words.texture);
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
