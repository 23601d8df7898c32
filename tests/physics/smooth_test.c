// Bodies and rays on the smooth surface, against the triangles that the mesher draws.
#include "game/physics/extent.h"
#include "game/state/state.h"
#include "mesh/smooth.h"
#include "tests/support/meshes.h"
#include "tests/support/physics.h"
#include "tests/support/playing.h"
#include "tests/support/shapes.h"

#define HAIR 1e-12
#define WALKER TEST_PLAYER("") " Rule Walk = For Player Action Self.MoveZ(Player.Input.Axis('Go')) "

// All of it is in one chunk, and the middle of that has hills, caves and edits.
static TestPlay *open_caves(TestRandom *random, TestMesh *mesh) {
    TestPlay *play = test_play(
        "Voxel Rock = '#888' Voxel Weed = ('Shape' = 'Cross') "
        "Landscape L = Box((1, 1, 1) (62, 62, 62) Heightmap(Add(Plane 32 "
        "Noise(%d, 5)) Volumemap(Noise(7, 1) (0.3, 9, AirVoxel) Voxel(Rock)) AirVoxel) AirVoxel)",
        test_random_int(random, 8, 20));
    for (int i = 0; i < 240; i++) {
        char line[64];
        const CoreCell cell = test_random_cell(random, test_box(24, 26, 24, 40, 38, 40));
        (void)snprintf(line, sizeof line, "set %d %d %d %s", cell.x, cell.y, cell.z,
                       i % 3 == 0   ? "air"
                       : i % 3 == 1 ? "Rock"
                                    : "Weed");
        test_play_send(play, GAME_INPUT_EDIT, line, 0);
    }
    test_play_send(play, GAME_INPUT_SURFACE, "smooth", 0);
    const CoreSource source = engine_scene_source(play->scene);
    void *reader = source.type->open_reader(source.self);
    MeshChunk *chunk = mesh_chunk_create();
    MeshSmoother *smoother = mesh_smoother_create(engine_scene_density(play->scene));
    MeshFacets facets = {0};
    mesh_chunk_read_source(chunk, &source, reader, core_cell(0, 0, 0), core_box_world());
    assert_true(mesh_smooth(smoother, chunk, 0, &facets));
    for (uint32_t i = 0; i < facets.count; i++) {
        CoreVec3 corners[3];
        for (int n = 0; n < 3; n++)
            for (int axis = 0; axis < 3; axis++)
                corners[n].at[axis] = facets.facets[i].corners[n][axis] / (double)MESH_STEPS;
        if (core_box_contains(test_box(18, 18, 18, 46, 64, 46), game_cell_at(corners[0])))
            test_mesh_add(mesh, corners[0], corners[1], corners[2]);
    }
    mesh_facets_free(&facets);
    mesh_smoother_destroy(smoother);
    mesh_chunk_destroy(chunk);
    source.type->close_reader(reader);
    return play;
}

static bool cuts(const TestMesh *mesh, const GameExtent *box) {
    CoreVec3 low, high;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = game_from_units(box->low[axis]) + HAIR;
        high.at[axis] = game_from_units(box->high[axis]) - HAIR;
    }
    for (size_t i = 0; i < mesh->count; i++)
        if (fabs(mesh->triangles[i][0].x - (low.x + high.x) / 2) < (high.x - low.x) / 2 + 1 &&
            fabs(mesh->triangles[i][0].z - (low.z + high.z) / 2) < (high.z - low.z) / 2 + 1 &&
            test_polygon_meets(mesh->triangles[i], 3, low, high, NULL, 0))
            return true;
    return false;
}

// On its way from one box to the other, which differ along one axis.
static bool cuts_way(const TestMesh *mesh, const GameExtent *from, const GameExtent *to) {
    GameExtent first[2], last[2];
    game_extent_split(from, &first[0], &first[1]);
    game_extent_split(to, &last[0], &last[1]);
    const GameExtent spine = game_extent_union(&first[0], &last[0]),
                     trunk = game_extent_union(&first[1], &last[1]);
    return cuts(mesh, &spine) || cuts(mesh, &trunk);
}

// The distance to the first triangle, which is negative if that is met from inside.
static double slow_trace(const TestMesh *mesh, CoreVec3 origin, CoreVec3 direction) {
    double first = INFINITY;
    for (size_t i = 0; i < mesh->count; i++) {
        const CoreVec3 *corners = mesh->triangles[i];
        const CoreVec3 normal = core_vec3_cross(core_vec3_subtract(corners[1], corners[0]),
                                                core_vec3_subtract(corners[2], corners[0]));
        const double rate = core_vec3_dot(normal, direction);
        const double time = core_vec3_dot(normal, core_vec3_subtract(corners[0], origin)) / rate;
        const CoreVec3 point = core_vec3_add(origin, core_vec3_scale(direction, time));
        bool is_in = time >= 0 && time < fabs(first);
        for (int n = 0; n < 3 && is_in; n++)
            is_in =
                core_vec3_dot(normal,
                              core_vec3_cross(core_vec3_subtract(corners[(n + 1) % 3], corners[n]),
                                              core_vec3_subtract(point, corners[n]))) >= 0;
        if (is_in) first = rate < 0 ? time : -time;
    }
    return first;
}

