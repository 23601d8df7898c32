// Each mistake gets its own message, at its place, and no other.
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

static void test_tokens(void **state) {
    (void)state;
    assert_gdl_messages("", "1:1: warning: the file defines nothing\n");
    assert_gdl_messages("Voxel A = \"#FFF\n"
                        "Voxel B = \"#000\"\n"
                        "Landscape L = Over(Voxel(A) Voxel(B))",
                        "1:11: error: this string has no closing quote\n");
    assert_gdl_messages("Voxel A = #FFF", "1:11: error: unexpected character '#'; a colour goes in "
                                          "double quotes, and a comment starts with //\n");
    assert_gdl_messages(
        "Voxel A = '#FFF'",
        "1:11: error: unexpected character \"'\"; a string goes in double quotes\n");
    assert_gdl_messages(
        "Voxel A = «#FFF»",
        "1:11: error: unexpected character '«' (U+00AB); a string goes in double quotes\n");
    assert_gdl_messages("Voxel A = ×", "1:11: error: unexpected character '×' (U+00D7)\n");
    assert_gdl_messages("Voxel A = \"#FFF\";\n"
                        "Voxel B = \"#000\"",
                        "1:17: error: unexpected character ';'; nothing separates definitions, or "
                        "the items of a list\n");
    assert_gdl_messages("Landscape L = Voxel(A) /* note\n"
                        "Voxel A = \"#FFF\"",
                        "1:24: error: this comment has no closing */\n");
    assert_gdl_messages("Heightmap H = Plane 1.2.3",
                        "1:21: error: '1.2.3' is not a number, and a name starts with a letter\n");
    assert_gdl_messages("Heightmap H = Plane 9223372036854775808",
                        "1:21: error: this number is too large; the limit is 2^63 - 1 for a whole "
                        "number, or else 1e38\n");
    assert_gdl_messages("Heightmap H = Plane 1e39",
                        "1:21: error: this number is too large; the limit is 2^63 - 1 for a whole "
                        "number, or else 1e38\n");
    assert_gdl_messages("Voxel 2nd = \"#FFF\"",
                        "1:7: error: '2nd' is not a number, and a name starts with a letter\n");
    assert_gdl_messages("Heightmap H = Plane \033[2J1",
                        "1:21: error: unexpected character U+001B\n");
    assert_gdl_messages("BehaviorTree T = Condition(true & false)",
                        "1:33: error: unexpected character '&'; did you mean '&&'?\n");
    assert_gdl_messages("Voxel A = (\"Shine\" = 0,5)",
                        "1:23: error: a decimal is written with a point, as in 0.5\n");
}

static void test_definitions(void **state) {
    (void)state;
    assert_gdl_messages(
        "Grass = \"#4A3\"\nLandscape L = Voxel(Grass)",
        "1:1: error: expected a kind of definition, such as Voxel, but found 'Grass'\n");
    assert_gdl_messages(
        "Voxel A = (\"Glow\" = \"Shine\" = 1)",
        "1:21: error: expected a number, a string, true, false, a position, a List or a Map, but "
        "found the string \"Shine\"\n");
    assert_gdl_messages("NPC N = (BehaviorTree = Attr = ())",
                        "1:25: error: expected the name of a BehaviorTree, but found 'Attr'\n");
    assert_gdl_messages(
        "Voxl A = \"#FFF\"\n"
        "Landscape L = Voxel(A)",
        "1:1: error: expected a definition, but found 'Voxl'; did you mean 'Voxel'?\n");
    assert_gdl_messages(
        "Material A = \"#FFF\"\n"
        "Landscape L = Voxel(A)",
        "1:1: error: expected a definition, but found 'Material'; use Voxel, Heightmap, Volumemap, "
        "Landscape, BehaviorTree, Item, NPC, Player, Level, Decorator, Handler, Rule, Function, "
        "Data or "
        "Screen\n");
    assert_gdl_messages("Voxel A \"#FFF\"\n"
                        "Voxel B \"#000\"\n"
                        "Landscape L = Over(Voxel(A) Voxel(B))",
                        "1:9: error: expected '=', but found the string \"#FFF\"\n"
                        "2:9: error: expected '=', but found the string \"#000\"\n");
    assert_gdl_messages(
        "Voxel A =\n"
        "Voxel B = \"#000\"",
        "1:10: error: expected a colour such as \"#4A3\", or '(' before the next definition\n");
    assert_gdl_messages(
        "Heightmap H = Add(Plane 1\n"
        "  Noise(8, 1)\n"
        "Voxel A = \"#FFF\"",
        "2:14: error: expected ')' before the next definition; the '(' at 1:18 is still open\n");
    assert_gdl_messages("Heightmap H = Add(Plane 1 Noise(8, 1)))",
                        "1:39: error: this ')' closes nothing\n");
}

