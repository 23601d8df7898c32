// Icons, outlines, labels, markers and the minimap, as pixels.
#include "engine/hud/caches.h"
#include "engine/hud/hud.h"
#include "engine/hud/models.h"
#include "engine/hud/whole.h"
#include "game/view/guest_hud.h"
#include "game/view/targets.h"
#include "tests/support/playing.h"

#include <limits.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360 };

#define WALKER                                                                                     \
    TEST_FLAT TEST_PLAYER("'Slots' = 9 'Hand' = 0") "Voxel Slab = ('Color' = '#FFF' 'Shape' = "    \
                                                    "'Slab') Voxel Green = '#0F0'"                 \
                                                    " NPC Crate = (Appearance = ('Fill' = true "   \
                                                    "'Color' = '#00F') Attr = ('Static' = true)) "
#define BEGIN                                                                                      \
    " Handler Begin = On('Entered') With('Slots') Sequence("                                       \
    "Action Self.Hud.Style('Crosshair', Map('Opacity', 0)) "

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static uint32_t pixels[WIDTH * HEIGHT];
static UiTypeface typeface;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static UiBrush clean_brush(void) {
    memset(pixels, 0, sizeof pixels);
    return ui_brush(&(UiSurface){pixels, WIDTH, HEIGHT, WIDTH, 1}, &typeface);
}

static EngineHudView view_of(const TestPlay *play) {
    assert_true(game_draw_list(play->game, 0, 1, &(GameDrawList){0}));
    return (EngineHudView){play->game, 0, game_camera(play->game, 0, 1, 70), .blend = 1};
}

static void draw(const TestPlay *play) {
    const UiBrush brush = clean_brush();
    const EngineHudView view = view_of(play);
    engine_hud_draw(&brush, &view);
}

static bool is_green(uint32_t pixel) { return (pixel >> 8 & 0xff) > 100 + (pixel & 0xff); }

static int count_green(UiRectangle area) {
    int count = 0;
    for (int y = core_max(area.top, 0); y < core_min(area.top + area.height, HEIGHT); y++)
        for (int x = core_max(area.left, 0); x < core_min(area.left + area.width, WIDTH); x++)
            count += is_green(pixels[y * WIDTH + x]);
    return count;
}

static const UiRectangle all = {0, 0, WIDTH, HEIGHT};

static int count_green_at(const TestPlay *play, double x, double y, double z, int reach) {
    const CoreCamera camera = game_camera(play->game, 0, 1, 70);
    const UiPoint at = engine_crosshair_place(&(UiBrush){.width = WIDTH, .height = HEIGHT},
                                              engine_crosshair_on(&camera, core_vec3(x, y, z)));
    return count_green(
        (UiRectangle){(int)at.x - reach, (int)at.y - reach, 2 * reach + 1, 2 * reach + 1});
}

// Of the square, that is covered.
static double draw_icon(const TestPlay *play, const char *kind, int side) {
    const UiBrush brush = clean_brush();
    assert_true(engine_icon_draw(&brush, play->game, kind, (UiArea){10, 10, side, side}, 1));
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) sum += (pixels[i] >> 24) / 255.0;
    return sum / side / side;
}

static void an_icon_has_its_shape_at_any_size_and_is_painted_once(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER "Item Card = (Appearance = ('Height' = 12 'Depth' = 12 'Fill' "
                         "= true 'Color' = '#0F0')) Item Unseen = ()");
    // A cube shows 1/2 for its top, and 0.612 for each of two sides, in a square of side 1.64.
    for (int side = 16; side <= 256; side *= 4) {
        assert_close(draw_icon(play, "Green", side), 1.725 / 1.64 / 1.64, 0.25 / side);
        assert_close(draw_icon(play, "Slab", side), 1.112 / 1.64 / 1.64, 0.25 / side);
    }
    assert_close(draw_icon(play, "Card", 100), 0.96 * 0.96, 0.001);
    assert_int_equal(count_green(all), 96 * 96);
    assert_true(draw_icon(play, "#0F0", 50) > 0.6 && draw_icon(play, "Crate", 50) > 0.6);
    const uint64_t paintings = engine_hud_caches(play->game)->icons.paintings;
    draw_icon(play, "Card", 100);
    assert_int_equal(engine_hud_caches(play->game)->icons.paintings, paintings);
    const UiBrush brush = clean_brush();
    assert_false(engine_icon_draw(&brush, play->game, "Unseen", (UiArea){0, 0, 9, 9}, 1));
    assert_false(engine_icon_draw(&brush, play->game, "Nothing", (UiArea){0, 0, 9, 9}, 1));
    test_play_close(play);
}

