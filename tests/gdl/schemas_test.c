// What `check` makes of a mod: schemas, Replace, and names that are written out.
#include "game/hud/style.h"
#include "gdl/behavior/styles.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

typedef struct {
    const char *text;    // With ' for ", and @ before the place of its one message.
    const char *message; // NULL if it has none.
} Row;

// `start` is one line.
static void check_rows(const char *start, const Row *rows, size_t count) {
    for (const Row *row = rows; row < rows + count; row++) {
        TestText text = {0}, expected = {0};
        test_print(&text, "%s\n", start);
        for (const char *at = row->text; *at; at++)
            if (*at != '@') test_print(&text, "%c", *at == '\'' ? '"' : *at);
        if (row->message)
            test_print(&expected, "2:%d: %s\n", (int)strcspn(row->text, "@") + 1, row->message);
        assert_gdl_messages(text.bytes, row->message ? expected.bytes : "");
        free(text.bytes);
        free(expected.bytes);
    }
}

static void test_slips_in_a_mod_of_survival(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Data Recipe T = ('Makes' = 'Torch' 'Needs' = Map('Dirt', 1))", NULL},
        {"Data Recipe T = ('Makes' = 'Torch' 'Needs' = Map(@'Drit', 1))",
         "warning: no Item or Voxel is named 'Drit'; did you mean 'Dirt'?"},
        {"Data Recipe Dirt = (Extends = Torch 'At' = @'Workbnch')",
         "warning: no Voxel is named 'Workbnch'; did you mean 'Workbench'?"},
        {"Data Recipie @Dirt = ('Needs' = Map('Sand', 1))",
         "warning: nothing lists Data of the kind 'Recipie'; did you mean 'Recipe'?"},
        {"Data Recipe Dirt = ('Needs' = @List('Sand', 1))",
         "warning: \"Needs\" should be a map, not a list"},
        {"Data Recipe Dirt = (@'Neds' = Map('Sand', 1))",
         "warning: no Recipe has the key \"Neds\"; did you mean 'Needs'?"},
        {"Data Recipe @Dirt = ()", "warning: this Recipe needs \"Needs\""},
        {"Data Recipe @Torhc = ('Needs' = Map('Sand', 1))",
         "warning: with no \"Makes\", this Recipe's name is used, but no Item or Voxel is named "
         "'Torhc'; did you mean 'Torch'?"},
        {"Voxel Tin = (Attr = ('Tool' = @'Pik'))",
         "warning: expected \"Pick\", \"Axe\", \"Shovel\" or \"None\", but found \"Pik\"; did you "
         "mean 'Pick'?"},
        {"Voxel Beet = (Attr = ('Grows' = @'Beeet'))",
         "warning: no Voxel is named 'Beeet'; did you mean 'Beet'?"},
        {"NPC Goat = (Extends = Sheep Attr = ('Young' = @'Lamm'))",
         "warning: no NPC is named 'Lamm'; did you mean 'Lamb'?"},
    };
    check_rows("Include survival", rows, CORE_COUNT(rows));
}

