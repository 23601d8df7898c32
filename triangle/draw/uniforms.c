// Hands the shaders the view, the materials and the light.
#include "triangle/draw/frame.h"

#include <stdlib.h>

enum { LOOK_WORDS = 16 };

// See look_of in shaders/look.glsl.
static void write_look(const RenderLook *look, const CoreMaterial *material, CoreMaterialId base,
                       bool is_textured, uint32_t words[LOOK_WORDS]) {
    words[0] = look->albedo;
    words[1] = material->color;
    words[2] = base | (uint32_t)is_textured << 16;
    words[3] = core_float_bits(core_emission_strength(material->glow));
    words[7] = core_float_bits(look->transparency);
    words[11] = core_float_bits(look->shine);
    words[15] = core_float_bits(look->is_cloud ? -1 : look->liquid);
    for (int channel = 0; channel < 3; channel++) {
        words[4 + channel] = core_float_bits(look->emission[channel]);
        words[8 + channel] = core_float_bits(look->tint[channel]);
        words[12 + channel] = core_float_bits(look->absorption[channel]);
    }
}

// A palette only ever grows.
bool triangle_update_looks(TriangleRenderer *renderer) {
    const CorePalette *palette = svo_tree_source(renderer->setup.tree).palette;
    uint32_t count = palette->count ? palette->count : 1;
    if (count == renderer->look_count) return true;
    RenderLook *looks = realloc(renderer->looks, count * sizeof *looks);
    if (!looks) return false;
    renderer->looks = looks;
    uint32_t *words = calloc(count, LOOK_WORDS * sizeof *words);
    if (!words) return false;
    renderer->clear_count = 0;
    render_find_looks(palette, 0, (uint32_t)count, looks);
    for (size_t id = 0; id < count; id++) {
        const CoreMaterial *material = core_palette_get(palette, (CoreMaterialId)id);
        bool is_textured = core_texture_of(&palette->textures, (uint32_t)id);
        const CoreMaterialId base = core_material_base(palette, (CoreMaterialId)id);
        write_look(&looks[id], material, base, is_textured, words + id * LOOK_WORDS);
        renderer->has_finishes |= id != CORE_AIR && material->transparency + material->shine > 0;
        if (id != CORE_AIR && material->transparency > 0)
            renderer->clear_bits[id] =
                base == id ? renderer->clear_count++ % 64 : renderer->clear_bits[base];
        renderer->liquid_materials |= (uint64_t)(looks[id].liquid > 0) << renderer->clear_bits[id];
        renderer->glass_materials |= (uint64_t)(looks[id].transparency > 0 && looks[id].liquid == 0)
                                     << renderer->clear_bits[id];
    }
    triangle_words_fill(&renderer->look_words, words, (size_t)count * LOOK_WORDS);
    free(words);
    renderer->has_shapes = palette->has_shapes || palette->posed.count;
    renderer->look_count = count;
    return true;
}

void triangle_set_mirror(const TriangleProgram *program, const char *name, const TriangleView *view,
                         TriangleMirror mirror) {
    CoreVec3 normal = {{0, 0, 0}};
    normal.at[mirror.axis] = mirror.side;
    CoreCell on_plane = view->anchor;
    on_plane.at[mirror.axis] = mirror.plane;
    triangle_set_vec4(program, name, normal,
                      mirror.inset - core_vec3_dot(normal, triangle_from_eye(view, on_plane)));
}

void triangle_set_surfaces(const TriangleFrame *frame, const TriangleProgram *program) {
    const TriangleTextures *textures = &frame->renderer->textures;
    const GLuint unused = textures->opaque.name;
    triangle_set_texture(program, "starts", TRIANGLE_UNIT_STARTS, GL_TEXTURE_2D,
                         textures->starts.name);
    triangle_set_texture(program, "looks", TRIANGLE_UNIT_LOOKS, GL_TEXTURE_BUFFER,
                         frame->renderer->look_words.texture);
    triangle_set_texture(program, "opaque", TRIANGLE_UNIT_SURFACES, GL_TEXTURE_2D,
                         textures->opaque.name);
    triangle_set_texture(program, "first_clear", TRIANGLE_UNIT_SURFACES + 1, GL_TEXTURE_2D,
                         frame->clear_layers ? textures->first_clear.name : unused);
    triangle_set_texture(program, "later_clear", TRIANGLE_UNIT_SURFACES + 2, GL_TEXTURE_2D_ARRAY,
                         textures->later_clear.name);
    triangle_set_texture(program, "exits", TRIANGLE_UNIT_SURFACES + 3, GL_TEXTURE_2D,
                         frame->has_exits ? textures->spare.name : unused);
    triangle_set_int(program, "clear_layers", frame->clear_layers);
    triangle_set_int(program, "has_exits", frame->has_exits);
}

