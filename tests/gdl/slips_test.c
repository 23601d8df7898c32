// Text that loads, but might not mean what its author did.
#include "core/base/spelling.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

// `part` is NULL if there must be no message.
static void check_only_message(const char *source, const char *part) {
    TestGame loaded;
    test_game_load(&loaded, source);
    if (gdl_game_message_count(loaded.game) != (part != NULL))
        fail_msg("%s has %d messages", source, gdl_game_message_count(loaded.game));
    if (part) assert_contains(gdl_game_message(loaded.game, 0)->text, part);
    test_game_free(&loaded);
}

#define RULE "Rule R = For Player "
#define PLAYER " Player = ()"

static void a_comma_that_may_split_a_number_is_a_warning(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"Heightmap H = Noise(64,1,5)", "warning: this Noise is read as (sx, sz, weight)"},
        {"Heightmap H = Noise(2,5, 50)", "this Noise is read as"},
        {"Heightmap H = Noise(1,500, 50)", "this Noise is read as"},
        {"Volumemap V = Noise(12,5, 1,5)", "is read as (sx, sy, sz, weight)"},
        {"Heightmap H = Noise(1,000, 50)", "1:21: warning: '1,000' is read as two numbers"},
        {"Heightmap H = Offset (1,000, 5) Plane 0", "'1,000' is read"},
        {RULE "Condition(Random(0,05))" PLAYER, "'0,05' is read"},
        {RULE "Action Self.WalkTo((0,1,5), 2,5)" PLAYER, "this is read as two arguments"},
        {RULE "Condition(List(1,5, 2,5))" PLAYER, "this is read as two arguments"},
        {"Heightmap H = Add(Noise(64,32,5) Noise(64,5) Noise(64, 1, 5))", NULL},
        {"Volumemap V = Noise(64,8,64,1)", NULL},
        {"Heightmap H = Offset (0,1,5) Offset (000,010,020) Curve(Plane 0 (0,1) (2,5))", NULL},
        {"Landscape L = Areamap(Plane 0 (0,1, AirVoxel) AirVoxel)", NULL},
        {RULE "Condition(List(1,5,2).Length() + Random(0,5) + Clamp(1, 0,5))" PLAYER, NULL},
    };
    for (size_t i = 0; i < CORE_COUNT(rows); i++) check_only_message(rows[i][0], rows[i][1]);
}

static void a_range_that_is_too_long_is_an_error(void **state) {
    (void)state;
    check_only_message(RULE "Condition(Range(65536))" PLAYER, NULL);
    check_only_message(RULE "Condition(Range(65537))" PLAYER, "error: a list has at most 65536");
}

static void a_part_has_the_colour_of_its_object(void **state) {
    (void)state;
    static const struct {
        const char *whole, *part;
        uint32_t color;
    } rows[] = {
        {"\"Palette\" = \"#f00 #0f0\" \"Chunk\" = \"2\"", "\"Fill\" = true", 0xff0000},
        {"\"Palette\" = \"Gold\"", "\"Fill\" = true", 0xffcc00},
        {"\"Palette\" = \"#f00\" \"Color\" = \"#00f\"", "\"Fill\" = true", 0x0000ff},
        {"\"Palette\" = \"#f00\"", "\"Fill\" = true \"Color\" = \"#0f0\"", 0x00ff00},
        {"\"Color\" = \"#00f\"", "\"Fill\" = true \"Palette\" = \"#0f0\"", 0x00ff00},
        {"\"Model\" = \"white.vox\"", "\"Fill\" = true", 0xffffff},
        {"\"Model\" = \"white.vox\"", "\"Chunk\" = \"1\"", 0xffffff},
        {"", "\"Fill\" = true", 0x00ffff},
    };
    for (size_t i = 0; i < CORE_COUNT(rows); i++) {
        char source[256];
        (void)snprintf(source, sizeof source,
                       "Voxel Gold = \"#fc0\" Item I = (Appearance = (%s) Parts = (\"P\" = (%s)))",
                       rows[i].whole, rows[i].part);
        TestGame loaded;
        test_game_load(&loaded, source);
        assert_int_equal(gdl_game_message_count(loaded.game), 0);
        const GdlPart *part = gdl_game_find(loaded.game, GDL_KIND_ITEM, "I")->object->parts[0];
        assert_int_equal(core_palette_get(&loaded.palette, part->appearance.model->cells[0])->color,
                         rows[i].color);
        test_game_free(&loaded);
    }
}

static void accents_are_the_same_in_either_form(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"\u00e9t\u00e9", "e\u0301t\u00e9"}, {"\u1ec7", "e\u0323\u0302"},
        {"\u1ec7", "\u00ea\u0323"},          {"\u0439", "\u0438\u0306"},
        {"\u30ac", "\u30ab\u3099"},          {"\ud55c", "\u1112\u1161\u11ab"}};
    for (size_t i = 0; i < CORE_COUNT(pairs); i++) {
        char source[128];
        (void)snprintf(source, sizeof source, "Voxel %s = \"#888\" Landscape L = Voxel(%s)",
                       pairs[i][1], pairs[i][0]);
        TestGame loaded;
        test_game_load(&loaded, source);
        assert_int_equal(gdl_game_message_count(loaded.game), 0);
        // Saved games know it by the form that it was defined in.
        assert_string_equal(gdl_game_find(loaded.game, GDL_KIND_VOXEL, pairs[i][0])->name,
                            pairs[i][1]);
        test_game_free(&loaded);
    }
    assert_false(core_spelling_is_same("\u00e9", "e\u0300"));
    assert_false(core_spelling_is_same("\u00e9", "\u00c9"));
    assert_false(core_spelling_is_same("a\u0301\u0308", "a\u0308\u0301"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comma_that_may_split_a_number_is_a_warning),
        cmocka_unit_test(a_range_that_is_too_long_is_an_error),
        cmocka_unit_test(a_part_has_the_colour_of_its_object),
        cmocka_unit_test(accents_are_the_same_in_either_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
