#include "svo/vox/document.h"

#include "core/list.h"
#include "svo/vox/vox.h"

#include <stdlib.h>

enum { ID_BYTES = 4, FILE_HEADER_BYTES = 8, CHUNK_HEADER_BYTES = 12, NO_LAYER = -1 };

typedef struct {
    SvoVoxDocument *document;
    SvoVoxReport *report;
    size_t offset;     // Of the chunk being read.
    SvoVoxModel model; // Has its size, and waits for its cells.
    bool has_size;
} Parser;

static void run_out_of_memory(SvoVoxReport *report) {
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
    return compare_ints(&((const SvoVoxNode *)left)->id, &((const SvoVoxNode *)right)->id);
}

static int compare_keys(const void *left, const void *right) {
    const SvoVoxKey *a = left, *b = right;
    if (a->frame != b->frame) return compare_ints(&a->frame, &b->frame);
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// Models.

static void read_size(Parser *parser, SvoVoxCursor *content) {
    if (parser->has_size)
        svo_vox_fail(parser->report, parser->offset, "the model before this one has no XYZI chunk");
    for (int axis = 0; axis < 3; axis++) {
        int32_t side = parser->model.size[axis] = svo_vox_take_int(content);
        if (side < 0) svo_vox_fail(parser->report, parser->offset, "a model's size is %d", side);
    }
    parser->has_size = true;
}

static void read_cells(Parser *parser, SvoVoxCursor *content) {
    if (!parser->has_size)
        svo_vox_fail(parser->report, parser->offset, "this XYZI chunk has no SIZE before it");
    SvoVoxModel *model = &parser->model;
    model->count = svo_vox_take_count(content, 4);
    model->cells = content->file + content->at;
    for (size_t i = 0; i < model->count; i++) {
        const uint8_t *cell = model->cells + 4 * i;
        const int32_t *size = model->size;
        if (cell[0] < size[0] && cell[1] < size[1] && cell[2] < size[2]) continue;
        svo_vox_fail(parser->report, content->at + 4 * i,
                     "cell %d,%d,%d lies outside its model of %dx%dx%d", cell[0], cell[1], cell[2],
                     size[0], size[1], size[2]);
    }
    APPEND(parser, parser->document->models, *model);
    parser->has_size = false;
}

static void refuse_teardown(Parser *parser, SvoVoxCursor *content) {
    (void)content;
    svo_vox_fail(parser->report, parser->offset,
                 "this is a compressed Teardown file (it has a TDCZ chunk); only MagicaVoxel's "
                 "own .vox files can be read");
}

// The scene graph.

static SvoVoxNode begin_node(Parser *parser, SvoVoxCursor *content) {
    SvoVoxNode node = {.offset = parser->offset,
                       .id = svo_vox_take_int(content),
                       .layer = NO_LAYER,
                       .first_key = parser->document->keys.count,
                       .first_child = parser->document->children.count};
    SvoVoxDictionary attributes = svo_vox_take_dictionary(content);
    node.hidden = svo_vox_value_is(&attributes, "_hidden", "1");
    node.loops = svo_vox_value_is(&attributes, "_loop", "1");
    return node;
}

static void end_node(Parser *parser, SvoVoxNode *node) {
    SvoVoxDocument *document = parser->document;
    node->key_count = document->keys.count - node->first_key;
    node->child_count = document->children.count - node->first_child;
    if (node->key_count > 1)
        qsort(document->keys.at + node->first_key, node->key_count, sizeof(SvoVoxKey),
              compare_keys);
    APPEND(parser, document->nodes, *node);
}

static void read_child(Parser *parser, SvoVoxCursor *content) {
    int32_t id = svo_vox_take_int(content);
    APPEND(parser, parser->document->children, id);
}

// Bits 0-1 and 2-3 are the non-zero columns of the first two rows; bits 4-6 are the rows' signs.
static bool decode_rotation(int32_t bits, SvoVoxTransform *transform) {
    int first = bits & 3, second = bits >> 2 & 3;
    if (bits < 0 || bits > 127 || first == 3 || second == 3 || first == second) return false;
    *transform = (SvoVoxTransform){.axis = {first, second, 3 - first - second}};
    for (int row = 0; row < 3; row++) transform->sign[row] = bits >> (4 + row) & 1 ? -1 : 1;
    return true;
}

static void read_key(Parser *parser, SvoVoxCursor *content, bool is_shape) {
    SvoVoxKey key = {.offset = content->at, .transform = svo_vox_identity()};
    if (is_shape) key.model = svo_vox_take_int(content);
    SvoVoxDictionary values = svo_vox_take_dictionary(content);
    svo_vox_value_ints(&values, "_f", &key.frame, 1);
    if (!is_shape) {
        int32_t rotation = 4, shift[3] = {0}; // 4 is the identity.
        svo_vox_value_ints(&values, "_r", &rotation, 1);
        svo_vox_value_ints(&values, "_t", shift, 3);
        if (!decode_rotation(rotation, &key.transform))
            svo_vox_fail(parser->report, key.offset, "_r is %d, which is not a rotation", rotation);
        for (int axis = 0; axis < 3; axis++) key.transform.shift[axis] = shift[axis];
    }
    APPEND(parser, parser->document->keys, key);
}

static void read_transform(Parser *parser, SvoVoxCursor *content) {
    SvoVoxNode node = begin_node(parser, content);
    read_child(parser, content);
    svo_vox_take_int(content); // Reserved.
    node.layer = svo_vox_take_int(content);
    for (size_t left = svo_vox_take_count(content, 4); left; left--)
        read_key(parser, content, false);
    end_node(parser, &node);
}

static void read_group(Parser *parser, SvoVoxCursor *content) {
    SvoVoxNode node = begin_node(parser, content);
    for (size_t left = svo_vox_take_count(content, 4); left; left--) read_child(parser, content);
    end_node(parser, &node);
}

static void read_shape(Parser *parser, SvoVoxCursor *content) {
    SvoVoxNode node = begin_node(parser, content);
    node.is_shape = true;
    for (size_t left = svo_vox_take_count(content, 8); left; left--)
        read_key(parser, content, true);
    end_node(parser, &node);
}

static void read_layer(Parser *parser, SvoVoxCursor *content) {
    SvoVoxNode layer = begin_node(parser, content); // A layer starts as a node does.
    if (layer.hidden && layer.id != NO_LAYER)
        APPEND(parser, parser->document->hidden_layers, layer.id);
}

// The container.

typedef struct {
    const char *id;
    void (*read)(Parser *parser, SvoVoxCursor *content);
    void (*read_materials)(SvoVoxMaterials *materials, SvoVoxCursor *content);
} ChunkType;

// NULL for the chunks that do not change the cells, such as cameras and the editor's settings.
static const ChunkType *next_chunk_type(const SvoVoxCursor *file) {
    static const ChunkType types[] = {
        {"SIZE", .read = read_size},
        {"XYZI", .read = read_cells},
        {"TDCZ", .read = refuse_teardown},
        {"nTRN", .read = read_transform},
        {"nGRP", .read = read_group},
        {"nSHP", .read = read_shape},
        {"LAYR", .read = read_layer},
        {"RGBA", .read_materials = svo_vox_materials_read_rgba},
        {"MATL", .read_materials = svo_vox_materials_read_matl},
        {"MATT", .read_materials = svo_vox_materials_read_matt},
    };
    if (file->end - file->at < ID_BYTES) return NULL;
    for (size_t i = 0; i < CORE_COUNT(types); i++)
        if (memcmp(file->file + file->at, types[i].id, ID_BYTES) == 0) return &types[i];
    return NULL;
}

// Moves to the chunk's children, and gives their length.
static size_t take_chunk(SvoVoxCursor *file, SvoVoxCursor *content) {
    size_t offset = file->at, left = file->end - file->at;
    if (left < CHUNK_HEADER_BYTES)
        svo_vox_fail(file->report, offset, "the file is cut short, inside a chunk's header");
    svo_vox_take(file, ID_BYTES);
    uint32_t content_bytes = (uint32_t)svo_vox_take_int(file);
    uint32_t children_bytes = (uint32_t)svo_vox_take_int(file);
    unsigned long long bytes = 0ULL + CHUNK_HEADER_BYTES + content_bytes + children_bytes;
    if (bytes > left)
        svo_vox_fail(file->report, offset,
                     "the file is cut short or damaged: a chunk takes %llu bytes, and %zu are left",
                     bytes, left);
    *content = svo_vox_take(file, content_bytes);
    return children_bytes;
}

static void read_chunks(Parser *parser, SvoVoxCursor *file) {
    SvoVoxCursor content;
    size_t main_bytes = take_chunk(file, &content);
    size_t main_end = file->at + main_bytes;
    if (!parser->report->failed && memcmp(file->file + FILE_HEADER_BYTES, "MAIN", ID_BYTES) != 0)
        svo_vox_fail(parser->report, FILE_HEADER_BYTES, "the first chunk is not MAIN");
    while (!parser->report->failed) {
        const ChunkType *type = next_chunk_type(file);
        // If MAIN's length is too small, stopping there would silently lose part of the scene.
        if (file->at >= main_end && !type) break;
        parser->offset = file->at;
        size_t children_bytes = take_chunk(file, &content);
        svo_vox_take(file, children_bytes);
        if (!type) continue;
        content.chunk = type->id;
        if (type->read) type->read(parser, &content);
        if (type->read_materials) type->read_materials(&parser->document->materials, &content);
    }
    if (parser->has_size)
        svo_vox_fail(parser->report, file->at, "the last model has no XYZI chunk");
}

static void sort_ids(SvoVoxDocument *document, SvoVoxReport *report) {
    SvoVoxNode *nodes = document->nodes.at;
    if (nodes) qsort(nodes, document->nodes.count, sizeof *nodes, compare_nodes);
    for (size_t i = 1; nodes && i < document->nodes.count; i++) {
        const SvoVoxNode *a = &nodes[i - 1], *b = &nodes[i];
        if (a->id == b->id)
            svo_vox_fail(report, a->offset > b->offset ? a->offset : b->offset,
                         "node %d is defined twice", a->id);
    }
    int32_t *layers = document->hidden_layers.at;
    if (layers) qsort(layers, document->hidden_layers.count, sizeof *layers, compare_ints);
}

// Three sides, a byte for each cell, then 256 colours of three bytes.
bool svo_vox_is_slab6(const uint8_t *bytes, size_t size) {
    SvoVoxReport unused = {0};
    SvoVoxCursor file = {.file = bytes, .end = size, .report = &unused};
    const size_t header_bytes = 12, palette_bytes = 768;
    if (file.end <= header_bytes + palette_bytes) return false;
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) cells *= (uint32_t)svo_vox_take_int(&file);
    return cells == (double)(file.end - header_bytes - palette_bytes);
}

