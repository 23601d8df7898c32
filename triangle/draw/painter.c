#include "triangle/draw/painter.h"

#define COMMON "view.glsl surface.glsl "
#define KEEPING COMMON "look.glsl layers.glsl keep.glsl "
#define PANEL "tiles.glsl panel.glsl "

static TriangleRecipe recipe_for(TriangleOutput output, TriangleKind kind, bool heeds_poses) {
    static const char *const defines[] = {[TRIANGLE_NEAREST] = "",
                                          [TRIANGLE_PEELED] = "#define PEELED\n",
                                          [TRIANGLE_EXITS] = "#define EXITS\n",
                                          [TRIANGLE_SHADOW] = "#define SHADOW\n",
                                          [TRIANGLE_TINT] = "#define SHADOW\n#define TINT\n",
                                          [TRIANGLE_OVERDRAW] = "#define OVERDRAW\n"};
    static const TriangleRecipe recipes[] = {
        [TRIANGLE_QUADS] = {COMMON "quad.vert", KEEPING "quad.frag", NULL},
        [TRIANGLE_FACETS] = {COMMON "facet.vert", KEEPING "object.glsl facet.frag", NULL},
        [TRIANGLE_PANELS] = {COMMON "panel.vert", KEEPING "object.glsl " PANEL "panel.frag", NULL}};
    TriangleRecipe recipe = recipes[kind];
    recipe.defines = heeds_poses ? "#define PEELED\n#define HAS_SHAPES\n" : defines[output];
    if (output == TRIANGLE_SHADOW)
        recipe.fragment =
            kind == TRIANGLE_PANELS ? "view.glsl " PANEL "panel_shadow.frag" : "shadow.frag";
    if (output == TRIANGLE_TINT) recipe.fragment = COMMON "look.glsl tint.frag";
    return recipe;
}

void triangle_set_axes(const TriangleProgram *program, const CoreVec3 axes[3]) {
    static const char *const names[] = {"axes[0]", "axes[1]", "axes[2]"};
    for (int axis = 0; axis < 3; axis++) triangle_set_vec3(program, names[axis], axes[axis]);
}

static void set_up(const TrianglePainter *painter, const TriangleProgram *program,
                   TriangleKind kind) {
    const TriangleRenderer *renderer = painter->frame->renderer;
    const TriangleOutput output = painter->pass->output;
    const double step = kind == TRIANGLE_PANELS ? 1 : 1.0 / MESH_STEPS;
    triangle_set_axes(program, (CoreVec3[]){{{step, 0, 0}}, {{0, step, 0}}, {{0, 0, step}}});
    triangle_set_int(program, "is_object", painter->is_for_objects);
    triangle_set_view(program, painter->pass->view);
    triangle_set_vec4(program, "wall_size", core_vec3(0, 0, 0), 0);
    triangle_set_texture(program, "wall_cells", TRIANGLE_UNIT_WALLS, GL_TEXTURE_BUFFER,
                         renderer->lights.wall_words.texture);
    if (kind == TRIANGLE_PANELS) triangle_set_textures(painter->frame, program);
    if (output == TRIANGLE_PEELED || output == TRIANGLE_EXITS)
        triangle_set_surfaces(painter->frame, program);
    if (output == TRIANGLE_TINT)
        triangle_set_texture(program, "looks", TRIANGLE_UNIT_LOOKS, GL_TEXTURE_BUFFER,
                             renderer->look_words.texture);
}

const TriangleProgram *triangle_take_up(TrianglePainter *painter, TriangleKind kind) {
    TriangleRenderer *renderer = painter->frame->renderer;
    const TriangleOutput output = painter->pass->output;
    const bool heeds_poses = output == TRIANGLE_PEELED && renderer->has_shapes;
    TriangleProgram *program = &renderer->programs.meshes[output][kind][heeds_poses];
    if (program == painter->current) return program;
    const TriangleRecipe recipe = recipe_for(output, kind, heeds_poses);
    if (!triangle_program_use(program, &recipe, painter->frame->error)) return NULL;
    if (!(painter->ready_kinds >> kind & 1)) set_up(painter, program, kind);
    painter->ready_kinds |= 1U << kind;
    return painter->current = program;
}
