// Pictures whose light is known exactly. Each must be within 0.2%.
#include "raycast/path/light/finishes.h"
#include "render/sky.h"
#include "tests/support/paths.h"
#include "tests/support/shapes.h"

#define TOLERANCE 0.002
#define GREY 0.502886 // #BCBCBC, decoded.
#define assert_light(actual, expected) assert_close(actual, expected, TOLERANCE *(expected))

typedef struct {
    TestWorld *world;
    CoreCamera camera;
    RenderOptions options;
} Set;

static int open_set(void **state) {
    static Set set;
    set = (Set){test_world_create(test_box(-12, -12, -12, 12, 12, 12)),
                .options = test_path_options(16, 16, 32)};
    *state = &set;
    return 0;
}

static int close_set(void **state) {
    test_world_destroy(((Set *)*state)->world);
    return 0;
}

static void fill(Set *set, CoreBox box, CoreMaterial material) {
    core_grid_fill(&set->world->grid, box, test_add_material(set->world, material));
}

static void clear(Set *set, CoreBox box) { core_grid_fill(&set->world->grid, box, CORE_AIR); }

static void look(Set *set, CoreVec3 eye, CoreVec3 at, double fov) {
    set->camera = core_camera_towards(eye, core_vec3_subtract(at, eye), fov);
}

// At a square of this side, from straight above.
static void look_down(Set *set, double x, double z, double side) {
    look(set, core_vec3(x, 11.5, z), core_vec3(x, 0, z), CORE_DEFAULT_FOV);
    set->camera.ortho_height = side;
}

static double light(const Set *set) {
    CoreImage image = test_trace(set->world, &set->camera, &set->options);
    const double mean = test_mean_light(&image, 1);
    core_image_free(&image);
    return mean;
}

static void a_lone_cube_shows_its_albedo_times_the_sky(void **state) {
    Set *set = *state;
    fill(set, test_box(0, 0, 0, 1, 1, 1), (CoreMaterial){.color = 0xbcbcbc});
    set->options.scene.lighting.sky_strength = 3;
    look(set, core_vec3(4, 5, 6), core_vec3(0.5, 0.5, 0.5), 4);
    assert_light(light(set), 3 * GREY);
}

// Whatever loses no light vanishes under an even sky.
static void the_furnace_hides_all_that_is_white(void **state) {
    Set *set = *state;
    static const CoreMaterial whites[] = {
        {.color = 0xffffff},
        {.color = 0xffffff, .shine = 1},
        {.color = 0xffffff, .shine = 1, .roughness = 0.6f},
        {.color = 0xffffff, .shine = 0.5f, .roughness = 0.2f},
        {.color = 0xffffff, .transparency = 1},
        {.color = 0xffffff, .transparency = 1, .refraction = 2.4f},
        {.color = 0xffffff, .transparency = 1, .roughness = 0.5f},
        {.color = 0xffffff, .transparency = 0.5f, .cloud = true, .density = 0.7f},
    };
    look(set, core_vec3(9.3, 8.1, 11.2), core_vec3(0, 0, 0), 35);
    for (size_t kind = 0; kind < CORE_COUNT(whites); kind++) {
        TestRandom random = {1};
        for (int box = 0; box < 12; box++) {
            const CoreCell low = test_random_cell(&random, test_box(-4, -4, -4, 3, 3, 3));
            fill(set, (CoreBox){low, core_cell_add(low, core_cell(2, 1 + box % 3, 2))},
                 whites[kind]);
        }
        assert_light(light(set), 1);
    }
}

// Each wall gives off its albedo, and that again for every bounce.
static void a_glowing_room_sums_every_bounce(void **state) {
    Set *set = *state;
    const CoreMaterialId wall =
        test_add_material(set->world, (CoreMaterial){.color = 0xbcbcbc, .glow = 1});
    test_build_room(set->world, test_box(0, 0, 0, 10, 10, 10), wall);
    look(set, core_vec3(5, 5, 5), core_vec3(9, 6, 7), 90);
    set->options.view.samples = 48;
    assert_light(light(set), GREY / (1 - GREY));
    set->options.view.is_unbiased = false;
    assert_light(light(set), GREY / (1 - GREY));
}

static void no_light_leaks_into_a_room_whose_walls_only_touch(void **state) {
    Set *set = *state;
    for (int face = 0; face < CORE_FACES; face++) {
        CoreBox wall = test_box(1, 1, 1, 9, 9, 9);
        wall.low.at[face / 2] = face & 1 ? 9 : 0;
        wall.high.at[face / 2] = wall.low.at[face / 2] + 1;
        fill(set, wall, (CoreMaterial){.color = 0xf0f0f0});
    }
    fill(set, test_box(0, 0, 0, 1, 10, 1), (CoreMaterial){.color = 0xffffff, .glow = 100});
    look(set, core_vec3(5, 5, 5), core_vec3(9, 6, 7), 90);
    set->options.view.samples = 8;
    set->options.scene.lighting.sky_strength = set->options.scene.lighting.sun_strength = 1e6;
    for (int round = 0; round < 4; round++) {
        if (round == 2) test_world_lengthen(set->world);
        set->options.view.is_unbiased = round & 1;
        assert_true(light(set) == 0);
    }
}

