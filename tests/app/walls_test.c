// Static objects keep out daylight and lamplight as cells do, in pictures and for Level.Light.
#include "tests/support/films.h"
#include "tests/support/playing.h"
#include "tests/support/scenes.h"

#include <math.h>

#define PLAIN "Heightmap(Plane 0 '#5A4' AirVoxel)"
#define LAMPLIT "Box((8,1,0) (8,1,0) Voxel(Lamp) " PLAIN ")"

// A room of five objects round the player, whose walls are `scale` thick. `more` is run on entry.
static void write_house(const char *land, int hour, double scale, const char *more) {
    char text[2000];
    const int wide = (int)(12 / scale), high = (int)(6 / scale);
    (void)snprintf(
        text, sizeof text,
        "Voxel Lamp = ('Color' = '#FFF' 'Glow' = 9) Landscape L = %s "
        "Player = (Appearance = ('Height' = 3 'Scale' = 0.6)) "
        "Level A = (Landscape = L PlayerSpawnPoint = (2.5, 0.9, 0.5) Attr = ('Hour' = %d)) "
        "Item X = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Scale' = %g 'Width' = %d "
        "'Height' = %d 'Color' = '#CCC')) "
        "Item Z = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Scale' = %g 'Depth' = %d "
        "'Height' = %d 'Color' = '#CCC')) "
        "Item R = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Scale' = %g 'Depth' = %d "
        "'Width' = %d 'Color' = '#CCC')) "
        "Handler E = On('Entered') Sequence(Condition(Self == Level) "
        "Action Level.Spawn('X', (0,3,-5.5)) Action Level.Spawn('X', (0,3,5.5)) "
        "Action Level.Spawn('Z', (5.5,3,0)) Action Level.Spawn('Z', (-5.5,3,0)) %s) "
        "Rule Q = For Player Action Log('light ' + Level.Light(Self.Position()))",
        land, hour, scale, wide, high, scale, wide, high, scale, wide, wide, more);
    test_write_game("house.gdl", text);
}

#define DARK_BY_DAY "0.124" // What the ambient light gives at noon.
#define ROOF "Action Level.Spawn('R', (0,6,0))"

static void assert_light(const char *start) {
    assert_shell("voxkiln run house.gdl --ticks 2 2>&1 | grep -o 'light .*' | tail -1 | grep -q "
                 "'^light %s'",
                 start);
}

// Frees the picture.
static int brightest(CoreImage image) {
    int most = 0;
    for (int byte = 0; byte < 4 * image.width * image.height; byte++)
        if (byte % 4 != 3) most = core_max(most, image.rgba[byte]);
    core_image_free(&image);
    return most;
}

static int brightest_in(const char *view, const char *renderer) {
    assert_shell("voxkiln render house.gdl --ticks 2 --size 48x27 --distance 99 --renderer %s %s "
                 "-o a.png",
                 renderer, view);
    return brightest(test_read_png("a.png"));
}

static const char *const renderers[] = {"raycast", "hybrid"};

static void a_sealed_room_is_dark_by_day(void **state) {
    (void)state;
    for (int is_thin = 0; is_thin < 2; is_thin++) {
        write_house(PLAIN, 12, is_thin ? 0.25 : 1, ROOF);
        assert_light(DARK_BY_DAY);
        for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
            // The roof is out of the first view.
            assert_in_range(brightest_in("--camera -2,2,0 --look-at -2,0,1 --fov 40", renderers[i]),
                            0, 40);
            assert_in_range(brightest_in("--camera -2,3,0 --look-at -2,3,9 --fov 30", renderers[i]),
                            0, 40);
            assert_in_range(brightest_in("--camera 0,3,-9 --look-at 0,3,0 --fov 20", renderers[i]),
                            100, 255);
        }
    }
    write_house("Box((-6,6,-6) (5,6,5) '#CCC' " PLAIN ")", 12, 1, ""); // A roof of cells.
    assert_light(DARK_BY_DAY);
    write_house(PLAIN, 12, 1, "");
    assert_light("0.[5-9]");
}

static void a_lamp_does_not_shine_through_a_wall(void **state) {
    (void)state;
    write_house(LAMPLIT, 0, 1, ROOF);
    assert_light("0.0[0-4]");
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        assert_in_range(brightest_in("--camera 0,3,3 --look-at 5,0,3 --fov 40", renderers[i]), 0,
                        20);
        assert_in_range(brightest_in("--camera 7.5,2.5,1 --look-at 0,2,0 --fov 20", renderers[i]),
                        100, 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(a_sealed_room_is_dark_by_day),
        test_with_scenes(a_lamp_does_not_shine_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
