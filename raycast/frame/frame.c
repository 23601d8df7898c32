#include "raycast/frame/frame.h"

#include "core/cells/immersion.h"

enum {
    DEEPEST_DIVE = 512,      // No daylight reaches deeper, so the surface need not be found.
    WIDEST_SPREAD = 1 << 23, // Keeps every offset within a picture far inside an int32_t.
};

static RaycastDetail detail_rule(const RaycastFrame *frame, double pixel_size, bool has_coarse) {
    bool is_parallel = frame->camera.ortho_height > 0;
    RaycastDetail detail = {
        .centre = frame->eye.cell,
        .reach = INFINITY,
        .range = is_parallel ? INFINITY : (float)frame->options.view.distance * (1 + 0x1p-16f) + 2,
    };
    // Each level starts where its cells, twice as wide as the last one's, shrink to `lod` pixels.
    double smallest_cell = frame->options.view.lod * pixel_size / 2;
    if (!has_coarse || !(smallest_cell > 0)) return detail;
    if (is_parallel) {
        int coarsest = raycast_coarsest_detail(frame->reach);
        while (detail.finest < coarsest && 1 << detail.finest < smallest_cell) detail.finest++;
    } else {
        detail.reach = (float)core_clamp_real(1 / smallest_cell, RAYCAST_LEAST_REACH, 0x1p30);
    }
    return detail;
}

static RaycastPinhole pinhole_for(const CoreCamera *camera, RaycastOrigin eye, double pixel_size) {
    RaycastPinhole pinhole = {.eye = eye};
    for (int axis = 0; axis < 3; axis++) {
        // Adding 0 turns -0 into +0, so that a ray along a plane is the same however it was given.
        pinhole.forward[axis] = (float)camera->forward.at[axis] + 0.0f;
        pinhole.right[axis] = (float)(camera->right.at[axis] * pixel_size);
        pinhole.down[axis] = (float)(-camera->up.at[axis] * pixel_size);
    }
    return pinhole;
}

bool raycast_frame_set_view(RaycastFrame *frame, bool tree_has_coarse, CoreError *error) {
    const RenderOptions *options = &frame->options;
    if (!core_is_in_world(frame->camera.position))
        return core_fail(error, "the camera is outside the world, whose cells run from %d to %d",
                         CORE_WORLD_MIN, CORE_WORLD_MAX);
    double pixel_size = core_camera_pixel_size(&frame->camera, options->view.height);
    // How far from the camera an orthographic ray starts, at most.
    double spread = frame->camera.ortho_height > 0
                        ? pixel_size * (options->view.width + options->view.height) / 2
                        : 0;
    if (spread > WIDEST_SPREAD)
        return core_fail(
            error, "an orthographic picture's width and height may add up to %d cells, not %.0f",
            2 * WIDEST_SPREAD, 2 * spread);
    frame->eye = raycast_origin_at(frame->camera.position);
    frame->step = frame->tuning.part ? frame->tuning.part->step : 1;
    frame->pinhole = pinhole_for(&frame->camera, frame->eye, pixel_size * frame->step);
    frame->pixel_size = (float)pixel_size;
    frame->waves = render_waves_at(options->scene.tick + options->scene.idle_ticks);
    // The eye's ray, a reflection and a sun ray, and the width of a coarse cell between them.
    frame->reach =
        raycast_box_around(frame->eye.cell, 1.5 * spread + 3.5 * options->view.distance + 64);
    frame->primary = (RaycastQuery){
        .view = 1,
        .distance = (float)options->view.distance,
        .detail = detail_rule(frame, pixel_size,
                              tree_has_coarse && frame->tuning.method != RAYCAST_REFERENCE),
        .limits = raycast_box_around(frame->eye.cell, spread + options->view.distance),
    };
    return true;
}

static CoreMaterialId read_cell(void *tracer, CoreCell cell) {
    return raycast_tracer_cell(tracer, cell, 0);
}

void raycast_frame_find_liquid(RaycastFrame *frame, RaycastTracer *tracer) {
    frame->eye_liquid = CORE_AIR;
    if (frame->camera.ortho_height > 0 || frame->options.view.pass != RENDER_PASS_COLOR) return;
    CoreCell cell = frame->eye.cell;
    CoreMaterialId material = raycast_tracer_cell(tracer, cell, 0);
    const CorePalette *palette = tracer->reader->tree->source.palette;
    if (frame->looks[material].liquid == 0 && core_geometry_of(palette, material))
        material = core_liquid_round(palette, read_cell, tracer, cell);
    if (frame->looks[material].liquid == 0) return;
    CoreMaterialId top = material;
    int depth = 1;
    for (; depth < DEEPEST_DIVE && !core_geometry_of(palette, top); depth++) {
        const CoreMaterialId above =
            raycast_tracer_cell(tracer, core_cell(cell.x, cell.y + depth, cell.z), 0);
        if (above == CORE_AIR) break;
        top = frame->looks[above].liquid > 0 ? above : material;
    }
    const CoreGeometry *level = core_geometry_of(palette, top);
    frame->eye_depth = (float)depth - (level ? 1 - level->high[1] : 0) - frame->eye.fraction[1];
    if (frame->eye_depth > 0) frame->eye_liquid = material;
}
