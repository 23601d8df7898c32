// What loading says of names and types in trees, of includes, and of likely slips.
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define RULE "Rule R = For Player "

static void test_names(void **state) {
    (void)state;
    assert_gdl_messages("NPC Wolf = ()\n" RULE "Condition(Self.Count(\"Wolv\", 3))",
                        "2:42: error: no Item or NPC is named 'Wolv'; did you mean 'Wolf'?\n");
    assert_gdl_messages(
        "NPC Wolf = ()\n" RULE "Action Player.Give(\"a\", \"Wolf\")",
        "2:45: error: no Item is named 'Wolf'; that is the name of the NPC at 1:5\n");
    assert_gdl_messages(RULE "Let(speed, 1) Action Self.MoveX(sped)",
                        "1:53: error: no value is named 'sped'; did you mean 'speed'?\n");
    assert_gdl_messages(RULE "Sequence(Let(a, 1) Sequence() Condition(a))",
                        "1:61: error: expected a value, but found 'a'; use Self, Player, Level, "
                        "None, true or false\n");
    assert_gdl_messages(
        "Rule R = For Level In Mon Sequence()\nLandscape L = AirVoxel Level Moon = (Landscape = L)",
        "1:23: error: no Level is named 'Mon'; did you mean 'Moon'?\n");
    assert_gdl_messages("Decorator Twice = Sequence(Child Child)\n" RULE
                        "Decorator(Twise()) Sequence()",
                        "2:31: error: no decorator is named 'Twise'; did you mean 'Twice'?\n");
    assert_gdl_messages(RULE "Child", "1:21: error: Child stands for the decorated tree, so it "
                                      "belongs in a Decorator definition\n");
    assert_gdl_messages("Decorator Once = Child", "1:11: error: the decorator Once is built in\n");
}

static void test_types_and_counts(void **state) {
    (void)state;
    assert_gdl_messages(RULE "ForEach(a, 3) Sequence()",
                        "1:32: error: ForEach needs a list or a map, not a number\n");
    assert_gdl_messages(
        "Rule R = For Level Action Self.MoveX(1)",
        "1:32: error: MoveX is called on an object, as in Self.MoveX(speed), not on the level\n");
    assert_gdl_messages(RULE "Condition(Map(Range(2), 1))",
                        "1:35: error: a map's key must be a single value, not a list\n");
    assert_gdl_messages(RULE "Action Player.Hud.Text(\"a\", 1, \"red\")",
                        "1:52: error: \"red\" is not a colour; write \"#RGB\" or \"#RRGGBB\"\n");
    assert_gdl_messages("BehaviorTree T(a, b) = Sequence()\n" RULE "Link T(1)",
                        "2:26: error: T(a, b) takes 2 arguments, not 1\n");
    assert_gdl_messages(
        "BehaviorTree T(a, a) = Action Wait(a)\nNPC N = (BehaviorTree = T)",
        "1:19: error: there is already a parameter named 'a'\n"
        "2:25: error: the tree 'T' has parameters; name a tree that gives them with Link T(...)\n");
    assert_gdl_messages(
        "Handler H(a, b, c) = On(\"Used\") Sequence()",
        "1:17: error: a handler has at most two parameters: the sender and the value\n");
}

static void test_cycles(void **state) {
    (void)state;
    assert_gdl_messages("BehaviorTree T = Link T",
                        "1:23: error: BehaviorTree 'T' refers to itself: T -> T\n");
    assert_gdl_messages("BehaviorTree A = Link B BehaviorTree B = Link C BehaviorTree C = Link A",
                        "1:71: error: BehaviorTree 'A' refers to itself: A -> B -> C -> A\n");
    assert_gdl_messages("Decorator D = Decorator(D()) Child",
                        "1:25: error: Decorator 'D' refers to itself: D -> D\n");
    assert_gdl_messages("NPC A = (Extends = B) NPC B = (Extends = A)",
                        "1:42: error: NPC 'A' refers to itself: A -> B -> A\n");
}