static void test_forms(void **state) {
    (void)state;
    assert_gdl_messages("Heightmap H = Add(Plane 1, Plane 2)",
                        "1:26: error: the items of this list have no commas between them\n");
    assert_gdl_messages("Heightmap H = Add()",
                        "1:19: error: expected a height map, but found ')'\n");
    assert_gdl_messages(
        "Heightmap H = Add(Noise(8 1) Noise(1, 2, 3, 4) Nois(8, 1) Heightmap(G))",
        "1:27: error: expected ',' or ')', but found '1'\n"
        "1:30: error: Noise in a height map takes (size, weight) or (sx, sz, weight)\n"
        "1:48: error: expected a height map, but found 'Nois'; did you mean 'Noise'?\n"
        "1:69: error: no Heightmap is named 'G'\n");
    assert_gdl_messages("Volumemap V = Plane 0",
                        "1:15: error: Plane makes a height map, but a volume map is needed; "
                        "Column(...) or Depth(...) turns it into one\n");
    assert_gdl_messages("Heightmap H = Depth(Plane 0)",
                        "1:15: error: Depth makes a volume map, but a height map is needed\n");
    assert_gdl_messages(
        "Heightmap H = Plane 0\n"
        "Landscape L = Heightmap(H \"#FFF\" AirVoxel)",
        "2:25: error: a name cannot stand alone here; did you mean 'Heightmap(H)'?\n");
    assert_gdl_messages("Heightmap H = Plane 0\n"
                        "Landscape L = Heightmap(Heightmap(H) \"#FFF\")",
                        "2:44: error: expected a landscape, but found ')'\n");
    assert_gdl_messages("Voxel A = \"#FFF\"\n"
                        "Landscape L = A",
                        "2:15: error: a name cannot stand alone here; did you mean 'Voxel(A)'?\n");
    assert_gdl_messages(
        "Landscape L = Areamap(Plane 0 \"#FFF\")",
        "1:31: error: expected a range (low, high, landscape), but found the string \"#FFF\"\n");
    assert_gdl_messages(
        "Landscape L = Areamap(Plane 0 (0, 1, \"#FFF\"))",
        "1:45: error: expected a default landscape after the ranges, but found ')'\n");
    assert_gdl_messages("Landscape L = Voxel(\"A\")",
                        "1:21: error: expected the name of a Voxel, but found the string \"A\"\n");
    assert_gdl_messages("Item I = (BehaviorTree = T Attr = () Attr = ())",
                        "1:11: error: expected a field, but found 'BehaviorTree'; use Appearance, "
                        "Attr, Parts or Extends\n"
                        "1:38: error: Attr is already given at 1:28\n");
    assert_gdl_messages(
        "NPC N = (Apperance = (Color = \"#FFF\" \"Width\" = 0))",
        "1:10: error: expected a field, but found 'Apperance'; did you mean 'Appearance'?\n"
        "1:23: error: this name needs double quotes: write \"Color\" =\n"
        "1:48: error: \"Width\" must be a whole number from 1 to 256\n");
    assert_gdl_messages("Player Carl = ()", "1:8: error: expected '=', but found 'Carl'\n");
    assert_gdl_messages(
        "BehaviorTree T = Sequence(Action Wait(1 2) Jump Link U\n"
        "  Selecter(Action Wait()))",
        "1:41: error: expected ',' or ')', but found '2'\n"
        "1:44: error: expected a behaviour tree, but found 'Jump'; use Sequence, Selector, "
        "Parallel, Decorator, Link, Condition, Action, Let, ForEach or Child\n"
        "1:54: error: no BehaviorTree is named 'U'\n"
        "2:3: error: expected a behaviour tree, but found 'Selecter'; did you mean 'Selector'?\n"
        "2:19: error: Wait(seconds) takes 1 argument, not 0\n");
    assert_gdl_messages("BehaviorTree T = Parallel(1.5, 1) (Action Wait(1))",
                        "1:27: error: expected a whole number, but found '1.5'\n");
    assert_gdl_messages("BehaviorTree T = Action Wait",
                        "1:25: error: expected an action, such as Wait(1), but found 'Wait'\n");
    assert_gdl_messages(
        "BehaviorTree T = Decorator(InfiniteLoop) Action Wait(1)",
        "1:28: error: expected a decorator, such as InfiniteLoop(), but found 'InfiniteLoop'\n");
    assert_gdl_messages("BehaviorTree T = Action (1)",
                        "1:25: error: expected an action, such as Wait(1)\n");
    assert_gdl_messages("BehaviorTree T = Condition(Self.Attr(\"a\") = 1)",
                        "1:43: error: '=' does not compare; did you mean '=='?\n");
    assert_gdl_messages("BehaviorTree T = Condition((1, 2))",
                        "1:33: error: expected ',' and the position's z, but found ')'\n");
    assert_gdl_messages("BehaviorTree T = Condition(Health > 0)",
                        "1:28: error: expected a value, but found 'Health'; use Self, Player, "
                        "Level, None, true or false\n");
    assert_gdl_messages("BehaviorTree T = Condition(Slef.Attr(\"a\"))",
                        "1:28: error: expected a value, but found 'Slef'; did you mean 'Self'?\n");
    assert_gdl_messages("BehaviorTree T = Condition(1 +)",
                        "1:31: error: expected a value, but found ')'\n");
}

