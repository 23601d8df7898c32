#include "formats/goxel/document.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { LAST_VERSION = 2, MATRIX_FLOATS = 16 };

typedef struct {
    CoreByteReader key, value;
} Entry;

static uint32_t take_word(CoreByteReader *bytes) { return (uint32_t)core_take_little(bytes, 4); }

static CoreByteReader take_run(CoreByteReader *bytes) {
    const size_t size = take_word(bytes);
    const uint8_t *at = core_take_bytes(bytes, size);
    return (CoreByteReader){at, at ? size : 0, false};
}

static bool is_text(CoreByteReader run, const char *text) {
    return run.at && run.left == strlen(text) && memcmp(run.at, text, run.left) == 0;
}

// A dictionary ends with its chunk, or at an empty key.
static bool next_entry(CoreByteReader *chunk, Entry *entry) {
    if (chunk->left == 0) return false;
    entry->key = take_run(chunk);
    if (entry->key.left) entry->value = take_run(chunk);
    return entry->key.left && !chunk->has_run_out;
}

// As in Goxel, a value of the wrong size is passed over.
static bool read_floats(Entry entry, const char *key, float *numbers, size_t count) {
    if (!is_text(entry.key, key) || entry.value.left != 4 * count) return false;
    for (size_t i = 0; i < count; i++) numbers[i] = core_float_from_bits(take_word(&entry.value));
    return true;
}

static void read_word(Entry entry, const char *key, uint32_t *number) {
    if (is_text(entry.key, key) && entry.value.left == 4) *number = take_word(&entry.value);
}

static bool read_matrix(Entry entry, const char *key, FormatGoxMatrix *matrix) {
    float numbers[MATRIX_FLOATS];
    if (!read_floats(entry, key, numbers, MATRIX_FLOATS)) return false;
    for (size_t column = 0; column < 4; column++)
        *(column < 3 ? &matrix->axes[column] : &matrix->origin) =
            core_vec3(numbers[4 * column], numbers[4 * column + 1], numbers[4 * column + 2]);
    return true;
}

static FormatGoxLayer read_layer(CoreByteReader *chunk, size_t offset) {
    static const char *const shapes[] = {[FORMAT_GOX_CUBE] = "cube",
                                         [FORMAT_GOX_SPHERE] = "sphere",
                                         [FORMAT_GOX_CYLINDER] = "cylinder"};
    FormatGoxLayer layer = {
        .offset = offset,
        .placement_count = take_word(chunk),
        .matrix.axes = {core_vec3(1, 0, 0), core_vec3(0, 1, 0), core_vec3(0, 0, 1)},
        .material = UINT32_MAX};
    layer.placements =
        core_take_bytes(chunk, (size_t)layer.placement_count * FORMAT_GOX_PLACEMENT_BYTES);
    for (Entry entry; next_entry(chunk, &entry);) {
        read_matrix(entry, "mat", &layer.matrix);
        read_word(entry, "id", &layer.id);
        read_word(entry, "base_id", &layer.base_id);
        read_word(entry, "material", &layer.material);
        if (is_text(entry.key, "visible") && entry.value.left == 1)
            layer.is_hidden = !entry.value.at[0];
        if (is_text(entry.key, "color") && entry.value.left == sizeof layer.color)
            memcpy(layer.color, entry.value.at, sizeof layer.color);
        for (FormatGoxShape shape = FORMAT_GOX_CUBE; shape <= FORMAT_GOX_CYLINDER; shape++)
            if (is_text(entry.key, "shape") && is_text(entry.value, shapes[shape]))
                layer.shape = shape;
    }
    return layer;
}

static FormatGoxMaterial read_material(CoreByteReader *chunk) {
    FormatGoxMaterial material = {.color = {1, 1, 1, 1}};
    for (Entry entry; next_entry(chunk, &entry);) {
        read_floats(entry, "color", material.color, 4);
        read_floats(entry, "emission", material.emission, 3);
        read_floats(entry, "metallic", &material.metallic, 1);
        read_floats(entry, "roughness", &material.roughness, 1);
    }
    return material;
}

// False when out of memory. Cameras, lights and previews are passed over.
static bool read_chunk(FormatGoxDocument *document, const uint8_t type[4], CoreByteReader *chunk,
                       size_t offset) {
    if (memcmp(type, "BL16", 4) == 0)
        return CORE_APPEND(document->blocks, ((CoreBytes){(uint8_t *)chunk->at, chunk->left}));
    if (memcmp(type, "LAYR", 4) == 0)
        return CORE_APPEND(document->layers, read_layer(chunk, offset));
    if (memcmp(type, "MATE", 4) == 0) return CORE_APPEND(document->materials, read_material(chunk));
    if (memcmp(type, "IMG ", 4) == 0)
        for (Entry entry; next_entry(chunk, &entry);)
            document->has_box |= read_matrix(entry, "box", &document->box);
    return true;
}

bool format_gox_probe(CoreBytes start) {
    return start.size >= 8 && memcmp(start.bytes, "GOX ", 4) == 0 && start.bytes[7] == 0;
}

bool format_gox_document_read(FormatGoxDocument *document, const FormatInput *input,
                              CoreError *error) {
    if (!format_gox_probe(input->file))
        return core_fail(error, "%s: does not start as a Goxel model does", input->name);
    CoreByteReader bytes = {input->file.bytes + 4, input->file.size - 4, false};
    document->version = take_word(&bytes);
    if (document->version < 1 || document->version > LAST_VERSION)
        return core_fail(error, "%s: is of Goxel's version %u, and only 1 and %d can be read",
                         input->name, document->version, LAST_VERSION);
    while (bytes.left) {
        const size_t offset = input->file.size - bytes.left;
        const uint8_t *type = core_take_bytes(&bytes, 4);
        CoreByteReader chunk = take_run(&bytes);
        (void)take_word(&bytes); // A checksum, which Goxel leaves at 0.
        if (bytes.has_run_out)
            return core_fail(error, "%s: byte %zu: the file is cut short", input->name, offset);
        if (!read_chunk(document, type, &chunk, offset))
            return format_fail_out_of_memory(input, error);
        if (chunk.has_run_out)
            return core_fail(error, "%s: byte %zu: a chunk holds more than its length allows",
                             input->name, offset);
        if (document->layers.count > FORMAT_GOX_MOST_LAYERS)
            return core_fail(error, "%s: has more than %d layers, which is the limit", input->name,
                             FORMAT_GOX_MOST_LAYERS);
    }
    return true;
}

void format_gox_document_free(FormatGoxDocument *document) {
    free(document->blocks.at);
    free(document->layers.at);
    free(document->materials.at);
    *document = (FormatGoxDocument){0};
}