static void a_ray_meets_a_model_where_trying_every_cell_does(void **state) {
    (void)state;
    CoreMaterial materials[2] = {0};
    const CorePalette palette = {materials, .count = 2};
    CoreMaterialId cells[4 * 5 * 3];
    const CoreGrid grid = {{core_cell(0, 0, 0), core_cell(4, 5, 3)}, cells};
    const CoreInstance model = {
        &grid, .axes = {core_vec3(1, 0, 0), core_vec3(0, 1, 0), core_vec3(0, 0, 1)}};
    TestRandom random = {7};
    for (int trial = 0; trial < test_trials(5000); trial++) {
        EngineModelRay ray = {.farthest = test_random_real(&random, 0.5, 2)};
        for (int axis = 0; axis < 3; axis++) {
            ray.origin.at[axis] = test_random_real(&random, -4, 8);
            const bool is_level = test_random_int(&random, 0, 5) == 0;
            ray.direction.at[axis] =
                is_level ? 0 : test_random_real(&random, 0, 4) - ray.origin.at[axis];
        }
        double first = INFINITY;
        for (int i = 0; i < (int)CORE_COUNT(cells); i++) {
            CoreShapeRay part;
            cells[i] = test_random_int(&random, 0, 5) == 0;
            if (cells[i] &&
                core_shape_ray(core_cell(i % 4, i / 12, i / 4 % 3), ray.origin, ray.direction,
                               ray.farthest, &part) &&
                part.face != CORE_NO_FACE)
                first = fmin(first, part.enter);
        }
        CoreShapeHit hit;
        assert_int_equal(engine_trace_model(&palette, &model, &ray, &hit), isfinite(first));
        if (isfinite(first)) assert_close(hit.time, first, 1e-9);
    }
}

static void a_shape_has_its_known_edges_in_every_pose(void **state) {
    (void)state;
    const struct {
        CoreShapeKind kind;
        int count;
        double length;
    } shapes[] = {{CORE_SHAPE_SLAB, 12, 10},
                  {CORE_SHAPE_STAIR, 18, 14},
                  {CORE_SHAPE_INNER_STAIR, 21, 15},
                  {CORE_SHAPE_RAMP, 9, 7 + 2 * sqrt(2)},
                  {CORE_SHAPE_OUTER_RAMP, 8, 5 + 2 * sqrt(2) + sqrt(3)},
                  {CORE_SHAPE_INNER_RAMP, 12, 9 + 2 * sqrt(2) + sqrt(3)}};
    for (size_t i = 0; i < CORE_COUNT(shapes); i++)
        for (unsigned pose = 0; pose < CORE_TURNS * CORE_TILT_COUNT; pose++) {
            CoreGeometry *geometry = core_geometry_create((CoreShape){(uint8_t)shapes[i].kind, 0},
                                                          core_pose_from_number(pose), 0);
            CoreEdges edges;
            core_shape_edges(geometry, &edges);
            double length = 0;
            for (int edge = 0; edge < edges.count; edge++)
                length +=
                    core_vec3_length(core_vec3_subtract(edges.at[edge].to, edges.at[edge].from));
            assert_int_equal(edges.count, shapes[i].count);
            assert_close(length, shapes[i].length, 1e-5);
            free(geometry);
        }
}

