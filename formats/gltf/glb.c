// Binary glTF 2.0: one mesh, with a primitive for each material.
#include "formats/gltf/glb.h"

#include "core/base/list.h"
#include "core/cells/optics.h"
#include "core/image/image.h"
#include "formats/common/names.h"
#include "formats/gltf/document.h"
#include "formats/gltf/for_engines.h"
#include "formats/gltf/tiles.h"

#include <stdlib.h>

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

static size_t vertices_in(const FormatPart *part) {
    return (size_t)part->corner_count * part->count;
}

static double to_linear(uint32_t color, int channel) {
    return core_clamp_real(core_linear_from_srgb((color >> (16 - 8 * channel) & 255) / 255.0), 0,
                           1);
}

// Glass is blended, as a viewer that lacks glTF's transmission would draw that opaque. What that
// leaves unsaid goes in `extras`.
static json_t *with_clearness(json_t *result, const CoreMaterial *material) {
    result = gltf_with(result, "alphaMode", json_string("BLEND"));
    if (material->refraction > 0) result = gltf_with_refraction(result, material->refraction);
    if (!core_material_has_optics(material)) return result;
    return gltf_with(result, "extras",
                     json_pack("{s:f s:f s:b}", "transparency", material->transparency, "density",
                               material->density, "cloud", material->cloud));
}

// A cut-out's tile takes the place of its colour and its glow. `image` counts those used so far.
static json_t *with_tile(json_t *result, const CorePalette *palette, FormatSurfaceCoat coat,
                         int *image) {
    json_t *surface = json_incref(json_object_get(result, "pbrMetallicRoughness"));
    (void)json_object_del(surface, "baseColorFactor");
    surface = gltf_with(surface, "baseColorTexture", json_pack("{s:i}", "index", (*image)++));
    result = gltf_with(gltf_with(result, "pbrMetallicRoughness", surface), "alphaMode",
                       json_string("MASK"));
    if (!core_tile_emits(&palette->textures, coat.tile)) return result;
    result = gltf_with(result, "emissiveTexture", json_pack("{s:i}", "index", (*image)++));
    return gltf_with_glow(result, (const double[]){1, 1, 1},
                          fmax(palette->materials[coat.material].glow, 1));
}

static json_t *describe_coat(const CorePalette *palette, FormatSurfaceCoat coat, int *image) {
    const CoreMaterial *material = &palette->materials[coat.material];
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = to_linear(material->color, channel);
    FormatName name = format_material_name(palette, coat.material);
    json_t *result = json_pack("{s:s s:{s:[ffff] s:f s:f}}", "name", name.text,
                               "pbrMetallicRoughness", "baseColorFactor", rgb[0], rgb[1], rgb[2],
                               1.0 - core_plain_transparency(material), "metallicFactor",
                               material->shine, "roughnessFactor", gltf_roughness_of(material));
    if (material->shape.kind == CORE_SHAPE_CROSS)
        result = gltf_with(result, "doubleSided", json_true());
    if (coat.tile.side) return with_tile(result, palette, coat, image);
    if (material->transparency > 0) result = with_clearness(result, material);
    return material->glow > 0 && material->color ? gltf_with_glow(result, rgb, material->glow)
                                                 : result;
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
    lists->accessors = gltf_append(lists->accessors, accessor);
    return json_integer((json_int_t)index);
}

static json_t *add_attributes(Lists *lists, const FormatPart *part) {
    const size_t count = vertices_in(part), offset = lists->vertices * sizeof(Vertex);
    lists->vertices += count;
    json_t *positions = gltf_describe_accessor(VIEW_VERTICES, offset, GLTF_FLOAT, "VEC3", count);
    positions = gltf_with(positions, "min", gltf_describe_point(part->low));
    positions = gltf_with(positions, "max", gltf_describe_point(part->high));
    json_t *attributes = gltf_with(json_object(), "POSITION", add_accessor(lists, positions));
    json_t *normals = gltf_describe_accessor(VIEW_VERTICES, offset + offsetof(Vertex, normal),
                                             GLTF_FLOAT, "VEC3", count);
    attributes = gltf_with(attributes, "NORMAL", add_accessor(lists, normals));
    if (!part->coat.tile.side) return attributes;
    json_t *places = gltf_describe_accessor(
        VIEW_TILE_PLACES, lists->tile_places * sizeof(TilePlace), GLTF_FLOAT, "VEC2", count);
    lists->tile_places += count;
    return gltf_with(attributes, "TEXCOORD_0", add_accessor(lists, places));
}