static void test_events(void **state) {
    (void)state;
    assert_gdl_messages(
        "Handler H = On(\"Damage\") Sequence()",
        "1:16: warning: nothing sends the event \"Damage\"; did you mean 'Damaged'?\n");
    assert_gdl_messages(
        "Handler H = On(\"Opened\") Sequence()\n" RULE "Action Self.Send(\"Opend\")",
        "2:38: warning: no Handler takes the event \"Opend\"; did you mean 'Opened'?\n");
    assert_gdl_messages("Include health\nHandler H = On(\"Dies\") Sequence()",
                        "2:16: warning: nothing sends the event \"Dies\"; did you mean 'Died'?\n");
    assert_gdl_messages("Include standard\n" RULE "Action Self.Send(\"Hook\")", "");
}

static void test_includes(void **state) {
    (void)state;
    test_write_text("a.gdl", "Include \"b.gdl\" Voxel A = \"#FFF\"");
    test_write_text("b.gdl", "Include \"a.gdl\"\nVoxel B = \"#FFF\"");
    assert_gdl_messages("Include \"a.gdl\" Include \"b.gdl\" Landscape L = Voxel(B)", "");
    assert_gdl_messages("Include \"a.gdl\" Voxel B = \"#000\"",
                        "1:23: error: Voxel 'B' is already defined at b.gdl:2:7; to take its "
                        "place, write Replace before this one\n");
}

static void test_likely_slips(void **state) {
    (void)state;
    assert_gdl_messages("Heightmap H = Noise(128, 25)+Noise(16, 2)",
                        "1:29: error: maps have no operators; write Add(a b)\n");
    assert_gdl_messages("Landscape L = Heightmap(Noise(9, 2) * 2 AirVoxel AirVoxel)",
                        "1:37: error: maps have no operators; write Multiply(a b), where Constant "
                        "2 is a map too\n");
    assert_gdl_messages(
        "Volumemap V = Add(Noise(9, 2) - Noise(3, 1))",
        "1:31: error: maps have no operators; write Add(a Multiply(b Constant -1))\n");
    assert_gdl_messages("Landscape L = Scatter(Plane 0 +9 1 Where(Noise(9, 2) -1, 1) AirVoxel)",
                        "");
    assert_gdl_messages("Landscape L = Heightmap(Plane(0) AirVoxel AirVoxel)",
                        "1:30: error: Plane takes its number with no parentheses, as in Plane 0\n");
    assert_gdl_messages("Voxel V = (Color = \"#F00\" Glow = 2)",
                        "1:12: error: this name needs double quotes: write \"Color\" =\n"
                        "1:27: error: this name needs double quotes: write \"Glow\" =\n");
}

