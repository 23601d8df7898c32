#include "formats/vox/write/file.h"

#include "core/base/c_locale.h"
#include "formats/common/names.h"

#include <stdarg.h>

enum { VERSION = 150, NO_ID = -1 };

// The content of a small chunk.
typedef struct {
    uint8_t bytes[1024];
    size_t size;
} Content;

void format_vox_put_bytes(FormatVoxSink *sink, const void *bytes, size_t size) {
    if (sink->output && size) core_output_write(sink->output, bytes, size);
    sink->size += size;
}

static void add_int(Content *content, int64_t value) {
    core_put_little(content->bytes + content->size, (uint64_t)value, 4);
    content->size += 4;
}

static void add_string(Content *content, const char *text) {
    add_int(content, (int64_t)strlen(text));
    while (*text) content->bytes[content->size++] = (uint8_t)*text++;
}

CORE_PRINTF(3, 4) static void add_pair(Content *content, const char *key, const char *format, ...) {
    char value[FORMAT_NAME_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    add_string(content, key);
    add_string(content, value);
}

void format_vox_put_int(FormatVoxSink *sink, int64_t value) {
    Content content;
    content.size = 0;
    add_int(&content, value);
    format_vox_put_bytes(sink, content.bytes, content.size);
}

void format_vox_put_header(FormatVoxSink *sink, const char *id, size_t content_size,
                           size_t children_size) {
    format_vox_put_bytes(sink, id, 4);
    format_vox_put_int(sink, (int64_t)content_size);
    format_vox_put_int(sink, (int64_t)children_size);
}

static void put_chunk(FormatVoxSink *sink, const char *id, const Content *content) {
    format_vox_put_header(sink, id, content->size, 0);
    format_vox_put_bytes(sink, content->bytes, content->size);
}

static void put_ints(FormatVoxSink *sink, const char *id, const int32_t *values, size_t count) {
    format_vox_put_header(sink, id, 4 * count, 0);
    for (size_t i = 0; i < count; i++) format_vox_put_int(sink, values[i]);
}

void format_vox_put_string(FormatVoxSink *sink, const char *text) {
    format_vox_put_int(sink, (int64_t)strlen(text));
    format_vox_put_bytes(sink, text, strlen(text));
}

void format_vox_put_color(FormatVoxSink *sink, uint32_t color) {
    format_vox_put_int(sink, 0xff000000 | (color & 0xff) << 16 | (color & 0xff00) | color >> 16);
}

void format_vox_put_model(FormatVoxSink *sink, CoreCell size, const void *cells, size_t count) {
    put_ints(sink, "SIZE", size.at, 3);
    format_vox_put_header(sink, "XYZI", 4 + 4 * count, 0);
    format_vox_put_int(sink, (int64_t)count);
    format_vox_put_bytes(sink, cells, 4 * count);
}

// Its child is the next node. The root has no tile.
static void put_transform(FormatVoxSink *sink, int id, const FormatVoxTile *tile, int32_t layer,
                          const char *name) {
    Content content = {0};
    add_int(&content, id);
    add_int(&content, tile != NULL);
    if (tile) add_pair(&content, "_name", "%s", name);
    add_int(&content, id + 1);
    add_int(&content, NO_ID);
    add_int(&content, layer);
    add_int(&content, 1); // Frames.
    add_int(&content, tile != NULL);
    if (tile)
        add_pair(&content, "_t", "%d %d %d", tile->low.x + tile->size.x / 2,
                 tile->low.y + tile->size.y / 2, tile->low.z + tile->size.z / 2);
    put_chunk(sink, "nTRN", &content);
}

void format_vox_put_part(FormatVoxSink *sink, int id, const FormatVoxTile *tile, int model,
                         int32_t layer, const char *name) {
    put_transform(sink, id, tile, layer, name);
    const int32_t shape[] = {id + 1, 0, 1, model, 0};
    put_ints(sink, "nSHP", shape, CORE_COUNT(shape));
}

// Node 0 is the root and 1 its group. Each tile then has a transform and a shape.
static void put_scene_graph(FormatVoxSink *sink, const FormatVoxTile *tiles, int count,
                            const char *name) {
    put_transform(sink, 0, NULL, NO_ID, name);
    format_vox_put_header(sink, "nGRP", 4 * (3 + (size_t)count), 0);
    format_vox_put_int(sink, 1);
    format_vox_put_int(sink, 0);
    format_vox_put_int(sink, count);
    for (int i = 0; i < count; i++) format_vox_put_int(sink, 2 + 2 * i);
    for (int i = 0; i < count; i++) format_vox_put_part(sink, 2 + 2 * i, &tiles[i], i, 0, name);
    const int32_t layer[] = {0, 0, NO_ID};
    put_ints(sink, "LAYR", layer, CORE_COUNT(layer));
}

// What the sliders cannot say, under keys that other readers pass over. Gives their number.
static int add_own_pairs(Content *content, const CoreMaterial *material) {
    bool is_dim_or_bright = material->glow > 0 && (material->glow < 1.1 || material->glow > 10);
    bool is_very_clear = material->transparency > 0.95;
    if (is_dim_or_bright) add_pair(content, "voxkiln_glow", "%.9g", material->glow);
    if (is_very_clear) add_pair(content, "voxkiln_transparency", "%.9g", material->transparency);
    if (material->variation > 0)
        add_pair(content, "voxkiln_variation", "%.9g", material->variation);
    if (material->liquid) add_pair(content, "voxkiln_liquid", "1");
    return is_dim_or_bright + is_very_clear + (material->variation > 0) + material->liquid;
}

// The inverse of formats/vox/read/materials.c.
void format_vox_put_material(FormatVoxSink *sink, int index, const CoreMaterial *material) {
    bool shines = material->shine > 0, is_clear = material->transparency > 0;
    bool glows = material->glow > 0;
    Content own = {0};
    int own_count = add_own_pairs(&own, material);
    if (!shines && !is_clear && !glows && !own_count) return;
    const char *type = shines ? "_metal" : is_clear ? "_glass" : glows ? "_emit" : "_diffuse";
    Content content = {0};
    add_int(&content, index);
    add_int(&content, 2 + shines + 2 * is_clear + 2 * glows + own_count);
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
    format_vox_put_header(sink, "MATL", content.size + own.size, 0);
    format_vox_put_bytes(sink, content.bytes, content.size);
    format_vox_put_bytes(sink, own.bytes, own.size);
}

static void put_palette(FormatVoxSink *sink, const FormatVoxPalette *palette) {
    format_vox_put_header(sink, "RGBA", 4 * (size_t)(FORMAT_USABLE_COLORS + 1), 0);
    for (int index = 1; index <= FORMAT_USABLE_COLORS + 1; index++)
        format_vox_put_color(sink,
                             index <= palette->count ? palette->colors[index].color : 0x4b4b4b);
    for (int index = 1; index <= palette->count; index++)
        format_vox_put_material(sink, index, &palette->colors[index]);
}

static void put_children(FormatVoxSink *sink, const FormatVoxTiles *tiles,
                         const FormatVoxPalette *palette, const char *name) {
    for (const FormatVoxTile *tile = tiles->at; tile < tiles->at + tiles->count; tile++)
        format_vox_put_model(sink, tile->size, tile->cells, tile->count);
    put_scene_graph(sink, tiles->at, tiles->count, name);
    put_palette(sink, palette);
}

void format_write_vox(const FormatVoxTiles *tiles, const FormatVoxPalette *palette,
                      const char *title, CoreOutput *output) {
    FormatName name = format_plain_name(title);
    FormatVoxSink counter = {0}, sink = {.output = output};
    put_children(&counter, tiles, palette, name.text);
    format_vox_put_bytes(&sink, "VOX ", 4);
    format_vox_put_int(&sink, VERSION);
    format_vox_put_header(&sink, "MAIN", 0, counter.size);
    put_children(&sink, tiles, palette, name.text);
}
