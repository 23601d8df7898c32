// Binary glTF 2.0: one mesh, with a primitive for each material.
#include "formats/meshes/glb.h"

#include "core/base/c_locale.h"
#include "core/base/list.h"
#include "core/cells/optics.h"
#include "formats/common/names.h"
#include "formats/meshes/surface.h"
#include "formats/meshes/tiles.h"

#include <jansson.h>
#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are held");

// The format's own constants.
enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BINARY = 0x004e4942 };
enum { TYPE_UINT = 5125, TYPE_FLOAT = 5126, TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };
enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071 };
#define STRENGTH "KHR_materials_emissive_strength"
#define IOR "KHR_materials_ior"

typedef struct {
    float position[3], normal[3];
} Vertex;

typedef struct {
    float across, down;
} TilePlace;

enum { VIEW_VERTICES, VIEW_INDICES, VIEW_TILE_PLACES, FIRST_IMAGE_VIEW };

// The buffer holds all vertices; the indices of as many quads, and then triangles, as the largest
// part has; where each vertex of a cut-out lies on its tile; and the pictures of those tiles. Every
// part counts from its own first vertex, so all can share the indices.
typedef struct {
    const FormatExport *job;
    FormatSurface surface;
    uint32_t most_quads, most_triangles;
    size_t bytes[FIRST_IMAGE_VIEW], all_bytes;
    struct {
        CoreBytes *at;
        int count, capacity;
    } images; // Each cut-out coat's colour, and then its emission if it has any.
} Layout;

static size_t padded(size_t bytes) { return (bytes + 3) / 4 * 4; }

static size_t vertices_in(const FormatPart *part) {
    return (size_t)part->corner_count * part->count;
}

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

// A cut-out's tile takes the place of its colour and its glow. `image` counts those used so far.
static json_t *with_tile(json_t *result, const CorePalette *palette, FormatCoat coat, int *image) {
    json_t *surface = json_incref(json_object_get(result, "pbrMetallicRoughness"));
    (void)json_object_del(surface, "baseColorFactor");
    surface = with(surface, "baseColorTexture", json_pack("{s:i}", "index", (*image)++));
    result = with(with(result, "pbrMetallicRoughness", surface), "alphaMode", json_string("MASK"));
    if (!core_tile_emits(&palette->textures, coat.tile)) return result;
    result = with(result, "emissiveTexture", json_pack("{s:i}", "index", (*image)++));
    return with_glow(result, (const double[]){1, 1, 1},
                     fmax(palette->materials[coat.material].glow, 1));
}

