#include "tests/support/workshop.h"

#include "tests/support/vox_fixture.h"

#include <stdlib.h>

enum { NEAR = 20 }; // To the origin.

#define PLAIN "plain.gdl"
#define PLAIN_WORLD "plain.world"

static void open_scene(TestWorkshop *shop, const char *name, const char *world) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.world = world;
    options.use = ENGINE_PLAY;
    options.memory = 2 << 20;
    shop->painter.scene = shop->scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(shop->scene);
    assert_true(app_editor_attach(&shop->editor, shop->scene, &(CoreError){0}));
}

static void write_stamp(void) {
    TestVox *file = malloc(sizeof *file);
    assert_non_null(file);
    test_vox_start(file);
    test_vox_chunk(file, "SIZE", 3, 2, 1);
    test_vox_chunk(file, "XYZI", 4, test_vox_cell(0, 1, 0, 1), test_vox_cell(1, 1, 0, 2),
                   test_vox_cell(2, 1, 0, 2), test_vox_cell(0, 0, 0, 3));
    test_vox_palette(file);
    test_write_file("ell.vox", file->bytes, file->size);
    free(file);
}

int test_workshop_start(void **state) {
    TestWorkshop *shop = calloc(1, sizeof *shop);
    if (!shop || test_enter_folder(&shop->folder) != 0) abort();
    shop->origin = *(const CoreCell *)*state;
    *state = shop;
    test_write_text(PLAIN,
                    "Voxel Grass = \"#5A4\"\nVoxel Brick = \"#A32\"\nVoxel Glass = \"#8CF\"\n"
                    "Landscape Land = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n"
                    "Level Plain = (Landscape = Land PlayerSpawnPoint = (0, 9, 0))\n");
    write_stamp();
    open_scene(shop, PLAIN, PLAIN_WORLD);
    app_bar_choose_slot(&shop->editor.bar, 1);
    test_workshop_look_down(shop, 0, 0);
    return 0;
}

int test_workshop_end(void **state) {
    TestWorkshop *shop = *state;
    app_editor_free(&shop->editor);
    app_painter_free(&shop->painter);
    engine_scene_close(shop->scene);
    int status = test_leave_folder(&shop->folder);
    free(shop);
    return status;
}

void test_workshop_open(TestWorkshop *shop, const char *name, const char *world) {
    assert_true(engine_scene_save(shop->scene, &(CoreError){0}));
    app_painter_drop_world(&shop->painter);
    engine_scene_close(shop->scene);
    open_scene(shop, name, world);
}

void test_workshop_reopen(TestWorkshop *shop) { test_workshop_open(shop, PLAIN, PLAIN_WORLD); }

AppSite test_workshop_site(TestWorkshop *shop) {
    GameTerrain *terrain = app_painter_terrain(&shop->painter, 2, &(CoreError){0});
    assert_non_null(terrain);
    return (AppSite){engine_scene_edits(shop->scene), terrain, &shop->editor.stamps,
                     shop->editor.scribe, engine_scene_growable_palette(shop->scene)};
}

static CoreCell place(const TestWorkshop *shop, CoreCell cell) {
    return core_cell(shop->origin.x + cell.x, cell.y, shop->origin.z + cell.z);
}

// Both corners are included.
static CoreBox box_between(const TestWorkshop *shop, CoreCell first, CoreCell last) {
    return core_box_join(core_box_cube(place(shop, first), 0), core_box_cube(place(shop, last), 0));
}

void test_workshop_fill(TestWorkshop *shop, CoreCell first, CoreCell last, int color) {
    AppChange change = {.box = box_between(shop, first, last)};
    for (int i = 0; i < engine_scene_voxel_count(shop->scene); i++)
        if ((int)shop->editor.bar.materials[i].color == color)
            change.material = engine_scene_voxel(shop->scene, i);
    AppSite site = test_workshop_site(shop);
    assert_true(app_change_apply(&change, &site, &(CoreError){0}));
}

int test_workshop_color(TestWorkshop *shop, int x, int y, int z) {
    CoreMaterialId id =
        game_terrain_material(test_workshop_site(shop).terrain, place(shop, core_cell(x, y, z)));
    const CorePalette *palette = engine_scene_source(shop->scene).palette;
    return id == CORE_AIR ? TEST_AIR : (int)core_palette_get(palette, id)->color;
}

int test_workshop_count(TestWorkshop *shop, CoreCell first, CoreCell last, int color) {
    int count = 0;
    for (int y = first.y; y <= last.y; y++)
        for (int z = first.z; z <= last.z; z++)
            for (int x = first.x; x <= last.x; x++)
                count += test_workshop_color(shop, x, y, z) == color;
    return count;
}

int test_workshop_changed(TestWorkshop *shop) {
    CoreCell low = core_cell(-NEAR, -NEAR, -NEAR), high = core_cell(NEAR, NEAR, NEAR);
    return (int)core_box_volume(box_between(shop, low, high)) -
           test_workshop_count(shop, low, core_cell(NEAR, -1, NEAR), TEST_GRASS) -
           test_workshop_count(shop, core_cell(-NEAR, 0, -NEAR), high, TEST_AIR);
}

void test_workshop_look(TestWorkshop *shop, CoreVec3 eye, CoreVec3 target) {
    CoreVec3 position = core_vec3_add(eye, core_vec3(shop->origin.x, 0, shop->origin.z));
    shop->camera = core_camera_towards(position, core_vec3_subtract(target, eye), CORE_DEFAULT_FOV);
}

void test_workshop_look_down(TestWorkshop *shop, int x, int z) {
    test_workshop_look(shop, core_vec3(x + 0.5, 30, z + 0.5), core_vec3(x + 0.5, 0, z + 0.5));
}

void test_workshop_step(TestWorkshop *shop, AppInput input, double seconds) {
    shop->news = app_editor_step(&shop->editor, test_workshop_site(shop).terrain, &shop->camera,
                                 &input, seconds);
}

void test_workshop_ask(TestWorkshop *shop, AppControl control, double amount) {
    AppInput input = {0};
    input.values[control] = amount;
    test_workshop_step(shop, input, 0);
}

void test_workshop_take(TestWorkshop *shop, AppTool tool, int size) {
    test_workshop_ask(shop, APP_AXIS_TOOL, (int)tool - (int)shop->editor.tool);
    test_workshop_ask(shop, APP_AXIS_SIZE, size - shop->editor.sizes[tool]);
}

void test_workshop_press(TestWorkshop *shop, AppToolButton button) {
    AppInput input = {0};
    input.values[APP_ACTION_USE + button] = input.values[APP_AXIS_USE + button] = 1;
    test_workshop_step(shop, input, 0);
}

void test_workshop_hold(TestWorkshop *shop, AppToolButton button, double seconds) {
    AppInput input = {0};
    input.values[APP_AXIS_USE + button] = 1;
    test_workshop_step(shop, input, seconds);
}

void test_workshop_click(TestWorkshop *shop, AppToolButton button) {
    test_workshop_press(shop, button);
    AppEditorNews news = shop->news;
    test_workshop_step(shop, (AppInput){0}, 0);
    shop->news = news;
}

void test_workshop_drag(TestWorkshop *shop, AppToolButton button, int x, int z, int to_x,
                        int to_z) {
    test_workshop_look_down(shop, x, z);
    test_workshop_press(shop, button);
    test_workshop_look_down(shop, to_x, to_z);
    test_workshop_step(shop, (AppInput){0}, 0);
}