static void test_names(void **state) {
    (void)state;
    assert_gdl_messages("Voxel A = \"#FFF\"\n"
                        "Voxel A = \"#000\"",
                        "2:7: error: Voxel 'A' is already defined at 1:7\n");
    assert_gdl_messages("Player = ()\n"
                        "Player = ()",
                        "2:1: error: the Player is already defined at 1:1\n");
    assert_gdl_messages("Item I = (Attr = (\"a\" = 1 \"a\" = 2))",
                        "1:27: error: \"a\" is already given at 1:19\n");
    assert_gdl_messages("Item I = ()\n"
                        "Player = (Inventory = (\"a\" = I \"a\" = I \"b\" = J))",
                        "2:32: error: \"a\" is already given at 2:24\n"
                        "2:46: error: no Item is named 'J'\n");
    assert_gdl_messages(
        "Voxel Grass = \"#4A3\"\n"
        "Landscape L = Over(Voxel(grass) Voxel(Gras) Voxel(Lava) Landscape(Grass))",
        "2:26: error: no Voxel is named 'grass'; did you mean 'Grass'?\n"
        "2:39: error: no Voxel is named 'Gras'; did you mean 'Grass'?\n"
        "2:51: error: no Voxel is named 'Lava'\n"
        "2:67: error: no Landscape is named 'Grass'; that is the name of the Voxel at 1:7\n");
    assert_gdl_messages("Level L = (Landscape = M)\n"
                        "NPC N = (BehaviorTree = T)\n"
                        "Landscape K = Over(NPC(X) Item(N))",
                        "1:24: error: no Landscape is named 'M'\n"
                        "2:25: error: no BehaviorTree is named 'T'\n"
                        "3:24: error: no NPC is named 'X'\n"
                        "3:32: error: no Item is named 'N'; that is the name of the NPC at 2:5\n");
    assert_gdl_messages("Landscape A = Landscape(A)",
                        "1:25: error: Landscape 'A' refers to itself: A -> A\n");
    assert_gdl_messages("Heightmap A = Heightmap(B)\n"
                        "Heightmap B = Add(Plane 1 Heightmap(C))\n"
                        "Heightmap C = Heightmap(A)\n"
                        "Heightmap D = Heightmap(A)",
                        "3:25: error: Heightmap 'A' refers to itself: A -> B -> C -> A\n");
    assert_gdl_messages("NPC N = (BehaviorTree = T)\n"
                        "BehaviorTree T = Link U\n"
                        "BehaviorTree U = Sequence(Link T)",
                        "3:32: error: BehaviorTree 'T' refers to itself: T -> U -> T\n");
    assert_gdl_messages("Level L = ()", "1:7: error: Level 'L' needs a field 'Landscape = NAME'\n");
    assert_gdl_messages(
        "NPC Wolf = ()\n"
        "BehaviorTree T = Condition(Self.Count(\"Wolfs\", 5) + Self.Count(\"Player\", 5))",
        "2:39: error: no Item or NPC is named 'Wolfs'; did you mean 'Wolf'?\n");
    assert_gdl_messages(
        "BehaviorTree T = Sequence(Action Level.SetVoxel((0, 0, 0), \"air\") Action "
        "Level.Load(\"Moon\")\n"
        "  Action Level.End(\"win\") Action Level.Spawn(\"Player\", (0, 0, 0)))",
        "1:60: error: no Voxel is named 'air'; did you mean 'Air'?\n"
        "1:85: error: no Level is named 'Moon'\n"
        "2:20: error: expected won, lost or tie, but found \"win\"; did you mean 'won'?\n"
        "2:46: error: no Item or NPC is named 'Player'\n");
}

