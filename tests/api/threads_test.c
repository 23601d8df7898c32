// Worlds on threads of their own give what each gives alone, and none of it prints.
#include "tests/api/using.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { ROUNDS = 3, RAYS = 1000, SIDE = 36 };

// cmocka's checks are for the main thread, so a tour only keeps what it finds.
typedef struct {
    VxkWorldDef def;
    const char *backend, *export;
    VxkWorld *world;
    VxkRenderer *renderer;
    VxkError error;
    bool is_done;
    struct {
        Picture picture;
        double distances[RAYS];
        VxkMaterialId cells[SIDE * SIDE * SIDE];
        uint64_t hash;
    } found[ROUNDS];
} Tour;

static bool cast_round(Tour *tour, VxkVec3 origin, double *distances) {
    VxkRay rays[RAYS];
    VxkHit hits[RAYS];
    for (int i = 0; i < RAYS; i++)
        rays[i] = (VxkRay){origin, {sin(i), i * 1.5 / RAYS - 1, cos(i)}, 40};
    if (!vxk_cast(tour->world, rays, hits, RAYS, &tour->error)) return false;
    for (int i = 0; i < RAYS; i++) distances[i] = hits[i].distance;
    return true;
}

static bool play_round(Tour *tour, int round) {
    VxkWorld *world = tour->world;
    VxkError *error = &tour->error;
    VxkView view;
    VxkFraming framing = {WIDTH, HEIGHT, .distance = 48};
    if (!vxk_game_button(world, 0, "Build", round == 1, error) ||
        !vxk_game_tick(world, 10, error) || !vxk_view_frame(world, &framing, &view, error) ||
        !vxk_game_camera(world, 0, 1, 40 * round, &view.camera, error))
        return false;
    const VxkVec3 eye = view.camera.position;
    const VxkCell ahead = {(int32_t)eye.x + 2 * round, (int32_t)eye.y, (int32_t)eye.z - 9};
    const VxkBox box = cube(ahead.x - SIDE / 2, ahead.y - SIDE / 2, ahead.z - SIDE / 2, SIDE);
    VxkImage image = image_of(&tour->found[round].picture);
    VxkMaterialId id;
    return vxk_material_add(world, &(VxkMaterial){.color = 0x30u << 8 * round}, &id, error) &&
           vxk_fill_sphere(world, ahead, 3, id, error) &&
           vxk_render(tour->renderer, &view, &image, error) &&
           cast_round(tour, eye, tour->found[round].distances) &&
           vxk_cells_read(world, box, tour->found[round].cells, error) &&
           vxk_game_hash(world, &tour->found[round].hash, error) &&
           vxk_export(world, &(VxkExportDef){tour->export, .box = box}, error) &&
           vxk_world_save(world, error) && (round != 1 || vxk_world_reload(world, error));
}

static void *take_tour(void *context) {
    Tour *tour = context;
    tour->world = vxk_world_open(&tour->def, &tour->error);
    if (!tour->world) return NULL;
    tour->renderer =
        vxk_renderer_create(tour->world, &(VxkRendererDef){.backend = tour->backend}, &tour->error);
    tour->is_done = tour->renderer != NULL;
    for (int round = 0; tour->is_done && round < ROUNDS; round++)
        tour->is_done = play_round(tour, round);
    vxk_renderer_destroy(tour->renderer);
    vxk_world_close(tour->world);
    return NULL;
}

static void assert_alike_alone_and_together(const char *first, const char *second,
                                            const char *backend) {
    static Tour tours[2][2]; // Alone, and then together.
    const char *saves[] = {"a.world", "b.world", "c.world", "d.world"};
    const char *exports[] = {"a.glb", "b.vox", "c.glb", "d.vox"};
    for (int i = 0; i < 4; i++)
        tours[i / 2][i % 2] = (Tour){{i % 2 ? second : first, saves[i], .has_seed = true,
                                      .seed = (uint64_t)i % 2, .threads = 2, .plays = true},
                                     .backend = backend,
                                     .export = exports[i]};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, take_tour, &tours[1][i]), 0);
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < 2; i++) {
        take_tour(&tours[0][i]);
        for (int way = 0; way < 2; way++)
            if (!tours[way][i].is_done) fail_msg("%s", tours[way][i].error.message);
        assert_true(memcmp(tours[0][i].found, tours[1][i].found, sizeof tours[0][i].found) == 0);
        assert_memory_not_equal(&tours[0][i].found[0].picture, &tours[0][i].found[1].picture,
                                sizeof(Picture));
        assert_outcome(test_run("cmp", exports[i], exports[2 + i]), 0, "");
    }
}