static bool refuse_other_format(SvoVoxCursor file) {
    const char *reason = "it does not start with \"VOX \"";
    if (file.end == 0) reason = "it is empty";
    if (svo_vox_is_slab6(file.file, file.end))
        reason = "it is a SLAB6 model, which only shares the .vox extension";
    return svo_vox_fail(file.report, 0, "not a MagicaVoxel file: %s", reason);
}

bool svo_vox_has_magic(const uint8_t *bytes, size_t size) {
    return size >= ID_BYTES && memcmp(bytes, "VOX ", ID_BYTES) == 0;
}

bool svo_vox_document_read(SvoVoxDocument *document, const uint8_t *bytes, size_t size,
                           SvoVoxReport *report) {
    SvoVoxCursor file = {.file = bytes, .end = size, .chunk = "MAIN", .report = report};
    if (!svo_vox_has_magic(bytes, size)) return refuse_other_format(file);
    if (size < FILE_HEADER_BYTES)
        return svo_vox_fail(report, size, "the file is cut short, inside its header");
    file.at = FILE_HEADER_BYTES; // Every version parses alike.
    svo_vox_materials_init(&document->materials);
    read_chunks(&(Parser){.document = document, .report = report}, &file);
    sort_ids(document, report);
    return !report->failed;
}

