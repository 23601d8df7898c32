// No change to a game's text loses or misplaces a world's edits, or moves its scattered things.
#include "engine/lineage/ledger.h"
#include "engine/scene/world.h"
#include "tests/support/gdl_games.h"
#include "tests/support/scripts.h"

#include <stdarg.h>
#include <stdlib.h>

#define ROW " --box 0,50,0,9,50,0"
#define LANDS                                                                                      \
    "Landscape Flat = Heightmap(Plane 0 \"#5A4\" AirVoxel)\n"                                      \
    "Landscape Hills = Heightmap(Add(Noise(90, 9) Noise(20, 2)) \"#777\" AirVoxel)\n"
#define AT(x) " PlayerSpawnPoint = (" #x ", 9, 0)"

CORE_PRINTF(1, 2) static void write_game(const char *format, ...) {
    char text[2048];
    va_list list;
    va_start(list, format);
    assert_in_range(vsnprintf(text, sizeof text, format, list), 1, sizeof text - 1);
    va_end(list);
    test_write_text("g.gdl", text);
}

static void mark(const char *level, int x) {
    char arguments[128], script[64];
    (void)snprintf(arguments, sizeof arguments, "g.gdl --world w --level %s", level);
    (void)snprintf(script, sizeof script, "set %d 50 0 #111\n", x);
    assert_edits(arguments, script);
}

static void start_with(const char *levels) {
    (void)remove("w");
    write_game(LANDS "%s", levels);
}

static void save_with(const char *levels) {
    write_game(LANDS "%s", levels);
    assert_edits("g.gdl --world w", "");
}

// 0 for no mark.
static void check_mark(const char *level, int x, int line) {
    char arguments[128], cells[64] = "";
    (void)snprintf(arguments, sizeof arguments, "w --level %s" ROW, level);
    if (x) (void)snprintf(cells, sizeof cells, "%d 50 0 111111\n", x);
    test_check_export(arguments, cells, __FILE__, line);
}
#define assert_mark(level, x) check_mark(level, x, __LINE__)

static void a_renamed_level_is_known_by_its_likeness(void **state) {
    (void)state;
    static const char *const changes[] = {
        "Level Intro = (Landscape = Hills) Level Ranch = (Landscape = Flat" AT(1) ")",
        "Level Intro = (Landscape = Flat) Level Ranch = (Landscape = Flat" AT(1) ")",
        "Level Intro = (Landscape = Hills" AT(1) ") Level Ranch = (Landscape = Flat" AT(2) ")",
        ("Landscape Green = Heightmap(Plane 0 \"#5A5\" AirVoxel)"
         "Level Intro = (Landscape = Hills) Level Ranch = (Landscape = Green" AT(1) ")"),
    };
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        start_with("Level Farm = (Landscape = Flat" AT(1) ")");
        mark("Farm", 1);
        save_with(changes[i]);
        assert_mark("Ranch", 1);
        assert_mark("Intro", 0);
        mark("Intro", 2);
        save_with("Level Farm = (Landscape = Flat" AT(1) ")");
        assert_mark("Farm", 1);
        save_with(changes[i]);
        assert_mark("Intro", 2);
    }
}

static void names_may_be_swapped_and_passed_along(void **state) {
    (void)state;
    start_with("Level A = (Landscape = Flat" AT(1) ") Level B = (Landscape = Flat" AT(2) ")");
    mark("A", 1);
    mark("B", 2);
    save_with("Level B = (Landscape = Flat" AT(1) ") Level A = (Landscape = Flat" AT(2) ")");
    assert_mark("B", 1);
    assert_mark("A", 2);
    save_with("Level B = (Landscape = Flat) Level A = (Landscape = Flat" AT(
        1) ")"
           "Level C = (Landscape = Flat" AT(2) ")");
    assert_mark("B", 0);
    assert_mark("A", 1);
    assert_mark("C", 2);
}

static void a_level_that_is_copied_and_retouched_keeps_its_edits(void **state) {
    (void)state;
    static const char *const changes[] = {
        "Level Intro = (Landscape = Flat" AT(1) ") Level Farm = (Landscape = Flat" AT(9) ")",
        "Level Farm = (Landscape = Flat) Level Intro = (Landscape = Flat" AT(1) ")",
        ("Landscape Green = Heightmap(Plane 0 \"#5A5\" AirVoxel)"
         "Level Intro = (Landscape = Flat" AT(1) ") Level Farm = (Landscape = Green" AT(1) ")"),
    };
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        start_with("Level Farm = (Landscape = Flat" AT(1) ")");
        mark("Farm", 1);
        save_with(changes[i]);
        assert_mark("Farm", 1);
        assert_mark("Intro", 0);
    }
}