// The view factors of a square to the one a side above it: from its middle, and from all of it.
static void a_well_sees_its_share_of_the_sky(void **state) {
    Set *set = *state;
    fill(set, test_box(0, 0, 0, 3, 2, 3), (CoreMaterial){.color = 0});
    clear(set, test_box(1, 1, 1, 2, 2, 2));
    fill(set, test_box(1, 0, 1, 2, 1, 2), (CoreMaterial){.color = 0xffffff});
    set->options.view.samples = 64;
    look_down(set, 1.5, 1.5, 0.005);
    assert_light(light(set), 0.23946);
    look_down(set, 1.5, 1.5, 1);
    assert_light(light(set), 0.19982);
}

// An endless wall 4 high and 2.5 away leaves (1 + cos(atan(4 / 2.5))) / 2 of the sky.
static void a_wall_hides_its_share_of_the_sky(void **state) {
    Set *set = *state;
    test_world_destroy(set->world);
    set->world = test_world_create(test_box(-600, 0, 0, 600, 5, 4));
    fill(set, test_box(-600, 1, 0, 600, 5, 1), (CoreMaterial){.color = 0});
    fill(set, test_box(0, 0, 3, 1, 1, 4), (CoreMaterial){.color = 0xffffff});
    look_down(set, 0.5, 3.5, 0.005);
    assert_light(light(set), 0.76500);
}

// 100 times the view factor of 0.019488, and the little that the two send back and forth.
static void a_lamp_gives_the_light_of_its_face(void **state) {
    Set *set = *state;
    fill(set, test_box(0, 0, 0, 1, 1, 1), (CoreMaterial){.color = 0xffffff});
    fill(set, test_box(0, 5, 0, 1, 6, 1), (CoreMaterial){.color = 0xffffff, .glow = 100});
    set->options.scene.lighting.sky_strength = 0;
    look(set, core_vec3(5, 3, 0.5), core_vec3(0.5, 1, 0.5), 0.01);
    assert_light(light(set), 1.9495);
    test_world_lengthen(set->world);
    assert_light(light(set), 1.9495);
}

static void a_floor_takes_the_sun_by_its_cosine(void **state) {
    Set *set = *state;
    RenderScene *scene = &set->options.scene;
    fill(set, test_box(-4, 0, -4, 4, 1, 4), (CoreMaterial){.color = 0xbcbcbc});
    scene->lighting.sky_strength = 0;
    scene->lighting.sun_strength = 2;
    scene->sun_elevation = 40;
    set->options.view.samples = 8;
    look_down(set, 0, 0, 4);
    const RenderSky sky = render_sky_for(scene, 100, true, NULL);
    assert_true(sky.sunlight[1] > 1);
    for (int size = 0; size <= 60; size += 20) {
        scene->lighting.sun_size = size;
        assert_light(light(set), GREY * sky.sunlight[1] * core_sin_degrees(40));
    }
}

// Looks through a slab at a lamp of radiance 1, in the dark. The lamp also reflects all that comes
// back to it, so it is far enough away to catch none.
static double through_slab(Set *set, int thickness, CoreMaterial material) {
    test_world_destroy(set->world);
    set->world = test_world_create(test_box(0, -400, 0, 1, 10, 1));
    fill(set, test_box(0, -400, 0, 1, -399, 1), (CoreMaterial){.color = 0xffffff, .glow = 1});
    fill(set, test_box(0, 0, 0, 1, thickness, 1), material);
    set->options.scene.lighting.sky_strength = 0;
    look_down(set, 0.5, 0.5, 0.5);
    return light(set);
}

// Each side reflects 1/25, and the light between them sums to (1 - R) / (1 + R).
static void glass_passes_twelve_thirteenths_however_thick(void **state) {
    for (int thickness = 1; thickness < 10; thickness += 4)
        assert_light(
            through_slab(*state, thickness, (CoreMaterial){.color = 0xffffff, .transparency = 1}),
            12.0 / 13);
}

static void absorption_is_exponential(void **state) {
    const CoreMaterial smoky = {
        .color = 0xbcbcbc, .transparency = 1, .refraction = 1, .density = 0.5f};
    for (int thickness = 2; thickness <= 6; thickness += 2)
        assert_light(through_slab(*state, thickness, smoky), core_power(GREY, 0.5 * thickness));
}

