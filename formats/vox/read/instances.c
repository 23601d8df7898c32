#include "formats/vox/read/instances.h"

#include "core/base/list.h"

typedef struct {
    const FormatVoxDocument *document;
    FormatVoxLimits limits;
    FormatVoxInstances *instances;
    FormatVoxReport *report;
    int32_t frame;
    uint64_t visits, cells;
} Walk;

// The way from the root to a node.
typedef struct Path {
    const struct Path *parent;
    const FormatVoxNode *node;
    uint32_t depth;
    FormatVoxTransform transform;
} Path;

// `inner` first, then `outer`.
static FormatVoxTransform compose(const FormatVoxTransform *outer,
                                  const FormatVoxTransform *inner) {
    FormatVoxTransform result;
    for (int row = 0; row < 3; row++) {
        int via = outer->axis[row];
        result.axis[row] = inner->axis[via];
        result.sign[row] = outer->sign[row] * inner->sign[via];
        result.shift[row] = outer->sign[row] * inner->shift[via] + outer->shift[row];
    }
    return result;
}

FormatVoxTransform format_vox_place_model(const FormatVoxModel *model,
                                          const FormatVoxTransform *transform) {
    static const FormatVoxTransform z_up_to_y_up = {.axis = {0, 2, 1}, .sign = {1, 1, -1}};
    FormatVoxTransform centring = format_vox_identity();
    for (int axis = 0; axis < 3; axis++) centring.shift[axis] = -(model->size[axis] / 2);
    FormatVoxTransform placed = compose(transform, &centring);
    FormatVoxTransform result = compose(&z_up_to_y_up, &placed);
    // So far it moves points. Negated, the cell from v to v + 1 is the cell -v - 1.
    for (int axis = 0; axis < 3; axis++) result.shift[axis] -= result.sign[axis] < 0;
    return result;
}

static bool add_instance(Walk *walk, int32_t model_id, size_t offset,
                         const FormatVoxTransform *transform) {
    size_t model_count = walk->document->models.count;
    if (model_id == FORMAT_VOX_NO_ID) return true;
    if (model_id < 0 || (size_t)model_id >= model_count)
        return format_vox_fail(walk->report, offset, "a shape uses model %d, and the file has %zu",
                               model_id, model_count);
    const FormatVoxModel *model = &walk->document->models.at[model_id];
    walk->cells += model->count;
    if (walk->cells > walk->limits.cells)
        return format_vox_fail(walk->report, offset, "the instances add up to more than %llu cells",
                               (unsigned long long)walk->limits.cells);
    FormatVoxInstance instance = {offset, model, format_vox_place_model(model, transform)};
    return CORE_APPEND(*walk->instances, instance) || core_fail_out_of_memory(walk->report->error);
}

// A cycle always ends at the limit on depth, so this is the only place that looks for one.
static bool fail_too_deep(Walk *walk, const Path *path) {
    const FormatVoxNode *node = path->node;
    for (const Path *above = path->parent; above; above = above->parent)
        if (above->node == node)
            return format_vox_fail(walk->report, node->chunk.offset,
                                   "the scene graph has a cycle: node %d contains itself",
                                   node->id);
    return format_vox_fail(walk->report, node->chunk.offset,
                           "the scene graph is more than %u nodes deep", walk->limits.depth);
}

// Models and rotations change at a key. Positions move evenly between keys, by whole cells.
FormatVoxKey format_vox_key_at(const FormatVoxDocument *document, const FormatVoxNode *node,
                               int64_t frame) {
    const FormatVoxKey *from = &document->keys.at[node->first_key];
    const FormatVoxKey *to = from + node->key_count - 1;
    if (node->loops && frame != FORMAT_VOX_STILL) {
        int64_t period = (int64_t)to->frame - from->frame + 1;
        frame = from->frame + ((frame - from->frame) % period + period) % period;
    }
    if (frame <= from->frame) return *from;
    if (frame >= to->frame) return *to;
    while (to - from > 1) {
        const FormatVoxKey *middle = from + (to - from) / 2;
        *(middle->frame <= frame ? &from : &to) = middle;
    }
    FormatVoxKey key = *from;
    for (int axis = 0; axis < 3; axis++) {
        // The weights add up to under 2^32 and the shifts are 32-bit, so this cannot overflow.
        int64_t sum = from->transform.shift[axis] * (to->frame - frame) +
                      to->transform.shift[axis] * (frame - from->frame);
        key.transform.shift[axis] = sum / ((int64_t)to->frame - from->frame);
    }
    return key;
}

FormatVoxTransform format_vox_place_node(const FormatVoxDocument *document,
                                         const FormatVoxNode *node, int32_t frame,
                                         const FormatVoxTransform *parent) {
    if (node->kind != FORMAT_VOX_TRANSFORM || !node->key_count) return *parent;
    FormatVoxKey key = format_vox_key_at(document, node, frame);
    return compose(parent, &key.transform);
}

// `path` comes with the transform of its parent.
static bool visit(Walk *walk, Path *path) {
    const FormatVoxDocument *document = walk->document;
    const FormatVoxNode *node = path->node;
    if (path->depth > walk->limits.depth) return fail_too_deep(walk, path);
    if (++walk->visits > walk->limits.visits)
        return format_vox_fail(walk->report, node->chunk.offset,
                               "the scene graph unfolds into more than %u nodes",
                               walk->limits.visits);
    if (format_vox_document_hides(document, node)) return true;
    if (node->kind == FORMAT_VOX_SHAPE && node->key_count) {
        FormatVoxKey key = format_vox_key_at(document, node, walk->frame);
        return add_instance(walk, key.model, key.offset, &path->transform);
    }
    path->transform = format_vox_place_node(document, node, walk->frame, &path->transform);
    for (size_t i = 0; i < node->child_count; i++) {
        int32_t id = document->children.at[node->first_child + i];
        Path next = {path, format_vox_document_node(document, id), path->depth + 1,
                     path->transform};
        if (!next.node)
            return format_vox_fail(walk->report, node->chunk.offset,
                                   "node %d refers to node %d, which is missing", node->id, id);
        if (!visit(walk, &next)) return false;
    }
    return true;
}

bool format_vox_list_instances(const FormatVoxDocument *document, int32_t frame,
                               FormatVoxLimits limits, FormatVoxInstances *instances,
                               FormatVoxReport *report) {
    Walk walk = {document, limits, instances, report, .frame = frame};
    Path root = {NULL, format_vox_document_node(document, 0), 1, format_vox_identity()};
    if (root.node) return visit(&walk, &root);
    // With no scene graph, the models are the frames of an animation.
    int32_t count = (int32_t)document->models.count;
    return count == 0 || add_instance(&walk, core_max(frame, 0) % count, 0, &root.transform);
}
