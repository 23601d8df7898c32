#include "formats/goxel/gox.h"

#include "core/image/png_decoder.h"
#include "formats/common/cells.h"

enum {
    BLOCK_SIDE = 16,
    BLOCK_PICTURE_SIDE = 64,
    LEAST_SOLID_ALPHA = 127, // Goxel draws no fainter cell.
    MOST_CLONINGS = 16,
    MOST_GLOW = 100,
};

typedef struct {
    const FormatInput *input;
    const FormatGoxDocument *document;
    FormatCells *cells;
    CoreError *error;
    bool draws; // Otherwise it only checks and counts.

    const FormatGoxLayer *layer;  // That is being drawn,
    const FormatGoxLayer *source; // and that it clones, or else itself.
    FormatGoxMatrix move, undo;   // From the second's cells to the first's, and back.
    FormatGoxMatrix to_shape;
    CoreImage block;
    uint32_t last_color; // With a bit above it, once there is one.
    CoreMaterialId last_id;
} Painter;

static CoreVec3 turn(const FormatGoxMatrix *matrix, CoreVec3 vector) {
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        sum = core_vec3_add(sum, core_vec3_scale(matrix->axes[axis], vector.at[axis]));
    return sum;
}

static CoreVec3 apply(const FormatGoxMatrix *matrix, CoreVec3 point) {
    return core_vec3_add(turn(matrix, point), matrix->origin);
}

static FormatGoxMatrix compose(const FormatGoxMatrix *outer, const FormatGoxMatrix *inner) {
    return (FormatGoxMatrix){
        {turn(outer, inner->axes[0]), turn(outer, inner->axes[1]), turn(outer, inner->axes[2])},
        apply(outer, inner->origin)};
}

// False if it flattens space.
static bool invert(const FormatGoxMatrix *matrix, FormatGoxMatrix *inverse) {
    const CoreVec3 *axes = matrix->axes;
    const double volume = core_vec3_dot(axes[0], core_vec3_cross(axes[1], axes[2]));
    if (volume == 0) return false;
    for (int row = 0; row < 3; row++) {
        const CoreVec3 across = core_vec3_cross(axes[(row + 1) % 3], axes[(row + 2) % 3]);
        for (int column = 0; column < 3; column++)
            inverse->axes[column].at[row] = across.at[column] / volume;
    }
    inverse->origin = core_vec3_scale(turn(inverse, matrix->origin), -1);
    return true;
}

static bool fail(const Painter *painter, const char *cause) {
    return core_fail(painter->error, "%s: the layer at byte %zu %s", painter->input->name,
                     painter->layer->offset, cause);
}

// Round the cube that reaches so far each way from its centre. False unless it is in the world.
static bool find_box(const FormatGoxMatrix *matrix, CoreVec3 centre, double half, CoreBox *box) {
    const CoreVec3 middle = apply(matrix, centre);
    for (int axis = 0; axis < 3; axis++) {
        double reach = 0;
        for (int i = 0; i < 3; i++) reach += half * fabs(matrix->axes[i].at[axis]);
        if (!(fabs(middle.at[axis]) + reach < CORE_WORLD_MAX)) return false;
        box->low.at[axis] = (int32_t)floor(middle.at[axis] - reach);
        box->high.at[axis] = (int32_t)ceil(middle.at[axis] + reach);
    }
    return true;
}

// NaN counts as 0.
static float hold(float value, float most) { return value > 0 ? fminf(value, most) : 0; }

static CoreMaterial look_of(const Painter *painter, const uint8_t rgba[4]) {
    CoreMaterial look = {.color = (uint32_t)core_get_big(rgba, 3)};
    if (painter->layer->material >= (uint32_t)painter->document->materials.count) return look;
    const FormatGoxMaterial *material = &painter->document->materials.at[painter->layer->material];
    look.color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double share = core_srgb_from_linear(hold(material->color[channel], 1));
        look.color = look.color << 8 | (uint32_t)(rgba[channel] * share + 0.5);
        look.glow = fmaxf(look.glow, hold(material->emission[channel], MOST_GLOW));
    }
    look.transparency = 1 - hold(material->color[3], 1);
    // Goxel's usual material is a little metallic, and is meant to be matte.
    if (material->metallic > 0.5F) {
        look.shine = hold(material->metallic, 1);
        look.roughness = hold(material->roughness, 1);
    }
    return look;
}

