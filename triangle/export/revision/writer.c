// Writes a draft. Whatever it did not change is copied from the file, understood or not.
#include "triangle/export/revision/draft.h"
#include "triangle/export/vox_file.h"

#include <stdio.h>

#define GRAPH_IDS "PACK SIZE XYZI nTRN nGRP nSHP"
#define NEW_PART_NAME "edits"

enum { FILE_HEADER_BYTES = 8 };

static SvoVoxCursor content_of(const TriangleDraft *draft, const SvoVoxChunk *chunk,
                               SvoVoxReport *unused) {
    return svo_vox_chunk_content(draft->document->bytes, chunk, unused);
}

// Copies the one at the cursor.
static void copy_dictionary(TriangleVoxSink *sink, SvoVoxCursor *cursor) {
    size_t start = cursor->at;
    svo_vox_take_dictionary(cursor);
    triangle_vox_put_bytes(sink, cursor->file + start, cursor->at - start);
}

static void put_only_pair(TriangleVoxSink *sink, const char *key, int value) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", value);
    triangle_vox_put_int(sink, 1);
    triangle_vox_put_string(sink, key);
    triangle_vox_put_string(sink, text);
}

// `rest` is what follows the attributes in the file, or NULL for a new node. So for all three.
static void put_transform(TriangleVoxSink *sink, const TriangleDraft *draft,
                          const TriangleDraftNode *node, SvoVoxCursor *rest) {
    triangle_vox_put_int(sink, node->link_count
                                   ? draft->nodes.at[draft->links.at[node->first_link].target].id
                                   : SVO_VOX_NO_ID);
    if (rest) {
        svo_vox_take_int(rest);
        triangle_vox_put_bytes(sink, rest->file + rest->at, rest->end - rest->at);
        return;
    }
    const int32_t reserved_layer_and_frame[] = {SVO_VOX_NO_ID, SVO_VOX_NO_ID, 1, 0};
    for (size_t i = 0; i < CORE_COUNT(reserved_layer_and_frame); i++)
        triangle_vox_put_int(sink, reserved_layer_and_frame[i]);
}

static void put_group(TriangleVoxSink *sink, const TriangleDraft *draft,
                      const TriangleDraftNode *node) {
    int count = 0, end = node->first_link + node->link_count;
    for (int link = node->first_link; link < end; link++)
        count += !draft->nodes.at[draft->links.at[link].target].is_dropped;
    triangle_vox_put_int(sink, count);
    for (int link = node->first_link; link < end; link++) {
        const TriangleDraftNode *child = &draft->nodes.at[draft->links.at[link].target];
        if (!child->is_dropped) triangle_vox_put_int(sink, child->id);
    }
}

static void put_shape(TriangleVoxSink *sink, const TriangleDraft *draft,
                      const TriangleDraftNode *node, SvoVoxCursor *rest) {
    triangle_vox_put_int(sink, node->link_count);
    for (int i = 0; i < node->link_count; i++) {
        TriangleDraftLink link = draft->links.at[node->first_link + i];
        triangle_vox_put_int(sink, link.target == SVO_VOX_NO_ID ? SVO_VOX_NO_ID
                                                                : draft->models.at[link.target].id);
        if (rest) {
            rest->at = link.key->offset + sizeof(int32_t);
            copy_dictionary(sink, rest);
        } else {
            put_only_pair(sink, "_f", i);
        }
    }
}

static void put_node_content(TriangleVoxSink *sink, const TriangleDraft *draft,
                             const TriangleDraftNode *node) {
    SvoVoxReport unused = {0};
    SvoVoxCursor content, *rest = NULL;
    triangle_vox_put_int(sink, node->id);
    if (node->original && node->original->chunk.content_bytes) {
        content = content_of(draft, &node->original->chunk, &unused);
        rest = &content;
        svo_vox_take_int(rest);
        copy_dictionary(sink, rest);
    } else if (node->kind == SVO_VOX_SHAPE && node->link_count > 1) {
        put_only_pair(sink, "_loop", 1);
    } else {
        triangle_vox_put_int(sink, 0);
    }
    if (node->kind == SVO_VOX_TRANSFORM) put_transform(sink, draft, node, rest);
    if (node->kind == SVO_VOX_GROUP) put_group(sink, draft, node);
    if (node->kind == SVO_VOX_SHAPE) put_shape(sink, draft, node, rest);
}

