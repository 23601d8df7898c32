#include "triangle/export/vox_file.h"

#include "triangle/export/names.h"

#include <stdarg.h>

enum { VERSION = 150, NO_ID = -1 };

// With no output it only counts, since MAIN must first say how long the rest is.
typedef struct {
    CoreOutput *output;
    size_t size;
} Sink;

// The content of a small chunk.
typedef struct {
    uint8_t bytes[1024];
    size_t size;
} Content;

static void put_bytes(Sink *sink, const void *bytes, size_t size) {
    if (sink->output && size) core_output_write(sink->output, bytes, size);
    sink->size += size;
}

static void add_int(Content *content, int64_t value) {
    for (int shift = 0; shift < 32; shift += 8)
        content->bytes[content->size++] = (uint8_t)((uint64_t)value >> shift);
}

static void add_string(Content *content, const char *text) {
    add_int(content, (int64_t)strlen(text));
    while (*text) content->bytes[content->size++] = (uint8_t)*text++;
}

CORE_PRINTF(3, 4) static void add_pair(Content *content, const char *key, const char *format, ...) {
    char value[TRIANGLE_NAME_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    add_string(content, key);
    add_string(content, value);
}

static void put_int(Sink *sink, int64_t value) {
    Content content;
    content.size = 0;
    add_int(&content, value);
    put_bytes(sink, content.bytes, content.size);
}

static void put_header(Sink *sink, const char *id, size_t content_size, size_t children_size) {
    put_bytes(sink, id, 4);
    put_int(sink, (int64_t)content_size);
    put_int(sink, (int64_t)children_size);
}

static void put_chunk(Sink *sink, const char *id, const Content *content) {
    put_header(sink, id, content->size, 0);
    put_bytes(sink, content->bytes, content->size);
}

static void put_ints(Sink *sink, const char *id, const int32_t *values, size_t count) {
    put_header(sink, id, 4 * count, 0);
    for (size_t i = 0; i < count; i++) put_int(sink, values[i]);
}

static void put_model(Sink *sink, const TriangleVoxTile *tile) {
    put_ints(sink, "SIZE", tile->size.at, 3);
    put_header(sink, "XYZI", 4 + 4 * (size_t)tile->count, 0);
    put_int(sink, tile->count);
    put_bytes(sink, tile->cells, 4 * (size_t)tile->count);
}

// Its child is the next node. The root has no tile.
static void put_transform(Sink *sink, int id, const TriangleVoxTile *tile, const char *name) {
    Content content = {0};
    add_int(&content, id);
    add_int(&content, tile != NULL);
    if (tile) add_pair(&content, "_name", "%s", name);
    add_int(&content, id + 1);
    add_int(&content, NO_ID);
    add_int(&content, tile ? 0 : NO_ID); // The layer.
    add_int(&content, 1);                // Frames.
    add_int(&content, tile != NULL);
    if (tile)
        add_pair(&content, "_t", "%d %d %d", tile->low.x + tile->size.x / 2,
                 tile->low.y + tile->size.y / 2, tile->low.z + tile->size.z / 2);
    put_chunk(sink, "nTRN", &content);
}

// Node 0 is the root and 1 its group. Each tile then has a transform and a shape.
static void put_scene_graph(Sink *sink, const TriangleVoxTile *tiles, int count, const char *name) {
    put_transform(sink, 0, NULL, name);
    put_header(sink, "nGRP", 4 * (3 + (size_t)count), 0);
    put_int(sink, 1);
    put_int(sink, 0);
    put_int(sink, count);
    for (int i = 0; i < count; i++) put_int(sink, 2 + 2 * i);
    for (int i = 0; i < count; i++) {
        put_transform(sink, 2 + 2 * i, &tiles[i], name);
        const int32_t shape[] = {3 + 2 * i, 0, 1, i, 0};
        put_ints(sink, "nSHP", shape, CORE_COUNT(shape));
    }
    const int32_t layer[] = {0, 0, NO_ID};
    put_ints(sink, "LAYR", layer, CORE_COUNT(layer));
}

// The inverse of svo/vox/materials.c, as far as the sliders reach.
static void put_material(Sink *sink, int index, const CoreMaterial *material) {
    bool shines = material->shine > 0, is_clear = material->transparency > 0;
    bool glows = material->glow > 0;
    if (!shines && !is_clear && !glows) return;
    const char *type = shines ? "_metal" : is_clear ? "_glass" : "_emit";
    Content content = {0};
    add_int(&content, index);
    add_int(&content, 2 + shines + 2 * is_clear + 2 * glows);
    add_pair(&content, "_type", "%s", shines + is_clear + glows > 1 ? "_blend" : type);
    add_pair(&content, "_rough", "0");
    if (shines) add_pair(&content, "_metal", "%.9f", material->shine);
    if (is_clear) {
        add_pair(&content, "_alpha", "%.9f", material->transparency);
        add_pair(&content, "_trans", "%.9f", material->transparency);
    }
    if (glows) {
        double strength = core_clamp_real((material->glow - 1.0) * 5 / 9, 0.01, 5);
        add_pair(&content, "_emit", "%.9f", strength / ceil(strength));
        add_pair(&content, "_flux", "%d", (int)ceil(strength) - 1);
    }
    put_chunk(sink, "MATL", &content);
}

static void put_palette(Sink *sink, const TriangleVoxPalette *palette) {
    Content content = {0};
    for (int index = 1; index <= TRIANGLE_VOX_COLORS + 1; index++) {
        uint32_t color = index <= palette->count ? palette->colors[index].color : 0x4b4b4b;
        add_int(&content, 0xff000000 | (color & 0xff) << 16 | (color & 0xff00) | color >> 16);
    }
    put_chunk(sink, "RGBA", &content);
    for (int index = 1; index <= palette->count; index++)
        put_material(sink, index, &palette->colors[index]);
}

static void put_children(Sink *sink, const TriangleVoxTile *tiles, int tile_count,
                         const TriangleVoxPalette *palette, const char *name) {
    for (int i = 0; i < tile_count; i++) put_model(sink, &tiles[i]);
    put_scene_graph(sink, tiles, tile_count, name);
    put_palette(sink, palette);
}

void triangle_write_vox(const TriangleVoxTile *tiles, int tile_count,
                        const TriangleVoxPalette *palette, const char *title, CoreOutput *output) {
    TriangleName name = triangle_plain_name(title);
    Sink counter = {0}, sink = {.output = output};
    put_children(&counter, tiles, tile_count, palette, name.text);
    put_bytes(&sink, "VOX ", 4);
    put_int(&sink, VERSION);
    put_header(&sink, "MAIN", 0, counter.size);
    put_children(&sink, tiles, tile_count, palette, name.text);
}
