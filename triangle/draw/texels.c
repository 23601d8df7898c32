// Hands the shaders the palette's textures, and the placing of each object that may wear one.
#include "triangle/draw/frame.h"

#include <stdlib.h>

enum { RECORD_WORDS = 4, OBJECT_WORDS = 16 };

// For across and for down: how far a shape that leans moves its tile at the bottom of its cell, and
// how much more at the top, in 256ths and 16 bits each.
static void write_shift(const CoreGeometry *geometry, int face, uint32_t words[2]) {
    for (int i = 0; i < 2; i++) {
        float shift = 0, lean = 0;
        for (int axis = 0; axis < 3; axis++) {
            const float along =
                256.0f * (float)(i ? -core_face_up[face][axis] : core_face_right[face][axis]);
            shift += along * geometry->shift[axis];
            lean += along * geometry->lean[axis];
        }
        words[i] = (uint16_t)lroundf(shift) | (uint32_t)lroundf(lean) << 16;
    }
}

// A record for each face of each material, with its tile's first record, side and shift; and then
// one for each texel.
static bool upload_texels(TriangleFrame *frame, const CorePalette *palette) {
    const CoreTextures *textures = &palette->textures;
    size_t tiles = (size_t)textures->material_count * CORE_FACES;
    size_t count = tiles + textures->texel_count;
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    if (count > (size_t)most)
        return core_fail(frame->error,
                         "the tiles in use need %zu texels, and the OpenGL driver allows %d: use "
                         "smaller tiles, or the raycaster",
                         count, most);
    uint32_t(*records)[RECORD_WORDS] = calloc(count, sizeof *records);
    if (!records) return core_fail_out_of_memory(frame->error);
    for (size_t index = 0; index < tiles; index++) {
        CoreTile tile = textures->of_material[index / CORE_FACES].faces[index % CORE_FACES];
        records[index][0] = (uint32_t)tiles + tile.first;
        records[index][1] = tile.side;
        const CoreGeometry *geometry =
            core_geometry_of(palette, (CoreMaterialId)(index / CORE_FACES));
        if (geometry) write_shift(geometry, (int)(index % CORE_FACES), &records[index][2]);
    }
    for (size_t index = 0; index < textures->texel_count; index++)
        memcpy(records[tiles + index], &textures->texels[index], sizeof(CoreTexel));
    triangle_words_fill(&frame->renderer->texel_words, records[0], count * RECORD_WORDS);
    free(records);
    frame->renderer->textured_count = textures->material_count;
    return true;
}

static void write_floats(uint32_t *words, CoreVec3 vector, double last) {
    for (int axis = 0; axis < 3; axis++) words[axis] = core_float_bits((float)vector.at[axis]);
    words[3] = core_float_bits((float)last);
}

// For each: its origin from the eye and the size of its cells, and then its unit axes.
bool triangle_place_objects(TriangleFrame *frame, const TriangleView *whole) {
    if (frame->renderer->textured_count == 0) return true;
    const RenderOptions *options = &frame->rays.options;
    size_t count = (size_t)core_max(options->scene.instance_count, 1);
    uint32_t(*objects)[OBJECT_WORDS] = calloc(count, sizeof *objects);
    if (!objects) return core_fail_out_of_memory(frame->error);
    CoreVec3 zero = triangle_from_eye(whole, core_cell(0, 0, 0));
    for (int index = 0; index < options->scene.instance_count; index++) {
        const CoreInstance *instance = &options->scene.instances[index];
        write_floats(objects[index], core_vec3_add(zero, instance->origin),
                     core_vec3_length(instance->axes[0]));
        for (size_t axis = 0; axis < 3; axis++)
            write_floats(&objects[index][RECORD_WORDS * (1 + axis)],
                         core_vec3_normalize(instance->axes[axis]), 0);
    }
    triangle_words_fill(&frame->renderer->object_words, objects[0], count * OBJECT_WORDS);
    free(objects);
    return true;
}

bool triangle_update_texels(TriangleFrame *frame) {
    const CorePalette *palette = frame->rays.palette;
    return palette->textures.material_count == frame->renderer->textured_count ||
           upload_texels(frame, palette);
}

void triangle_set_textures(const TriangleFrame *frame, const TriangleProgram *program) {
    const TriangleRenderer *renderer = frame->renderer;
    if (renderer->textured_count == 0) return;
    triangle_set_float(program, "samples_a_side", triangle_samples_a_side(frame));
    triangle_set_texture(program, "texels", TRIANGLE_UNIT_TEXELS, GL_TEXTURE_BUFFER,
                         renderer->texel_words.texture);
    triangle_set_texture(program, "objects", TRIANGLE_UNIT_OBJECTS, GL_TEXTURE_BUFFER,
                         renderer->object_words.texture);
}
