#include "formats/gltf/document.h"

#include "core/base/c_locale.h"

#include <stdlib.h>

enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BINARY = 0x004e4942 };
enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071 };
#define STRENGTH "KHR_materials_emissive_strength"
#define IOR "KHR_materials_ior"

json_t *gltf_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

json_t *gltf_append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0) return array;
    json_decref(array);
    return NULL;
}

json_t *gltf_describe_root(json_t *nodes) {
    return json_pack("{s:{s:s s:s} s:i s:[{s:[i]}] s:o}", "asset", "version", "2.0", "generator",
                     "voxkiln " VOXKILN_VERSION, "scene", 0, "scenes", "nodes", 0, "nodes", nodes);
}

json_t *gltf_describe_point(FormatPoint point) {
    return json_pack("[fff]", (double)point.at[0] / MESH_STEPS, (double)point.at[1] / MESH_STEPS,
                     (double)point.at[2] / MESH_STEPS);
}

json_t *gltf_describe_accessor(int view, size_t offset, int type, const char *shape, size_t count) {
    return json_pack("{s:i s:I s:i s:s s:I}", "bufferView", view, "byteOffset", (json_int_t)offset,
                     "componentType", type, "type", shape, "count", (json_int_t)count);
}

static json_t *with_extension(json_t *material, const char *name, const char *key, double value) {
    json_t *others = json_incref(json_object_get(material, "extensions"));
    return gltf_with(
        material, "extensions",
        gltf_with(others ? others : json_object(), name, json_pack("{s:f}", key, value)));
}

json_t *gltf_with_glow(json_t *material, const double rgb[3], double glow) {
    double share = glow < 1 ? glow : 1;
    material = gltf_with(material, "emissiveFactor",
                         json_pack("[fff]", rgb[0] * share, rgb[1] * share, rgb[2] * share));
    return glow > 1 ? with_extension(material, STRENGTH, "emissiveStrength", glow) : material;
}

json_t *gltf_with_refraction(json_t *material, double index) {
    return with_extension(material, IOR, "ior", index);
}

static json_t *with_extensions_used(json_t *root, const json_t *materials) {
    static const char *const names[] = {STRENGTH, IOR};
    json_t *used = json_array();
    for (size_t name = 0; name < CORE_COUNT(names); name++) {
        bool is_used = false;
        for (size_t i = 0; i < json_array_size(materials) && !is_used; i++)
            is_used = json_object_get(json_object_get(json_array_get(materials, i), "extensions"),
                                      names[name]);
        if (is_used) used = gltf_append(used, json_string(names[name]));
    }
    if (!used || json_array_size(used) > 0) return gltf_with(root, "extensionsUsed", used);
    json_decref(used);
    return root;
}

json_t *gltf_with_materials(json_t *root, json_t *materials) {
    return gltf_with(with_extensions_used(root, materials), "materials", materials);
}

// Texels stay square, and holes the same from afar.
json_t *gltf_with_images(json_t *root, int first_view, int count) {
    json_t *images = json_array(), *textures = json_array();
    for (int i = 0; i < count; i++) {
        images = gltf_append(
            images, json_pack("{s:i s:s}", "bufferView", first_view + i, "mimeType", "image/png"));
        textures = gltf_append(textures, json_pack("{s:i s:i}", "sampler", 0, "source", i));
    }
    root = gltf_with(root, "samplers",
                     json_pack("[{s:i s:i s:i s:i}]", "magFilter", FILTER_NEAREST, "minFilter",
                               FILTER_NEAREST, "wrapS", WRAP_CLAMP, "wrapT", WRAP_CLAMP));
    return gltf_with(gltf_with(root, "images", images), "textures", textures);
}

double gltf_roughness_of(const CoreMaterial *material) {
    const double dullness = 1.0 - material->shine;
    if (material->cloud || material->transparency + material->shine == 0) return 1;
    if (material->roughness > 0) return material->roughness;
    return material->transparency > 0 ? 0.1 * dullness : dullness;
}

// Not json_dumps, which drops a key that it has no memory for.
static char *to_text(const json_t *root) {
    void *hosts = core_enter_c_locale();
    size_t size = json_dumpb(root, NULL, 0, JSON_COMPACT);
    char *text = size ? calloc(size + 1, 1) : NULL;
    bool is_written = text && json_dumpb(root, text, size, JSON_COMPACT) == size;
    core_leave_c_locale(hosts);
    if (is_written) return text;
    free(text);
    return NULL;
}

bool gltf_write_start(json_t *root, size_t buffer_bytes, CoreOutput *output, CoreError *error) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };
    char *text = root ? to_text(root) : NULL;
    json_decref(root);
    if (!text) return core_fail_out_of_memory(error);
    const size_t length = strlen(text);
    const size_t total = FILE_HEADER + CHUNK_HEADER + gltf_padded(length) +
                         (buffer_bytes ? CHUNK_HEADER + buffer_bytes : 0);
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)total, (uint32_t)gltf_padded(length),
                               GLB_JSON};
    core_output_write(output, header, sizeof header);
    core_output_write(output, text, length);
    core_output_write(output, "   ", gltf_padded(length) - length);
    free(text);
    const uint32_t buffer_header[] = {(uint32_t)buffer_bytes, GLB_BINARY};
    if (buffer_bytes) core_output_write(output, buffer_header, sizeof buffer_header);
    return true;
}

void gltf_write_padded(CoreOutput *output, const void *bytes, size_t size) {
    core_output_write(output, bytes, size);
    core_output_write(output, "\0\0\0", gltf_padded(size) - size);
}