static void a_black_cloud_lets_by_what_it_does_not_scatter(void **state) {
    ((Set *)*state)->options.view.samples = 64;
    const CoreMaterial soot = {.color = 0, .transparency = 0.5f, .cloud = true, .density = 0.25f};
    assert_light(through_slab(*state, 4, soot), 0.367879);
}

static void a_metal_mirrors_in_its_colour(void **state) {
    Set *set = *state;
    look_down(set, 0, 0, 1);
    fill(set, test_box(-4, 0, -4, 4, 1, 4), (CoreMaterial){.color = 0xbcbcbc, .shine = 1});
    assert_light(light(set), GREY);
    fill(set, test_box(-4, 0, -4, 4, 1, 4),
         (CoreMaterial){.color = 0xbcbcbc, .shine = 1, .roughness = 0.5f});
    assert_light(light(set), GREY);
}

// At 45 degrees, a ray in glass of index 1.5 moves sideways by 0.53452 of the depth. So it comes to
// the lamp's edge from 4 * (1 - 0.53452) cells further on than one that went straight.
static void glass_bends_a_ray_by_snells_law(void **state) {
    Set *set = *state;
    fill(set, test_box(-12, 0, -12, 12, 4, 12),
         (CoreMaterial){.color = 0xffffff, .transparency = 1});
    fill(set, test_box(-12, -1, -12, 12, 0, 12), (CoreMaterial){.color = 0});
    fill(set, test_box(0, -1, -12, 12, 0, 12), (CoreMaterial){.color = 0xffffff, .glow = 1});
    set->options.scene.lighting.sky_strength = 0;
    set->options.view.samples = 4;
    const double edge = -4 * 0.53452;
    look(set, core_vec3(edge - 2.02, 6, 0), core_vec3(edge - 0.02, 4, 0), 0.01);
    assert_true(light(set) == 0);
    look(set, core_vec3(edge - 1.98, 6, 0), core_vec3(edge + 0.02, 4, 0), 0.01);
    assert_true(light(set) > 0.3);
}

// A wall that glows as brightly as the sky, and reflects nothing back, cannot be told from the sky.
// Paths aim at the one and find the other by chance.
static void aiming_at_lamps_does_not_change_the_mean(void **state) {
    Set *set = *state;
    static const CoreMaterial floors[] = {{.color = 0xbcbcbc},
                                          {.color = 0xbcbcbc, .shine = 1, .roughness = 0.4f}};
    look_down(set, 0.5, 0.5, 0.9);
    set->camera.position.y = 1.5;
    set->options.view.samples = 48;
    // Nearly black, so that it takes a strong glow to give 1.
    const CoreMaterial lamp = {.color = 0x010101,
                               .glow = (float)(1 / core_linear_from_srgb(1 / 255.0))};
    fill(set, test_box(-3, 5, -3, 3, 6, 1), lamp);
    fill(set, test_box(4, 1, -3, 5, 4, 3), lamp);
    for (size_t kind = 0; kind < CORE_COUNT(floors); kind++) {
        fill(set, test_box(0, 0, 0, 1, 1, 1), floors[kind]);
        assert_light(light(set), GREY);
    }
}

static void red_glass_casts_a_red_shadow(void **state) {
    Set *set = *state;
    RenderScene *scene = &set->options.scene;
    fill(set, test_box(0, 0, 0, 1, 1, 1), (CoreMaterial){.color = 0xffffff});
    scene->lighting.sky_strength = 0;
    scene->lighting.sun_strength = 1;
    scene->sun_elevation = 90;
    look(set, core_vec3(5, 3, 0.5), core_vec3(0.5, 1, 0.5), 0.01);
    CoreImage open = test_trace(set->world, &set->camera, &set->options);
    fill(set, test_box(-2, 10, -2, 3, 11, 3),
         (CoreMaterial){.color = 0xffbc00, .transparency = 1, .refraction = 1});
    CoreImage shaded = test_trace(set->world, &set->camera, &set->options);
    assert_light(test_mean_light(&shaded, 0), test_mean_light(&open, 0));
    assert_light(test_mean_light(&shaded, 1), test_mean_light(&open, 1) * sqrt(GREY));
    assert_true(test_mean_light(&shaded, 2) == 0);
    core_image_free(&open);
    core_image_free(&shaded);
}