void triangle_set_view(const TriangleProgram *program, const TriangleView *view) {
    triangle_set_vec3(program, "view.fraction", view->fraction);
    triangle_set_vec3(program, "view.right", view->right);
    triangle_set_vec3(program, "view.down", view->down);
    triangle_set_vec3(program, "view.forward", view->forward);
    triangle_set_vec4(program, "view.window", core_vec3(view->left, view->top, view->width),
                      view->height);
    triangle_set_float(program, "view.pixel_size", view->pixel_size);
    triangle_set_float(program, "view.reach", view->distance);
    triangle_set_int(program, "view.is_parallel", view->is_parallel);
    triangle_set_mirror(program, "view.mirror", view, view->mirror);
    glUniform3i(glGetUniformLocation(program->name, "view.anchor"), view->anchor.x, view->anchor.y,
                view->anchor.z);
}

static void set_floats(const TriangleProgram *program, const char *name, const float value[3]) {
    triangle_set_vec3(program, name, core_vec3(value[0], value[1], value[2]));
}

static void set_sky(const TriangleProgram *program, const RenderSky *sky) {
    set_floats(program, "sky.sun", sky->sun);
    set_floats(program, "sky.true_sun", sky->true_sun);
    set_floats(program, "sky.moon", sky->moon);
    set_floats(program, "sky.moon_right", sky->moon_axes[0]);
    set_floats(program, "sky.moon_up", sky->moon_axes[1]);
    set_floats(program, "sky.sunlight", sky->sunlight);
    set_floats(program, "sky.skylight", sky->skylight);
    set_floats(program, "sky.bounce", sky->bounce);
    set_floats(program, "sky.zenith", sky->zenith);
    set_floats(program, "sky.horizon", sky->horizon);
    set_floats(program, "sky.glow", sky->glow);
    set_floats(program, "sky.cloud_lit", sky->cloud_lit);
    set_floats(program, "sky.cloud_shade", sky->cloud_shade);
    set_floats(program, "sky.thin_haze", sky->thin_haze);
    triangle_set_float(program, "sky.haze_density", sky->haze_density);
    triangle_set_float(program, "sky.eye_daylight", sky->eye_daylight);
    triangle_set_float(program, "sky.fade_start", sky->fade_start);
    triangle_set_float(program, "sky.fade_rate", sky->fade_rate);
    triangle_set_float(program, "sky.stars", sky->stars);
    triangle_set_int(program, "sky.is_airless", sky->is_airless);
    triangle_set_int(program, "sky.is_studio", sky->is_studio);
    triangle_set_int(program, "sky.is_plain", sky->kind == RENDER_PLAIN_SKY);
}

static void set_cascades(const TriangleFrame *frame, const TriangleProgram *program,
                         const TriangleView *view) {
    CoreVec3 anchor = triangle_from_eye(view, frame->rays.eye.cell);
    for (int i = 0; i < frame->cascade_count; i++) {
        const TriangleCascade *cascade = &frame->cascades[i];
        const TriangleView *map = &cascade->view;
        triangle_set_vec4(program, triangle_element("cascade_spheres", i).text,
                          core_vec3_add(anchor, cascade->centre), cascade->radius);
        triangle_set_vec4(program, triangle_element("cascade_maps", i).text,
                          core_vec3(map->left, map->top, map->pixel_size), map->distance);
    }
    triangle_set_int(program, "cascade_count", frame->cascade_count);
    triangle_set_vec3(program, "sun_right", frame->cascades[0].view.right);
    triangle_set_vec3(program, "sun_down", frame->cascades[0].view.down);
}

void triangle_set_light(const TriangleFrame *frame, const TriangleProgram *program,
                        const TriangleView *view) {
    const TriangleRenderer *renderer = frame->renderer;
    triangle_set_view(program, view);
    set_sky(program, &frame->rays.sky);
    set_cascades(frame, program, view);
    triangle_set_textures(frame, program);
    const TriangleLights *lights = &renderer->lights;
    triangle_set_int(program, "carried_count",
                     view->mirror.side ? lights->carried_count : lights->carried.count_in_view);
    const RaycastOrigin *eye = &frame->rays.eye;
    triangle_set_vec3(
        program, "true_eye",
        core_vec3_add(triangle_from_eye(view, eye->cell),
                      core_vec3(eye->fraction[0], eye->fraction[1], eye->fraction[2])));
    triangle_set_int(program, "heat_slots", lights->heat_slots);
    triangle_set_texture(program, "carried", TRIANGLE_UNIT_CARRIED, GL_TEXTURE_BUFFER,
                         lights->carried_words.texture);
    triangle_set_texture(program, "heat", TRIANGLE_UNIT_HEAT, GL_TEXTURE_BUFFER,
                         lights->heat_words.texture);
    triangle_set_texture(program, "lamps", TRIANGLE_UNIT_LAMPS, GL_TEXTURE_2D,
                         renderer->textures.lamps.name);
    triangle_set_texture(program, "looks", TRIANGLE_UNIT_LOOKS, GL_TEXTURE_BUFFER,
                         renderer->look_words.texture);
    triangle_set_texture(program, "noise", TRIANGLE_UNIT_NOISE, GL_TEXTURE_2D,
                         renderer->textures.noise.name);
    triangle_set_texture(program, "shadows", TRIANGLE_UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY,
                         renderer->textures.shadows.name);
    triangle_set_texture(program, "tints", TRIANGLE_UNIT_TINTS, GL_TEXTURE_2D_ARRAY,
                         renderer->textures.tints.name);
    triangle_set_int(program, "tinted_cascades", frame->tinted_cascades);
}
