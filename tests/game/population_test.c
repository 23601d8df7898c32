// Spawning from the landscape, sleep, and queries for neighbours.
#include "tests/support/playing.h"

#include <stdlib.h>

// One moth in each square of 32 cells. Each counts the ticks for which it is awake.
#define MOTHS                                                                                      \
    "Landscape L = Over(Heightmap(Plane 0 '#888' AirVoxel) Scatter(Plane 0 32 1 NPC(Moth)))"       \
    " Level Field = (Landscape = L PlayerSpawnPoint = (0, 1, 0) Attr = ('WakeDistance' = 40))"     \
    " NPC Moth = (BehaviorTree = Age)"                                                             \
    " BehaviorTree Age = Decorator(InfiniteLoop()) Action Self.AddAttr('Age', 1)"                  \
    " Rule Hop = For Player Sequence(Condition(Player.Input.ButtonDown('Hop'))"                    \
    "  Action Self.Teleport((Player.Input.Axis('X'), 1, 0)))"                                      \
    " Rule Cull = For Player Sequence(Condition(Player.Input.ButtonDown('Cull'))"                  \
    "  ForEach(moth, Self.Nearby('Moth', 1e7)) Action moth.Remove())" TEST_PLAYER("")

static void hop(TestPlay *play, double x) {
    test_play_send(play, GAME_INPUT_AXIS, "X", x);
    test_play_tap(play, "Hop");
    test_play_ticks(play, 64);
}

static void test_objects_spawn_once_and_sleep_far_away(void **state) {
    (void)state;
    TestPlay *play = test_play(MOTHS);
    assert_int_equal(test_play_count(play, "Moth"), 12);
    GameObjectInfo first = test_play_object(play, "Moth");
    assert_close(first.position.y, 0.5, 0);
    hop(play, first.position.x);
    int near_home = test_play_count(play, "Moth");
    assert_close(test_play_number(play, "Moth", "Age"), 65, 0);

    hop(play, 1e6);
    assert_false(test_play_object(play, "Moth").is_awake);
    double age = test_play_number(play, "Moth", "Age");
    int in_all = test_play_count(play, "Moth");
    assert_true(age < 75 && in_all > near_home);
    test_play_reload(play, MOTHS);
    test_play_ticks(play, 30);
    assert_close(test_play_number(play, "Moth", "Age"), age, 0);

    hop(play, first.position.x);
    assert_true(test_play_object(play, "Moth").is_awake);
    assert_true(test_play_number(play, "Moth", "Age") > age + 50);
    assert_int_equal(test_play_count(play, "Moth"), in_all);

    test_play_tap(play, "Cull");
    hop(play, 1e6);
    test_play_reload(play, MOTHS);
    hop(play, first.position.x);
    assert_int_equal(test_play_count(play, "Moth"), 0);
    test_play_close(play);
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void assert_capped(const char *text, const char *place, const char *count) {
    test_write_game("game.gdl", text);
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "10");
    assert_int_equal(count_of(run.err, "warning: too many objects"), 1);
    assert_contains(run.err, place);
    assert_outcome(run, 0, count);
}

static void test_too_many_objects_give_one_warning_and_a_cap(void **state) {
    (void)state;
    assert_capped("NPC Fly = ()\nLandscape L = Heightmap(Plane 0 '#888' NPC(Fly))", "game.gdl:2:40",
                  "objects     12000,");
    assert_capped(TEST_FLAT "NPC Fly = ()\nRule R = For Level ForEach(i, Range(9000))\n"
                            "Action Level.Spawn('Fly', (Random(-70, 70), 1, Random(-70, 70)))",
                  "game.gdl:3:1", "objects     20000,");
}

