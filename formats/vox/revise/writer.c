// Writes a draft. Whatever it did not change is copied from the file, understood or not.
#include "formats/vox/revise/draft.h"
#include "formats/vox/write/file.h"

#include <stdio.h>

#define GRAPH_IDS "PACK SIZE XYZI nTRN nGRP nSHP"
#define NEW_PART_NAME "edits"

enum { FILE_HEADER_BYTES = 8 };

static FormatVoxCursor content_of(const FormatDraft *draft, const FormatVoxChunk *chunk,
                                  FormatVoxReport *unused) {
    return format_vox_chunk_content(draft->document->bytes, chunk, unused);
}

// Copies the one at the cursor.
static void copy_dictionary(FormatVoxSink *sink, FormatVoxCursor *cursor) {
    size_t start = cursor->at;
    format_vox_take_dictionary(cursor);
    format_vox_put_bytes(sink, cursor->file + start, cursor->at - start);
}

static void put_only_pair(FormatVoxSink *sink, const char *key, int value) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", value);
    format_vox_put_int(sink, 1);
    format_vox_put_string(sink, key);
    format_vox_put_string(sink, text);
}

// `rest` is what follows the attributes in the file, or NULL for a new node. So for all three.
static void put_transform(FormatVoxSink *sink, const FormatDraft *draft,
                          const FormatDraftNode *node, FormatVoxCursor *rest) {
    format_vox_put_int(sink, node->link_count
                                 ? draft->nodes.at[draft->links.at[node->first_link].target].id
                                 : FORMAT_VOX_NO_ID);
    if (rest) {
        format_vox_take_int(rest);
        format_vox_put_bytes(sink, rest->file + rest->at, rest->end - rest->at);
        return;
    }
    const int32_t reserved_layer_and_frame[] = {FORMAT_VOX_NO_ID, FORMAT_VOX_NO_ID, 1, 0};
    for (size_t i = 0; i < CORE_COUNT(reserved_layer_and_frame); i++)
        format_vox_put_int(sink, reserved_layer_and_frame[i]);
}

static void put_group(FormatVoxSink *sink, const FormatDraft *draft, const FormatDraftNode *node) {
    int count = 0, end = node->first_link + node->link_count;
    for (int link = node->first_link; link < end; link++)
        count += !draft->nodes.at[draft->links.at[link].target].is_dropped;
    format_vox_put_int(sink, count);
    for (int link = node->first_link; link < end; link++) {
        const FormatDraftNode *child = &draft->nodes.at[draft->links.at[link].target];
        if (!child->is_dropped) format_vox_put_int(sink, child->id);
    }
}

static void put_shape(FormatVoxSink *sink, const FormatDraft *draft, const FormatDraftNode *node,
                      FormatVoxCursor *rest) {
    format_vox_put_int(sink, node->link_count);
    for (int i = 0; i < node->link_count; i++) {
        FormatDraftLink link = draft->links.at[node->first_link + i];
        format_vox_put_int(sink, link.target == FORMAT_VOX_NO_ID
                                     ? FORMAT_VOX_NO_ID
                                     : draft->models.at[link.target].id);
        if (rest) {
            rest->at = link.key->offset + sizeof(int32_t);
            copy_dictionary(sink, rest);
        } else {
            put_only_pair(sink, "_f", i);
        }
    }
}

static void put_node_content(FormatVoxSink *sink, const FormatDraft *draft,
                             const FormatDraftNode *node) {
    FormatVoxReport unused = {0};
    FormatVoxCursor content, *rest = NULL;
    format_vox_put_int(sink, node->id);
    if (node->original && node->original->chunk.content_bytes) {
        content = content_of(draft, &node->original->chunk, &unused);
        rest = &content;
        format_vox_take_int(rest);
        copy_dictionary(sink, rest);
    } else if (node->kind == FORMAT_VOX_SHAPE && node->link_count > 1) {
        put_only_pair(sink, "_loop", 1);
    } else {
        format_vox_put_int(sink, 0);
    }
    if (node->kind == FORMAT_VOX_TRANSFORM) put_transform(sink, draft, node, rest);
    if (node->kind == FORMAT_VOX_GROUP) put_group(sink, draft, node);
    if (node->kind == FORMAT_VOX_SHAPE) put_shape(sink, draft, node, rest);
}