static void test_values(void **state) {
    (void)state;
    assert_gdl_messages("Voxel A = \"#FFFF\"\n"
                        "Voxel B = \"4A3\"\n"
                        "Landscape L = \"red\"",
                        "1:11: error: \"#FFFF\" is not a colour; write \"#RGB\" or \"#RRGGBB\"\n"
                        "2:11: error: \"4A3\" is not a colour; did you mean '#4A3'?\n"
                        "3:15: error: \"red\" is not a colour; write \"#RGB\" or \"#RRGGBB\"\n");
    assert_gdl_messages(
        "Voxel A = (\"Colour\" = \"#FFF\" \"Taste\" = 1)",
        "1:12: warning: the unknown property \"Colour\" is ignored; did you mean 'Color'?\n"
        "1:30: warning: the unknown property \"Taste\" is ignored; use Color, Strength, Cooling, "
        "Transparency, Liquid, Flows, FlowSpeed, Meets, Becomes, FlowBecomes, Shine, Glow, "
        "Variation, Passable, Collapse, Damage, Atlas, "
        "TileSize, Tint, Tile, TileSide, TileTop, TileBottom, TileNorth, TileEast, TileSouth, "
        "TileWest, Roughness, Refraction, Density, Cloud, Shape, Thickness, Model, Cells, Chunk, "
        "Width, "
        "Height, Depth or Palette\n");
    assert_gdl_messages(
        "Voxel A = (\"Color\" = 1 \"Glow\" = 101 \"Shine\" = -0.1 \"Liquid\" = 1 \"Strength\" = 0)",
        "1:22: error: \"Color\" must be a string, not a number\n"
        "1:33: error: \"Glow\" must be from 0 to 100\n"
        "1:47: error: \"Shine\" must be from 0 to 1\n"
        "1:63: error: \"Liquid\" must be true or false, not a number\n"
        "1:78: error: \"Strength\" must be more than 0\n");
    assert_gdl_messages(
        "Voxel Air = \"#FFF\"",
        "1:7: warning: in a behaviour tree, \"Air\" means an empty cell and not this voxel\n");
    assert_gdl_messages(
        "Item I = (Appearance = (\"Width\" = 2 \"Depth\" = 3 \"Chunk\" = \"111 11\"))",
        "1:59: error: \"Chunk\" has 5 digits, but Width x Height x Depth is 2 x 1 x 3 = 6\n");
    assert_gdl_messages(
        "Item I = (Appearance = (\"Height\" = 2 \"Chunk\" = \"1\n"
        "  2\"))",
        "2:3: error: \"Chunk\" holds only 1 for solid, 0 for air, and white space\n");
    assert_gdl_messages("Item I = (Appearance = (\"Width\" = 257 \"Height\" = 1.5 \"Scale\" = 0 "
                        "\"Chunk\" = \"11\"))",
                        "1:35: error: \"Width\" must be a whole number from 1 to 256\n"
                        "1:50: error: \"Height\" must be a whole number from 1 to 256\n"
                        "1:64: error: \"Scale\" must be more than 0\n");
    assert_gdl_messages(
        "Player = (Camera = (\"Center\" = (0, 1048576, -1e38)))",
        "1:32: error: each number of \"Center\" must be from -1048576 to 1048576\n");
    assert_gdl_messages(
        "Player = (Camera = (\"Facing\" = \"player\") Attr = (\"static\" = true \"Static\" = 1))",
        "1:32: error: expected Forward or Player, but found \"player\"; did you mean 'Player'?\n"
        "1:50: warning: the engine does not read \"static\"; did you mean 'Static'?\n"
        "1:77: error: \"Static\" must be true or false, not a number\n");
    assert_gdl_messages(
        "Landscape L = Box((0, 1073741824, 0) (-1073741825, 0, 1e30) \"#FFF\" AirVoxel)",
        "1:23: error: this position is outside the world, whose cells run from -1073741824 to "
        "1073741823\n"
        "1:39: error: this position is outside the world, whose cells run from -1073741824 to "
        "1073741823\n");
    assert_gdl_messages(
        "Landscape A = AirVoxel\n"
        "Level L = (Landscape = A PlayerSpawnPoint = (0, 2e9, 0) Attr = (\"Pitch\" = 91))",
        "2:49: error: this position is outside the world, whose cells run from -1073741824 to "
        "1073741823\n"
        "2:75: error: \"Pitch\" must be from -90 to 90\n");
    assert_gdl_messages("Heightmap H = Offset(2147483648, 0, 0) Plane 0",
                        "1:22: error: this offset is wider than the world, whose cells run from "
                        "-1073741824 to 1073741823\n");
    assert_gdl_messages("Landscape L = Offset(0.5, 0, 0) Sphere((0, 0, 0) -1 \"#FFF\" AirVoxel)",
                        "1:21: error: this counts cells, so it must be in whole numbers\n"
                        "1:50: error: the radius must be from 0 to 2147483648\n");
    assert_gdl_messages("Landscape L = Scatter(Plane 0 2.5 1.5 Where(Plane 0 2, 1) \"#FFF\")",
                        "1:31: error: the spacing must be a whole number\n"
                        "1:35: error: the chance must be from 0 to 1\n"
                        "1:53: warning: this range never matches; put its lower end first\n");
    assert_gdl_messages(
        "Heightmap H = Curve(Plane 0 (0, 0) (0, 1))",
        "1:37: error: each point of a Curve must start higher than the one before it\n");
    assert_gdl_messages(
        "Landscape L = Model(\"gone.vox\" (0, 0, 0) Model(\"gone.vox\" (9, 0, 0) AirVoxel))",
        "1:21: error: gone.vox: no such file\n");
}

