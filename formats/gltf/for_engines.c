#include "formats/gltf/for_engines.h"

#include "core/base/list.h"
#include "formats/gltf/atlas.h"
#include "formats/gltf/nodes.h"

#include <stdlib.h>

static const FormatStretch MESHING = {0, 0.7}, WRITING = {0.7, 0.3};

typedef struct {
    float position[3], normal[3], place[2];
} Vertex;

enum { VIEW_VERTICES, VIEW_INDICES, FIRST_IMAGE_VIEW }; // The keys follow the images.

// The faces of one figure that are opaque, or those that are blended: one draw call.
typedef struct {
    int figure;
    bool is_blended;
    size_t vertex_count, index_count;
    FormatPoint low, high;
} Primitive;

typedef struct {
    const FormatExport *job;
    const FormatRig *rig;
    FormatSurface *surfaces; // By figure,
    int *meshes;             // as are these.
    GltfAtlas atlas;
    struct {
        Primitive *at;
        int count, capacity;
    } primitives;
    size_t bytes[FIRST_IMAGE_VIEW];
    GltfKeys keys;
} Plan;

// The greatest index means "restart".
static size_t index_size(const Primitive *primitive) {
    return primitive->vertex_count <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static size_t index_bytes(const Primitive *primitive) {
    return gltf_padded(primitive->index_count * index_size(primitive));
}

static bool add_primitive(Plan *plan, int figure, bool is_blended, CoreError *error) {
    const FormatSurface *surface = &plan->surfaces[figure];
    Primitive primitive = {.figure = figure, .is_blended = is_blended};
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        if (gltf_atlas_is_blended(&plan->atlas, part->coat) != is_blended) continue;
        if (!format_surface_check_floats(surface, part, "a .glb", error)) return false;
        for (int axis = 0; axis < 3; axis++) {
            if (!primitive.vertex_count || part->low.at[axis] < primitive.low.at[axis])
                primitive.low.at[axis] = part->low.at[axis];
            if (!primitive.vertex_count || part->high.at[axis] > primitive.high.at[axis])
                primitive.high.at[axis] = part->high.at[axis];
        }
        primitive.vertex_count += (size_t)part->corner_count * part->count;
        primitive.index_count += 3 * (size_t)(part->corner_count - 2) * part->count;
    }
    plan->bytes[VIEW_VERTICES] += primitive.vertex_count * sizeof(Vertex);
    plan->bytes[VIEW_INDICES] += index_bytes(&primitive);
    return !primitive.vertex_count || CORE_APPEND(plan->primitives, primitive) ||
           core_fail_out_of_memory(error);
}

static bool arrange(Plan *plan, CoreError *error) {
    for (int figure = 0, mesh = 0; figure < plan->rig->figure_count; figure++) {
        plan->meshes[figure] = plan->surfaces[figure].face_count ? mesh++ : -1;
        if (!gltf_atlas_add(&plan->atlas, &plan->surfaces[figure]))
            return core_fail_out_of_memory(error);
        if (!add_primitive(plan, figure, false, error) || !add_primitive(plan, figure, true, error))
            return false;
    }
    return gltf_atlas_paint(&plan->atlas) || core_fail_out_of_memory(error);
}

// The lists of the file so far, and how much of the views its primitives have used.
typedef struct {
    json_t *accessors, *materials, *meshes;
    int material_numbers[2]; // Each plus 1.
    size_t bytes[FIRST_IMAGE_VIEW];
} Lists;

static json_t *describe_primitive(const Plan *plan, const Primitive *primitive, Lists *lists) {
    const size_t count = primitive->vertex_count, start = lists->bytes[VIEW_VERTICES];
    json_t *accessors[] = {
        gltf_describe_accessor(VIEW_VERTICES, start, GLTF_FLOAT, "VEC3", count),
        gltf_describe_accessor(VIEW_VERTICES, start + offsetof(Vertex, normal), GLTF_FLOAT, "VEC3",
                               count),
        gltf_describe_accessor(VIEW_VERTICES, start + offsetof(Vertex, place), GLTF_FLOAT, "VEC2",
                               count),
        gltf_describe_accessor(VIEW_INDICES, lists->bytes[VIEW_INDICES],
                               index_size(primitive) == sizeof(uint16_t) ? GLTF_USHORT : GLTF_UINT,
                               "SCALAR", primitive->index_count)};
    accessors[0] = gltf_with(accessors[0], "min", gltf_describe_point(primitive->low));
    accessors[0] = gltf_with(accessors[0], "max", gltf_describe_point(primitive->high));
    const int first = (int)json_array_size(lists->accessors);
    for (size_t i = 0; i < CORE_COUNT(accessors); i++)
        lists->accessors = gltf_append(lists->accessors, accessors[i]);
    lists->bytes[VIEW_VERTICES] += count * sizeof(Vertex);
    lists->bytes[VIEW_INDICES] += index_bytes(primitive);
    int *material = &lists->material_numbers[primitive->is_blended];
    if (!*material) {
        lists->materials = gltf_append(
            lists->materials, gltf_atlas_describe_material(&plan->atlas, primitive->is_blended));
        *material = (int)json_array_size(lists->materials);
    }
    return json_pack("{s{si si si} si si}", "attributes", "POSITION", first, "NORMAL", first + 1,
                     "TEXCOORD_0", first + 2, "indices", first + 3, "material", *material - 1);
}