static void put_nodes(TriangleVoxSink *sink, const TriangleDraft *draft) {
    static const char *const ids[] = {"nTRN", "nGRP", "nSHP"};
    int32_t layer = 0;
    while (svo_vox_document_hides_layer(draft->document, layer)) layer++;
    for (int i = 0; i < draft->order.count; i++) {
        const TriangleDraftNode *node = &draft->nodes.at[draft->order.at[i]];
        if (node->tile) {
            int model = draft->model_count + (int)(node->tile - draft->tiles.at);
            triangle_vox_put_part(sink, node->id, node->tile, model, layer, NEW_PART_NAME);
            continue;
        }
        TriangleVoxSink counter = {0};
        put_node_content(&counter, draft, node);
        triangle_vox_put_header(sink, ids[node->kind], counter.size, 0);
        put_node_content(sink, draft, node);
    }
}

// In the order of triangle_draft_finish_models, and then the tiles.
static void put_models(TriangleVoxSink *sink, const TriangleDraft *draft) {
    for (int first = 0; first < (int)draft->document->models.count; first++) {
        int i = first;
        do {
            const TriangleDraftModel *model = &draft->models.at[i];
            const void *cells =
                model->is_copy ? (const void *)model->cells : model->original->cells;
            if (model->is_used) triangle_vox_put_model(sink, model->size, cells, model->count);
        } while ((i = draft->models.at[i].next_copy));
    }
    for (int i = 0; i < draft->tiles.count; i++) {
        const TriangleVoxTile *tile = &draft->tiles.at[i];
        triangle_vox_put_model(sink, tile->size, tile->cells, tile->count);
    }
}

static void put_scene(TriangleVoxSink *sink, const TriangleDraft *draft) {
    if (!triangle_draft_has_graph(draft) && draft->model_count > 1) {
        triangle_vox_put_header(sink, "PACK", sizeof(int32_t), 0);
        triangle_vox_put_int(sink, draft->model_count);
    }
    put_models(sink, draft);
    if (triangle_draft_has_graph(draft)) put_nodes(sink, draft);
}

// Always whole, since most readers take nothing less.
static void put_palette(TriangleVoxSink *sink, const TriangleDraft *draft, SvoVoxCursor listed) {
    const TriangleVoxIndices *indices = &draft->indices;
    triangle_vox_put_header(sink, "RGBA", 4 * (size_t)SVO_VOX_COLORS, 0);
    for (int entry = 0; entry < SVO_VOX_COLORS; entry++, listed.at += 4) {
        int index = (entry + 1) % SVO_VOX_COLORS;
        if (listed.at + 4 <= listed.end && !indices->is_redefined[index])
            triangle_vox_put_bytes(sink, listed.file + listed.at, 4);
        else
            triangle_vox_put_color(sink, indices->looks[index].color);
    }
}

static bool is_replaced(const TriangleDraft *draft, const SvoVoxChunk *chunk) {
    const uint8_t *file = draft->document->bytes;
    if (svo_vox_chunk_is(file, chunk, GRAPH_IDS)) return draft->is_changed;
    if (!svo_vox_chunk_is(file, chunk, "MATL MATT")) return false;
    SvoVoxReport unused = {0};
    SvoVoxCursor content = content_of(draft, chunk, &unused);
    int32_t index = svo_vox_take_int(&content);
    return index > 0 && index < SVO_VOX_COLORS && draft->indices.is_redefined[index];
}

static void put_children(TriangleVoxSink *sink, const TriangleDraft *draft) {
    const uint8_t *file = draft->document->bytes;
    bool has_palette = false;
    if (draft->is_changed) put_scene(sink, draft);
    for (size_t i = 0; i < draft->document->chunks.count; i++) {
        const SvoVoxChunk *chunk = &draft->document->chunks.at[i];
        SvoVoxCursor content = content_of(draft, chunk, NULL);
        if (svo_vox_chunk_is(file, chunk, "RGBA")) {
            put_palette(sink, draft, content);
            has_palette = true;
        } else if (!is_replaced(draft, chunk)) {
            triangle_vox_put_header(sink, (const char *)file + chunk->offset, chunk->content_bytes,
                                    chunk->children_bytes);
            triangle_vox_put_bytes(sink, file + content.at,
                                   (size_t)chunk->content_bytes + chunk->children_bytes);
        }
    }
    if (!has_palette) put_palette(sink, draft, (SvoVoxCursor){0});
    for (int index = 1; index < SVO_VOX_COLORS; index++)
        if (draft->indices.is_redefined[index])
            triangle_vox_put_material(sink, index, &draft->indices.looks[index]);
}

bool triangle_draft_write(const TriangleDraft *draft, CoreOutput *output) {
    TriangleVoxSink counter = {0}, sink = {.output = output};
    put_children(&counter, draft);
    if (counter.size > INT32_MAX)
        return core_fail(draft->error, "a .vox holds at most 2 GB: choose a smaller box");
    triangle_vox_put_bytes(&sink, draft->document->bytes, FILE_HEADER_BYTES);
    triangle_vox_put_header(&sink, "MAIN", 0, counter.size);
    put_children(&sink, draft);
    return true;
}
