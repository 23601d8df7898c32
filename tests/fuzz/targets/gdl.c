// Games: read, checked, their landscapes compiled, played for a few ticks and drawn.
#include "gdl/behavior/builtins.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/scenes.h"
#include "tests/fuzz/target.h"
#include "tests/support/atlases.h"
#include "tests/support/gdl_games.h"

#include <glob.h>
#include <stdlib.h>

enum { TICKS = 4, MAX_LEVELS = 3 };

void fuzz_prepare(void) {
    fuzz_write_scenes();
    test_write_png("icon.png", TEST_QUARTERS(4, 0xff0000ff, 0x00ff0080, 0, 0xffffffff));
    test_write_text("part.gdl", "Voxel Chalk = \"#EEE\"\n");
}

// Backwards, to end in the first.
static bool visit_levels(EngineScene *scene) {
    const GdlGame *game = engine_scene_game(scene);
    for (int i = core_min(gdl_game_level_count(game), MAX_LEVELS) - 1; i >= 0; i--) {
        if (!engine_scene_enter_level(scene, gdl_game_level(game, i))) return false;
        fuzz_check_source(engine_scene_source(scene), core_cell(1, 2, -3));
    }
    return true;
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    test_write_file("game.gdl", bytes, size);
    EngineSceneOptions options = fuzz_scene_options("game.gdl");
    EngineScene *scene = engine_scene_read(&options, &(CoreError){0});
    bool is_sound = scene != NULL;
    if (scene && engine_scene_game(scene) && engine_scene_level(scene))
        is_sound = visit_levels(scene) &&
                   fuzz_play(scene, &(EngineGameOptions){.traced_kind = "Level"}, TICKS, error);
    engine_scene_close(scene);
    return is_sound;
}

static void write_seed(const char *folder, const char *prefix, const char *name, const char *text) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s%s", folder, prefix, name);
    test_write_text(path, text);
}

static void write_whole(const char *folder, const char *name, const char *text) {
    write_seed(folder, "file_", name, text);
}

// A page's examples build on each other, so they make one seed.
static void write_examples(const char *folder, const char *name, const char *page) {
    static const char opening[] = "```gdl\n";
    TestText game = {0};
    for (const char *start = page; (start = strstr(start, opening));) {
        start += strlen(opening);
        const char *end = strstr(start, "```");
        assert_non_null(end);
        test_print(&game, "%.*s", (int)(end - start), start);
    }
    if (game.bytes) write_seed(folder, "page_", name, game.bytes);
    free(game.bytes);
}