static void an_outline_follows_the_shape_and_is_hidden_by_cells_and_objects(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WALKER BEGIN
        "Action Level.SetVoxel((0, 0, -3), 'Slab') Action Self.Face((0.5, 0.5, -2.5))"
        " Action Self.Hud.AimOutline(5, '#0F0') Action Wait(1)"
        " Action Self.Hud.Hide('Aim') Action Self.Hud.Outline('O', (0, 0, -3), '#0F0')"
        " Action Level.Spawn('Crate', (0, 0.5, -1.3)) Action Wait(1)"
        " Action Level.SetVoxel((0, 0, -2), 'Rock') Action Level.SetVoxel((0, 1, -2), 'Rock'))");
    test_play_ticks(play, 5);
    const uint64_t hash = test_play_hash(play);
    draw(play);
    assert_int_equal(test_play_hash(play), hash);
    assert_true(count_green_at(play, 0.5, 0.5, -3, 1) && count_green_at(play, 0.2, 0, -2, 1));
    assert_int_equal(count_green_at(play, 0.5, 1, -3, 2), 0); // Where a cube's edge would be.
    assert_int_equal(count_green_at(play, 0.5, 0, -3, 2), 0); // Behind the slab.
    test_play_ticks(play, 60);
    draw(play);
    assert_true(count_green_at(play, 0.6, 0.5, -2, 1));
    assert_int_equal(count_green_at(play, 0.4, 0.5, -2, 2), 0);
    test_play_ticks(play, 60);
    draw(play);
    assert_int_equal(count_green(all), 0);
    test_play_close(play);
}

static void labels_hide_behind_walls_and_markers_do_not(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER BEGIN "Let(crate, Action Level.Spawn('Crate', (0.5, 0.5, -6))) Sequence("
                               " Action Self.Hud.BarOver('B', crate, 1, 1, '#0F0') Action Wait(1)"
                               " Action Level.SetVoxel((0, 1, -2), 'Rock') Action Wait(1)"
                               " Action Self.Hud.Marker('M', crate, 'Crate', '#0F0')))");
    test_play_ticks(play, 5);
    draw(play);
    assert_true(count_green(all) > 60);
    assert_int_equal(count_green_at(play, 0.5, 1.2, -6, 20), count_green(all));
    test_play_ticks(play, 60);
    draw(play);
    assert_int_equal(count_green(all), 0);
    test_play_ticks(play, 60);
    draw(play);
    assert_true(count_green_at(play, 0.5, 1.2, -6, 8) > 5);
    test_play_close(play);
}

static void the_program_can_name_an_object(void **state) {
    (void)state;
    TestPlay *play = test_play(WALKER BEGIN "Action Level.Spawn('Crate', (0.5, 0.5, -6)))");
    for (uint32_t object = 1; object <= 3; object++) { // The viewer, the crate, and nothing.
        const UiBrush brush = clean_brush();
        EngineHudView view = view_of(play);
        view.name_tags = &(EngineNameTag){object, "Ada"};
        view.name_tag_count = 1;
        engine_hud_draw(&brush, &view);
        int drawn = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) drawn += pixels[i] != 0;
        assert_int_equal(drawn > 0, object == 2);
    }
    test_play_close(play);
}

static void a_marker_clings_to_the_edge_that_leads_to_it(void **state) {
    (void)state;
    const struct {
        const char *place;
        UiRectangle area;
    } cases[] = {{"(40, 1.5, 0)", {WIDTH - 100, 150, 100, 60}},
                 {"(-40, 1.5, -9)", {0, 150, 100, 60}},
                 {"(0.5, 1.5, 2e9)", {220, HEIGHT - 40, 200, 40}},
                 {"(0.5, 90, -9)", {270, 0, 100, 40}}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play =
            test_play(WALKER BEGIN "Action Self.Hud.Marker('M', %s, 'M', '#0F0'))", cases[i].place);
        test_play_ticks(play, 5);
        draw(play);
        assert_true(count_green(all) > 20);
        assert_int_equal(count_green(cases[i].area), count_green(all));
        test_play_close(play);
    }
}

