// Finds the chunks that the eye, its mirrors and the sun need for one tile.
#include "triangle/draw/frame.h"

int triangle_samples_a_side(const TriangleFrame *frame) {
    const RaycastOptions *options = &frame->rays.options;
    return options->pass == RAYCAST_PASS_DEPTH ? 1 : options->samples;
}

TriangleView triangle_view_of_sample(const TriangleFrame *frame, TriangleView view, int sample) {
    int side = triangle_samples_a_side(frame);
    view.left += raycast_sample_offset(sample % side, side);
    view.top += raycast_sample_offset(sample / side, side);
    return view;
}

// Opens the pixels in which a mirror may show.
static void open_mirror(TriangleFrame *frame, const TriangleView *view, TriangleMirror mirror) {
    const TriangleSights *seen = &frame->renderer->lists.seen;
    for (size_t i = 0; i < seen->count; i++) {
        CoreBox box = triangle_chunk_cube(seen->all[i].address), slab = box;
        slab.low.at[mirror.axis] = mirror.plane - (2 << seen->all[i].address.detail);
        slab.high.at[mirror.axis] = mirror.plane + (2 << seen->all[i].address.detail);
        TriangleOutline outline;
        if (triangle_outline(view, core_box_intersect(box, slab),
                             (TrianglePadding){0, TRIANGLE_STRAY_PIXELS + 1},
                             triangle_view_area(view), &outline))
            triangle_coverage_set(&frame->renderer->coverage, &outline, true);
    }
}

// For all samples at once, so that they can share the shadow maps. `mirror` may be NULL.
static bool find_sights(TriangleFrame *frame, const TriangleView *tile,
                        const TriangleMirror *mirror, bool has_occlusion, TriangleSights *sights) {
    TriangleRenderer *renderer = frame->renderer;
    int walks = has_occlusion ? triangle_samples_a_side(frame) * triangle_samples_a_side(frame) : 1;
    sights->count = 0;
    for (int sample = 0; sample < walks; sample++) {
        TriangleView view = walks > 1 ? triangle_view_of_sample(frame, *tile, sample) : *tile;
        if (!triangle_coverage_reset(&renderer->coverage, &view, !mirror))
            return core_fail_out_of_memory(frame->error);
        if (mirror) {
            open_mirror(frame, &view, *mirror);
            view = triangle_view_mirrored(&view, *mirror);
        }
        if (!triangle_search(frame, &view, has_occlusion, sights)) return false;
    }
    return true;
}

static bool gather(TriangleFrame *frame, TriangleSights *sights, const TriangleSights *others,
                   int count) {
    for (int i = 0; i < count; i++)
        if (!triangle_sights_gather(sights, &others[i]))
            return core_fail_out_of_memory(frame->error);
    triangle_sights_settle(sights);
    return true;
}

static bool list_for_light(TriangleFrame *frame, const TriangleView *tile) {
    TriangleLists *lists = &frame->renderer->lists;
    bool is_hybrid = frame->renderer->setup.is_hybrid;
    lists->seen.count = 0;
    if (is_hybrid ? !gather(frame, &lists->seen, &lists->drawn, 1)
                  : !find_sights(frame, tile, NULL, true, &lists->seen))
        return false;
    for (int i = 0; i < frame->probe.mirror_count; i++)
        if (!find_sights(frame, tile, &frame->probe.mirrors[i], true, &lists->reflected[i]))
            return false;
    return gather(frame, &lists->lit, &lists->seen, 1) &&
           gather(frame, &lists->lit, lists->reflected, frame->probe.mirror_count) &&
           triangle_find_casters(frame) && gather(frame, &lists->needed, &lists->lit, 1) &&
           gather(frame, &lists->needed, lists->casters, frame->cascade_count);
}

bool triangle_make_lists(TriangleFrame *frame, const TriangleView *tile) {
    TriangleLists *lists = &frame->renderer->lists;
    lists->needed.count = lists->lit.count = 0;
    return find_sights(frame, tile, NULL, frame->renderer->setup.is_hybrid, &lists->drawn) &&
           gather(frame, &lists->needed, &lists->drawn, 1) &&
           (frame->rays.options.pass != RAYCAST_PASS_COLOR || list_for_light(frame, tile));
}

void triangle_free_lists(TriangleLists *lists) {
    TriangleSights *singles[] = {&lists->drawn, &lists->seen, &lists->needed, &lists->lit};
    for (size_t i = 0; i < CORE_COUNT(singles); i++) triangle_sights_free(singles[i]);
    for (int i = 0; i < TRIANGLE_MAX_MIRRORS; i++) triangle_sights_free(&lists->reflected[i]);
    for (int i = 0; i < TRIANGLE_MAX_CASCADES; i++) triangle_sights_free(&lists->casters[i]);
}