static void test_calls(void **state) {
    (void)state;
    assert_gdl_messages("BehaviorTree T = Condition(Self.Atr(\"a\"))",
                        "1:33: error: no query is named 'Atr'; did you mean 'Attr'?\n");
    assert_gdl_messages("BehaviorTree T = Condition(Player.Button(\"Jump\"))",
                        "1:35: error: no query is named 'Button'; did you mean 'Input.Button'?\n");
    assert_gdl_messages("BehaviorTree T = Condition(Self.SetAttr(\"a\", 1))",
                        "1:33: error: SetAttr is an action, and belongs after 'Action': conditions "
                        "and other expressions have no side effects\n");
    assert_gdl_messages("BehaviorTree T = Action Self.SetAttr(\"a\", Wait(1))",
                        "1:43: error: Wait is an action, and belongs after 'Action': conditions "
                        "and other expressions have no side effects\n");
    assert_gdl_messages("BehaviorTree T = Action Self.Position()",
                        "1:30: error: Position is a query, which only gives a value; test it with "
                        "Condition(...)\n");
    assert_gdl_messages("BehaviorTree T = Action Invert()",
                        "1:25: error: Invert is a decorator, and belongs in Decorator(...)\n");
    assert_gdl_messages("BehaviorTree T = Decorator(Forever()) Action Wait(1)",
                        "1:28: error: no decorator is named 'Forever'\n");
    assert_gdl_messages("BehaviorTree T = Decorator(While(Level.End(\"won\"))) Action Wait(1)",
                        "1:40: error: End is an action, and belongs after 'Action': conditions and "
                        "other expressions have no side effects\n");
    assert_gdl_messages(
        "BehaviorTree T = Condition(Self.Count(\"Player\"))",
        "1:33: error: Self.Count(kind, radius[, flag]) takes 2 or 3 arguments, not 1\n");
    assert_gdl_messages("BehaviorTree T = Action Wait(\"long\")",
                        "1:30: error: 'seconds' of Wait must be a number, not a string\n");
    assert_gdl_messages(
        "BehaviorTree T = Condition(Self.DistanceTo(5))",
        "1:44: error: 'target' of DistanceTo must be an object or a position, not a number\n");
    assert_gdl_messages(
        "BehaviorTree T = Condition(Level.Position())",
        "1:34: error: Position is called on an object, as in Self.Position(), not on the level\n");
    assert_gdl_messages("BehaviorTree T = Condition(Attr(\"a\"))",
                        "1:28: error: Attr is called on an object, a position or the level, as in "
                        "Self.Attr(name)\n");
    assert_gdl_messages("BehaviorTree T = Condition(Self.Random(0, 1))",
                        "1:33: error: Random stands alone, with no '.' before it\n");
    assert_gdl_messages("BehaviorTree T = Condition(Player.Inventory(\"a\").Input.Axis(\"x\"))",
                        "1:50: error: Input.Axis is called on the player, as in "
                        "Player.Input.Axis(name), not on an item\n");
    assert_gdl_messages("BehaviorTree T = Condition((1, \"a\", 3) + 1)",
                        "1:32: error: a coordinate must be a number, not a string\n"
                        "1:40: error: '+' does not work on a position and a number\n");
    assert_gdl_messages("BehaviorTree T = Condition(1 < 2 < 3)",
                        "1:34: error: '<' does not work on true or false and a number\n");
    assert_gdl_messages(
        "BehaviorTree T = Condition(-\"a\" * 2)",
        "1:29: error: what follows '-' must be a number or a position, not a string\n");
    assert_gdl_messages("BehaviorTree T = Condition(Self * Self.Attr(\"a\"))",
                        "1:33: error: '*' does not work on an object and any value\n");
    assert_gdl_messages("BehaviorTree T = Condition(Self.Nothing().Attr(\"a\") + 1 > 2)",
                        "1:33: error: no query is named 'Nothing'\n");
}