static void a_level_that_keeps_its_name_may_change_wholly(void **state) {
    (void)state;
    start_with("Level A = (Landscape = Flat" AT(1) ") Level B = (Landscape = Flat" AT(2) ")");
    mark("A", 1);
    mark("B", 2);
    save_with("Level A = (Landscape = Flat" AT(2) ") Level B = (Landscape = Flat" AT(3) ")");
    assert_mark("A", 1);
    save_with("Level A = (Landscape = Hills) Level B = (Landscape = Flat" AT(4) ")");
    assert_mark("A", 1);
    assert_mark("B", 2);
}

static void unclear_edits_stay_unseen_until_they_are_assigned(void **state) {
    (void)state;
    static const char *const changes[] = {
        "Level Intro = (Landscape = Flat) Level Ranch = (Landscape = Flat)",
        "Level Intro = (Landscape = Hills) Level Ranch = (Landscape = Hills)"};
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        start_with("Level Farm = (Landscape = Flat)");
        mark("Farm", 1);
        write_game(LANDS "%s", changes[i]);
        assert_outcome(test_script("g.gdl --world w 2>&1", ""), 0, "put \"SavedAs\" = \"Farm\" in");
        assert_mark("Intro", 0);
        assert_mark("Ranch", 0);
        mark("Ranch", 2);
        save_with("Level Farm = (Landscape = Flat)"
                  "Level Ranch = (Landscape = Hills Attr = (\"SavedAs\" = \"Farm\"))");
        assert_mark("Ranch", 1);
        save_with(changes[i]);
        assert_mark("Ranch", 2);
        save_with("Level Farm = (Landscape = Flat)");
        assert_mark("Farm", 1);
    }
}

static EngineScene *reload(EngineScene *scene, const char *levels) {
    EngineReloadFailure failure;
    write_game(LANDS "%s", levels);
    EngineScene *next = engine_scene_reload(scene, &failure);
    assert_non_null(next);
    engine_scene_close(scene);
    return next;
}

static void assert_level(const EngineScene *scene, const char *name, const char *key) {
    assert_string_equal(engine_scene_level(scene)->name, name);
    assert_string_equal(engine_scene_level_key(scene, engine_scene_level(scene)), key);
}

static void a_reload_stays_in_the_level_and_keeps_its_key(void **state) {
    (void)state;
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "g.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    start_with("Level Farm = (Landscape = Flat)");
    EngineScene *scene =
        reload(engine_scene_open(&options, &(CoreError){0}),
               "Level Farm = (Landscape = Hills) Level Ranch = (Landscape = Flat)");
    assert_level(scene, "Ranch", "Farm");
    assert_null(engine_scene_notice(scene));
    scene = reload(scene, "Level Farm = (Landscape = Hills)");
    assert_level(scene, "Farm", "Farm 2");
    scene = reload(scene, "Level A = (Landscape = Hills) Level B = (Landscape = Hills)");
    assert_level(scene, "A", "A");
    assert_contains(engine_scene_notice(scene), "\"SavedAs\" = \"Farm 2\"");
    engine_scene_close(scene);
}

enum { PLACES = 6, NAMES = 9, STEPS = 150 };

// Each place is a level, known by its spawn point. Its name is a number, or -1 while it is absent.
typedef struct {
    int names[PLACES], first;
    int color;
} Draft;

static void change_draft(Draft *draft, TestRandom *random) {
    int change = test_random_int(random, 0, 2), place = test_random_int(random, 1, PLACES - 1);
    draft->first = test_random_int(random, 0, PLACES - 1);
    if (change == 0) draft->color++;
    if (change == 1) draft->names[place] = -1;
    for (int i = test_random_int(random, 1, 4); change == 2 && i > 0; i--) {
        int name = test_random_int(random, 0, NAMES - 1);
        place = test_random_int(random, 0, PLACES - 1);
        for (int other = 0; draft->names[place] >= 0 && other < PLACES; other++)
            if (draft->names[other] == name) draft->names[other] = draft->names[place];
        if (draft->names[place] >= 0) draft->names[place] = name;
    }
}

static EngineScene *reload_draft(EngineScene *scene, const Draft *draft) {
    TestText text = {0};
    test_print(&text, "Landscape L = Heightmap(Plane 0 \"#%06x\" AirVoxel)\n", draft->color);
    for (int i = 0; i < PLACES; i++) {
        int place = (draft->first + i) % PLACES;
        if (draft->names[place] >= 0)
            test_print(&text, "Level N%d = (Landscape = L PlayerSpawnPoint = (%d, 9, 0))\n",
                       draft->names[place], place);
    }
    scene = reload(scene, text.bytes);
    free(text.bytes);
    return scene;
}