static void add_meshes(const Plan *plan, Lists *lists) {
    for (int i = 0; i < plan->primitives.count;) {
        const int figure = plan->primitives.at[i].figure;
        json_t *primitives = json_array();
        for (; i < plan->primitives.count && plan->primitives.at[i].figure == figure; i++)
            primitives =
                gltf_append(primitives, describe_primitive(plan, &plan->primitives.at[i], lists));
        const FormatName title = format_plain_name(plan->job->title);
        json_t *name = plan->rig->figure_count > 1 ? json_sprintf("%s.%d", title.text, figure)
                                                   : json_string(title.text);
        lists->meshes = gltf_append(lists->meshes,
                                    json_pack("{so so}", "name", name, "primitives", primitives));
    }
}

static json_t *add_view(json_t *views, size_t *offset, size_t bytes, int target) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)*offset,
                             "byteLength", (json_int_t)bytes);
    *offset += gltf_padded(bytes);
    if (target == GLTF_VERTICES) view = gltf_with(view, "byteStride", json_integer(sizeof(Vertex)));
    return gltf_append(views, target ? gltf_with(view, "target", json_integer(target)) : view);
}

static json_t *with_views(json_t *root, const Plan *plan, size_t *bytes) {
    json_t *views = add_view(json_array(), bytes, plan->bytes[VIEW_VERTICES], GLTF_VERTICES);
    views = add_view(views, bytes, plan->bytes[VIEW_INDICES], GLTF_INDICES);
    for (int i = 0; i < plan->atlas.image_count; i++)
        views = add_view(views, bytes, plan->atlas.images[i].size, 0);
    if (plan->keys.count)
        views = add_view(views, bytes, (size_t)plan->keys.count * sizeof(float), 0);
    return gltf_with(gltf_with(root, "bufferViews", views), "buffers",
                     json_pack("[{sI}]", "byteLength", (json_int_t)*bytes));
}

// NULL when out of memory.
static json_t *describe(Plan *plan, size_t *buffer_bytes) {
    json_t *root = gltf_describe_root(
        gltf_describe_nodes(plan->rig, plan->meshes, format_plain_name(plan->job->title).text));
    if (!plan->primitives.count) return root;
    Lists lists = {.accessors = json_array(), .materials = json_array(), .meshes = json_array()};
    add_meshes(plan, &lists);
    json_t *animation = gltf_describe_animation(plan->rig, plan->job->frame_rate,
                                                FIRST_IMAGE_VIEW + plan->atlas.image_count,
                                                &plan->keys, lists.accessors);
    if (animation && !plan->keys.count)
        json_decref(animation);
    else
        root = gltf_with(root, "animations", gltf_append(json_array(), animation));
    root = gltf_with(gltf_with(root, "meshes", lists.meshes), "accessors", lists.accessors);
    root = gltf_with_materials(root, lists.materials);
    return with_views(gltf_with_images(root, FIRST_IMAGE_VIEW, plan->atlas.image_count), plan,
                      buffer_bytes);
}

static void write_face(const Plan *plan, const FormatSurface *surface, const FormatPart *part,
                       uint32_t place, int coat, CoreOutput *output) {
    const CoreVec3 normal = format_surface_normal(surface, place);
    Vertex vertices[4];
    for (int corner = 0; corner < part->corner_count; corner++) {
        const FormatPoint point = format_surface_corner(surface, place, corner);
        for (int axis = 0; axis < 3; axis++) {
            vertices[corner].position[axis] = (float)point.at[axis] / MESH_STEPS;
            vertices[corner].normal[axis] = (float)normal.at[axis];
        }
        double on_tile[2] = {0.5, 0.5};
        if (part->coat.tile.side) format_surface_tile_place(surface, place, corner, on_tile);
        gltf_atlas_place(&plan->atlas, coat, on_tile, vertices[corner].place);
    }
    core_output_write(output, vertices, (size_t)part->corner_count * sizeof *vertices);
}

static bool write_vertices(const Plan *plan, int number, CoreOutput *output, CoreError *error) {
    const Primitive *primitive = &plan->primitives.at[number];
    const FormatSurface *surface = &plan->surfaces[primitive->figure];
    for (const FormatPart *part = surface->parts; part < surface->parts + surface->part_count;
         part++) {
        if (gltf_atlas_is_blended(&plan->atlas, part->coat) != primitive->is_blended) continue;
        const int coat = gltf_atlas_find(&plan->atlas, part->coat);
        for (uint32_t place = part->first; place < part->first + part->count && !output->failure;
             place++) {
            const double done =
                (number + (double)place / surface->face_count) / plan->primitives.count;
            if (place % (1 << 14) == 0 && !format_export_proceed(plan->job, WRITING, done, error))
                return false;
            write_face(plan, surface, part, place, coat, output);
        }
    }
    return true;
}

