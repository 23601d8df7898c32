// Renderers with contexts of their own, used from several threads.
#include "tests/support/worlds.h"
#include "triangle/backends.h"

#include <pthread.h>

enum { WIDTH = 48, HEIGHT = 32 };

typedef struct {
    SvoTree *tree;
    void *renderer;
    CoreImage image;
    bool is_drawn;
    CoreError error;
} Job;

static void *draw(void *context) {
    Job *job = context;
    const CoreCamera camera =
        core_camera_towards(core_vec3(30, 25, 20), core_vec3(-30, -25, -20), 60);
    const RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_ALBEDO);
    if (!job->renderer)
        job->renderer = triangle_backend.create(
            &(RenderSetup){.tree = job->tree, .budget = 16 << 20}, &job->error);
    job->is_drawn =
        job->renderer && triangle_backend.draw(job->renderer, &camera, &options, &job->image,
                                               &(RenderStats){0}, &job->error);
    return NULL;
}

// Both start at once, before anything has called OpenGL. Then each moves to the main thread.
static void two_draw_at_once_and_then_on_another_thread(void **state) {
    (void)state;
    TestRandom random = {5};
    TestWorld *worlds[2];
    Job jobs[2] = {0};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = test_world_random(&random, core_cell(0, 0, 0), 32);
        jobs[i].tree = svo_tree_create(&(SvoTreeOptions){
            .source = core_grid_source(&worlds[i]->grid, &worlds[i]->palette), .budget = 16 << 20});
        assert_true(
            core_image_create(&jobs[i].image, WIDTH, HEIGHT, CORE_IMAGE_RGBA, &jobs[i].error));
    }
    for (int i = 0; i < 2; i++) assert_false(pthread_create(&threads[i], NULL, draw, &jobs[i]));
    for (int i = 0; i < 2; i++) assert_false(pthread_join(threads[i], NULL));
    assert_true(test_count_different(&jobs[0].image, &jobs[1].image) > 100);
    for (int i = 0; i < 2; i++) {
        if (!jobs[i].is_drawn) fail_msg("%s", jobs[i].error.message);
        Job again = jobs[i];
        assert_true(core_image_create(&again.image, WIDTH, HEIGHT, CORE_IMAGE_RGBA, &again.error));
        draw(&again);
        if (!again.is_drawn) fail_msg("%s", again.error.message);
        assert_int_equal(test_count_different(&jobs[i].image, &again.image), 0);
        core_image_free(&again.image);
        core_image_free(&jobs[i].image);
        triangle_backend.destroy(jobs[i].renderer);
        svo_tree_destroy(jobs[i].tree);
        test_world_destroy(worlds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_draw_at_once_and_then_on_another_thread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