static bool put(Painter *painter, CoreCell cell, const uint8_t rgba[4]) {
    if (rgba[3] < LEAST_SOLID_ALPHA) return true;
    const uint32_t color = (uint32_t)core_get_big(rgba, 3) | 1U << 24;
    if (color != painter->last_color) {
        const CoreMaterial look = look_of(painter, rgba);
        if (!format_cells_material(painter->cells, &look, &painter->last_id, painter->error))
            return false;
        painter->last_color = color;
    }
    return format_cells_set(painter->cells, cell.x, cell.z, -1 - cell.y, painter->last_id,
                            painter->error);
}

// Of the source. A clone moves each cell's lowest corner to the nearest.
static CoreVec3 origin_of(const Painter *painter, CoreCell cell) {
    const CoreVec3 point = apply(&painter->undo, core_cell_corner(cell));
    return core_vec3(round(point.x), round(point.y), round(point.z));
}

static bool is_in_shape(const Painter *painter, CoreVec3 corner) {
    const CoreVec3 centre = core_vec3_add(corner, core_vec3(0.5, 0.5, 0.5));
    const FormatGoxMatrix *box = &painter->document->box;
    for (int axis = 0; painter->document->has_box && axis < 3; axis++)
        if (fabs(centre.at[axis] - box->origin.at[axis]) > fabs(box->axes[axis].at[axis]))
            return false;
    const CoreVec3 at = apply(&painter->to_shape, centre);
    if (painter->source->shape == FORMAT_GOX_SPHERE) return core_vec3_dot(at, at) <= 1;
    if (painter->source->shape == FORMAT_GOX_CYLINDER)
        return at.x * at.x + at.y * at.y <= 1 && fabs(at.z) <= 1;
    return at.x >= -1 && at.x < 1 && at.y >= -1 && at.y < 1 && at.z >= -1 && at.z < 1;
}

// NULL for air. `corner` is that of the block, if the source has blocks.
static const uint8_t *color_at(const Painter *painter, CoreCell cell, CoreVec3 corner) {
    const CoreVec3 from = origin_of(painter, cell);
    if (painter->source->shape) return is_in_shape(painter, from) ? painter->source->color : NULL;
    const CoreVec3 at = core_vec3_subtract(from, corner);
    for (int axis = 0; axis < 3; axis++)
        if (!(at.at[axis] >= 0 && at.at[axis] < BLOCK_SIDE)) return NULL;
    return painter->block.rgba + 4 * (size_t)(at.x + BLOCK_SIDE * (at.y + BLOCK_SIDE * at.z));
}

static bool paint_box(Painter *painter, CoreBox box, CoreVec3 corner) {
    if (!painter->draws)
        return format_cells_plan(painter->cells, core_box_volume(box), painter->error);
    for (int32_t z = box.low.z; z < box.high.z; z++)
        for (int32_t y = box.low.y; y < box.high.y; y++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const uint8_t *rgba = color_at(painter, core_cell(x, y, z), corner);
                if (rgba && !put(painter, core_cell(x, y, z), rgba)) return false;
            }
    return true;
}

static bool decode_block(Painter *painter, uint32_t index) {
    CoreBytes png = painter->document->blocks.at[index];
    core_image_free(&painter->block);
    if (!core_png_decode(&painter->block, &png, "its picture", BLOCK_PICTURE_SIDE, painter->error))
        return core_blame(painter->error, "%s: block %u", painter->input->name, index);
    return (painter->block.width == BLOCK_PICTURE_SIDE &&
            painter->block.height == BLOCK_PICTURE_SIDE) ||
           fail(painter, "has a block whose picture is not 64x64");
}