static void a_marker_keeps_clear_of_the_hud_and_of_layouts(void **state) {
    (void)state;
    const char *const others[] = {"Rule R = For Player Action Self.Hud.Hotbar()",
                                  "Screen S = For Player Panel('Anchor' = 'Bottom' 'Size' = 110)"};
    for (size_t i = 0; i < CORE_COUNT(others); i++) {
        TestPlay *play = test_play(
            WALKER BEGIN "Action Self.Hud.Marker('M', (0.5, 1, 9), 'M', '#0F0')) %s", others[i]);
        test_play_ticks(play, 5);
        draw(play);
        assert_true(count_green((UiRectangle){0, HEIGHT - 110, WIDTH, 45}) > 20);
        assert_int_equal(count_green((UiRectangle){0, HEIGHT - 65, WIDTH, 65}), 0);
        test_play_close(play);
    }
}

static void a_marker_keeps_clear_of_the_window_s_notice(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER BEGIN "Action Self.Hud.Marker('M', (0.5, 1, 9), 'M', '#0F0'))");
    test_play_ticks(play, 5);
    const UiBrush brush = clean_brush();
    EngineHudView view = view_of(play);
    view.notice = engine_game_notice_area(&brush, &(GameHud){0}, "Esc pauses");
    engine_hud_draw(&brush, &view);
    assert_true(count_green(all) > 20);
    assert_int_equal(count_green((UiRectangle){0, (int)view.notice.top, WIDTH, HEIGHT}), 0);
    test_play_close(play);
}

// With this screen open, or none.
static int count_green_with(const char *hud, const char *layout, const char *screen) {
    TestPlay *play = test_play(
        WALKER BEGIN "%s Action Self.Store('Green') Condition(%s) Action Self.Screen.Open('S'))"
                     " Screen S = Panel(%s) Screen L = For Player %s",
        hud, screen ? "true" : "false", screen ? screen : "", layout);
    test_play_ticks(play, 5);
    const UiBrush brush = clean_brush();
    engine_hud_draw_with_screens(&brush, view_of(play));
    test_play_close(play);
    return count_green(all);
}

static void a_screen_hides_wholly_what_it_would_cut_but_never_a_message(void **state) {
    (void)state;
    const char *small = "'Size' = 240", *wide = "'Width' = 1150 'Height' = 690",
               *with_slot = "'Size' = 240 Slot(Self, 8)";
    const struct {
        const char *hud, *layout, *screen;
        bool is_seen;
    } cases[] = {{"Action Self.Hud.Text('T', 'A long line', '#0F0')", "Space()", small, true},
                 {"Action Self.Hud.Text('T', 'A long line', '#0F0')", "Space()", wide, false},
                 {"", "Row('Anchor' = 'Left' 'Size' = 200 'Background' = '#0F0')", small, true},
                 {"", "Row('Anchor' = 'Left' 'Size' = 200 'Background' = '#0F0')", wide, false},
                 {"Action Self.Hud.Hotbar()", "Space()", small, true},
                 {"Action Self.Hud.Hotbar()", "Space()", with_slot, false},
                 {"", "Row('Anchor' = 'Bottom' Slot(Self, 0))", small, true},
                 {"", "Row('Anchor' = 'Bottom' Slot(Self, 0))", with_slot, false},
                 {"Action Self.Hud.Message('Full', 5, '#0F0')", "Space()", small, true},
                 {"Action Self.Hud.Message('Full', 5, '#0F0')", "Space()", wide, true},
                 {"Action Self.Hud.Style('T', Map('Anchor', 'Center', 'Seconds', 5))"
                  " Action Self.Hud.Text('T', 'Full', '#0F0')",
                  "Space()", wide, true}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        const int alone = count_green_with(cases[i].hud, cases[i].layout, NULL);
        assert_true(alone > 10);
        assert_close(count_green_with(cases[i].hud, cases[i].layout, cases[i].screen),
                     cases[i].is_seen ? alone : 0, cases[i].is_seen ? alone * 0.2 : 0);
    }
}