static void test_schemas(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Data Dish A = ('Like' = 'A' 'Icon' = 'Egg' 'Steps' = List(1, Map('Egg', true), None))",
         NULL},
        {"Data Dish A = ('Steps' = List(Map('Egg', @2)))",
         "warning: a value of \"Steps\" should be true or false, not a number"},
        {"Data Dish A = ('Steps' = List(@'x'))",
         "warning: a member of \"Steps\" should be a number or a map, not a string"},
        {"Data Dish Soup = ('Like' = @'Suop') Data Dish B = (Extends = Soup)",
         "warning: no Dish is named 'Suop'; did you mean 'Soup'?"},
        {"Data Dish A = ('Icon' = @'Eggs')",
         "warning: no Picture is named 'Eggs'; did you mean 'Egg'?"},
        {"Data Dish A = (@'Price' = 1)", "warning: no Dish has the key \"Price\"; to add it, write "
                                         "Schema Dish = (\"Price\" = Any)"},
        {"Data Dish A = ('Price' = 1 'Like' = 2) Schema Dish = ('Price' = Any 'Like' = Number)",
         NULL},
        {"Schema voxel = ('Toughness' = Number) Voxel V = (Attr = ('Other' = 1 'Toughness' = "
         "@'very'))",
         "warning: \"Toughness\" should be a number, not a string"},
        {"Function F = Definitions('Dish')", NULL},
        {"Data Wave A = () Data Waev @B = () Data Cave C = () Function F = Definitions('Wave')",
         "warning: nothing lists Data of the kind 'Waev'; did you mean 'Wave'?"},
        {"Schema B = ('x' = @Numbr)",
         "error: 'Numbr' is no type, and no kind of definition; did you mean 'Number'?"},
        {"Schema B = ('x' = Any @'x' = Any)", "error: \"x\" is already given at 2:13"},
        {"Schema B = ('x' = @'y' = Any)", "error: expected what it holds, such as Number, Item or "
                                          "List(String), but found the string \"y\""},
        {"Schema B = ('x' = Map(Any@))", "error: expected ',', but found ')'"},
    };
    check_rows("Voxel Egg = \"#FFE\" Schema Dish = (\"Like\" = Dish \"Icon\" = Picture "
               "\"Steps\" = List(Number or Map(Voxel, Boolean)))",
               rows, CORE_COUNT(rows));
}

static void test_replace(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Replace Voxel Egg = '#000' Replace Voxel Egg = '#111'", NULL},
        {"Function F(a) = a Replace Function F(a, b) = a + b Function G = F(1, 2)", NULL},
        {"Replace Voxel @Eg = '#000'", "error: Voxel 'Eg' is not defined before this, so it cannot "
                                       "be replaced; did you mean 'Egg'?"},
        {"Replace @Game = ()", "error: the Game is not defined before this, so it cannot be "
                               "replaced; put Replace after the Include"},
        {"Voxel @Egg = '#000'", "error: Voxel 'Egg' is already defined at 1:7"},
        {"BehaviorTree T = Link\nReplace BehaviorTree Replace = Link\nSchema BehaviorTree Schema = "
         "Action Wait(1)",
         NULL},
    };
    check_rows("Voxel Egg = \"#FFE\"", rows, CORE_COUNT(rows));
}

static void test_every_form_can_be_replaced(void **state) {
    (void)state;
    CoreBytes file;
    assert_true(core_file_read(test_every_form_path, 1 << 20, &file, &(CoreError){0}));
    TestGame once, twice;
    test_game_load_bytes(&once, file.bytes, file.size);
    // Each definition again, with Replace before the first word of its line.
    TestText text = {0};
    test_print(&text, "%s\n", (const char *)file.bytes);
    const char *line = (const char *)file.bytes;
    for (int number = 1, next = 0; *line; number++) {
        const int length = (int)strcspn(line, "\n");
        const bool is_head = next < gdl_game_definition_count(once.game) &&
                             gdl_game_definition(once.game, next).place.line == number;
        next += is_head;
        test_print(&text, "%s%.*s\n", is_head ? "Replace " : "", length, line);
        line += length + (line[length] != '\0');
    }
    test_game_load(&twice, text.bytes);
    char *expected = test_game_describe(&once), *actual = test_game_describe(&twice);
    assert_string_equal(actual, expected);
    free(expected);
    free(actual);
    free(text.bytes);
    test_game_free(&once);
    test_game_free(&twice);
    core_bytes_free(&file);
}