static void test_slips_in_attributes(void **state) {
    (void)state;
    assert_gdl_messages(
        "NPC N = (Attr = (\"Kills\" = 0))\n" RULE "Condition(Self.Attr(\"Kils\") > 3)",
        "2:41: warning: nothing sets the attribute \"Kils\"; did you mean 'Kills'?\n");
    assert_gdl_messages(
        "NPC N = (Attr = (\"Kills\" = 0))\n"
        "Handler H = On(\"Used\") With(\"kills\") Sequence()",
        "2:29: warning: nothing sets the attribute \"kills\"; did you mean 'Kills'?\n");
    assert_gdl_messages(
        "NPC N = (Attr = (\"Kills\" = 0))\n" RULE "Condition(Self.Count(\"N\", 3, \"Kilsl\"))",
        "2:50: warning: nothing sets the attribute \"Kilsl\"; did you mean 'Kills'?\n");
    assert_gdl_messages(
        "NPC N = (Attr = (\"Kills\" = 0))\n" RULE
        "Action Self.SetAttr(\"Kill\", Self.Attr(\"Kills\"))",
        "2:41: warning: nothing reads the attribute \"Kill\"; did you mean 'Kills'?\n");
    assert_gdl_messages(
        "NPC N = (Attr = (\"Wieght\" = 0 \"ghost\" = true \"Mass\" = \"a lot\"))",
        "1:18: warning: nothing reads the attribute \"Wieght\"; did you mean 'Weight'?\n"
        "1:31: warning: the engine does not read \"ghost\"; did you mean 'Ghost'?\n"
        "1:55: warning: the engine ignores \"Mass\" unless it is a number\n");
    assert_gdl_messages(
        "NPC N = (Attr = (\"Light\" = 65 \"LightPower\" = 100 \"LightColor\" = \"blue\"))",
        "1:28: warning: \"Light\" runs only from 0 to 64\n"
        "1:65: warning: the engine ignores \"LightColor\" unless it is \"#RGB\" or \"#RRGGBB\"\n");
    assert_gdl_messages(RULE "Action Level.Explode((0, 0, 0), 500, 4)",
                        "1:53: warning: 'radius' of Explode runs only from 0 to 64\n");
    assert_gdl_messages(RULE "Action Level.Sound(\"bell\", 0.2, 4)",
                        "1:48: warning: 'pitch' of Sound runs only from 0.25 to 4\n");
    // A hook for mods, a name that is set through a string, and a series.
    assert_gdl_messages("NPC N = (Attr = (\"Kills\" = 0))\n" RULE
                        "Condition(Self.Attr(\"Skills\") || Self.Attr(\"Mana\"))",
                        "");
    assert_gdl_messages("NPC N = (Attr = (\"Gives\" = \"Gem\" \"Gems\" = 1))\n" RULE
                        "Condition(Self.Attr(\"Gem\"))",
                        "");
    assert_gdl_messages("NPC N = (Attr = (\"Ammo1\" = 1))\n" RULE "Condition(Self.Attr(\"Ammo2\"))",
                        "");
}

static void test_a_door_of_no_voxel(void **state) {
    (void)state;
    assert_gdl_messages(
        "Include door Voxel Steel = \"#888\"\n"
        "Item A = (Extends = Door Attr = (\"Voxel\" = \"Stel\")) Item B = (Extends = A)\n"
        "Item C = (Extends = Door Attr = (\"Voxel\" = \"Marble\"))",
        "2:44: warning: \"Voxel\" is used as a voxel, but no Voxel is named 'Stel'; did you mean "
        "'Steel'?\n"
        "3:44: warning: \"Voxel\" is used as a voxel, but no Voxel is named 'Marble'\n");
    assert_gdl_messages(
        "Include door Item A = (Extends = Door Attr = (\"Voxel\" = \"#F00\"))\n"
        "Item B = (Extends = A Attr = (\"Voxel\" = \"Late\")) Voxel Late = \"#888\"\n"
        "Item Sign = (Attr = (\"Voxel\" = \"a word of its own\"))",
        "");
}

static void test_slips_in_other_strings(void **state) {
    (void)state;
    assert_gdl_messages(RULE "Condition(Player.Input.Axis(\"MouseX\"))",
                        "1:49: warning: \"MouseX\" is not a standard axis, and gets a spare key; "
                        "did you mean 'Mouse X'?\n");
    assert_gdl_messages(RULE
                        "Condition(Player.Input.Button(\"jump\") || Player.Input.Button(\"Rune\"))",
                        "1:51: warning: \"jump\" is not a standard button, and gets a spare key; "
                        "did you mean 'Jump'?\n");
    assert_gdl_messages(
        RULE "Sequence(Action Self.Pose(\"Hed\", 3) Action Self.Pose(\"\", 3))\n"
             "NPC N = (Parts = (\"Head\" = ()))",
        "1:47: warning: no object has a part named \"Hed\"; did you mean 'Head'?\n");
    assert_gdl_messages("NPC Crab = ()\n" RULE
                        "Condition(\"crab\" != Self.Kind() || Self.Kind() == \"Player\")",
                        "2:31: error: no Item or NPC is named 'crab'; did you mean 'Crab'?\n");
    assert_gdl_messages(RULE "Condition(Level.VoxelAt((0, 0, 0)) == \"air\")",
                        "1:59: error: no Voxel is named 'air'; did you mean 'Air'?\n");
    assert_gdl_messages("NPC N = (Appearance = (\"Color\" = \"#F00\"))",
                        "1:24: warning: 'N' has a colour but no cells, so it is invisible; add "
                        "\"Fill\" = true or a \"Chunk\"\n");
    assert_gdl_messages("NPC N = (Appearance = (\"Color\" = \"#F00\"))\n"
                        "NPC M = (Extends = N Appearance = (\"Fill\" = true))",
                        "");
}