static void the_furnace_hides_white_shapes(void **state) {
    Set *set = *state;
    static const CoreMaterial whites[] = {{.color = 0xffffff},
                                          {.color = 0xffffff, .transparency = 1}};
    static const char *const poses[] = {"", ":east", ":south:flipped"};
    TestRandom random = {2};
    look(set, core_vec3(9.3, 8.1, 11.2), core_vec3(0, 0, 0), 25);
    for (size_t white = 0; white < CORE_COUNT(whites); white++) {
        clear(set, set->world->grid.box);
        for (int cell = 0; cell < 80; cell++) {
            const CoreShapeKind kind =
                (CoreShapeKind)test_random_int(&random, CORE_SHAPE_CUBE, CORE_SHAPE_PANE);
            const CoreMaterialId id =
                test_shaped(&set->world->palette, whites[white], kind, poses[cell % 3]);
            core_grid_fill(
                &set->world->grid,
                core_box_cube(test_random_cell(&random, test_box(-3, -3, -3, 3, 3, 3)), 0), id);
        }
        assert_light(light(set), 1);
    }
}

static void put(Set *set, CoreCell cell, CoreMaterial material, CoreShapeKind kind,
                const char *pose) {
    core_grid_fill(&set->world->grid, core_box_cube(cell, 0),
                   test_shaped(&set->world->palette, material, kind, pose));
}

// It looks 45 degrees up, at a black floor and a white sky.
static void a_ramp_sees_its_share_of_the_sky(void **state) {
    Set *set = *state;
    put(set, core_cell(0, 0, 0), (CoreMaterial){.color = 0xffffff}, CORE_SHAPE_RAMP, "");
    set->options.scene.model_box = test_box(0, 0, 0, 1, 1, 1);
    set->options.scene.lighting.ground = RENDER_PAINTED_GROUND;
    look_down(set, 0.5, 0.5, 0.9);
    assert_light(light(set), (1 + sqrt(0.5)) / 2);
}

static void a_clear_slab_is_half_as_thick(void **state) {
    const CoreMaterial smoky = {
        .color = 0xbcbcbc, .transparency = 1, .refraction = 1, .density = 1};
    CoreMaterial slab = smoky;
    slab.shape.kind = CORE_SHAPE_SLAB;
    assert_light(through_slab(*state, 2, slab), GREY);
    slab = (CoreMaterial){.color = 0xffffff, .transparency = 1, .shape.kind = CORE_SHAPE_SLAB};
    assert_light(through_slab(*state, 1, slab), 12.0 / 13);
}

static void aiming_at_shaped_lamps_does_not_change_the_mean(void **state) {
    Set *set = *state;
    const CoreMaterial lamp = {.color = 0x010101,
                               .glow = (float)(1 / core_linear_from_srgb(1 / 255.0))};
    fill(set, test_box(0, 0, 0, 1, 1, 1), (CoreMaterial){.color = 0xbcbcbc});
    put(set, core_cell(0, 2, 0), lamp, CORE_SHAPE_STAIR, ":east");
    CoreMaterial torch = lamp;
    torch.glow *= PATH_TORCH_AREA / CORE_FACES;
    put(set, core_cell(1, 1, 0), torch, CORE_SHAPE_TORCH, ":east:wall");
    put(set, core_cell(0, 1, 1), torch, CORE_SHAPE_TORCH, ":south:wall");
    put(set, core_cell(-1, 1, 0), lamp, CORE_SHAPE_RAMP, ":west");
    put(set, core_cell(0, 1, -1), lamp, CORE_SHAPE_POST, "");
    look_down(set, 0.5, 0.5, 0.9);
    set->camera.position.y = 1.5;
    set->options.view.samples = 48;
    assert_light(light(set), GREY);
}

#define on_set(test) cmocka_unit_test_setup_teardown(test, open_set, close_set)

int main(void) {
    const struct CMUnitTest tests[] = {
        on_set(a_lone_cube_shows_its_albedo_times_the_sky),
        on_set(the_furnace_hides_all_that_is_white),
        on_set(a_glowing_room_sums_every_bounce),
        on_set(no_light_leaks_into_a_room_whose_walls_only_touch),
        on_set(a_well_sees_its_share_of_the_sky),
        on_set(a_wall_hides_its_share_of_the_sky),
        on_set(a_lamp_gives_the_light_of_its_face),
        on_set(a_floor_takes_the_sun_by_its_cosine),
        on_set(glass_passes_twelve_thirteenths_however_thick),
        on_set(absorption_is_exponential),
        on_set(a_black_cloud_lets_by_what_it_does_not_scatter),
        on_set(a_metal_mirrors_in_its_colour),
        on_set(glass_bends_a_ray_by_snells_law),
        on_set(aiming_at_lamps_does_not_change_the_mean),
        on_set(red_glass_casts_a_red_shadow),
        on_set(the_furnace_hides_white_shapes),
        on_set(a_ramp_sees_its_share_of_the_sky),
        on_set(a_clear_slab_is_half_as_thick),
        on_set(aiming_at_shaped_lamps_does_not_change_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
