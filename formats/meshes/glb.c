// Binary glTF 2.0: one mesh, with a primitive for each material.
#include "formats/meshes/glb.h"

#include "core/base/c_locale.h"
#include "core/cells/optics.h"
#include "formats/common/names.h"
#include "formats/meshes/surface.h"

#include <jansson.h>
#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are held");

// The format's own constants.
enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BINARY = 0x004e4942 };
enum { TYPE_UINT = 5125, TYPE_FLOAT = 5126, TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };
#define STRENGTH "KHR_materials_emissive_strength"
#define IOR "KHR_materials_ior"

typedef struct {
    float position[3], normal[3];
} Vertex;

// The buffer holds all vertices, then the indices of as many faces as the largest part has. Every
// part counts from its own first vertex, so all can share those.
typedef struct {
    const FormatExport *job;
    FormatSurface surface;
    size_t face_indices;
    uint32_t most_faces;
    size_t vertex_bytes, index_bytes;
} Layout;

static double to_linear(uint32_t color, int channel) {
    double value = (color >> (16 - 8 * channel) & 255) / 255.0;
    if (value <= 0.04045) return value / 12.92;
    return core_clamp_real(core_power((value + 0.055) / 1.055, 2.4), 0, 1);
}

// Jansson's functions take over what they are given, and pass a failure on as NULL.
static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *with_extension(json_t *material, const char *name, const char *key, double value) {
    json_t *others = json_incref(json_object_get(material, "extensions"));
    return with(material, "extensions",
                with(others ? others : json_object(), name, json_pack("{s:f}", key, value)));
}

static json_t *with_glow(json_t *material, const double rgb[3], double glow) {
    double share = glow < 1 ? glow : 1;
    material = with(material, "emissiveFactor",
                    json_pack("[fff]", rgb[0] * share, rgb[1] * share, rgb[2] * share));
    return glow > 1 ? with_extension(material, STRENGTH, "emissiveStrength", glow) : material;
}

// Glass is blended, as a viewer that lacks glTF's transmission would draw that opaque. What that
// leaves unsaid goes in `extras`.
static json_t *with_clearness(json_t *result, const CoreMaterial *material) {
    result = with(result, "alphaMode", json_string("BLEND"));
    if (material->refraction > 0) result = with_extension(result, IOR, "ior", material->refraction);
    if (!core_material_has_optics(material)) return result;
    return with(result, "extras",
                json_pack("{s:f s:f s:b}", "transparency", material->transparency, "density",
                          material->density, "cloud", material->cloud));
}

static double roughness_of(const CoreMaterial *material) {
    const double dullness = 1.0 - material->shine;
    if (material->cloud || material->transparency + material->shine == 0) return 1;
    if (material->roughness > 0) return material->roughness;
    return material->transparency > 0 ? 0.1 * dullness : dullness;
}

static json_t *describe_material(const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = &palette->materials[id];
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = to_linear(material->color, channel);
    FormatName name = format_material_name(palette, id);
    json_t *result = json_pack("{s:s s:{s:[ffff] s:f s:f}}", "name", name.text,
                               "pbrMetallicRoughness", "baseColorFactor", rgb[0], rgb[1], rgb[2],
                               1.0 - core_plain_transparency(material), "metallicFactor",
                               material->shine, "roughnessFactor", roughness_of(material));
    if (material->transparency > 0) result = with_clearness(result, material);
    return material->glow > 0 && material->color ? with_glow(result, rgb, material->glow) : result;
}

static json_t *with_extensions_used(json_t *root, const json_t *materials) {
    static const char *const names[] = {STRENGTH, IOR};
    json_t *used = json_array();
    for (size_t name = 0; name < CORE_COUNT(names); name++) {
        bool is_used = false;
        for (size_t i = 0; i < json_array_size(materials) && !is_used; i++)
            is_used = json_object_get(json_object_get(json_array_get(materials, i), "extensions"),
                                      names[name]);
        if (is_used) used = append(used, json_string(names[name]));
    }
    if (!used || json_array_size(used) > 0) return with(root, "extensionsUsed", used);
    json_decref(used);
    return root;
}