static void write_indices(const Plan *plan, const Primitive *primitive, CoreOutput *output) {
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    const FormatSurface *surface = &plan->surfaces[primitive->figure];
    const int size = (int)index_size(primitive);
    uint32_t first = 0;
    for (const FormatPart *part = surface->parts; part < surface->parts + surface->part_count;
         part++) {
        if (gltf_atlas_is_blended(&plan->atlas, part->coat) != primitive->is_blended) continue;
        for (uint32_t face = 0; face < part->count; face++, first += (uint32_t)part->corner_count) {
            uint8_t bytes[sizeof corners], *end = bytes;
            for (int i = 0; i < 3 * (part->corner_count - 2); i++)
                end = core_put_little(end, first + corners[i], size);
            core_output_write(output, bytes, (size_t)(end - bytes));
        }
    }
    core_output_write(output, "\0\0\0",
                      index_bytes(primitive) - primitive->index_count * (size_t)size);
}

static bool write_file(Plan *plan, CoreOutput *output, CoreError *error) {
    size_t buffer_bytes = 0;
    json_t *root = describe(plan, &buffer_bytes);
    if (!gltf_write_start(root, buffer_bytes, output, error)) return false;
    for (int i = 0; i < plan->primitives.count; i++)
        if (!write_vertices(plan, i, output, error)) return false;
    for (int i = 0; i < plan->primitives.count; i++)
        write_indices(plan, &plan->primitives.at[i], output);
    for (int i = 0; i < plan->atlas.image_count; i++)
        gltf_write_padded(output, plan->atlas.images[i].bytes, plan->atlas.images[i].size);
    core_output_write(output, plan->keys.at, (size_t)plan->keys.count * sizeof(float));
    return true;
}

static bool mesh_figure(Plan *plan, FormatRig *rig, int figure, uint32_t *faces, CoreError *error) {
    CoreGrid grid = {0};
    FormatExport job = *plan->job;
    job.host = NULL;
    bool is_meshed = rig->make_figure(rig, figure, &grid, error);
    if (is_meshed && !core_box_is_empty(grid.box)) {
        job.source = core_grid_source(&grid, &rig->palette);
        job.box = grid.box;
        is_meshed =
            format_surface_build(&plan->surfaces[figure], &job, &(FormatExportNotes){0}, error);
    }
    core_grid_free(&grid);
    *faces += plan->surfaces[figure].face_count;
    return is_meshed &&
           (*faces <= FORMAT_MOST_FACES ||
            core_fail(error, "the parts have more than %d faces", FORMAT_MOST_FACES)) &&
           format_export_proceed(plan->job, MESHING, (figure + 1.0) / rig->figure_count, error);
}

// `meshes` first says which figures some part shows.
static bool mesh_figures(Plan *plan, FormatRig *rig, FormatExportNotes *notes, CoreError *error) {
    for (int i = 0; i < rig->parts.count; i++)
        if (rig->parts.at[i].figure != FORMAT_NO_FIGURE)
            plan->meshes[rig->parts.at[i].figure] = true;
    uint32_t faces = 0;
    for (int figure = 0; figure < rig->figure_count; figure++)
        if (plan->meshes[figure] && !mesh_figure(plan, rig, figure, &faces, error)) return false;
    notes->is_empty = faces == 0;
    return true;
}

// As one part, which stands where the mesh was centred from.
static bool mesh_whole(Plan *plan, FormatRig *rig, FormatExportNotes *notes, CoreError *error) {
    if (!format_surface_build(plan->surfaces, plan->job, notes, error)) return false;
    FormatPose pose = format_rest_pose();
    memcpy(pose.shift, plan->surfaces->origin.at, sizeof pose.shift);
    return format_rig_add_part(rig, "", FORMAT_NO_PART, 0, error) &&
           format_rig_add_pose(rig, pose, error);
}

bool format_glb_write_for_engines(const FormatExport *job, FormatOutputs outputs,
                                  FormatExportNotes *notes, CoreError *error) {
    FormatRig whole = {.figure_count = 1}, *rig = job->rig ? job->rig : &whole;
    const size_t count = (size_t)rig->figure_count + 1;
    FormatSurface *surfaces = calloc(count, sizeof *surfaces);
    int *meshes = calloc(count, sizeof *meshes);
    Plan plan = {job, rig, surfaces, meshes,
                 .atlas.palette = job->rig ? &rig->palette : job->source.palette};
    const bool is_written =
        surfaces && meshes ? (job->rig ? mesh_figures : mesh_whole)(&plan, rig, notes, error) &&
                                 arrange(&plan, error) && write_file(&plan, outputs.main, error)
                           : core_fail_out_of_memory(error);
    for (int i = 0; surfaces && i < rig->figure_count; i++) format_surface_free(&surfaces[i]);
    free(surfaces);
    free(meshes);
    free(plan.primitives.at);
    free(plan.keys.at);
    gltf_atlas_free(&plan.atlas);
    format_rig_free(&whole);
    return is_written;
}
