// Passes over chunks and objects. A chunk is meshed when a pass first lacks it.
#include "raycast/light/faces.h"
#include "triangle/draw/painter.h"
#include "triangle/store/panels.h"

enum { INDEXED_QUADS = 4096, MOST_RANGES = 256 };

void triangle_prepare_indices(TriangleRenderer *renderer) {
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * INDEXED_QUADS];
    for (int i = 0; i < 6 * INDEXED_QUADS; i++) indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    glGenVertexArrays(1, &renderer->vertices);
    glBindVertexArray(renderer->vertices);
    glGenBuffers(1, &renderer->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void count_triangles(TriangleFrame *frame, const TrianglePass *pass, uint64_t count) {
    *(pass->is_counted ? &frame->stats.meshes.triangles : &frame->stats.meshes.other_triangles) +=
        count;
}

// Runs of quads, facets or panels, joined where they touch.
typedef struct {
    bool has_facets;
    GLint firsts[MOST_RANGES];
    GLsizei counts[MOST_RANGES];
    int count;
} Ranges;

static void flush(Ranges *ranges) {
    static const void *const no_offsets[MOST_RANGES];
    for (int i = 0; i < ranges->count; i++) {
        ranges->firsts[i] *= ranges->has_facets ? 3 : 4;
        ranges->counts[i] *= ranges->has_facets ? 3 : 6;
    }
    if (ranges->has_facets)
        glMultiDrawArrays(GL_TRIANGLES, ranges->firsts, ranges->counts, ranges->count);
    else
        glMultiDrawElementsBaseVertex(GL_TRIANGLES, ranges->counts, GL_UNSIGNED_SHORT, no_offsets,
                                      ranges->count, ranges->firsts);
    ranges->count = 0;
}

static void add_range(Ranges *ranges, GLint first, GLint end) {
    while (first < end) {
        int last = ranges->count - 1;
        if (last < 0 || ranges->firsts[last] + ranges->counts[last] != first ||
            ranges->counts[last] == INDEXED_QUADS) {
            if (ranges->count == MOST_RANGES) flush(ranges);
            last = ranges->count++;
            ranges->firsts[last] = first;
            ranges->counts[last] = 0;
        }
        int taken = core_min(end - first, INDEXED_QUADS - ranges->counts[last]);
        ranges->counts[last] += taken;
        first += taken;
    }
}

// The parts in which faces of this kind may look at the eye.
static SvoMask parts_facing(const TriangleView *view, MeshChunkAddress address, int face) {
    int axis = face / 2;
    bool looks_up = face % 2;
    if (view->is_parallel) return view->forward.at[axis] * (looks_up ? -1 : 1) > 0 ? UINT64_MAX : 0;
    double eye = -triangle_from_eye(view, address.origin).at[axis] /
                 (1 << (address.detail + MESH_PART_LEVEL));
    int below = (int)core_clamp_real(eye + looks_up, 0, 4);
    return looks_up ? svo_mask_before(axis, below) : ~svo_mask_before(axis, below);
}

static uint64_t draw_parts(const TriangleFrame *frame, const TrianglePass *pass,
                           const TriangleMesh *mesh, SvoMask parts) {
    Ranges ranges = {.has_facets = frame->renderer->setup.is_smooth};
    const bool is_from_behind = pass->output == TRIANGLE_EXITS;
    SvoMask drawn[TRIANGLE_FIRST_PANEL_GROUP] = {0};
    for (MeshLayer layer = MESH_OPAQUE; layer < MESH_LAYERS; layer++)
        for (int face = 0; face < MESH_FACES && pass->layers >> layer & 1; face++)
            drawn[triangle_group(layer, face)] =
                ranges.has_facets || (is_from_behind && face != CORE_TOP_FACE) ? parts
                : is_from_behind                                               ? 0
                                 : parts_facing(pass->view, mesh->has.address, face);
    uint64_t count = 0;
    for (; parts; parts &= parts - 1) {
        const TrianglePart *part = &mesh->parts[__builtin_ctzll(parts)];
        uint32_t first =
            part->first_word / (ranges.has_facets ? TRIANGLE_FACET_WORDS : TRIANGLE_QUAD_WORDS);
        for (int group = 0; group < TRIANGLE_FIRST_PANEL_GROUP; group++) {
            if (!(drawn[group] & parts & -parts)) continue;
            add_range(&ranges, (GLint)(first + part->starts[group]),
                      (GLint)(first + part->starts[group + 1]));
            count += part->starts[group + 1] - part->starts[group];
        }
    }
    if (ranges.count) flush(&ranges);
    return ranges.has_facets ? count : 2 * count;
}

// The parts in which a group of panels is to be drawn.
static SvoMask parts_with(const TrianglePass *pass, const TriangleMesh *mesh, int group) {
    if (!(pass->layers >> (group == TRIANGLE_CLEAR_PANEL_GROUP ? MESH_CLEAR : MESH_OPAQUE) & 1))
        return 0;
    return group >= TRIANGLE_SLOPE_GROUP
               ? MESH_ALL_PARTS
               : parts_facing(pass->view, mesh->has.address, group - TRIANGLE_FIRST_PANEL_GROUP);
}

// Their program is taken up only if there are any.
static bool draw_panels(TrianglePainter *painter, const TriangleMesh *mesh, SvoMask parts) {
    const TrianglePass *pass = painter->pass;
    SvoMask drawn[TRIANGLE_GROUPS];
    for (int group = TRIANGLE_FIRST_PANEL_GROUP; group < TRIANGLE_GROUPS; group++)
        drawn[group] = parts_with(pass, mesh, group);
    const TriangleProgram *program = NULL;
    Ranges ranges = {.has_facets = false};
    for (; parts; parts &= parts - 1) {
        const TrianglePart *part = &mesh->parts[__builtin_ctzll(parts)];
        const uint32_t first = (part->first_word + part->panel_word) / TRIANGLE_RECORD_WORDS -
                               part->starts[TRIANGLE_FIRST_PANEL_GROUP];
        for (int group = TRIANGLE_FIRST_PANEL_GROUP; group < TRIANGLE_GROUPS; group++) {
            const uint32_t start = part->starts[group], end = part->starts[group + 1];
            if (start == end || !(drawn[group] & parts & -parts)) continue;
            if (!program) {
                program = triangle_take_up(painter, TRIANGLE_PANELS);
                if (!program) return false;
                triangle_set_vec4(program, "placing",
                                  triangle_from_anchor(pass->view, mesh->has.address.origin), 0);
            }
            add_range(&ranges, (GLint)(first + start), (GLint)(first + end));
            count_triangles(painter->frame, pass, 2 * (uint64_t)(end - start));
        }
    }
    if (ranges.count) flush(&ranges);
    return true;
}

static bool draw_mesh(TrianglePainter *painter, const TriangleMesh *mesh, SvoMask parts) {
    TriangleFrame *frame = painter->frame;
    const TrianglePass *pass = painter->pass;
    frame->clear_materials |= mesh->clear_materials;
    frame->bare_materials |= mesh->bare_materials;
    if (!mesh->words.texture || (pass->layers == 1 << MESH_CLEAR && !mesh->clear_materials))
        return true;
    const MeshChunkAddress address = mesh->has.address;
    const TriangleProgram *program = triangle_take_up(
        painter, frame->renderer->setup.is_smooth ? TRIANGLE_FACETS : TRIANGLE_QUADS);
    if (!program) return false;
    glBindTexture(GL_TEXTURE_BUFFER, mesh->words.texture);
    triangle_set_vec4(program, "placing", triangle_from_anchor(pass->view, address.origin),
                      address.detail);
    count_triangles(frame, pass, draw_parts(frame, pass, mesh, parts));
    return !frame->renderer->has_shapes || draw_panels(painter, mesh, parts);
}

// Of these parts, those whose cells may be wide enough in the picture to be lit as faces.
static SvoMask crisp_among(const TriangleFrame *frame, MeshChunkAddress address, SvoMask parts) {
    const RaycastFrame *rays = &frame->rays;
    if (address.detail > 0 || frame->renderer->setup.is_smooth) return 0;
    if (rays->options.scene.is_model) return parts;
    const double farthest = 1.01 / (rays->pixel_size * RAYCAST_SMOOTH_PIXELS);
    if (rays->camera.ortho_height > 0) return farthest > 1 ? parts : 0;
    if (triangle_layout_distance(&frame->layout, address.origin, MESH_CHUNK_LEVEL) >= farthest)
        return 0;
    for (SvoMask rest = parts; rest; rest &= rest - 1) {
        CoreCell origin = triangle_part_cube(address, __builtin_ctzll(rest)).low;
        if (triangle_layout_distance(&frame->layout, origin, MESH_PART_LEVEL) >= farthest)
            parts &= ~(rest & -rest);
    }
    return parts;
}

static TriangleOrder order_for(const TriangleFrame *frame, const TriangleSight *sight) {
    MeshChunkAddress address = sight->address;
    const TriangleLists *lists = &frame->renderer->lists;
    SvoMask lit = triangle_sights_parts(&lists->lit, address);
    return (TriangleOrder){
        address,
        triangle_layout_closed_sides(&frame->layout, address),
        {triangle_sights_parts(&lists->needed, address), lit, crisp_among(frame, address, lit)}};
}

// Chunks that are meshed and wait for their turn to be drawn.
typedef struct {
    TriangleOrder orders[TRIANGLE_BATCH];
    int next, count;
} Batch;

static bool mesh_ahead(TriangleFrame *frame, const TriangleSights *sights, size_t first,
                       Batch *batch) {
    int most = core_min(32 * frame->stats.threads, TRIANGLE_BATCH);
    batch->next = batch->count = 0;
    for (size_t i = first; i < sights->count && batch->count < most; i++) {
        batch->orders[batch->count] = order_for(frame, &sights->all[i]);
        batch->count += !triangle_store_find(&frame->renderer->store, &batch->orders[batch->count]);
    }
    return triangle_check_in(frame, (double)first / (double)sights->count) &&
           triangle_pack_batch(frame, batch->orders, batch->count);
}

static bool store_next(TriangleFrame *frame, Batch *batch) {
    TriangleRenderer *renderer = frame->renderer;
    bool is_stored = triangle_store_add(&renderer->store, &batch->orders[batch->next],
                                        &renderer->packs[batch->next], frame->error);
    batch->next++;
    if (is_stored && renderer->store.is_crowded && renderer->setup.must_fit)
        is_stored = core_fail_as(frame->error, VXK_OVER_BUDGET,
                                 "the picture needs more than the %.1f MB allowed for meshes",
                                 (double)renderer->setup.budget / 0x1p20);
    frame->stats.over_budget = !is_stored && renderer->store.is_crowded;
    return is_stored;
}

// NULL on failure. A second round is needed if the chunk's older parts were dropped meanwhile.
static const TriangleMesh *mesh_of(TriangleFrame *frame, const TriangleSights *sights, size_t index,
                                   Batch *batch) {
    const TriangleOrder order = order_for(frame, &sights->all[index]);
    for (;;) {
        TriangleOrder lacking = order;
        const TriangleMesh *mesh = triangle_store_find(&frame->renderer->store, &lacking);
        if (mesh) return mesh;
        bool is_waiting = batch->next < batch->count &&
                          triangle_same_chunk(batch->orders[batch->next].address, order.address);
        if ((!is_waiting && !mesh_ahead(frame, sights, index, batch)) || !store_next(frame, batch))
            return NULL;
    }
}

bool triangle_draw_chunks(TriangleFrame *frame, const TrianglePass *pass,
                          const TriangleSights *sights) {
    TrianglePainter painter = {frame, pass, .is_for_objects = false};
    Batch batch = {.count = 0};
    for (size_t i = 0; i < sights->count; i++) {
        const TriangleMesh *mesh = mesh_of(frame, sights, i, &batch);
        if (!mesh || !draw_mesh(&painter, mesh, sights->all[i].parts)) return false;
    }
    if (pass->is_counted && pass->output != TRIANGLE_PEELED)
        frame->stats.meshes.chunks += sights->count;
    frame->done += frame->step;
    frame->step = 0;
    return triangle_check_in(frame, 0);
}

CoreBox triangle_object_box(const TriangleFrame *frame, const CoreInstance *instance) {
    CoreBox box, limits = frame->layout.limits;
    for (int axis = 0; axis < 3; axis++) {
        double low = instance->origin.at[axis], high = low;
        for (int edge = 0; edge < 3; edge++) {
            double length = instance->axes[edge].at[axis] * instance->model->box.high.at[edge];
            *(length < 0 ? &low : &high) += length;
        }
        // The negation also drops what is not a number.
        if (!(high - low < RENDER_MAX_DISTANCE)) return (CoreBox){0};
        box.low.at[axis] =
            (int32_t)core_clamp_real(floor(low), limits.low.at[axis], limits.high.at[axis]);
        box.high.at[axis] =
            (int32_t)core_clamp_real(ceil(high), limits.low.at[axis], limits.high.at[axis]);
    }
    return core_box_is_empty(instance->model->box) ? (CoreBox){0} : box;
}

bool triangle_object_shows(const TriangleFrame *frame, const TriangleView *view,
                           const CoreInstance *instance) {
    TriangleOutline outline;
    return triangle_outline(view, triangle_object_box(frame, instance), (TrianglePadding){0, 1},
                            triangle_view_area(view), &outline);
}

static void set_object_light(const TriangleProgram *program, const TriangleView *view,
                             const TriangleObjectLight *light) {
    CoreVec3 roots;
    for (int channel = 0; channel < 3; channel++)
        roots.at[channel] = sqrtf(light->whole.lamps[channel] / SVO_BRIGHTEST_LAMP_LIGHT);
    triangle_set_vec4(program, "object_light", roots, light->whole.sky);
    const CoreCell size = core_cell_subtract(light->cells.high, light->cells.low);
    triangle_set_vec4(program, "wall_size", core_vec3(size.x, size.y, size.z),
                      (double)light->first);
    if (size.x)
        triangle_set_vec3(program, "wall_corner", triangle_from_eye(view, light->cells.low));
}

static bool draw_object(TrianglePainter *painter, int index, const TriangleModel *model,
                        TriangleKind kind) {
    TriangleFrame *frame = painter->frame;
    const TriangleView *view = painter->pass->view;
    const CoreInstance *instance = &frame->rays.options.scene.instances[index];
    const TriangleProgram *program = triangle_take_up(painter, kind);
    if (!program) return false;
    glBindTexture(GL_TEXTURE_BUFFER, model->words.texture);
    triangle_set_vec4(program, "placing",
                      core_vec3_subtract(instance->origin, core_cell_corner(view->anchor)), 0);
    triangle_set_axes(program, instance->axes);
    triangle_set_int(program, "object", index);
    triangle_set_float(program, "flash", instance->flash);
    triangle_set_int(program, "is_held", instance->is_held);
    if (frame->rays.options.view.pass == RENDER_PASS_COLOR)
        set_object_light(program, view, &frame->renderer->lights.on_objects[index]);
    if (kind == TRIANGLE_FACETS) {
        glDrawArrays(GL_TRIANGLES, 0, 3 * model->facet_count);
        count_triangles(frame, painter->pass, (uint64_t)model->facet_count);
        return true;
    }
    const GLint first = model->facet_count * (TRIANGLE_FACET_WORDS / TRIANGLE_RECORD_WORDS);
    Ranges ranges = {.has_facets = false};
    add_range(&ranges, first, first + model->panel_count);
    flush(&ranges);
    count_triangles(frame, painter->pass, 2 * (uint64_t)model->panel_count);
    return true;
}

bool triangle_draw_objects(TriangleFrame *frame, const TrianglePass *pass) {
    const RenderOptions *options = &frame->rays.options;
    const TriangleView *view = pass->view;
    TrianglePainter painter = {frame, pass, .is_for_objects = true};
    for (int i = 0; i < options->scene.instance_count; i++) {
        const CoreInstance *instance = &options->scene.instances[i];
        if ((view->is_sun && !core_instance_casts_shadow(instance)) ||
            (view->mirror.side && instance->is_held) ||
            !triangle_object_shows(frame, view, instance))
            continue;
        const TriangleModel *model =
            triangle_models_get(&frame->renderer->models, frame->rays.palette, instance->model);
        if (!model) return core_fail_out_of_memory(frame->error);
        if ((model->facet_count && !draw_object(&painter, i, model, TRIANGLE_FACETS)) ||
            (model->panel_count && !draw_object(&painter, i, model, TRIANGLE_PANELS)))
            return false;
    }
    return true;
}