static void test_trees(void **state) {
    (void)state;
    assert_gdl_messages(
        "BehaviorTree T = Parallel(0, -2) (Action Wait(1))",
        "1:27: error: a threshold of Parallel is 1 or more, or -1 for all children\n"
        "1:30: error: a threshold of Parallel is 1 or more, or -1 for all children\n");
    assert_gdl_messages("BehaviorTree T = Parallel(1, 2) (Action Wait(1))",
                        "1:30: warning: this threshold is never reached, as the Parallel has 1 "
                        "child; -1 means all\n");
    assert_gdl_messages("NPC N = (BehaviorTree = T)\n"
                        "BehaviorTree T = Action Self.MoveX(1)",
                        "1:25: warning: the tree 'T' ends on its first tick, which removes NPC 'N' "
                        "at once; Decorator(InfiniteLoop()) keeps a tree running\n");
    assert_gdl_messages("NPC N = (BehaviorTree = T)\n"
                        "BehaviorTree T = Sequence(Action Wait(1 Action Self.MoveX(1))",
                        "2:41: error: expected ',' or ')', but found 'Action'\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tokens), cmocka_unit_test(test_definitions),
        cmocka_unit_test(test_forms),  cmocka_unit_test(test_names),
        cmocka_unit_test(test_values), cmocka_unit_test(test_calls),
        cmocka_unit_test(test_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
