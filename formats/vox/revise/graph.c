// Unfolds, extends and prunes a draft's scene graph.
#include "core/base/list.h"
#include "formats/vox/revise/draft.h"

#include <stdlib.h>

enum { MOST_LINKS = 1 << 24 }; // Instances multiply the frames of a shape.

// The way from the root to a node.
typedef struct Path {
    const struct Path *parent;
    const FormatVoxNode *node;
    FormatVoxTransform still;
    bool moves;
} Path;

// Its links are those that are added next.
static bool add_node(FormatDraft *draft, FormatDraftNode node) {
    node.first_link = draft->links.count;
    node.link_count = 0;
    node.id = FORMAT_VOX_NO_ID;
    return CORE_APPEND(draft->nodes, node) || core_fail_out_of_memory(draft->error);
}

static bool add_link(FormatDraft *draft, FormatDraftLink link) {
    if (draft->links.count == MOST_LINKS)
        return core_fail(draft->error, "the instances have more than %d frames in all", MOST_LINKS);
    draft->nodes.at[draft->nodes.count - 1].link_count++;
    return CORE_APPEND(draft->links, link) || core_fail_out_of_memory(draft->error);
}

static int last_node(const FormatDraft *draft) { return draft->nodes.count - 1; }

static bool add_parent(FormatDraft *draft, FormatVoxNodeKind kind, int child) {
    return add_node(draft, (FormatDraftNode){.kind = kind}) &&
           add_link(draft, (FormatDraftLink){.target = child});
}

// What is hidden or out of the still was never checked, and may refer to nothing.
static bool copy_node(FormatDraft *draft, const FormatVoxNode *node) {
    const FormatVoxDocument *document = draft->document;
    bool is_added = add_node(draft, (FormatDraftNode){node->kind, .original = node});
    for (size_t i = 0; is_added && node->kind == FORMAT_VOX_SHAPE && i < node->key_count; i++) {
        const FormatVoxKey *key = &document->keys.at[node->first_key + i];
        bool exists = key->model >= 0 && (size_t)key->model < document->models.count;
        is_added = add_link(draft, (FormatDraftLink){exists ? key->model : FORMAT_VOX_NO_ID, key});
    }
    for (size_t i = 0; is_added && i < node->child_count; i++) {
        const FormatVoxNode *child =
            format_vox_document_node(document, document->children.at[node->first_child + i]);
        is_added = !child ||
                   add_link(draft, (FormatDraftLink){.target = (int)(child - document->nodes.at)});
    }
    return is_added;
}

static FormatVoxTransform transform_in(const FormatDraft *draft, const Path *path, int32_t frame) {
    if (!path->moves) return path->still;
    FormatVoxTransform parent = transform_in(draft, path->parent, frame);
    return format_vox_place_node(draft->document, path->node, frame, &parent);
}

// A later frame is cut to the box where it stands at its key.
static bool revise_shape(FormatDraft *draft, FormatDraftNode shape, const Path *path) {
    for (int i = 0; i < shape.link_count; i++) {
        const FormatVoxKey *key = draft->links.at[shape.first_link + i].key;
        FormatVoxTransform transform =
            i && key ? transform_in(draft, path, key->frame) : path->still;
        if (!format_draft_revise_model(draft, shape.first_link + i, &transform, i == 0,
                                       path->moves || shape.link_count > 1))
            return false;
    }
    return true;
}

// Replaces `*index`, one of the file's nodes, with a copy. Reading the file bounded the depth.
static bool unfold(FormatDraft *draft, int *index, const Path *parent) {
    const FormatVoxNode *node = draft->nodes.at[*index].original;
    if (format_vox_document_hides(draft->document, node)) return true;
    if (!copy_node(draft, node)) return false;
    *index = last_node(draft);
    FormatDraftNode copy = draft->nodes.at[*index];
    if (node->kind == FORMAT_VOX_SHAPE) return revise_shape(draft, copy, parent);
    Path path = {parent, node,
                 format_vox_place_node(draft->document, node, FORMAT_VOX_STILL, &parent->still),
                 parent->moves || node->key_count > 1};
    for (int link = copy.first_link; link < copy.first_link + copy.link_count; link++) {
        int child = draft->links.at[link].target;
        if (!unfold(draft, &child, &path)) return false;
        draft->links.at[link].target = child;
    }
    return true;
}

// With no scene graph, the models are the frames of one shape.
static bool add_frames(FormatDraft *draft, const Path *top) {
    bool is_added = add_node(draft, (FormatDraftNode){.kind = FORMAT_VOX_SHAPE});
    for (int model = 0; is_added && model < (int)draft->document->models.count; model++)
        is_added = add_link(draft, (FormatDraftLink){.target = model});
    draft->root = last_node(draft);
    return is_added && revise_shape(draft, draft->nodes.at[draft->root], top);
}

bool format_draft_unfold(FormatDraft *draft) {
    const FormatVoxDocument *document = draft->document;
    const Path top = {.still = format_vox_identity()};
    if (!document->nodes.count) return add_frames(draft, &top);
    for (size_t i = 0; i < document->nodes.count; i++)
        if (!copy_node(draft, &document->nodes.at[i])) return false;
    draft->root = (int)(format_vox_document_node(document, 0) - document->nodes.at);
    return unfold(draft, &draft->root, &top);
}

