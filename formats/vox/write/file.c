#include "formats/vox/write/file.h"

#include "core/base/c_locale.h"
#include "core/cells/optics.h"
#include "formats/common/names.h"
#include "formats/vox/read/materials.h"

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

// A dictionary as it grows.
typedef struct {
    Content content;
    int count;
} Pairs;

static void add_word(Pairs *pairs, const char *key, const char *word) {
    add_pair(&pairs->content, key, "%s", word);
    pairs->count++;
}

static void add_number(Pairs *pairs, const char *key, double number) {
    add_pair(&pairs->content, key, "%.9g", number); // Enough digits for any float.
    pairs->count++;
}

static void add_medium(Pairs *pairs, const CoreMaterial *material) {
    if (material->cloud) {
        add_word(pairs, "_media_type", material->glow > 0 ? "_emit" : "_scatter");
        add_word(pairs, "_media", material->glow > 0 ? "2" : "1");
    } else {
        add_number(pairs, "_alpha", material->transparency);
        add_number(pairs, "_trans", material->transparency);
        add_number(pairs, "_ior", core_refraction_of(material) - 1.0);
        add_number(pairs, "_ri", core_refraction_of(material));
    }
    add_number(pairs, "_d", fmin(material->density, FORMAT_VOX_MAX_DENSITY));
}

// The inverse of formats/vox/read/materials.c.
static void add_sliders(Pairs *pairs, const CoreMaterial *material) {
    const bool shines = material->shine > 0, is_clear = material->transparency > 0,
               glows = material->glow > 0;
    const char *type = shines ? "_metal" : is_clear ? "_glass" : glows ? "_emit" : "_diffuse";
    if (shines + is_clear + glows > 1) type = "_blend";
    add_word(pairs, "_type", material->cloud ? "_media" : type);
    add_number(pairs, "_rough", material->roughness);
    if (shines) add_number(pairs, "_metal", material->shine);
    if (is_clear) add_medium(pairs, material);
    if (!glows) return;
    double strength = core_clamp_real((material->glow - 1.0) * 5 / 9, 0.01, 5);
    add_number(pairs, "_emit", strength / ceil(strength));
    add_number(pairs, "_flux", ceil(strength) - 1);
}

// What the sliders cannot say, under keys that other readers pass over.
static void add_own_pairs(Pairs *pairs, const CoreMaterial *material) {
    const bool is_cloud = material->cloud, is_glass = material->transparency > 0 && !is_cloud;
    const bool has_finish = is_glass || (material->shine > 0 && !is_cloud);
    if (material->glow > 0 && (is_cloud || material->glow < 1.1 || material->glow > 10))
        add_number(pairs, "voxkiln_glow", material->glow);
    if (is_cloud && material->transparency < 1)
        add_number(pairs, "voxkiln_transparency", material->transparency);
    if (is_cloud && material->shine > 0) add_number(pairs, "voxkiln_shine", material->shine);
    if (material->variation > 0) add_number(pairs, "voxkiln_variation", material->variation);
    if (!has_finish && material->roughness > 0)
        add_number(pairs, "voxkiln_roughness", material->roughness);
    if (is_glass != (material->refraction > 0))
        add_number(pairs, "voxkiln_refraction", material->refraction);
    if (material->density > (material->transparency > 0 ? (float)FORMAT_VOX_MAX_DENSITY : 0))
        add_number(pairs, "voxkiln_density", material->density);
    if (material->liquid) add_word(pairs, "voxkiln_liquid", "1");
}

void format_vox_put_material(FormatVoxSink *sink, int index, const CoreMaterial *material) {
    if (core_materials_look_alike(material, &(CoreMaterial){.color = material->color})) return;
    Pairs pairs = {0};
    add_sliders(&pairs, material);
    add_own_pairs(&pairs, material);
    format_vox_put_header(sink, "MATL", 8 + pairs.content.size, 0);
    format_vox_put_int(sink, index);
    format_vox_put_int(sink, pairs.count);
    format_vox_put_bytes(sink, pairs.content.bytes, pairs.content.size);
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