static void add_part(Lists *lists, const Layout *layout, const FormatPart *part) {
    if (part->is_new_coat)
        lists->materials = gltf_append(
            lists->materials, describe_coat(layout->surface.palette, part->coat, &lists->images));
    json_t *primitive = gltf_with(json_object(), "attributes", add_attributes(lists, part));
    const bool has_quads = part->corner_count == 4;
    json_t *indices = gltf_describe_accessor(
        VIEW_INDICES, has_quads ? 0 : 6 * sizeof(uint32_t) * layout->most_quads, GLTF_UINT,
        "SCALAR", (has_quads ? 6 : 3) * (size_t)part->count);
    primitive = gltf_with(primitive, "indices", add_accessor(lists, indices));
    const json_int_t material = (json_int_t)json_array_size(lists->materials) - 1;
    lists->primitives =
        gltf_append(lists->primitives, gltf_with(primitive, "material", json_integer(material)));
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
        if (offset) view = gltf_with(view, "byteOffset", json_integer((json_int_t)offset));
        view = gltf_with(view, "byteLength", json_integer((json_int_t)bytes));
        if (!is_image && strides[i]) view = gltf_with(view, "byteStride", json_integer(strides[i]));
        if (!is_image)
            view =
                gltf_with(view, "target", json_integer(strides[i] ? GLTF_VERTICES : GLTF_INDICES));
        views = gltf_append(views, view);
        offset += gltf_padded(bytes);
    }
    return views;
}

static json_t *with_mesh(json_t *root, const Layout *layout, const char *name) {
    Lists lists = {
        .materials = json_array(), .accessors = json_array(), .primitives = json_array()};
    for (uint32_t i = 0; i < layout->surface.part_count; i++)
        add_part(&lists, layout, &layout->surface.parts[i]);
    root = gltf_with(root, "meshes",
                     json_pack("[{s:s s:o}]", "name", name, "primitives", lists.primitives));
    root = gltf_with(gltf_with_materials(root, lists.materials), "accessors", lists.accessors);
    if (layout->images.count) root = gltf_with_images(root, FIRST_IMAGE_VIEW, layout->images.count);
    root = gltf_with(root, "bufferViews", describe_views(layout));
    return gltf_with(root, "buffers",
                     json_pack("[{s:I}]", "byteLength", (json_int_t)layout->all_bytes));
}

// NULL when out of memory.
static json_t *describe(const Layout *layout) {
    FormatName name = format_plain_name(layout->job->title);
    CoreCell origin = layout->surface.origin;
    json_t *node = json_pack("{s:s}", "name", name.text);
    if (layout->surface.face_count) node = gltf_with(node, "mesh", json_integer(0));
    if (origin.x || origin.y || origin.z)
        node = gltf_with(node, "translation", json_pack("[iii]", origin.x, origin.y, origin.z));
    json_t *root = gltf_describe_root(gltf_append(json_array(), node));
    return layout->surface.face_count ? with_mesh(root, layout, name.text) : root;
}

static bool add_image(Layout *layout, CoreTile tile, CoreMap map) {
    CoreBytes png = format_tile_png(&layout->surface.palette->textures, tile, map);
    layout->all_bytes += gltf_padded(png.size);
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
        if (!format_surface_check_floats(surface, part, "a .glb", error)) return false;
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
    for (uint32_t i = 0; i < surface->part_count; i++)
        if (!write_vertices(layout, &surface->parts[i], output, error)) return false;
    write_indices(layout->most_quads, 4, output);
    write_indices(layout->most_triangles, 3, output);
    for (uint32_t i = 0; i < surface->part_count; i++)
        if (surface->parts[i].coat.tile.side)
            write_tile_places(surface, &surface->parts[i], output);
    for (int i = 0; i < layout->images.count; i++)
        gltf_write_padded(output, layout->images.at[i].bytes, layout->images.at[i].size);
    return true;
}

bool format_glb_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    if (job->has_palette) return format_glb_write_for_engines(job, outputs, notes, error);
    Layout layout = {.job = job};
    bool is_written = format_surface_build(&layout.surface, job, notes, error) &&
                      plan(&layout, error) &&
                      gltf_write_start(describe(&layout), layout.all_bytes, outputs.main, error) &&
                      write_buffer(&layout, outputs.main, error);
    format_surface_free(&layout.surface);
    for (int i = 0; i < layout.images.count; i++) core_bytes_free(&layout.images.at[i]);
    free(layout.images.at);
    return is_written;
}