static json_t *describe_coat(const CorePalette *palette, FormatCoat coat, int *image) {
    const CoreMaterial *material = &palette->materials[coat.material];
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = to_linear(material->color, channel);
    FormatName name = format_material_name(palette, coat.material);
    json_t *result = json_pack("{s:s s:{s:[ffff] s:f s:f}}", "name", name.text,
                               "pbrMetallicRoughness", "baseColorFactor", rgb[0], rgb[1], rgb[2],
                               1.0 - core_plain_transparency(material), "metallicFactor",
                               material->shine, "roughnessFactor", roughness_of(material));
    if (material->shape.kind == CORE_SHAPE_CROSS) result = with(result, "doubleSided", json_true());
    if (coat.tile.side) return with_tile(result, palette, coat, image);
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

// The lists of a mesh so far, and how much of the views its parts have used.
typedef struct {
    json_t *materials, *accessors, *primitives;
    size_t vertices, tile_places;
    int images;
} Lists;

// Gives its index.
static json_t *add_accessor(Lists *lists, json_t *accessor) {
    const size_t index = json_array_size(lists->accessors);
    lists->accessors = append(lists->accessors, accessor);
    return json_integer((json_int_t)index);
}

static json_t *add_attributes(Lists *lists, const FormatPart *part) {
    const size_t count = vertices_in(part), offset = lists->vertices * sizeof(Vertex);
    lists->vertices += count;
    json_t *positions = describe_accessor(VIEW_VERTICES, offset, TYPE_FLOAT, "VEC3", count);
    positions = with(positions, "min", describe_point(part->low));
    positions = with(positions, "max", describe_point(part->high));
    json_t *attributes = with(json_object(), "POSITION", add_accessor(lists, positions));
    json_t *normals = describe_accessor(VIEW_VERTICES, offset + offsetof(Vertex, normal),
                                        TYPE_FLOAT, "VEC3", count);
    attributes = with(attributes, "NORMAL", add_accessor(lists, normals));
    if (!part->coat.tile.side) return attributes;
    json_t *places = describe_accessor(VIEW_TILE_PLACES, lists->tile_places * sizeof(TilePlace),
                                       TYPE_FLOAT, "VEC2", count);
    lists->tile_places += count;
    return with(attributes, "TEXCOORD_0", add_accessor(lists, places));
}

static void add_part(Lists *lists, const Layout *layout, const FormatPart *part) {
    if (part->is_new_coat)
        lists->materials = append(
            lists->materials, describe_coat(layout->surface.palette, part->coat, &lists->images));
    json_t *primitive = with(json_object(), "attributes", add_attributes(lists, part));
    const bool has_quads = part->corner_count == 4;
    json_t *indices =
        describe_accessor(VIEW_INDICES, has_quads ? 0 : 6 * sizeof(uint32_t) * layout->most_quads,
                          TYPE_UINT, "SCALAR", (has_quads ? 6 : 3) * (size_t)part->count);
    primitive = with(primitive, "indices", add_accessor(lists, indices));
    const json_int_t material = (json_int_t)json_array_size(lists->materials) - 1;
    lists->primitives =
        append(lists->primitives, with(primitive, "material", json_integer(material)));
}

static json_t *describe_views(const Layout *layout) {
    static const int strides[] = {sizeof(Vertex), 0, sizeof(TilePlace)};
    const int count =
        layout->images.count ? FIRST_IMAGE_VIEW + layout->images.count : VIEW_TILE_PLACES;
    json_t *views = json_array();
    size_t offset = 0;
    for (int i = 0; i < count; i++) {
        const bool is_image = i >= FIRST_IMAGE_VIEW;
        const size_t bytes =
            is_image ? layout->images.at[i - FIRST_IMAGE_VIEW].size : layout->bytes[i];
        json_t *view = json_pack("{s:i}", "buffer", 0);
        if (offset) view = with(view, "byteOffset", json_integer((json_int_t)offset));
        view = with(view, "byteLength", json_integer((json_int_t)bytes));
        if (!is_image && strides[i]) view = with(view, "byteStride", json_integer(strides[i]));
        if (!is_image)
            view =
                with(view, "target", json_integer(strides[i] ? TARGET_VERTICES : TARGET_INDICES));
        views = append(views, view);
        offset += padded(bytes);
    }
    return views;
}

// Texels stay square, and holes the same from afar.
static json_t *with_images(json_t *root, int count) {
    json_t *images = json_array(), *textures = json_array();
    for (int i = 0; i < count; i++) {
        images = append(images, json_pack("{s:i s:s}", "bufferView", FIRST_IMAGE_VIEW + i,
                                          "mimeType", "image/png"));
        textures = append(textures, json_pack("{s:i s:i}", "sampler", 0, "source", i));
    }
    root = with(root, "samplers",
                json_pack("[{s:i s:i s:i s:i}]", "magFilter", FILTER_NEAREST, "minFilter",
                          FILTER_NEAREST, "wrapS", WRAP_CLAMP, "wrapT", WRAP_CLAMP));
    return with(with(root, "images", images), "textures", textures);
}

static json_t *with_mesh(json_t *root, const Layout *layout, const char *name) {
    Lists lists = {
        .materials = json_array(), .accessors = json_array(), .primitives = json_array()};
    for (uint32_t i = 0; i < layout->surface.part_count; i++)
        add_part(&lists, layout, &layout->surface.parts[i]);
    root = with_extensions_used(root, lists.materials);
    root = with(root, "meshes",
                json_pack("[{s:s s:o}]", "name", name, "primitives", lists.primitives));
    root = with(with(root, "materials", lists.materials), "accessors", lists.accessors);
    if (layout->images.count) root = with_images(root, layout->images.count);
    root = with(root, "bufferViews", describe_views(layout));
    return with(root, "buffers", json_pack("[{s:I}]", "byteLength", (json_int_t)layout->all_bytes));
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

static bool check_reach(const FormatSurface *surface, const FormatPart *part, CoreError *error) {
    // Single precision would round corners that lie farther out.
    const int64_t reach = surface->has_fractions ? FORMAT_NEAR : 1 << 24;
    for (int axis = 0; axis < 3; axis++)
        if (part->low.at[axis] < -reach * MESH_STEPS || part->high.at[axis] > reach * MESH_STEPS)
            return core_fail(error,
                             "a .glb cannot hold this mesh exactly, as it is over %lld cells "
                             "wide: choose a smaller box, or write an .obj",
                             2 * (long long)reach - 1);
    return true;
}

static bool add_image(Layout *layout, CoreTile tile, CoreMap map) {
    CoreBytes png = format_tile_png(&layout->surface.palette->textures, tile, map);
    layout->all_bytes += padded(png.size);
    if (png.bytes && CORE_APPEND(layout->images, png)) return true;
    core_bytes_free(&png);
    return false;
}

static bool add_images(Layout *layout, CoreTile tile) {
    return add_image(layout, tile, CORE_MAP_COLOR) &&
           (!core_tile_emits(&layout->surface.palette->textures, tile) ||
            add_image(layout, tile, CORE_MAP_EMISSION));
}

static bool plan(Layout *layout, CoreError *error) {
    const FormatSurface *surface = &layout->surface;
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        if (!check_reach(surface, part, error)) return false;
        uint32_t *most = part->corner_count == 4 ? &layout->most_quads : &layout->most_triangles;
        if (part->count > *most) *most = part->count;
        layout->bytes[VIEW_VERTICES] += sizeof(Vertex) * vertices_in(part);
        if (!part->coat.tile.side) continue;
        layout->bytes[VIEW_TILE_PLACES] += sizeof(TilePlace) * vertices_in(part);
        if (part->is_new_coat && !add_images(layout, part->coat.tile))
            return core_fail_out_of_memory(error);
    }
    layout->bytes[VIEW_INDICES] =
        sizeof(uint32_t) * (6 * (size_t)layout->most_quads + 3 * (size_t)layout->most_triangles);
    for (int view = 0; view < FIRST_IMAGE_VIEW; view++) layout->all_bytes += layout->bytes[view];
    return true;
}

static bool write_vertices(const Layout *layout, const FormatPart *part, CoreOutput *output,
                           CoreError *error) {
    const FormatSurface *surface = &layout->surface;
    for (uint32_t place = part->first; place < part->first + part->count && !output->failure;
         place++) {
        if (!format_surface_proceed(surface, layout->job, place, error)) return false;
        CoreVec3 normal = format_surface_normal(surface, place);
        Vertex vertices[4];
        for (int corner = 0; corner < part->corner_count; corner++) {
            FormatPoint point = format_surface_corner(surface, place, corner);
            for (int axis = 0; axis < 3; axis++) {
                vertices[corner].position[axis] = (float)point.at[axis] / MESH_STEPS;
                vertices[corner].normal[axis] = (float)normal.at[axis];
            }
        }
        core_output_write(output, vertices, (size_t)part->corner_count * sizeof *vertices);
    }
    return true;
}

static void write_indices(uint32_t faces, uint32_t corners, CoreOutput *output) {
    for (uint32_t first = 0; first < corners * faces; first += corners) {
        const uint32_t indices[] = {first, first + 1, first + 2, first, first + 2, first + 3};
        core_output_write(output, indices, 3 * sizeof *indices * (corners - 2));
    }
}

static void write_tile_places(const FormatSurface *surface, const FormatPart *part,
                              CoreOutput *output) {
    for (uint32_t place = part->first; place < part->first + part->count; place++)
        for (int corner = 0; corner < part->corner_count; corner++) {
            double found[2];
            format_surface_tile_place(surface, place, corner, found);
            core_output_write(output, &(TilePlace){(float)found[0], (float)found[1]},
                              sizeof(TilePlace));
        }
}

static bool write_buffer(const Layout *layout, CoreOutput *output, CoreError *error) {
    const FormatSurface *surface = &layout->surface;
    const uint32_t header[] = {(uint32_t)layout->all_bytes, GLB_BINARY};
    core_output_write(output, header, sizeof header);
    for (uint32_t i = 0; i < surface->part_count; i++)
        if (!write_vertices(layout, &surface->parts[i], output, error)) return false;
    write_indices(layout->most_quads, 4, output);
    write_indices(layout->most_triangles, 3, output);
    for (uint32_t i = 0; i < surface->part_count; i++)
        if (surface->parts[i].coat.tile.side)
            write_tile_places(surface, &surface->parts[i], output);
    for (int i = 0; i < layout->images.count; i++) {
        const CoreBytes *png = &layout->images.at[i];
        core_output_write(output, png->bytes, png->size);
        core_output_write(output, "\0\0\0", padded(png->size) - png->size);
    }
    return true;
}

static bool write_file(const Layout *layout, CoreOutput *output, CoreError *error) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };
    char *text = describe(layout);
    if (!text) return core_fail_out_of_memory(error);
    size_t length = strlen(text), binary = layout->all_bytes;
    size_t total =
        FILE_HEADER + CHUNK_HEADER + padded(length) + (binary ? CHUNK_HEADER + binary : 0);
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)total, (uint32_t)padded(length), GLB_JSON};
    core_output_write(output, header, sizeof header);
    core_output_write(output, text, length);
    core_output_write(output, "   ", padded(length) - length);
    free(text);
    return binary == 0 || write_buffer(layout, output, error);
}

bool format_glb_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    Layout layout = {.job = job};
    bool is_written = format_surface_build(&layout.surface, job, notes, error) &&
                      plan(&layout, error) && write_file(&layout, outputs.main, error);
    format_surface_free(&layout.surface);
    for (int i = 0; i < layout.images.count; i++) core_bytes_free(&layout.images.at[i]);
    free(layout.images.at);
    return is_written;
}