static void keys_outlast_any_run_of_renames_removals_and_undos(void **state) {
    (void)state;
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "g.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    start_with("Level Before = (Landscape = Hills)");
    TestRandom random = {11};
    Draft drafts[STEPS] = {{.names = {0, 1, 2, 3, 4, 5}}};
    EngineScene *scene = reload_draft(engine_scene_open(&options, &(CoreError){0}), &drafts[0]);
    for (int step = 1; step < STEPS; step++) {
        bool is_undo = test_random_int(&random, 0, 3) == 0;
        drafts[step] = drafts[is_undo ? test_random_int(&random, 0, step - 1) : step - 1];
        if (!is_undo) change_draft(&drafts[step], &random);
        scene = reload_draft(scene, &drafts[step]);
        for (int i = 0; i < gdl_game_level_count(engine_scene_game(scene)); i++) {
            const GdlLevel *level = gdl_game_level(engine_scene_game(scene), i);
            const char key[] = {'N', (char)('0' + (int)level->spawn_point.x), '\0'};
            assert_string_equal(engine_scene_level_key(scene, level), key);
        }
    }
    engine_scene_close(scene);
}

static void swapping_voxels_and_back_restores_the_cells(void **state) {
    (void)state;
    static const char game[] = "Voxel %s = \"%s\" Voxel %s = \"#222\" Landscape L = AirVoxel";
    write_game(game, "A", "#111", "B");
    assert_edits("g.gdl --world w", "box 1 50 0 1 90 40 A\nsphere 3 70 0 20 B\nset 1 50 0 A\n");
    write_game(game, "B", "#333", "A");
    assert_edits("g.gdl --world w", "set 2 50 0 A\n");
    write_game(game, "C", "#444", "D");
    assert_edits("g.gdl --world w", "set 4 50 0 C\n");
    write_game(game, "A", "#111", "B");
    assert_edits("g.gdl --world w", "");
    assert_export("w" ROW, "1 50 0 111111\n2 50 0 111111\n3 50 0 222222\n4 50 0 444444\n");
    assert_outcome(test_command("verify w"), 0, "ok");
}

#define POLE(height, color) "Box((0, 0, 0) (0, " #height ", 0) \"" color "\" AirVoxel)"
#define OAKS(color) " Scatter(Plane 0 12 0.5 " POLE(4, color) ")"
#define FIRS(color) " Scatter(Plane 10 12 0.7 " POLE(6, color) ")"
#define ROCKS " Scatter(Plane 20 12 0.5 Sphere((0, 0, 0) 1 \"#999\" AirVoxel))"

// A checksum of where the cells at this height are.
static unsigned long sites_of(const char *scene, int y) {
    char words[256];
    (void)snprintf(
        words, sizeof words,
        "export %s --box -60,%d,-60,60,%d,60 -o - | cut -d' ' -f1,3 | LC_ALL=C sort | cksum", scene,
        y, y);
    TestProcess process = test_command(words);
    char *size;
    unsigned long sum = strtoul(process.out, &size, 10);
    assert_true(strtoul(size, NULL, 10) > 100);
    test_process_free(&process);
    return sum;
}

static void save_land(const char *scatters) {
    write_game("Landscape L = Over(AirVoxel %s)", scatters);
    assert_edits("g.gdl --world w", "");
}

static void no_change_moves_a_worlds_things(void **state) {
    (void)state;
    static const char *const changes[] = {
        FIRS("#063") OAKS("#283"),
        ROCKS FIRS("#064") OAKS("#284"),
        OAKS("#064") FIRS("#284"),
        " Scatter(Plane 0 12 0.5 Seed(77) " POLE(5, "#285") ")" FIRS("#063"),
        OAKS("#283") FIRS("#063"),
    };
    save_land(OAKS("#283") FIRS("#063"));
    unsigned long oaks = sites_of("w", 0), firs = sites_of("w", 10);
    assert_int_equal(oaks, sites_of("g.gdl", 0));
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        save_land(changes[i]);
        assert_int_equal(sites_of("w", 0), oaks);
        assert_int_equal(sites_of("g.gdl --world w", 10), firs);
    }
    write_game("Landscape Oak = %s Landscape New = Over(%s Scatter(Plane 0 12 0.5 Landscape(Oak)))",
               POLE(4, "#28F"), FIRS("#063"));
    assert_int_equal(sites_of("g.gdl --world w", 0), oaks);
    assert_int_equal(sites_of("g.gdl --world w", 10), firs);
}

