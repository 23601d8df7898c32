#include "formats/vox/read/document.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { FILE_HEADER_BYTES = 8 };

typedef struct {
    FormatVoxDocument *document;
    FormatVoxReport *report;
    FormatVoxChunk chunk; // That is being read.
    FormatVoxModel model; // With the last size.
    bool awaits_cells;
    int32_t packed_count; // Of the frames that a PACK chunk announces.
} Parser;

static void run_out_of_memory(FormatVoxReport *report) {
    core_fail_out_of_memory(report->error);
    report->failed = true;
}

// After a fault it adds nothing, so that the first message stays.
#define APPEND(parser, list, item)                                                                 \
    ((parser)->report->failed || CORE_APPEND(list, item) ? (void)0                                 \
                                                         : run_out_of_memory((parser)->report))

static int compare_ints(const void *left, const void *right) {
    int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static int compare_nodes(const void *left, const void *right) {
    return compare_ints(&((const FormatVoxNode *)left)->id, &((const FormatVoxNode *)right)->id);
}

static int compare_keys(const void *left, const void *right) {
    const FormatVoxKey *a = left, *b = right;
    if (a->frame != b->frame) return compare_ints(&a->frame, &b->frame);
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// Models.

static void read_pack(Parser *parser, FormatVoxCursor *content) {
    if (content->end - content->at >= 4) parser->packed_count = format_vox_take_int(content);
}

static void read_size(Parser *parser, FormatVoxCursor *content) {
    size_t offset = parser->model.offset = parser->chunk.offset;
    if (parser->awaits_cells)
        format_vox_fail(parser->report, offset, "the model before this one has no XYZI chunk");
    for (int axis = 0; axis < 3; axis++) parser->model.size[axis] = format_vox_take_int(content);
    parser->awaits_cells = true;
}

static void warn_of_cell(Parser *parser, const FormatVoxModel *model, const uint8_t *cell) {
    size_t offset = (size_t)(cell - parser->document->bytes);
    const int32_t *size = model->size;
    if (cell[3] == 0)
        format_vox_warn(parser->report, offset,
                        "cell %d,%d,%d has the colour index 0, so it and any like it are air",
                        cell[0], cell[1], cell[2]);
    else
        format_vox_warn(
            parser->report, offset,
            "cell %d,%d,%d lies outside its model of %dx%dx%d; it and any like it are kept",
            cell[0], cell[1], cell[2], size[0], size[1], size[2]);
}

static void measure_model(Parser *parser, FormatVoxModel *model) {
    const int32_t *size = model->size;
    for (int axis = 0; axis < 3; axis++) {
        // The bounds of no cells come out as anything.
        if (size[axis] < 0 && model->count)
            format_vox_fail(parser->report, model->offset, "a model's size is %d", size[axis]);
        parser->document->has_odd_models |= size[axis] <= 0;
        model->reach[axis] = model->size[axis] = core_max(size[axis], 0);
    }
    for (const uint8_t *cell = model->cells; cell < model->cells + 4 * model->count; cell += 4) {
        bool is_inside = cell[0] < size[0] && cell[1] < size[1] && cell[2] < size[2];
        if (is_inside && cell[3]) continue;
        warn_of_cell(parser, model, cell);
        parser->document->has_odd_models |= !is_inside;
        for (int axis = 0; axis < 3; axis++)
            model->reach[axis] = core_max(model->reach[axis], cell[axis] + 1);
    }
}

static void read_cells(Parser *parser, FormatVoxCursor *content) {
    size_t offset = parser->chunk.offset;
    FormatVoxModel model = parser->model;
    if (!model.offset) {
        format_vox_fail(parser->report, offset, "this XYZI chunk has no SIZE before it");
    } else if (!parser->awaits_cells) {
        format_vox_warn(parser->report, offset, "this model has no SIZE, and takes the one before");
        parser->document->has_odd_models = true;
    }
    model.count = format_vox_take_count(content, 4);
    model.cells = content->file + content->at;
    measure_model(parser, &model);
    APPEND(parser, parser->document->models, model);
    parser->awaits_cells = false;
}

static void refuse_teardown(Parser *parser, FormatVoxCursor *content) {
    (void)content;
    format_vox_fail(parser->report, parser->chunk.offset,
                    "this is a compressed Teardown file (it has a TDCZ chunk); only MagicaVoxel's "
                    "own .vox files can be read");
}

// The scene graph.

static FormatVoxNode begin_node(Parser *parser, FormatVoxCursor *content, FormatVoxNodeKind kind) {
    FormatVoxNode node = {.chunk = parser->chunk,
                          .kind = kind,
                          .id = format_vox_take_int(content),
                          .layer = FORMAT_VOX_NO_ID,
                          .first_key = parser->document->keys.count,
                          .first_child = parser->document->children.count};
    FormatVoxDictionary attributes = format_vox_take_dictionary(content);
    node.hidden = format_vox_value_is(&attributes, "_hidden", "1");
    node.loops = format_vox_value_is(&attributes, "_loop", "1");
    return node;
}

static void end_node(Parser *parser, FormatVoxNode *node) {
    FormatVoxDocument *document = parser->document;
    node->key_count = document->keys.count - node->first_key;
    node->child_count = document->children.count - node->first_child;
    if (node->key_count > 1)
        qsort(document->keys.at + node->first_key, node->key_count, sizeof(FormatVoxKey),
              compare_keys);
    APPEND(parser, document->nodes, *node);
}

static void read_child(Parser *parser, FormatVoxCursor *content) {
    int32_t id = format_vox_take_int(content);
    if (id != FORMAT_VOX_NO_ID) APPEND(parser, parser->document->children, id);
}

// Bits 0-1 and 2-3 are the non-zero columns of the first two rows; bits 4-6 are the rows' signs.
// It is a byte, which may be printed with a sign.
static bool decode_rotation(int32_t bits, FormatVoxTransform *transform) {
    int first = bits & 3, second = bits >> 2 & 3;
    if (bits < INT8_MIN || bits > UINT8_MAX || first == 3 || second == 3 || first == second)
        return false;
    *transform = (FormatVoxTransform){.axis = {first, second, 3 - first - second}};
    for (int row = 0; row < 3; row++) transform->sign[row] = bits >> (4 + row) & 1 ? -1 : 1;
    return true;
}

static void read_key(Parser *parser, FormatVoxCursor *content, bool is_shape) {
    FormatVoxKey key = {.offset = content->at, .transform = format_vox_identity()};
    if (is_shape) key.model = format_vox_take_int(content);
    FormatVoxDictionary values = format_vox_take_dictionary(content);
    format_vox_value_ints(&values, "_f", &key.frame, 1);
    if (!is_shape) {
        int32_t rotation = 4, shift[3] = {0}; // 4 is the identity.
        format_vox_value_ints(&values, "_r", &rotation, 1);
        format_vox_value_ints(&values, "_t", shift, 3);
        if (!decode_rotation(rotation, &key.transform))
            format_vox_warn(parser->report, key.offset,
                            "_r is %d, which is not a rotation, so the part is left unturned",
                            rotation);
        for (int axis = 0; axis < 3; axis++) key.transform.shift[axis] = shift[axis];
    }
    APPEND(parser, parser->document->keys, key);
}

static void read_transform(Parser *parser, FormatVoxCursor *content) {
    FormatVoxNode node = begin_node(parser, content, FORMAT_VOX_TRANSFORM);
    read_child(parser, content);
    format_vox_take_int(content); // Reserved.
    node.layer = format_vox_take_int(content);
    for (size_t left = format_vox_take_count(content, 4); left; left--)
        read_key(parser, content, false);
    end_node(parser, &node);
}

static void read_group(Parser *parser, FormatVoxCursor *content) {
    FormatVoxNode node = begin_node(parser, content, FORMAT_VOX_GROUP);
    for (size_t left = format_vox_take_count(content, 4); left; left--) read_child(parser, content);
    end_node(parser, &node);
}

static void read_shape(Parser *parser, FormatVoxCursor *content) {
    FormatVoxNode node = begin_node(parser, content, FORMAT_VOX_SHAPE);
    for (size_t left = format_vox_take_count(content, 8); left; left--)
        read_key(parser, content, true);
    end_node(parser, &node);
    for (size_t i = 1; i < node.key_count; i++) {
        const FormatVoxKey *key = &parser->document->keys.at[node.first_key + i];
        if (key->frame == key[-1].frame && key->model != key[-1].model)
            format_vox_warn(parser->report, key->offset,
                            "a shape has several models for frame %d, and only one is shown",
                            key->frame);
    }
}

static void read_layer(Parser *parser, FormatVoxCursor *content) {
    FormatVoxNode layer =
        begin_node(parser, content, FORMAT_VOX_GROUP); // It starts as a node does.
    if (layer.hidden && layer.id != FORMAT_VOX_NO_ID)
        APPEND(parser, parser->document->hidden_layers, layer.id);
}

// The whole.

// The other chunks, such as cameras and the editor's settings, do not change the cells.
static void read_chunk(Parser *parser) {
    static const struct {
        const char *id;
        void (*read)(Parser *parser, FormatVoxCursor *content);
        void (*read_materials)(FormatVoxMaterials *materials, FormatVoxCursor *content);
    } types[] = {
        {"PACK", .read = read_pack},
        {"SIZE", .read = read_size},
        {"XYZI", .read = read_cells},
        {"TDCZ", .read = refuse_teardown},
        {"nTRN", .read = read_transform},
        {"nGRP", .read = read_group},
        {"nSHP", .read = read_shape},
        {"LAYR", .read = read_layer},
        {"RGBA", .read_materials = format_vox_materials_read_rgba},
        {"MATL", .read_materials = format_vox_materials_read_matl},
        {"MATT", .read_materials = format_vox_materials_read_matt},
    };
    FormatVoxDocument *document = parser->document;
    FormatVoxCursor content =
        format_vox_chunk_content(document->bytes, &parser->chunk, parser->report);
    for (size_t i = 0; i < CORE_COUNT(types); i++) {
        if (!format_vox_chunk_is(document->bytes, &parser->chunk, types[i].id)) continue;
        content.chunk = types[i].id;
        if (types[i].read) types[i].read(parser, &content);
        if (types[i].read_materials) types[i].read_materials(&document->materials, &content);
    }
}

static void read_chunks(Parser *parser) {
    const FormatVoxDocument *document = parser->document;
    for (size_t i = 0; i < document->chunks.count && !parser->report->failed; i++) {
        parser->chunk = document->chunks.at[i];
        read_chunk(parser);
    }
    if (parser->awaits_cells)
        format_vox_fail(parser->report, parser->model.offset, "the last model has no XYZI chunk");
    size_t count = document->models.count;
    if (count > 1 && !document->nodes.count && (size_t)parser->packed_count != count)
        format_vox_warn(
            parser->report, document->models.at[1].offset,
            "no scene graph places the %zu models, so they are taken for the frames of an "
            "animation, and a still has only the first",
            count);
}

static void sort_ids(FormatVoxDocument *document, FormatVoxReport *report) {
    FormatVoxNode *nodes = document->nodes.at;
    if (nodes) qsort(nodes, document->nodes.count, sizeof *nodes, compare_nodes);
    for (size_t i = 1; nodes && i < document->nodes.count; i++) {
        const FormatVoxNode *a = &nodes[i - 1], *b = &nodes[i];
        if (a->id == b->id)
            format_vox_fail(report, (a->chunk.offset > b->chunk.offset ? a : b)->chunk.offset,
                            "node %d is defined twice", a->id);
    }
    int32_t *layers = document->hidden_layers.at;
    if (layers) qsort(layers, document->hidden_layers.count, sizeof *layers, compare_ints);
}

// For a writer that does not start at node 0: a group of the nodes that have no parent.
static void add_missing_root(Parser *parser) {
    FormatVoxDocument *document = parser->document;
    const FormatVoxNode *nodes = document->nodes.at;
    if (parser->report->failed || !nodes || format_vox_document_node(document, 0)) return;
    bool *has_parent = calloc(document->nodes.count, sizeof *has_parent);
    if (!has_parent) {
        run_out_of_memory(parser->report);
        return;
    }
    for (size_t i = 0; i < document->children.count; i++) {
        const FormatVoxNode *child = format_vox_document_node(document, document->children.at[i]);
        if (child) has_parent[child - nodes] = true;
    }
    FormatVoxNode root = {.chunk.offset = nodes->chunk.offset,
                          .layer = FORMAT_VOX_NO_ID,
                          .kind = FORMAT_VOX_GROUP,
                          .first_key = document->keys.count,
                          .first_child = document->children.count};
    for (size_t i = 0; i < document->nodes.count; i++)
        if (!has_parent[i]) APPEND(parser, document->children, nodes[i].id);
    free(has_parent);
    if (document->children.count == root.first_child)
        format_vox_fail(parser->report, root.chunk.offset, "the scene graph has no root, node 0");
    format_vox_warn(parser->report, root.chunk.offset,
                    "the scene graph has no node 0, so it starts from those that have no parent");
    end_node(parser, &root);
    sort_ids(document, parser->report);
}

// Three sides, a byte for each cell, then 256 colours of three bytes.
static bool is_slab6(const uint8_t *bytes, size_t size) {
    FormatVoxReport unused = {0};
    FormatVoxCursor file = {.file = bytes, .end = size, .report = &unused};
    const size_t header_bytes = 12, palette_bytes = 768;
    if (file.end <= header_bytes + palette_bytes) return false;
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) cells *= (uint32_t)format_vox_take_int(&file);
    return cells == (double)(file.end - header_bytes - palette_bytes);
}

static bool refuse_other_format(FormatVoxCursor file) {
    const char *reason = "it does not start with \"VOX \"";
    if (file.end == 0) reason = "it is empty";
    if (is_slab6(file.file, file.end))
        reason = "it is a SLAB6 model, which only shares the .vox extension";
    return format_vox_fail(file.report, 0, "not a MagicaVoxel file: %s", reason);
}

static bool has_magic(const uint8_t *bytes, size_t size) {
    return size >= FORMAT_VOX_ID_BYTES && memcmp(bytes, "VOX ", FORMAT_VOX_ID_BYTES) == 0;
}

bool format_vox_probe(CoreBytes start) {
    return has_magic(start.bytes, start.size) || is_slab6(start.bytes, start.size);
}

bool format_vox_document_read(FormatVoxDocument *document, const FormatInput *input,
                              FormatVoxReport *report) {
    FormatVoxCursor file = {input->file.bytes, 0, input->file.size, "MAIN", report};
    if (!has_magic(file.file, file.end)) return refuse_other_format(file);
    if (file.end < FILE_HEADER_BYTES)
        return format_vox_fail(report, file.end, "the file is cut short, inside its header");
    file.at = FILE_HEADER_BYTES; // Every version parses alike.
    document->bytes = file.file;
    format_vox_materials_init(&document->materials);
    // Generator 1 passed over the chunks that a wrong length hides.
    format_vox_list_chunks(file, input->is_first_generator, &document->chunks);
    Parser parser = {.document = document, .report = report};
    read_chunks(&parser);
    sort_ids(document, report);
    add_missing_root(&parser);
    return !report->failed;
}

void format_vox_document_free(FormatVoxDocument *document) {
    free(document->chunks.at);
    free(document->models.at);
    free(document->nodes.at);
    free(document->keys.at);
    free(document->children.at);
    free(document->hidden_layers.at);
}

const FormatVoxNode *format_vox_document_node(const FormatVoxDocument *document, int32_t id) {
    const FormatVoxNode *nodes = document->nodes.at, wanted = {.id = id};
    if (!nodes) return NULL;
    return bsearch(&wanted, nodes, document->nodes.count, sizeof wanted, compare_nodes);
}

bool format_vox_document_hides_layer(const FormatVoxDocument *document, int32_t layer) {
    const int32_t *layers = document->hidden_layers.at;
    return layers &&
           bsearch(&layer, layers, document->hidden_layers.count, sizeof *layers, compare_ints);
}

bool format_vox_document_hides(const FormatVoxDocument *document, const FormatVoxNode *node) {
    return node->hidden || format_vox_document_hides_layer(document, node->layer);
}

int32_t format_vox_document_last_frame(const FormatVoxDocument *document) {
    if (!document->nodes.count) return core_max((int32_t)document->models.count - 1, 0);
    const FormatVoxNode *nodes = document->nodes.at;
    const FormatVoxKey *keys = document->keys.at;
    int32_t last = 0;
    for (size_t i = 0; i < document->nodes.count; i++)
        if (nodes[i].key_count > 1)
            last = core_max(last, keys[nodes[i].first_key + nodes[i].key_count - 1].frame);
    return last;
}