static bool is_under(const TestMesh *mesh, CoreVec3 point) {
    return slow_trace(mesh, point, core_vec3(1e-3, 1, 2e-3)) < 0;
}

static void sweeps_and_rays_end_at_the_drawn_triangles(void **state) {
    (void)state;
    TestRandom random = {1};
    int stopped = 0;
    for (int round = 0; round < test_trials(4); round++) {
        TestMesh mesh = {0};
        TestPlay *play = open_caves(&random, &mesh);
        GameTerrain *terrain = play->game->terrain;
        for (int trial = 0; trial < 1200; trial++) {
            const CoreVec3 at = test_random_point(&random, test_box(26, 26, 26, 38, 38, 38));
            const GameRay ray = {at, core_vec3_normalize(test_random_vector(&random, -1, 1)), 4, 0};
            const double expected = is_under(&mesh, at) ? 0 : slow_trace(&mesh, at, ray.direction);
            GameHit hit;
            assert_int_equal(game_trace_cells(terrain, &ray, GAME_SOLID, &hit),
                             fabs(expected) <= 4);
            if (fabs(expected) <= 4) {
                assert_close(hit.distance, expected, 1e-9);
                assert_int_not_equal(game_terrain_material(terrain, hit.cell), CORE_AIR);
                assert_true(expected == 0 ||
                            !game_terrain_find(terrain, core_box_cube(hit.before, 0), GAME_SOLID));
            }

            const GameBody body = game_body_make(at, test_random_vector(&random, 0.05, 2));
            const GameExtent start = game_extent_of(&body);
            const bool is_trapped = cuts_way(&mesh, &start, &start) || is_under(&mesh, at);
            assert_int_equal(game_body_is_trapped(&body, terrain), is_trapped);
            if (is_trapped) continue;
            const int64_t distance = game_to_units(test_random_real(&random, -4, 4));
            GameExtent box = start;
            const int64_t moved = game_extent_sweep(&box, &(GameSurroundings){.terrain = terrain},
                                                    trial % 3, distance);
            assert_false(cuts_way(&mesh, &start, &box));
            game_extent_shift(&box, trial % 3, distance > 0 ? 1 : -1);
            assert_true(moved == distance || cuts_way(&mesh, &box, &box));
            stopped += moved != distance;
        }
        test_mesh_free(&mesh);
        test_play_close(play);
    }
    assert_true(stopped > test_trials(300));
}

static void nothing_is_thrown_through_the_surface(void **state) {
    (void)state;
    TestRandom random = {2};
    TestMesh mesh = {0};
    TestPlay *play = open_caves(&random, &mesh);
    for (int trial = 0; trial < test_trials(300); trial++) {
        GameBody body = game_body_make(test_random_point(&random, test_box(28, 28, 28, 36, 38, 36)),
                                       test_random_vector(&random, 0.05, 1.5));
        for (int step = 0; step < 6; step++) {
            body.velocity = test_random_vector(&random, -90, 90);
            game_body_step(&body, play->game->terrain, TEST_GRAVITY);
            const GameExtent box = game_extent_of(&body);
            if (!core_box_contains(test_box(22, 22, 22, 42, 60, 42), game_cell_at(body.position)))
                break;
            assert_false(cuts_way(&mesh, &box, &box));
            assert_false(is_under(&mesh, core_vec3_add(body.position, core_vec3(0, 0.01, 0))));
        }
    }
    test_mesh_free(&mesh);
    test_play_close(play);
}

#define HILLS                                                                                      \
    "Voxel Rock = '#888' Landscape L = Heightmap(Noise(40, 6) Voxel(Rock) AirVoxel) " WALKER       \
    "Rule Report = For Player Action Self.SetAttr('Over', "                                        \
    "Self.Position().Y() - 1 - Level.Ground(Self.Position()).Y())"