static void anything_can_be_placed(void **state) {
    (void)state;
    const char *const anchors[] = {"TopLeft", "Top",        "TopRight", "Left",       "Center",
                                   "Right",   "BottomLeft", "Bottom",   "BottomRight"};
    for (int i = 0; i < 9; i++) {
        TestPlay *play = test_play(
            WALKER BEGIN "Action Self.Hud.Bar('B', 1, 1) Action Self.Hud.Icon('B', 'Green')"
                         " Action Self.Hud.Style('B', Map('Anchor', '%s', 'Color', '#0F0')))",
            anchors[i]);
        draw(play);
        assert_true(count_green(all) > 1500);
        assert_int_equal(count_green((UiRectangle){i % 3 * WIDTH / 3, i / 3 * HEIGHT / 3, WIDTH / 3,
                                                   HEIGHT / 3}),
                         count_green(all));
        test_play_close(play);
    }
}

static void the_minimap_follows_edits_and_works_only_where_they_are(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WALKER BEGIN
        "Action Self.Hud.Minimap(24) Action Self.Hud.Style('Minimap', Map('Anchor', 'Center'))"
        " Action Wait(1) ForEach(i, Range(9)) Action Level.SetVoxel((11 + i %% 3, 4, -13 + Floor(i "
        "/ 3)), 'Green')"
        " Action Wait(1) Action Self.Hud.Style('Minimap', Map('Ceiling', 1)))");
    test_play_ticks(play, 5);
    draw(play);
    const EngineChart *chart = engine_hud_caches(play->game)->chart;
    const uint64_t surveys = chart->surveys;
    draw(play);
    assert_int_equal(chart->surveys, surveys);
    assert_int_equal(count_green(all), 0);
    test_play_ticks(play, 60);
    draw(play);
    assert_int_equal(chart->surveys, surveys + 1);
    assert_true(count_green(all) > 20);
    assert_int_equal(count_green((UiRectangle){WIDTH / 2 + 18, HEIGHT / 2 - 30, 12, 12}),
                     count_green(all));
    test_play_ticks(play, 60);
    draw(play);
    assert_int_equal(count_green(all), 0);
    test_play_close(play);
}

static void a_chart_that_is_kept_has_the_top_cell_of_each_column(void **state) {
    (void)state;
    TestPlay *play = test_play("Voxel Rock = '#888' Voxel Brick = '#B43' Landscape Hills = "
                               "Heightmap(Noise(30, 20) Voxel(Rock) AirVoxel)"
                               " Level L = (Landscape = Hills Attr = ('Collapse' = false)) Rule "
                               "Edit = For Level ForEach(i, Range(20))"
                               " Action Level.SetVoxel((Random(-60, 60), Random(-20, 30), "
                               "Random(-60, 60)), If(i < 8, 'Brick', 'Air'))");
    const CoreSource source = game_level_cells(play->game);
    const EngineChartSlice slice = {0, 37, 70, false};
    EngineChart *chart = calloc(1, sizeof *chart);
    TestRandom random = {11};
    for (int round = 0; round < test_trials(10); round++) {
        const CoreVec3 centre = core_vec3(round % 3 == 2 ? 256 : test_random_int(&random, -30, 30),
                                          0, test_random_int(&random, -30, 30));
        for (int tick = test_random_int(&random, 1, 20); tick > 0; tick--) {
            test_play_ticks(play, 1);
            if (round % 2) engine_chart_update(chart, &source, slice, centre, 20, 2);
        }
        engine_chart_update(chart, &source, slice, centre, 20, INT_MAX);
        for (int i = 0; i < 28 * 28; i++) {
            CoreCell cell =
                core_cell((int)centre.x - 14 + i % 28, slice.top - 1, (int)centre.z - 14 + i / 28);
            while (!game_drawn_material(play->game, cell)) cell.y--;
            const int index = engine_chart_index(cell.x, cell.z);
            assert_int_equal(chart->heights[index], cell.y);
            assert_int_equal(
                chart->colors[index] & 0xffffff,
                core_palette_get(source.palette, game_drawn_material(play->game, cell))->color);
        }
    }
    free(chart);
    test_play_close(play);
}