static json_t *describe_point(FormatPoint point) {
    return json_pack("[fff]", (double)point.at[0] / MESH_STEPS, (double)point.at[1] / MESH_STEPS,
                     (double)point.at[2] / MESH_STEPS);
}

static json_t *describe_accessor(int view, size_t offset, int type, const char *shape,
                                 size_t count) {
    return json_pack("{s:i s:I s:i s:s s:I}", "bufferView", view, "byteOffset", (json_int_t)offset,
                     "componentType", type, "type", shape, "count", (json_int_t)count);
}

static json_t *append_accessors(json_t *accessors, const Layout *layout, const FormatPart *part) {
    size_t corners = (size_t)layout->surface.corner_count, count = corners * part->count;
    size_t offset = corners * part->first * sizeof(Vertex);
    json_t *positions = describe_accessor(0, offset, TYPE_FLOAT, "VEC3", count);
    positions = with(positions, "min", describe_point(part->low));
    accessors = append(accessors, with(positions, "max", describe_point(part->high)));
    accessors = append(accessors, describe_accessor(0, offset + offsetof(Vertex, normal),
                                                    TYPE_FLOAT, "VEC3", count));
    return append(accessors,
                  describe_accessor(1, 0, TYPE_UINT, "SCALAR", layout->face_indices * part->count));
}

static json_t *with_mesh(json_t *root, const Layout *layout, const char *name) {
    json_t *materials = json_array(), *accessors = json_array(), *primitives = json_array();
    for (int i = 0; i < (int)layout->surface.part_count; i++) {
        const FormatPart *part = &layout->surface.parts[i];
        json_t *material = describe_material(layout->job->source.palette, part->material);
        materials = append(materials, material);
        accessors = append_accessors(accessors, layout, part);
        primitives =
            append(primitives, json_pack("{s:{s:i s:i} s:i s:i}", "attributes", "POSITION", 3 * i,
                                         "NORMAL", 3 * i + 1, "indices", 3 * i + 2, "material", i));
    }
    root = with_extensions_used(root, materials);
    root = with(root, "meshes", json_pack("[{s:s s:o}]", "name", name, "primitives", primitives));
    root = with(with(root, "materials", materials), "accessors", accessors);
    json_int_t vertices = (json_int_t)layout->vertex_bytes;
    json_int_t indices = (json_int_t)layout->index_bytes;
    root =
        with(root, "bufferViews",
             json_pack("[{s:i s:I s:i s:i} {s:i s:I s:I s:i}]", "buffer", 0, "byteLength", vertices,
                       "byteStride", (int)sizeof(Vertex), "target", TARGET_VERTICES, "buffer", 0,
                       "byteOffset", vertices, "byteLength", indices, "target", TARGET_INDICES));
    return with(root, "buffers", json_pack("[{s:I}]", "byteLength", vertices + indices));
}

// Not json_dumps, which drops a key that it has no memory for.
static char *to_text(const json_t *root) {
    locale_t hosts = core_enter_c_locale();
    size_t size = json_dumpb(root, NULL, 0, JSON_COMPACT);
    char *text = size ? calloc(size + 1, 1) : NULL;
    bool is_written = text && json_dumpb(root, text, size, JSON_COMPACT) == size;
    core_leave_c_locale(hosts);
    if (is_written) return text;
    free(text);
    return NULL;
}