static void test_names_that_are_written_out(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Screen S = Slot(Self, 0 'Accepts' = @'Coinn')",
         "warning: no Item, Voxel or attribute is named 'Coinn'; did you mean 'Coin'?"},
        {"Screen S = Slot(Self, 0 'Accepts' = List('Coin', 'Shiny', @'Gem'))",
         "warning: no Item, Voxel or attribute is named 'Gem'"},
        {"Rule R = For Level Action Self.SetAttr('Music', If(Self.Time() > 9, @'Nigt', ''))",
         "warning: \"Nigt\" is not a built-in tune, a .wav or an .ogg; did you mean 'Night'?"},
        {"Player = (Attr = ('Music' = @'Nite'))",
         "warning: \"Nite\" is not a built-in tune, a .wav or an .ogg; the tunes are Meadow, "
         "Night, March, Forge or Stars"},
        {"Rule R = For Player Action Self.Hud.Icon('I', @'Con')",
         "warning: no Voxel, Item or NPC is named 'Con'; did you mean 'Coin'?"},
        {"Rule R = For Player Action Self.Hud.Style('I', Map('Image', @'Con', 'X', None))",
         "warning: no Voxel, Item or NPC is named 'Con'; did you mean 'Coin'?"},
        {"Rule R = For Player Action Self.Hud.Style('I', Map(@'Colour', '#' + 123))",
         "warning: a style has no key 'Colour'; did you mean 'Color'?"},
        {"Rule R = For Player Action Self.Hud.Style('I', Map('Scale', @0))",
         "warning: \"Scale\" is a number from 0.25 to 8"},
        {"Function F = Map('a' @= 1)",
         "error: a Map has a comma after each key, as in Map(\"Log\", 2, \"Coal\", 1)"},
        {"Data A B = ('x' = Map('a', 1, 'b'@: 2))",
         "error: a Map has a comma after each key, as in Map(\"Log\", 2, \"Coal\", 1)"},
        {"Screen S = Panel(@Title = 'x')",
         "error: this name needs double quotes: write \"Title\" ="},
        {"Screen S = Slots(Self, @Whole = true)",
         "error: this name needs double quotes: write \"Whole\" ="},
        {"@Game = (FixedSeed = true RandomSeed = true)",
         "error: the Game cannot have both a FixedSeed and a RandomSeed"},
    };
    check_rows("Voxel Coin = (Attr = (\"Shiny\" = true))", rows, CORE_COUNT(rows));
}

static void test_style_keys_have_the_numbers_that_saves_hold(void **state) {
    (void)state;
    static const char *const names[GAME_STYLE_KEYS] = {
        [GAME_STYLE_ANCHOR] = "Anchor",
        [GAME_STYLE_X] = "X",
        [GAME_STYLE_Y] = "Y",
        [GAME_STYLE_SCALE] = "Scale",
        [GAME_STYLE_WIDTH] = "Width",
        [GAME_STYLE_COLOR] = "Color",
        [GAME_STYLE_BACKGROUND] = "Background",
        [GAME_STYLE_OPACITY] = "Opacity",
        [GAME_STYLE_SECONDS] = "Seconds",
        [GAME_STYLE_RANGE] = "Range",
        [GAME_STYLE_LIFT] = "Lift",
        [GAME_STYLE_THROUGH_WALLS] = "ThroughWalls",
        [GAME_STYLE_DISTANCE] = "Distance",
        [GAME_STYLE_IN_VIEW] = "InView",
        [GAME_STYLE_ON_MAP] = "OnMap",
        [GAME_STYLE_ROUND] = "Round",
        [GAME_STYLE_TURNS] = "Turns",
        [GAME_STYLE_CEILING] = "Ceiling",
        [GAME_STYLE_IMAGE] = "Image",
        [GAME_STYLE_TEXT] = "Text",
    };
    for (int i = 0, key = 0; i < GAME_STYLE_KEYS; i++) {
        const GdlValue name = {GDL_TYPE_STRING, .string = names[i]};
        assert_true(gdl_find_style_key(&name, &key, &(CoreError){0}));
        assert_int_equal(key, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_slips_in_a_mod_of_survival),
        cmocka_unit_test(test_schemas),
        cmocka_unit_test(test_replace),
        cmocka_unit_test(test_every_form_can_be_replaced),
        cmocka_unit_test(test_names_that_are_written_out),
        cmocka_unit_test(test_style_keys_have_the_numbers_that_saves_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