// Each tick the player moves, some objects go, come and jump, and then all four queries are asked.
static const char census[] = TEST_FLAT TEST_PLAYER(
    "'Static' = true") "NPC Ant = (Attr = ('Static' = true))"
                       " NPC Queen = (Extends = Ant) Item Crumb = (Attr = ('Static' = true))"
                       " BehaviorTree Sow(kind, count) = ForEach(i, Range(count))"
                       "  Action Level.Spawn(kind, (Random(-60, 60), Random(0, 9), Random(-60, "
                       "60)))"
                       " Handler Mark = On('Spawned') Action Self.SetAttr('Red', Random(0, 1) < "
                       "0.3)"
                       " BehaviorTree Ask(name, r) = Sequence(Action Self.SetAttr(name, List("
                       "  Self.Count('Ant', r), Self.Count('Ant', r, 'Red'), Self.Nearby('Ant', "
                       "r).Length(),"
                       "  Otherwise(Self.DistanceTo(Self.Nearest('Ant', r, 'Red')), -1),"
                       "  Otherwise(Self.Centroid('Ant', r).X(), 0))))"
                       " Rule Census = For Player Sequence(Action Level.SetAttr('WakeDistance', 20)"
                       "  Link Sow('Ant', 4) Link Sow('Queen', 2) Link Sow('Crumb', 3)"
                       "  Decorator(Optional()) Action Self.Nearest('Ant', 30).Remove()"
                       "  Decorator(Optional()) Action Self.Nearest('Queen', "
                       "90).Teleport((Random(-60, 60), 1, 0))"
                       "  Action Self.Teleport((Random(-9, 9), 1, Random(-9, 9)))"
                       "  Decorator(Optional()) Action Self.Nearest('Queen', "
                       "90).Teleport((Random(-60, 60), 1, 9))"
                       "  Action Self.SetAttr('R', Random(0, 70)) Link Ask('Answers', "
                       "Self.Attr('R'))"
                       "  ForEach(ant, Self.Nearby('Ant', 999)) Action ant.SetAttr('Was', "
                       "ant.Attr('Red')))";

static const GdlDatum *attribute_of(const TestPlay *play, GameId id, const char *name) {
    static const GdlDatum none = {.type = GDL_TYPE_NONE};
    GameAttributes attributes = game_object_attributes(play->game, id);
    for (int i = 0; i < attributes.count; i++)
        if (strcmp(attributes.at[i].name->text, name) == 0) return &attributes.at[i].value;
    return &none;
}

// Gives how many of those in range were asleep.
static int check_census(const TestPlay *play) {
    GameObjectInfo player = test_play_object(play, "Player"), info;
    double radius = test_play_number(play, "Player", "R"), nearest = INFINITY, sum = 0;
    int count = 0, red = 0, asleep = 0;
    for (int i = 0; i < game_object_count(play->game); i++) {
        assert_true(game_object_info(play->game, game_object_at(play->game, i), &info));
        double distance = core_vec3_length(core_vec3_subtract(info.position, player.position));
        if (distance > radius || (strcmp(info.kind, "Ant") != 0 && strcmp(info.kind, "Queen") != 0))
            continue;
        count++;
        sum += info.position.x;
        asleep += !info.is_awake;
        if (!gdl_is_true(attribute_of(play, info.id, "Was"))) continue;
        red++;
        nearest = fmin(nearest, distance);
    }
    const GdlDatum *answers = attribute_of(play, player.id, "Answers")->list->at;
    assert_int_equal(answers[0].integer, count);
    assert_int_equal(answers[1].integer, red);
    assert_int_equal(answers[2].integer, count);
    assert_close(gdl_number(&answers[3]), red ? nearest : -1, 1e-12);
    assert_close(gdl_number(&answers[4]), count ? sum / count : 0, 1e-3);
    return asleep;
}

static void test_neighbours_agree_with_brute_force(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", census);
    int asleep = 0;
    for (int tick = 0; tick < 200; tick++) {
        test_play_ticks(play, 1);
        asleep += check_census(play);
    }
    assert_true(asleep > 1000);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_objects_spawn_once_and_sleep_far_away),
        test_in_folder(test_too_many_objects_give_one_warning_and_a_cap),
        test_in_folder(test_neighbours_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