static void a_walker_keeps_its_feet_on_the_hills(void **state) {
    (void)state;
    TestPlay *play = test_play(HILLS);
    test_play_send(play, GAME_INPUT_SURFACE, "smooth", 0);
    test_play_ticks(play, 60);
    test_play_send(play, GAME_INPUT_AXIS, "Go", 6);
    const GameBody *body = &game_player_object(play->game, 0)->body;
    double lowest = INFINITY, highest = -INFINITY;
    for (int tick = 0; tick < 900; tick++) {
        const CoreVec3 before = body->position;
        test_play_ticks(play, 1);
        assert_true(body->is_grounded && body->step_rise == 0);
        assert_close(before.z - body->position.z, 0.1, 1e-5);
        assert_close(body->position.y, before.y, 0.1);
        assert_close(test_play_number(play, "Player", "Over"), 0, 0.005);
        lowest = fmin(lowest, body->position.y);
        highest = fmax(highest, body->position.y);
    }
    assert_true(highest - lowest > 3);
    test_play_close(play);
}

static void what_cubes_let_through_or_bar_the_smooth_surface_does_too(void **state) {
    (void)state;
    const struct {
        const char *wall, *hole;
        bool is_passed;
    } cases[] = {{"box -9 0 -9 9 0 -4 Rock", "set 0 9 0 air", true},
                 {"box -9 0 -9 9 1 -4 Rock", "set 0 9 0 air", false},
                 {"box -9 0 -9 9 5 -4 Rock", "box 0 0 -9 0 1 -4 air", true},
                 {"box -9 0 -9 9 5 -4 Rock", "box 0 0 -9 0 0 -4 air", false}};
    for (size_t i = 0; i < 2 * CORE_COUNT(cases); i++) {
        TestPlay *play = test_play(TEST_FLAT WALKER);
        test_play_send(play, GAME_INPUT_EDIT, cases[i / 2].wall, 0);
        test_play_send(play, GAME_INPUT_EDIT, cases[i / 2].hole, 0);
        test_play_send(play, GAME_INPUT_SURFACE, i % 2 ? "smooth" : "cubes", 0);
        test_play_send(play, GAME_INPUT_AXIS, "Go", 5);
        test_play_ticks(play, 180);
        assert_int_equal(test_play_object(play, "Player").position.z < -10, cases[i / 2].is_passed);
        test_play_close(play);
    }
}

static void a_shape_is_no_higher_a_step_where_the_ground_dips(void **state) {
    (void)state;
    TestPlay *play =
        test_play("Voxel Rock = '#888' Voxel Step = ('Shape' = 'Stair') Landscape L = "
                  "Heightmap(Add(Plane -0.9 Noise(50, 0.01)) Voxel(Rock) AirVoxel)" WALKER);
    test_play_send(play, GAME_INPUT_EDIT, "box -9 0 -3 9 0 -3 Step:south", 0);
    test_play_send(play, GAME_INPUT_SURFACE, "smooth", 0);
    test_play_send(play, GAME_INPUT_AXIS, "Go", 2);
    test_play_ticks(play, 300);
    const CoreVec3 end = test_play_object(play, "Player").position;
    assert_true(end.z < -8);
    assert_close(end.y, 1 - 0.4, 0.03);
    test_play_close(play);
}

static void take_hash(TestProcess process, char hash[17]) {
    assert_string_equal(process.err, "");
    assert_contains(process.out, "hash ");
    (void)snprintf(hash, 17, "%s", strstr(process.out, "hash ") + strlen("hash "));
    test_process_free(&process);
}
#define run_for(...) test_voxkiln("run", "g.gdl", "--ticks", __VA_ARGS__)

static void the_surface_is_recorded_and_saved(void **state) {
    (void)state;
    char cubes[17], smooth[17], replayed[17], resumed[17];
    test_write_game("g.gdl", HILLS);
    test_write_text("go", "0 axis Go 6\n");
    take_hash(run_for("200", "--input", "go"), cubes);
    take_hash(run_for("200", "--input", "go", "--surface", "smooth", "--record", "again"), smooth);
    take_hash(run_for("200", "--input", "again", "--memory", "32"), replayed);
    take_hash(run_for("90", "--input", "again", "--world", "w"), resumed);
    take_hash(run_for("110", "--world", "w"), resumed);
    assert_string_not_equal(cubes, smooth);
    assert_string_equal(replayed, smooth);
    assert_string_equal(resumed, smooth);
    test_write_text("go", "0 surface round\n");
    assert_outcome(run_for("1", "--input", "go"), 1, "go:1: expected cubes or smooth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(sweeps_and_rays_end_at_the_drawn_triangles),
        test_in_folder(nothing_is_thrown_through_the_surface),
        test_in_folder(a_walker_keeps_its_feet_on_the_hills),
        test_in_folder(what_cubes_let_through_or_bar_the_smooth_surface_does_too),
        test_in_folder(a_shape_is_no_higher_a_step_where_the_ground_dips),
        test_in_folder(the_surface_is_recorded_and_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