static bool has_lost_all(const FormatDraft *draft, const FormatDraftNode *node) {
    bool has_lost = node->kind == FORMAT_VOX_SHAPE && !node->original && !node->link_count;
    for (int i = 0; i < node->link_count; i++) {
        int target = draft->links.at[node->first_link + i].target;
        if (target == FORMAT_VOX_NO_ID) continue;
        if (node->kind == FORMAT_VOX_SHAPE ? draft->models.at[target].count > 0
                                           : !draft->nodes.at[target].is_dropped)
            return false;
        has_lost |= node->kind != FORMAT_VOX_SHAPE || draft->models.at[target].is_copy;
    }
    return has_lost;
}

// Copies come after their parents. If nothing is left, all stays: other tools expect a model.
static void drop_emptied(FormatDraft *draft) {
    FormatDraftNode *nodes = draft->nodes.at;
    for (int i = last_node(draft); i >= (int)draft->document->nodes.count; i--)
        nodes[i].is_dropped = has_lost_all(draft, &nodes[i]);
    if (!nodes[draft->root].is_dropped || draft->tiles.count) return;
    for (int i = 0; i < draft->nodes.count; i++) nodes[i].is_dropped = false;
}

// MagicaVoxel's root is a transform that does nothing, over a group.
static bool has_plain_root(const FormatDraft *draft) {
    const FormatDraftNode *root = &draft->nodes.at[draft->root];
    if (root->kind != FORMAT_VOX_TRANSFORM || !root->link_count || root->original->key_count > 1)
        return false;
    const FormatDraftNode *group = &draft->nodes.at[draft->links.at[root->first_link].target];
    const FormatVoxTransform identity = format_vox_identity();
    FormatVoxTransform placed =
        format_vox_place_node(draft->document, root->original, 0, &identity);
    return group->kind == FORMAT_VOX_GROUP && memcmp(&placed, &identity, sizeof placed) == 0 &&
           !format_vox_document_hides(draft->document, root->original) && !group->original->hidden;
}

static bool add_plain_root(FormatDraft *draft) {
    int child = draft->root;
    if (draft->nodes.at[child].kind != FORMAT_VOX_TRANSFORM) {
        if (!add_parent(draft, FORMAT_VOX_TRANSFORM, child)) return false;
        draft->nodes.at[last_node(draft)].is_dropped = draft->nodes.at[child].is_dropped;
        child = last_node(draft);
    }
    if (!add_parent(draft, FORMAT_VOX_GROUP, child) ||
        !add_parent(draft, FORMAT_VOX_TRANSFORM, last_node(draft)))
        return false;
    draft->root = last_node(draft);
    return true;
}

// The root's group is made anew, with them after its own children.
static bool add_tiles(FormatDraft *draft) {
    if (!has_plain_root(draft) && !add_plain_root(draft)) return false;
    int first_tile = draft->nodes.count, top_link = draft->nodes.at[draft->root].first_link;
    for (int i = 0; i < draft->tiles.count; i++)
        if (!add_node(draft, (FormatDraftNode){.tile = &draft->tiles.at[i]})) return false;
    FormatDraftNode group = draft->nodes.at[draft->links.at[top_link].target];
    group.is_dropped = draft->nodes.at[draft->root].is_dropped = false;
    bool is_added = add_node(draft, group);
    for (int i = 0; is_added && i < group.link_count; i++)
        is_added = add_link(draft, draft->links.at[group.first_link + i]);
    for (int i = 0; is_added && i < draft->tiles.count; i++)
        is_added = add_link(draft, (FormatDraftLink){.target = first_tile + i});
    draft->links.at[top_link].target = last_node(draft);
    return is_added;
}

// Depth first, as MagicaVoxel does. Hidden nodes may be of any depth, so it keeps its own stack.
static bool number_nodes(FormatDraft *draft) {
    int *stack = malloc(((size_t)draft->links.count + 1) * sizeof *stack), height = 0, next_id = 0;
    bool has_memory =
        stack && CORE_RESERVE(draft->order.at, draft->order.capacity, draft->nodes.count);
    if (has_memory) stack[height++] = draft->root;
    while (height) {
        int index = stack[--height];
        FormatDraftNode *node = &draft->nodes.at[index];
        if (node->id != FORMAT_VOX_NO_ID || node->is_dropped) continue;
        node->id = next_id;
        next_id += node->tile ? 2 : 1;
        draft->order.at[draft->order.count++] = index;
        for (int i = node->link_count - 1; i >= 0; i--) {
            int target = draft->links.at[node->first_link + i].target;
            if (node->kind != FORMAT_VOX_SHAPE)
                stack[height++] = target;
            else if (target != FORMAT_VOX_NO_ID)
                draft->models.at[target].is_used = true;
        }
    }
    free(stack);
    return has_memory || core_fail_out_of_memory(draft->error);
}

bool format_draft_finish_graph(FormatDraft *draft) {
    drop_emptied(draft);
    draft->is_changed |= draft->tiles.count > 0;
    return (!draft->tiles.count || add_tiles(draft)) && number_nodes(draft);
}
