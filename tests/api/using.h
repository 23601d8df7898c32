// What the tests of voxkiln.h share. They reach the engine through that header alone.
#ifndef TESTS_API_USING_H
#define TESTS_API_USING_H
#include "include/voxkiln.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Two levels whose top cells are at y = -1. "Go" leads to the second, and "Build" puts a brick.
#define GAME_WITH(rock)                                                                            \
    "Voxel Rock = \"" rock "\" Voxel Sand = \"#DC8\" Voxel Brick = \"#B43\"\n"                     \
    "Landscape Plain = Heightmap(Plane 0 Voxel(Rock) AirVoxel)\n"                                  \
    "Landscape Dunes = Heightmap(Plane 0 Voxel(Sand) AirVoxel)\n"                                  \
    "Level Flat = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5))\n"                          \
    "Level Beach = (Landscape = Dunes PlayerSpawnPoint = (0.5, 1, 0.5))\n"                         \
    "Player = (Appearance = (\"Height\" = 4 \"Scale\" = 0.5) Attr = (\"Coins\" = 3))\n"            \
    "Rule Go = For Player Sequence(Condition(Player.Input.ButtonDown(\"Go\"))\n"                   \
    "  Action Level.Load(\"Beach\"))\n"                                                            \
    "Rule Build = For Player Sequence(Condition(Player.Input.ButtonDown(\"Build\"))\n"             \
    "  Action Level.SetVoxel((3, 0, 3), \"Brick\") Action Log(\"built\"))\n"
#define GAME GAME_WITH("#888")

// Each gives the call an `error`.
#define assert_works(call)                                                                         \
    do {                                                                                           \
        VxkError error[1] = {0};                                                                   \
        if (!(call)) fail_msg("%s", error->message);                                               \
    } while (0)
// It must fail likewise with no error to fill in.
#define assert_fails(call, code, part)                                                             \
    do {                                                                                           \
        VxkError given = {0};                                                                      \
        for (int turn = 0; turn < 2; turn++) {                                                     \
            VxkError *error = turn ? NULL : &given;                                                \
            assert_false(call);                                                                    \
        }                                                                                          \
        assert_contains(given.message, part);                                                      \
        assert_int_equal(given.status, code);                                                      \
    } while (0)
#define assert_refused(call, part) assert_fails(call, VXK_BAD_ARGUMENT, part)

static inline VxkWorld *open_world(VxkWorldDef def) {
    VxkWorld *world;
    assert_works(world = vxk_world_open(&def, error));
    return world;
}

static inline VxkWorld *open_game(VxkWorldDef def) {
    test_write_text(def.scene = "game.gdl", GAME);
    return open_world(def);
}

static inline VxkMaterialId add_color(VxkWorld *world, uint32_t color) {
    VxkMaterialId id = VXK_AIR;
    assert_works(vxk_material_add(world, &(VxkMaterial){.color = color}, &id, error));
    return id;
}

static inline VxkMaterial material_of(const VxkWorld *world, VxkMaterialId id) {
    VxkMaterial material;
    assert_works(vxk_material_get(world, id, &material, error));
    return material;
}

static inline void assert_same_material(VxkMaterial actual, VxkMaterial expected) {
    assert_string_equal(actual.name ? actual.name : "", expected.name ? expected.name : "");
    assert_string_equal(actual.shape ? actual.shape : "", expected.shape ? expected.shape : "");
    assert_string_equal(actual.pose, expected.pose);
    assert_int_equal(actual.thickness, expected.thickness);
    assert_int_equal(actual.color, expected.color);
    assert_true(actual.transparency == expected.transparency && actual.shine == expected.shine &&
                actual.variation == expected.variation && actual.glow == expected.glow);
    assert_true(actual.is_liquid == expected.is_liquid && actual.is_cloud == expected.is_cloud &&
                actual.roughness == expected.roughness &&
                actual.refraction == expected.refraction && actual.density == expected.density);
}

static inline VxkBox cube(int32_t x, int32_t y, int32_t z, int32_t side) {
    return (VxkBox){{x, y, z}, {x + side, y + side, z + side}};
}

static inline VxkMaterialId cell_at(VxkWorld *world, int32_t x, int32_t y, int32_t z) {
    VxkMaterialId cell = UINT16_MAX;
    assert_works(vxk_cells_read(world, cube(x, y, z, 1), &cell, error));
    return cell;
}

static inline VxkHit cast_down(VxkWorld *world, double x, double z) {
    VxkHit hit;
    assert_works(vxk_cast(world, &(VxkRay){{x, 50, z}, {0, -1, 0}, 100}, &hit, 1, error));
    return hit;
}

enum { WIDTH = 37, HEIGHT = 21 }; // No multiple of a tile.

typedef struct {
    uint32_t at[HEIGHT][WIDTH];
} Picture;

static inline VxkImage image_of(Picture *picture) {
    return (VxkImage){WIDTH, HEIGHT, .pixels = picture->at};
}

static inline VxkRenderer *create_renderer(VxkWorld *world, const char *backend) {
    VxkRenderer *renderer;
    assert_works(renderer =
                     vxk_renderer_create(world, &(VxkRendererDef){.backend = backend}, error));
    return renderer;
}

static inline VxkView usual_view(VxkWorld *world) {
    VxkView view;
    assert_works(
        vxk_view_frame(world, &(VxkFraming){.width = WIDTH, .height = HEIGHT}, &view, error));
    return view;
}
#endif