static void a_removed_scatter_returns_to_its_sites(void **state) {
    (void)state;
    save_land(FIRS("#063") OAKS("#283"));
    unsigned long oaks = sites_of("w", 0);
    save_land(FIRS("#063"));
    save_land(FIRS("#063") ROCKS);
    unsigned long rocks = sites_of("w", 21);
    assert_int_not_equal(rocks, oaks);
    save_land(OAKS("#284") FIRS("#063") ROCKS);
    assert_int_equal(sites_of("w", 0), oaks);
    assert_int_equal(sites_of("w", 21), rocks);
}

// The file was saved by the first release, from the text below with its leaves in #283.
static void a_forest_of_generator_1_stays_when_it_is_recoloured(void **state) {
    (void)state;
    static const char trees[] =
        "Landscape T = Box((0,0,0) (0,4,0) \"#753\" Sphere((0,5,0) 2.6 \"%s\" AirVoxel))\n"
        "Landscape %s = Over(Heightmap(Plane 0 \"#5A4\" AirVoxel) Scatter(Plane 0 12 0.5 %s "
        "Landscape(T)))\n";
    const unsigned long released = 3798942803;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/world/generator-1.world", "w"), 0, "");
    assert_int_equal(sites_of("w", 0), released);
    write_game(trees, "#284", "Renamed", "");
    assert_int_equal(sites_of("g.gdl --world w", 0), released);
    assert_edits("g.gdl --world w", "");
    assert_int_equal(sites_of("w", 0), released);
    assert_mark("Renamed", 1);

    write_game(trees, "#283", "L", "");
    assert_int_not_equal(sites_of("g.gdl", 0), released);
    assert_outcome(
        test_command("info g.gdl"), 0,
        "g.gdl:2:55: Seed(1)\n    as generator 1 placed it: Seed(-5182612979363516300)\n");
    write_game(trees, "#F00", "L", "Seed(-5182612979363516300)");
    assert_int_equal(sites_of("g.gdl", 0), released);
}

static void a_sketch_estimates_the_share_of_traits_in_common(void **state) {
    (void)state;
    TestRandom random = {3};
    double bias = 0;
    for (int trial = 0; trial < 200; trial++) {
        int most = trial % 2 ? 10 : 300, shared = test_random_int(&random, 1, most);
        int own[2] = {test_random_int(&random, 0, most), test_random_int(&random, 0, most)};
        EngineSketch common = {0}, sketches[2] = {0};
        for (int i = 0; i < shared; i++) engine_sketch_add(&common, test_random_bits(&random));
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < own[side]; i++)
                engine_sketch_add(&sketches[side], test_random_bits(&random));
            engine_sketch_join(&sketches[side], &common);
        }
        double error = engine_sketch_likeness(&sketches[0], &sketches[1]) -
                       (double)shared / (shared + own[0] + own[1]);
        assert_close(error, 0, most == 10 ? 0 : 0.3);
        bias += error / 200;
    }
    assert_close(bias, 0, 0.02);
}

static void a_ledger_that_is_cut_short_is_refused(void **state) {
    (void)state;
    EngineEntry entry = {"Ranch", "Farm", 2, 0, {.digest = 5, .facets = {{{7, 9}, 2}}}};
    EngineVerdict verdict = {11, &(int){0}, 1};
    EngineLedger whole = {2, {&entry, 1, 1}, {&verdict, 1, 1}, {0}};
    CoreBytes blob;
    CoreError error;
    assert_true(engine_ledger_encode(&whole, &blob, &error));
    for (size_t size = 1; size <= blob.size; size++) {
        EngineLedger ledger = {0};
        bool is_read = engine_ledger_decode(&ledger, (CoreBytes){blob.bytes, size}, &error);
        assert_int_equal(is_read, size == blob.size || size == blob.size - 16);
        if (is_read) assert_string_equal(ledger.entries.at[0].value, "Farm");
        engine_ledger_free(&ledger);
    }
    core_bytes_free(&blob);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_level_that_is_copied_and_retouched_keeps_its_edits),
        test_in_folder(a_renamed_level_is_known_by_its_likeness),
        test_in_folder(names_may_be_swapped_and_passed_along),
        test_in_folder(a_level_that_keeps_its_name_may_change_wholly),
        test_in_folder(unclear_edits_stay_unseen_until_they_are_assigned),
        test_in_folder(a_reload_stays_in_the_level_and_keeps_its_key),
        test_in_folder(keys_outlast_any_run_of_renames_removals_and_undos),
        test_in_folder(swapping_voxels_and_back_restores_the_cells),
        test_in_folder(no_change_moves_a_worlds_things),
        test_in_folder(a_removed_scatter_returns_to_its_sites),
        test_in_folder(a_forest_of_generator_1_stays_when_it_is_recoloured),
        cmocka_unit_test(a_sketch_estimates_the_share_of_traits_in_common),
        cmocka_unit_test(a_ledger_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