// NULL when out of memory.
static char *describe(const Layout *layout) {
    FormatName name = format_plain_name(layout->job->title);
    CoreCell origin = layout->surface.origin;
    json_t *node = json_pack("{s:s}", "name", name.text);
    if (layout->surface.face_count) node = with(node, "mesh", json_integer(0));
    if (origin.x || origin.y || origin.z)
        node = with(node, "translation", json_pack("[iii]", origin.x, origin.y, origin.z));
    json_t *root =
        json_pack("{s:{s:s s:s} s:i s:[{s:[i]}] s:[o]}", "asset", "version", "2.0", "generator",
                  "voxkiln " VOXKILN_VERSION, "scene", 0, "scenes", "nodes", 0, "nodes", node);
    if (layout->surface.face_count) root = with_mesh(root, layout, name.text);
    char *text = root ? to_text(root) : NULL;
    json_decref(root);
    return text;
}

static bool plan(Layout *layout, CoreError *error) {
    const FormatSurface *surface = &layout->surface;
    // Single precision would round corners that lie farther out.
    int64_t reach = layout->job->is_smooth ? FORMAT_NEAR : 1 << 24;
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        if (part->count > layout->most_faces) layout->most_faces = part->count;
        for (int axis = 0; axis < 3; axis++)
            if (part->low.at[axis] < -reach * MESH_STEPS ||
                part->high.at[axis] > reach * MESH_STEPS)
                return core_fail(error,
                                 "a .glb cannot hold this mesh exactly, as it is over %lld cells "
                                 "wide: choose a smaller box, or write an .obj",
                                 2 * (long long)reach - 1);
    }
    layout->face_indices = 3 * (size_t)(surface->corner_count - 2);
    layout->vertex_bytes = sizeof(Vertex) * surface->face_count * (size_t)surface->corner_count;
    layout->index_bytes = sizeof(uint32_t) * layout->most_faces * layout->face_indices;
    return true;
}

static bool write_buffer(const Layout *layout, CoreOutput *output, CoreError *error) {
    const FormatSurface *surface = &layout->surface;
    uint32_t corners = (uint32_t)surface->corner_count;
    const uint32_t header[] = {(uint32_t)(layout->vertex_bytes + layout->index_bytes), GLB_BINARY};
    core_output_write(output, header, sizeof header);
    for (uint32_t place = 0; place < surface->face_count && !output->failure; place++) {
        if (!format_surface_proceed(surface, layout->job, place, error)) return false;
        CoreVec3 normal = format_surface_normal(surface, place);
        Vertex vertices[4];
        for (int corner = 0; corner < surface->corner_count; corner++) {
            FormatPoint point = format_surface_corner(surface, place, corner);
            for (int axis = 0; axis < 3; axis++) {
                vertices[corner].position[axis] = (float)point.at[axis] / MESH_STEPS;
                vertices[corner].normal[axis] = (float)normal.at[axis];
            }
        }
        core_output_write(output, vertices, corners * sizeof *vertices);
    }
    for (uint32_t first = 0; first < corners * layout->most_faces; first += corners) {
        const uint32_t indices[] = {first, first + 1, first + 2, first, first + 2, first + 3};
        core_output_write(output, indices, layout->face_indices * sizeof *indices);
    }
    return true;
}

static bool write_file(const Layout *layout, CoreOutput *output, CoreError *error) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };
    char *text = describe(layout);
    if (!text) return core_fail_out_of_memory(error);
    size_t length = strlen(text), padded = (length + 3) / 4 * 4;
    size_t binary = layout->vertex_bytes + layout->index_bytes;
    size_t total = FILE_HEADER + CHUNK_HEADER + padded + (binary ? CHUNK_HEADER + binary : 0);
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)total, (uint32_t)padded, GLB_JSON};
    core_output_write(output, header, sizeof header);
    core_output_write(output, text, length);
    core_output_write(output, "   ", padded - length);
    free(text);
    return binary == 0 || write_buffer(layout, output, error);
}

bool format_glb_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    Layout layout = {.job = job};
    bool is_written = format_surface_build(&layout.surface, job, notes, error) &&
                      plan(&layout, error) && write_file(&layout, outputs.main, error);
    format_surface_free(&layout.surface);
    return is_written;
}