void svo_vox_document_free(SvoVoxDocument *document) {
    free(document->models.at);
    free(document->nodes.at);
    free(document->keys.at);
    free(document->children.at);
    free(document->hidden_layers.at);
}

const SvoVoxNode *svo_vox_document_node(const SvoVoxDocument *document, int32_t id) {
    const SvoVoxNode *nodes = document->nodes.at, wanted = {.id = id};
    if (!nodes) return NULL;
    return bsearch(&wanted, nodes, document->nodes.count, sizeof wanted, compare_nodes);
}

bool svo_vox_document_hides(const SvoVoxDocument *document, const SvoVoxNode *node) {
    const int32_t *layers = document->hidden_layers.at;
    return node->hidden || (layers && bsearch(&node->layer, layers, document->hidden_layers.count,
                                              sizeof *layers, compare_ints));
}

int32_t svo_vox_document_last_frame(const SvoVoxDocument *document) {
    if (!document->nodes.count) return core_max((int32_t)document->models.count - 1, 0);
    const SvoVoxNode *nodes = document->nodes.at;
    const SvoVoxKey *keys = document->keys.at;
    int32_t last = 0;
    for (size_t i = 0; i < document->nodes.count; i++)
        if (nodes[i].key_count > 1)
            last = core_max(last, keys[nodes[i].first_key + nodes[i].key_count - 1].frame);
    return last;
}