static void put_nodes(FormatVoxSink *sink, const FormatDraft *draft) {
    static const char *const ids[] = {"nTRN", "nGRP", "nSHP"};
    int32_t layer = 0;
    while (format_vox_document_hides_layer(draft->document, layer)) layer++;
    for (int i = 0; i < draft->order.count; i++) {
        const FormatDraftNode *node = &draft->nodes.at[draft->order.at[i]];
        if (node->tile) {
            int model = draft->model_count + (int)(node->tile - draft->tiles.at);
            format_vox_put_part(sink, node->id, node->tile, model, layer, NEW_PART_NAME);
            continue;
        }
        FormatVoxSink counter = {0};
        put_node_content(&counter, draft, node);
        format_vox_put_header(sink, ids[node->kind], counter.size, 0);
        put_node_content(sink, draft, node);
    }
}

// In the order of format_draft_finish_models, and then the tiles.
static void put_models(FormatVoxSink *sink, const FormatDraft *draft) {
    for (int first = 0; first < (int)draft->document->models.count; first++) {
        int i = first;
        do {
            const FormatDraftModel *model = &draft->models.at[i];
            const void *cells =
                model->is_copy ? (const void *)model->cells : model->original->cells;
            if (model->is_used) format_vox_put_model(sink, model->size, cells, model->count);
        } while ((i = draft->models.at[i].next_copy));
    }
    for (int i = 0; i < draft->tiles.count; i++) {
        const FormatVoxTile *tile = &draft->tiles.at[i];
        format_vox_put_model(sink, tile->size, tile->cells, tile->count);
    }
}

static void put_scene(FormatVoxSink *sink, const FormatDraft *draft) {
    if (!format_draft_has_graph(draft) && draft->model_count > 1) {
        format_vox_put_header(sink, "PACK", sizeof(int32_t), 0);
        format_vox_put_int(sink, draft->model_count);
    }
    put_models(sink, draft);
    if (format_draft_has_graph(draft)) put_nodes(sink, draft);
}

// Always whole, since most readers take nothing less.
static void put_palette(FormatVoxSink *sink, const FormatDraft *draft, FormatVoxCursor listed) {
    const FormatVoxIndices *indices = &draft->indices;
    format_vox_put_header(sink, "RGBA", 4 * (size_t)FORMAT_VOX_COLORS, 0);
    for (int entry = 0; entry < FORMAT_VOX_COLORS; entry++, listed.at += 4) {
        int index = (entry + 1) % FORMAT_VOX_COLORS;
        if (listed.at + 4 <= listed.end && !indices->is_redefined[index])
            format_vox_put_bytes(sink, listed.file + listed.at, 4);
        else
            format_vox_put_color(sink, indices->looks[index].color);
    }
}

static bool is_replaced(const FormatDraft *draft, const FormatVoxChunk *chunk) {
    const uint8_t *file = draft->document->bytes;
    if (format_vox_chunk_is(file, chunk, GRAPH_IDS)) return draft->is_changed;
    if (!format_vox_chunk_is(file, chunk, "MATL MATT")) return false;
    FormatVoxReport unused = {0};
    FormatVoxCursor content = content_of(draft, chunk, &unused);
    int32_t index = format_vox_take_int(&content);
    return index > 0 && index < FORMAT_VOX_COLORS && draft->indices.is_redefined[index];
}

static void put_children(FormatVoxSink *sink, const FormatDraft *draft) {
    const uint8_t *file = draft->document->bytes;
    bool has_palette = false;
    if (draft->is_changed) put_scene(sink, draft);
    for (size_t i = 0; i < draft->document->chunks.count; i++) {
        const FormatVoxChunk *chunk = &draft->document->chunks.at[i];
        FormatVoxCursor content = content_of(draft, chunk, NULL);
        if (format_vox_chunk_is(file, chunk, "RGBA")) {
            put_palette(sink, draft, content);
            has_palette = true;
        } else if (!is_replaced(draft, chunk)) {
            format_vox_put_header(sink, (const char *)file + chunk->offset, chunk->content_bytes,
                                  chunk->children_bytes);
            format_vox_put_bytes(sink, file + content.at,
                                 (size_t)chunk->content_bytes + chunk->children_bytes);
        }
    }
    if (!has_palette) put_palette(sink, draft, (FormatVoxCursor){0});
    for (int index = 1; index < FORMAT_VOX_COLORS; index++)
        if (draft->indices.is_redefined[index])
            format_vox_put_material(sink, index, &draft->indices.looks[index]);
}

bool format_draft_write(const FormatDraft *draft, CoreOutput *output) {
    FormatVoxSink counter = {0}, sink = {.output = output};
    put_children(&counter, draft);
    if (counter.size > INT32_MAX)
        return core_fail(draft->error, "a .vox holds at most 2 GB: choose a smaller box");
    format_vox_put_bytes(&sink, draft->document->bytes, FILE_HEADER_BYTES);
    format_vox_put_header(&sink, "MAIN", 0, counter.size);
    put_children(&sink, draft);
    return true;
}
