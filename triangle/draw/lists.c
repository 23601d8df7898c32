// Finds the chunks that the eye, its mirrors and the sun need for one tile.
#include "triangle/draw/frame.h"

TriangleView triangle_view_of_sample(const TriangleFrame *frame, TriangleView view, int sample) {
    int side = triangle_samples_a_side(frame);
    view.left += raycast_sample_offset(sample % side, side);
    view.top += raycast_sample_offset(sample / side, side);
    return view;
}

// For all samples at once, so that they can share the shadow maps. `glimpse` is NULL for the eye.
static bool find_sights(TriangleFrame *frame, const TriangleView *tile,
                        const TriangleGlimpse *glimpse, TriangleSights *sights) {
    TriangleCoverage *coverage = &frame->renderer->coverage;
    int samples = triangle_samples_a_side(frame) * triangle_samples_a_side(frame);
    sights->count = 0;
    for (int sample = 0; sample < samples; sample++) {
        TriangleView view = triangle_view_of_sample(frame, *tile, sample);
        if (!triangle_coverage_reset(coverage, &view, !glimpse))
            return core_fail_out_of_memory(frame->error);
        if (glimpse) {
            triangle_coverage_adopt(coverage, &glimpse->pixels,
                                    &(TriangleOutline){.area = triangle_view_area(&view)});
            view = triangle_view_mirrored(&view, glimpse->mirror);
        }
        if (!triangle_search(frame, &view, glimpse ? 0 : frame->probe.mirror_count, sights))
            return false;
    }
    return true;
}

static bool list_for_eye(TriangleFrame *frame, const TriangleView *tile) {
    const TriangleSetup *setup = &frame->renderer->setup;
    TriangleLists *lists = &frame->renderer->lists;
    for (int i = 0; i < frame->probe.mirror_count; i++) {
        lists->glimpses[i].mirror = frame->probe.mirrors[i];
        if (!triangle_coverage_reset(&lists->glimpses[i].pixels, tile, setup->is_plain))
            return core_fail_out_of_memory(frame->error);
    }
    if (!find_sights(frame, tile, NULL, &lists->seen)) return false;
    lists->drawn.count = 0;
    for (size_t i = 0; i < lists->seen.count; i++)
        if (!triangle_sights_add(&lists->drawn, lists->seen.all[i]))
            return core_fail_out_of_memory(frame->error);
    return setup->is_hybrid || triangle_add_outdoor_parts(frame, &lists->drawn);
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
    for (int i = 0; i < frame->probe.mirror_count; i++) {
        // Ripples make a pixel show the reflection of one beside or below it.
        if (frame->probe.mirrors[i].axis == 1 && frame->probe.mirrors[i].side > 0)
            triangle_coverage_spread(&lists->glimpses[i].pixels, TRIANGLE_STRAY_PIXELS,
                                     TRIANGLE_STRAY_PIXELS);
        if (!find_sights(frame, tile, &lists->glimpses[i], &lists->reflected[i])) return false;
    }
    return gather(frame, &lists->shaded, &lists->seen, 1) &&
           gather(frame, &lists->shaded, lists->reflected, frame->probe.mirror_count) &&
           gather(frame, &lists->lit, &lists->shaded, 1) &&
           gather(frame, &lists->lit, &lists->drawn, 1) && triangle_find_casters(frame) &&
           gather(frame, &lists->needed, &lists->lit, 1) &&
           gather(frame, &lists->needed, lists->casters, frame->cascade_count);
}

bool triangle_make_lists(TriangleFrame *frame, const TriangleView *tile) {
    TriangleLists *lists = &frame->renderer->lists;
    lists->shaded.count = lists->lit.count = lists->needed.count = 0;
    if (!list_for_eye(frame, tile)) return false;
    return frame->rays.options.view.pass == RENDER_PASS_COLOR
               ? list_for_light(frame, tile)
               : gather(frame, &lists->needed, &lists->drawn, 1);
}

void triangle_free_lists(TriangleLists *lists) {
    TriangleSights *singles[] = {&lists->seen, &lists->drawn, &lists->shaded, &lists->lit,
                                 &lists->needed};
    for (size_t i = 0; i < CORE_COUNT(singles); i++) triangle_sights_free(singles[i]);
    for (int i = 0; i < TRIANGLE_MAX_MIRRORS; i++) {
        triangle_sights_free(&lists->reflected[i]);
        triangle_coverage_free(&lists->glimpses[i].pixels);
    }
    for (int i = 0; i < TRIANGLE_MAX_CASCADES; i++) triangle_sights_free(&lists->casters[i]);
}