static void two_shipped_games(void **state) {
    (void)state;
    assert_alike_alone_and_together("sheeponia", "starter", NULL);
}

static void one_game_twice_with_triangles(void **state) {
    (void)state;
    test_write_text("game.gdl", GAME);
    assert_alike_alone_and_together("game.gdl", "game.gdl", "triangle");
}

static void *draw_first(void *context) {
    Tour *tour = context;
    VxkImage image = image_of(&tour->found[0].picture);
    tour->is_done = vxk_render(tour->renderer, NULL, &image, &tour->error);
    return NULL;
}

static void a_world_may_pass_from_thread_to_thread(void **state) {
    (void)state;
    static Tour tour;
    tour.world = open_game((VxkWorldDef){0});
    assert_works(tour.renderer = vxk_renderer_create(
                     tour.world, &(VxkRendererDef){.backend = "triangle"}, error));
    for (int turn = 0; turn < 2; turn++) {
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, draw_first, &tour), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
        if (!tour.is_done) fail_msg("%s", tour.error.message);
        Picture ours;
        VxkImage image = image_of(&ours);
        assert_works(vxk_render(tour.renderer, NULL, &image, error));
        assert_memory_equal(&ours, &tour.found[0].picture, sizeof ours);
    }
    vxk_renderer_destroy(tour.renderer);
    vxk_world_close(tour.world);
}

// All that the program would print: warnings, errors, logs and traces. Gives how many calls failed.
static int be_noisy(void) {
    static Tour tour = {{"game.gdl", "a.world", .plays = true, .traced_kind = "Player"},
                        .export = "a.obj"};
    take_tour(&tour);
    VxkWorld *world = vxk_world_open_scene(NULL, NULL);
    int failures = !tour.is_done + !vxk_export(world, &(VxkExportDef){.path = "air.vox"}, NULL);
    vxk_world_close(world);
    const char *wrong[] = {"gone", "bad.gdl", "bad.vox", "bad.world"};
    for (size_t i = 0; i < COUNT(wrong); i++) failures += !vxk_world_open_scene(wrong[i], NULL);
    return failures;
}

static void with_no_host_nothing_is_printed(void **state) {
    (void)state;
    test_write_text("game.gdl", GAME "Voxel Tiled = (\"Atlas\" = \"bad.png\" \"Tile\" = 0)");
    test_write_text("bad.gdl", "Voxel = =");
    test_write_text("bad.vox", "VOX junk");
    test_write_file("bad.world", "SQLite format 3\0junk", 20);
    test_write_text("bad.png", "\x89PNG\r\n\x1a\njunkjunkjunk");
    const int file = creat("printed", 0600), out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    assert_true(fflush(NULL) == 0 && dup2(file, STDOUT_FILENO) >= 0 &&
                dup2(file, STDERR_FILENO) >= 0);
    const int failures = be_noisy();
    assert_true(fflush(NULL) == 0 && dup2(out, STDOUT_FILENO) >= 0 &&
                dup2(err, STDERR_FILENO) >= 0);
    assert_int_equal(failures, 4);
    assert_int_equal(lseek(file, 0, SEEK_END), 0);
    assert_true(close(file) == 0 && close(out) == 0 && close(err) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(two_shipped_games),
        test_in_folder(one_game_twice_with_triangles),
        test_in_folder(a_world_may_pass_from_thread_to_thread),
        test_in_folder(with_no_host_nothing_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
