#include "formats/vox/read/rig.h"

#include "formats/vox/read/instances.h"
#include "formats/vox/read/vox.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 1 << 26 }; // Frames of all that moves: bounds the time.

typedef struct {
    const FormatVoxDocument *document;
    FormatRig *rig;
    int64_t samples;
    CoreError *error;
} Walk;

static bool make_figure(FormatRig *rig, int figure, CoreGrid *grid, CoreError *error) {
    const FormatVoxDocument *document = format_vox_document(rig->model);
    const FormatVoxModel *model = &document->models.at[figure];
    const FormatVoxTransform rest = format_vox_identity();
    const FormatVoxTransform placing = format_vox_place_model(model, &rest);
    const uint8_t *const end = model->cells + 4 * model->count;
    CoreBox box = {0};
    CoreCell cell;
    for (const uint8_t *record = model->cells; record < end; record += 4)
        if (format_vox_place_cell(&placing, record, &cell))
            box = core_box_join(box, core_box_cube(cell, 0));
    if (!core_grid_create(grid, box, error)) return false;
    CoreMaterialId ids[FORMAT_VOX_COLORS] = {0};
    for (const uint8_t *record = model->cells; record < end; record += 4) {
        const int color = record[3];
        if (color == 0 || !format_vox_place_cell(&placing, record, &cell)) continue;
        if (!ids[color] &&
            !core_palette_add(&rig->palette, &document->materials.of[color], &ids[color], error))
            return false;
        grid->cells[core_grid_index(grid, cell)] = ids[color];
    }
    return true;
}

// Our axis i is this one of the file's, times this sign.
static const int file_axes[3] = {0, 2, 1}, file_signs[3] = {1, 1, -1};

static FormatPose pose_of(const FormatVoxTransform *transform, int32_t frame) {
    FormatPose pose = {.frame = frame};
    for (int i = 0; i < 3; i++) {
        const int row = file_axes[i], from = file_axes[transform->axis[row]];
        pose.axis[i] = (int8_t)from;
        pose.sign[i] = (int8_t)(file_signs[i] * transform->sign[row] * file_signs[from]);
        pose.shift[i] = (int32_t)(file_signs[i] * transform->shift[row]);
    }
    return pose;
}

// Its frames are sampled one by one, so that they are those of a film.
static bool afford_frames(Walk *walk, bool moves, int32_t *last) {
    *last = moves ? walk->rig->last_frame : 0;
    walk->samples += (int64_t)*last + 1;
    return walk->samples <= MOST_SAMPLES ||
           core_fail(walk->error, "the animation is too long: its parts have over %d frames in all",
                     MOST_SAMPLES);
}

static bool add_poses(Walk *walk, const FormatVoxNode *node) {
    const FormatVoxTransform rest = format_vox_identity();
    int32_t last = 0;
    bool is_added = afford_frames(walk, node->key_count > 1, &last);
    for (int32_t frame = 0; is_added && frame <= last; frame++) {
        const FormatVoxTransform placed = format_vox_place_node(walk->document, node, frame, &rest);
        is_added = format_rig_add_pose(walk->rig, pose_of(&placed, frame), walk->error);
    }
    return is_added;
}

// With no shape, the file's models are shown in turn.
static int figure_at(const Walk *walk, const FormatVoxNode *shape, int32_t frame) {
    const int figure = shape ? format_vox_key_at(walk->document, shape, frame).model : frame;
    return figure >= 0 && figure < walk->rig->figure_count ? figure : FORMAT_NO_FIGURE;
}

// A part of its own, which is hidden while another is shown.
static bool add_stand_in(Walk *walk, const FormatVoxNode *shape, int parent, int figure) {
    char name[2 * sizeof(FormatName)];
    (void)snprintf(name, sizeof name, "%.50s.%d", walk->rig->parts.at[parent].name.text, figure);
    int32_t last = 0;
    bool is_added = afford_frames(walk, true, &last) &&
                    format_rig_add_part(walk->rig, name, parent, figure, walk->error);
    for (int32_t frame = 0; is_added && frame <= last; frame++) {
        FormatPose pose = format_rest_pose();
        pose.frame = frame;
        pose.is_hidden = figure_at(walk, shape, frame) != figure;
        is_added = format_rig_add_pose(walk->rig, pose, walk->error);
    }
    return is_added;
}