// Whatever a server sends is refused or drawn, and stays on the surface.
static void damaged_bytes_are_refused_or_drawn(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WALKER BEGIN
        "Action Self.Store('Green', 3) Action Self.Hud.Hotbar() Action Self.Hud.Minimap(8)"
        " Action Self.Hud.Marker('M', (3, 4, -9)) Action Self.Hud.Label('M', (1, 1, -3), 'L')"
        " Action Self.Hud.Outline('M', (0, 0, -2)) Action Self.Hud.Bar('M', 1, 2) Action "
        "Self.Hud.Message('A', 9)"
        " Action Self.Hud.Style('M', Map('X', 3, 'Scale', 1, 'Width', 40, 'Image', 'Slab', "
        "'Anchor', 'Top'))"
        " Action Self.Camera.Lens(60) Action Self.Camera.Place((0, 2, 3)) Action "
        "Self.Pointer.Show())");
    CoreBytes bytes;
    CoreError error;
    assert_true(game_write_hud(play->game, 0, &bytes, &error));
    TestRandom random = {13};
    int taken = 0, trials = test_trials(1000);
    for (int trial = 0; trial < trials; trial++) {
        uint8_t *byte = &bytes.bytes[test_random_int(&random, 0, (int)bytes.size - 1)],
                kept = *byte;
        *byte = (uint8_t)(trial % 2 ? test_random_int(&random, 0, 255) : kept ^ 1 << trial / 2 % 7);
        if (game_adopt_hud(play->game, 0, bytes.bytes, bytes.size, &error)) {
            UiBrush brush = clean_brush();
            brush.width = brush.surface.width = test_random_int(&random, 1, 200);
            brush.height = brush.surface.height = test_random_int(&random, 1, 150);
            const EngineHudView view = view_of(play);
            engine_hud_draw(&brush, &view);
            for (int y = 0; y <= brush.height; y++)
                assert_int_equal(pixels[y * WIDTH + brush.width], 0);
            taken++;
        }
        *byte = kept;
    }
    assert_in_range(taken, trials / 10, trials * 9 / 10);
    core_bytes_free(&bytes);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_icon_has_its_shape_at_any_size_and_is_painted_once),
        cmocka_unit_test(a_ray_meets_a_model_where_trying_every_cell_does),
        cmocka_unit_test(a_shape_has_its_known_edges_in_every_pose),
        test_in_folder(an_outline_follows_the_shape_and_is_hidden_by_cells_and_objects),
        test_in_folder(labels_hide_behind_walls_and_markers_do_not),
        test_in_folder(the_program_can_name_an_object),
        test_in_folder(a_marker_clings_to_the_edge_that_leads_to_it),
        test_in_folder(a_marker_keeps_clear_of_the_hud_and_of_layouts),
        test_in_folder(a_marker_keeps_clear_of_the_window_s_notice),
        test_in_folder(a_screen_hides_wholly_what_it_would_cut_but_never_a_message),
        test_in_folder(anything_can_be_placed),
        test_in_folder(the_minimap_follows_edits_and_works_only_where_they_are),
        test_in_folder(a_chart_that_is_kept_has_the_top_cell_of_each_column),
        test_in_folder(damaged_bytes_are_refused_or_drawn),
    };
    ui_typeface_init(&typeface);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ui_typeface_free(&typeface);
    return failures;
}