static void write_from(const char *folder, const char *pattern,
                       void (*write)(const char *folder, const char *name, const char *text)) {
    glob_t files;
    assert_int_equal(glob(test_path(VOXKILN_SOURCE_DIR, pattern).text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        CoreBytes file = test_read_file(files.gl_pathv[i]);
        write(folder, strrchr(files.gl_pathv[i], '/') + 1, (const char *)file.bytes);
        core_bytes_free(&file);
    }
    globfree(&files);
}

static const char *argument_for(const GdlParameter *parameter) {
    switch (parameter->naming) {
    case GDL_NAMES_ANYTHING:
        break;
    case GDL_NAMES_KIND:
    case GDL_NAMES_ITEM:
    case GDL_NAMES_STACK:
        return "\"Box\"";
    case GDL_NAMES_SPAWNED_KIND:
        return "\"Fly\"";
    case GDL_NAMES_LEVEL:
        return "\"Yard\"";
    case GDL_NAMES_SCREEN:
        return "\"Menu\"";
    case GDL_NAMES_OUTCOME:
        return "\"won\"";
    case GDL_NAMES_DAMAGE_LOOK:
        return "\"Cracks\"";
    case GDL_NAMES_EVENT:
        return "\"Used\"";
    case GDL_NAMES_SOUND:
        return "\"jump\"";
    default:
        return "\"#F80\"";
    }
    if (parameter->types & GDL_TYPE_INT) return "2";
    if (parameter->types & GDL_TYPE_POSITION) return "(2, -1, -3)";
    if (parameter->types & GDL_TYPE_STRING) return "\"Lid\"";
    if (parameter->types & GDL_TYPE_MAP) return "Map(\"Box\", 2)";
    if (parameter->types & GDL_TYPE_LIST) return "List(\"Box\", 2)";
    return parameter->types & GDL_TYPE_OBJECT ? "Player" : "true";
}

static void print_call(TestText *game, const GdlBuiltin *builtin) {
    char signature[GDL_SIGNATURE_BYTES];
    gdl_builtin_signature(builtin, signature);
    if (builtin->receiver & GDL_TYPE_LIST)
        test_print(game, "List(1, 2, 3).%s(", builtin->name);
    else if (builtin->receiver & GDL_TYPE_MAP)
        test_print(game, "Map(\"Lid\", List(1), Self, 2).%s(", builtin->name);
    else if (builtin->receiver & GDL_TYPE_STRING)
        test_print(game, "\"Lid\".%s(", builtin->name);
    else if (builtin->receiver & GDL_TYPE_POSITION)
        test_print(game, "(1, 2, 3).%s(", builtin->name);
    else
        test_print(game, "%.*s(", (int)strcspn(signature, "("), signature);
    if (builtin->binds_name) test_print(game, "x, ");
    for (int i = 0; i < gdl_builtin_parameter_count(builtin) + builtin->is_variadic; i++)
        test_print(game, "%s%s", i ? ", " : "", argument_for(gdl_builtin_parameter(builtin, i)));
    test_print(game, ")");
}

// In a small game a change is likely to fall on the call, and is quick to try.
static void write_call(const char *folder, const GdlBuiltin *builtin) {
    static const char *const forms[][2] = {
        [GDL_ROLE_QUERY] = {"Action Self.SetAttr(\"Kept\", ", ")"},
        [GDL_ROLE_ACTION] = {"Action ", ""},
        [GDL_ROLE_DECORATOR] = {"Decorator(", ") Action Wait(0.02)"},
    };
    TestText game = {0};
    test_print(
        &game,
        "Landscape Land = Box((0, 0, -3) (1, 0, -3) Item(Box) "
        "Heightmap(Plane 0 \"#888\" AirVoxel))\n"
        "Level Yard = (Landscape = Land Attr = (\"WakeDistance\" = 16))\n"
        "Item Box = (Appearance = (\"Fill\" = true) Parts = (\"Lid\" = (\"Fill\" = true)))\n"
        "Data Lid Lid = (\"Lid\" = Map(1, List(2)))\n"
        "Screen Menu(a, b, c) = Button(a) Action Self.SetAttr(\"Kept\", b)\n"
        "NPC Fly = (Appearance = () Attr = (\"Idle\" = true))\n"
        "Player = (Appearance = () Inventory = (\"Lid\" = Box) Attr = (\"Slots\" = 4\n"
        "  \"Stacks\" = List(None, None, Map(\"Kind\", \"Box\", \"Count\", 5, \"Lid\", 1))))\n"
        "Handler Try = On(\"Spawned\") Sequence(Condition(!Self.Attr(\"Idle\")) %s",
        forms[builtin->role][0]);
    print_call(&game, builtin);
    test_print(&game, "%s)\n", forms[builtin->role][1]);
    write_seed(folder, "good_", builtin->name, game.bytes);
    free(game.bytes);
}

static void write_land(const char *folder, const char *name, const char *form) {
    TestText game = {0};
    test_print(&game, "Include \"part.gdl\"\nLandscape Land = %s\n", form);
    write_seed(folder, "good_land_", name, game.bytes);
    free(game.bytes);
}

void fuzz_write_seeds(const char *folder) {
    static const char *const sources[] = {"scenes/*.gdl", "scenes/*/*.gdl", "tests/fuzz/*.gdl"};
    static const char *const lands[][2] = {
        {"hills", "Sea(-4 \"#24C\" Heightmap(Add(Noise(128, 25) Offset(5, -1, 0) Noise(16, 8, -2)) "
                  "Voxel(Chalk) AirVoxel))"},
        {"maps", "Heightmap(Max(Multiply(Ridge(Noise(30, 1)) Plane 9) Min(Slope(Noise(9, 2)) "
                 "Curve(Noise(20, 9) (-10, 0) (10, 1.5)))) Voxel(Chalk) AirVoxel)"},
        {"caves", "Volumemap(Add(Noise(40, 4) Noise(9, 3, 9, 1) Depth(Plane 2) Column(Plane 1)) "
                  "(1, 8, Voxel(Chalk)) Areamap(Noise(4, 1) (0.9, 1, \"#F00\") AirVoxel))"},
        {"shapes", "Over(Box((0, 0, 0) (2, 4, 1) \"#642\" Sphere((0, 6, 0) 3 \"#282\" AirVoxel)) "
                   "Offset(1, 0, -4) Model(\"hut.vox\" (0, 2, 0) AirVoxel))"},
        {"scatter", "Scatter(Noise(20, 3) 12 0.5 Where(Noise(9, 1) 0, 9) "
                    "Sphere((0, 2, 0) 2 Voxel(Chalk) AirVoxel))"},
    };
    for (size_t i = 0; i < CORE_COUNT(sources); i++) write_from(folder, sources[i], write_whole);
    write_from(folder, "docs/*.md", write_examples);
    for (size_t i = 0; i < CORE_COUNT(lands); i++) write_land(folder, lands[i][0], lands[i][1]);
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++)
        write_call(folder, builtin);
}