static bool paint_blocks(Painter *painter) {
    const FormatGoxLayer *source = painter->source;
    const bool is_clone = source != painter->layer;
    for (size_t i = 0; i < source->placement_count; i++) {
        const uint8_t *placement = source->placements + i * FORMAT_GOX_PLACEMENT_BYTES;
        const uint32_t index = (uint32_t)core_get_little(placement, 4);
        if (index >= (uint32_t)painter->document->blocks.count)
            return fail(painter, "uses a block that the file does not have");
        CoreVec3 corner, centre;
        for (size_t axis = 0; axis < 3; axis++) { // Version 1 gives the centre.
            corner.at[axis] = (double)(int32_t)core_get_little(placement + 4 + 4 * axis, 4) -
                              (painter->document->version == 1 ? BLOCK_SIDE / 2.0 : 0);
            centre.at[axis] = corner.at[axis] + (BLOCK_SIDE - is_clone) / 2.0;
        }
        CoreBox box;
        if (!find_box(&painter->move, centre, BLOCK_SIDE / 2.0, &box))
            return fail(painter, "lies outside the world");
        if (!(painter->draws ? decode_block(painter, index)
                             : format_cells_plan(painter->cells, is_clone * CORE_BLOCK_CELLS,
                                                 painter->error)) ||
            !paint_box(painter, core_box_grow(box, is_clone), corner))
            return false;
    }
    return true;
}

static bool paint_shape(Painter *painter) {
    if (!invert(&painter->source->matrix, &painter->to_shape)) return true;
    const FormatGoxMatrix whole = compose(&painter->move, &painter->source->matrix);
    CoreBox box;
    return find_box(&whole, core_vec3(0, 0, 0), 1, &box)
               ? paint_box(painter, core_box_grow(box, 2), core_vec3(0, 0, 0))
               : fail(painter, "lies outside the world");
}

static const FormatGoxLayer *base_of(const FormatGoxDocument *document,
                                     const FormatGoxLayer *layer) {
    for (int i = 0; layer->base_id && !layer->shape && i < document->layers.count; i++)
        if (document->layers.at[i].id == layer->base_id) return &document->layers.at[i];
    return NULL;
}

static bool paint_layer(Painter *painter, const FormatGoxLayer *layer) {
    painter->layer = painter->source = layer;
    painter->last_color = 0;
    painter->move =
        (FormatGoxMatrix){.axes = {core_vec3(1, 0, 0), core_vec3(0, 1, 0), core_vec3(0, 0, 1)}};
    const FormatGoxLayer *base;
    for (int depth = 0; (base = base_of(painter->document, painter->source)); depth++) {
        if (depth == MOST_CLONINGS) return fail(painter, "is a clone of itself, or of too many");
        painter->move = compose(&painter->move, &painter->source->matrix);
        painter->source = base;
    }
    if (!invert(&painter->move, &painter->undo)) return true;
    return painter->source->shape ? paint_shape(painter) : paint_blocks(painter);
}

static bool paint_layers(Painter *painter) {
    for (int i = 0; i < painter->document->layers.count; i++) {
        const FormatGoxLayer *layer = &painter->document->layers.at[i];
        if (!layer->is_hidden && !paint_layer(painter, layer)) return false;
    }
    return true;
}

FormatModel *format_gox_read(const FormatInput *input, CoreError *error) {
    FormatGoxDocument document = {0};
    Painter painter = {input, &document, format_cells_create(input, error), .error = error};
    bool is_whole = painter.cells && format_gox_document_read(&document, input, error) &&
                    paint_layers(&painter);
    painter.draws = true;
    is_whole = is_whole && paint_layers(&painter);
    core_image_free(&painter.block);
    format_gox_document_free(&document);
    return format_cells_finish(painter.cells, is_whole);
}