static void test_habits_from_other_languages(void **state) {
    (void)state;
    assert_gdl_messages(RULE "Condition(1 and 2)", "1:33: error: 'and' is written '&&'\n");
    assert_gdl_messages(RULE "Condition(1 or 2)", "1:33: error: 'or' is written '||'\n");
    assert_gdl_messages(RULE "Condition(not true)", "1:31: error: 'not' is written '!'\n");
    assert_gdl_messages(RULE "Let(not, 1) Let(or, 2) Condition(not < or)", "");
    assert_gdl_messages(RULE "Condition(Self.Kills > 3)",
                        "1:36: error: to read an attribute, write Attr(\"Kills\")\n");
    assert_gdl_messages(RULE "Condition(Self.Position().y > 3)",
                        "1:47: error: a call needs its parentheses: write Y()\n");
    assert_gdl_messages(
        RULE "Condition(Self.Attr(Kills))",
        "1:41: error: no value is named 'Kills'; a name goes in double quotes, as \"Kills\"\n");
    assert_gdl_messages(RULE "Sequence(Wait(1) Action Wait(1))",
                        "1:30: error: a node starts with its keyword: write Action Wait(...)\n");
    assert_gdl_messages(RULE "Self.MoveX(1)", "1:21: error: a node starts with its keyword: write "
                                              "Action Self... or Condition(Self...)\n");
    assert_gdl_messages(
        RULE "InfiniteLoop() Sequence()",
        "1:21: error: a node starts with its keyword: write Decorator(InfiniteLoop(...))\n");
    assert_gdl_messages("BehaviorTree Roam = Sequence()\n" RULE "Roam",
                        "2:21: error: a node starts with its keyword: write Link Roam\n");
    assert_gdl_messages("BehaviorTree Roam = Sequence()\n" RULE "Action Roam()",
                        "2:28: error: Roam is a BehaviorTree; write 'Link' in place of 'Action'\n");
    assert_gdl_messages("NPC Crab = ()\n"
                        "Rule R = For Crab Sequence()",
                        "2:14: error: a rule is 'For Level' or 'For Player'; an NPC acts by its "
                        "BehaviorTree, or by a Handler\n");
}

static void test_what_is_inherited_is_reported_once(void **state) {
    (void)state;
    assert_gdl_messages("NPC N = (Appearance = (\"Chunk\" = \"1\" \"Palette\" = \"#F00 #GG\")\n"
                        "  Parts = (\"A\" = (\"Chunk\" = \"1\") \"B\" = (\"Chunk\" = \"1\")))\n"
                        "NPC M = (Extends = N)",
                        "1:50: error: \"#GG\" is not a colour; write \"#RGB\" or \"#RRGGBB\"\n");
    assert_gdl_messages("NPC N = (Appearance = (\"Width\" = 0 \"Chunk\" = \"11\"))\n"
                        "NPC M = (Extends = N)",
                        "1:34: error: \"Width\" must be a whole number from 1 to 256\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_names),
        cmocka_unit_test(test_types_and_counts),
        cmocka_unit_test(test_cycles),
        cmocka_unit_test(test_events),
        test_in_folder(test_includes),
        cmocka_unit_test(test_likely_slips),
        cmocka_unit_test(test_slips_in_attributes),
        cmocka_unit_test(test_a_door_of_no_voxel),
        cmocka_unit_test(test_slips_in_other_strings),
        cmocka_unit_test(test_habits_from_other_languages),
        cmocka_unit_test(test_what_is_inherited_is_reported_once),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