static bool add_shape(Walk *walk, const FormatVoxNode *shape, int parent) {
    FormatRig *rig = walk->rig;
    const bool changes = shape ? shape->key_count > 1 : rig->figure_count > 1;
    if (!changes && rig->parts.at[parent].figure == FORMAT_NO_FIGURE) {
        rig->parts.at[parent].figure = figure_at(walk, shape, 0);
        return true;
    }
    int32_t last = 0;
    if (!afford_frames(walk, changes, &last)) return false;
    bool *is_added = calloc((size_t)rig->figure_count + 1, sizeof *is_added);
    bool is_well = is_added || core_fail_out_of_memory(walk->error);
    for (int32_t frame = 0; is_added && is_well && frame <= last; frame++) {
        const int figure = figure_at(walk, shape, frame);
        if (figure == FORMAT_NO_FIGURE || is_added[figure]) continue;
        is_added[figure] = true;
        is_well = add_stand_in(walk, shape, parent, figure);
    }
    free(is_added);
    return is_well;
}

static bool add_transform(Walk *walk, const FormatVoxNode *node, int parent) {
    CoreError ignored; // The chunk has been read before.
    FormatVoxReport report = {.name = "", .error = &ignored};
    FormatVoxCursor content =
        format_vox_chunk_content(walk->document->bytes, &node->chunk, &report);
    (void)format_vox_take_int(&content);
    const FormatVoxDictionary attributes = format_vox_take_dictionary(&content);
    char name[2 * sizeof(FormatName)] = "";
    format_vox_value_text(&attributes, "_name", name, sizeof name);
    if (!name[0] && parent != FORMAT_NO_PART) (void)snprintf(name, sizeof name, "part%d", node->id);
    return format_rig_add_part(walk->rig, name, parent, FORMAT_NO_FIGURE, walk->error) &&
           add_poses(walk, node);
}

// Reading the file has shown that the graph is whole, and not too deep.
static bool add_node(Walk *walk, const FormatVoxNode *node, int parent) {
    const FormatVoxDocument *document = walk->document;
    if (format_vox_document_hides(document, node)) return true;
    if (node->kind == FORMAT_VOX_SHAPE) return !node->key_count || add_shape(walk, node, parent);
    if (node->kind == FORMAT_VOX_TRANSFORM) {
        if (!add_transform(walk, node, parent)) return false;
        parent = walk->rig->parts.count - 1;
    }
    for (size_t i = 0; i < node->child_count; i++) {
        const int32_t id = document->children.at[node->first_child + i];
        if (!add_node(walk, format_vox_document_node(document, id), parent)) return false;
    }
    return true;
}

bool format_vox_read_rig(const FormatModel *model, FormatRig *rig, CoreError *error) {
    const FormatVoxDocument *document = format_vox_document(model);
    if (!document) return true;
    *rig = (FormatRig){.figure_count = (int)document->models.count,
                       .last_frame = model->last_frame,
                       .make_figure = make_figure,
                       .model = model};
    Walk walk = {document, rig, .error = error};
    const FormatVoxNode *root = format_vox_document_node(document, 0);
    if (root && root->kind == FORMAT_VOX_TRANSFORM) return add_node(&walk, root, FORMAT_NO_PART);
    return format_rig_add_part(rig, root ? "" : "model", FORMAT_NO_PART, FORMAT_NO_FIGURE, error) &&
           format_rig_add_pose(rig, format_rest_pose(), error) &&
           (root ? add_node(&walk, root, 0) : add_shape(&walk, NULL, 0));
}
