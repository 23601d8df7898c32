// The sheep and wolves of Sheeponia, measured on a flat field. Each test runs under several seeds.
#include "tests/support/bot.h"
#include "tests/support/process.h"
#include "tests/support/shipped.h"
#include "tests/support/testing.h"

enum { SEEDS = 4, TEXT_BYTES = 2048 };

#define FLAT(ground) "Heightmap(Plane 0 " ground " AirVoxel)"
#define LAWN FLAT("Voxel(Grass)")
// Far enough for no animal to mind him.
#define CARL_AWAY "Action Player.Teleport((0, 1, 110)) "
#define AT(kind, x, z) "Action Level.Spawn(\"" kind "\", (" #x ", 0.6, " #z ")) "
#define RING(kind, count, radius, x, z)                                                            \
    "ForEach(i, Range(" #count ")) Link Place(\"" kind "\", (" #x ", 0, " #z                       \
    "), 360 * i / " #count ", " #radius ") "

// Carl starts at the origin, facing -Z. A Decoy stays where it is put, and is not hurt.
static TestBot field(const char *ground, const char *setup, int seed) {
    char text[TEXT_BYTES];
    (void)snprintf(text, sizeof text,
                   "Include \"carl.gdl\" Include \"wolves.gdl\"\n"
                   "Voxel Grass = \"#4A3\" Voxel Sand = \"#DC9\"\n"
                   "Landscape Flat = %s\n"
                   "Level Field = (Landscape = Flat PlayerSpawnPoint = (0, 1, 0)\n"
                   "  Attr = (\"WakeDistance\" = 200 \"Field\" = true))\n"
                   "NPC Lame = (Extends = Sheep Attr = (\"Health\" = 12 \"MaxHealth\" = 40))\n"
                   "NPC Decoy = (Extends = Sheep BehaviorTree = Stand\n"
                   "  Attr = (\"Stray\" = true \"Armor\" = 1 \"Static\" = true))\n"
                   "BehaviorTree Stand = Action Wait(999)\n"
                   "Handler SetUp = On(\"Entered\") With(\"Field\") Sequence(%s)\n",
                   ground, setup);
    test_write_text("field.gdl", text);
    TestBot bot = test_bot_start("field.gdl", (uint64_t)seed, NULL);
    test_bot_run(&bot, 2);
    return bot;
}

static double gap(CoreVec3 a, CoreVec3 b) {
    return core_vec3_length(core_vec3(a.x - b.x, 0, a.z - b.z));
}

static GameObjectInfo first(const TestBot *bot, const char *kind) {
    TestSeen seen = test_bot_see(bot, kind);
    assert_true(seen.count > 0);
    return seen.at[0];
}

static double mean_distance(const TestBot *bot, const char *kind, CoreVec3 from) {
    TestSeen seen = test_bot_see(bot, kind);
    double sum = 0;
    for (int i = 0; i < seen.count; i++) sum += gap(seen.at[i].position, from);
    return sum / seen.count;
}

// The mean distance of the sheep from their middle.
static double spread(const TestBot *bot) {
    TestSeen flock = test_bot_see(bot, "Sheep");
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int i = 0; i < flock.count; i++) sum = core_vec3_add(sum, flock.at[i].position);
    return mean_distance(bot, "Sheep", core_vec3_scale(sum, 1.0 / flock.count));
}

static double of_first(const TestBot *bot, const char *kind, const char *attribute) {
    return test_bot_number(bot, first(bot, kind).id, attribute);
}

// Waits until something has hurt the first of a kind. Infinity if nothing has by `limit`.
static double seconds_until_attacked(TestBot *bot, const char *kind, double limit) {
    while (isnan(of_first(bot, kind, "Attacker"))) {
        if (test_bot_seconds(bot) > limit) return INFINITY;
        test_bot_run(bot, 1);
    }
    return test_bot_seconds(bot);
}

#define assert_between(value, low, high)                                                           \
    assert_close(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)

static void a_herd_tightens(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, CARL_AWAY RING("Sheep", 12, 18, 0, 0), seed);
        assert_close(spread(&bot), 18, 0.5);
        test_bot_wait(&bot, 20);
        assert_between(spread(&bot), 1, 5);
        test_bot_wait(&bot, 60);
        assert_between(spread(&bot), 1, 5);
        test_bot_stop(&bot);
    }
}

static void sheep_leave_sand_for_grass(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(FLAT("Box((12, -1, -99) (99, -1, 99) Voxel(Grass) Voxel(Sand))"),
                            CARL_AWAY RING("Sheep", 8, 3, 0, 0), seed);
        test_bot_wait(&bot, 40);
        TestSeen flock = test_bot_see(&bot, "Sheep");
        int on_grass = 0;
        for (int i = 0; i < flock.count; i++) on_grass += flock.at[i].position.x >= 12;
        assert_in_range(on_grass, 7, 8);
        test_bot_stop(&bot);
    }
}

// The hill is 12 high, and its grass is further off than a sheep looks.
static void with_no_grass_in_sight_sheep_go_down_to_the_valley(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field("Over(" LAWN " Sphere((0, -100, 0) 112 Voxel(Sand) AirVoxel))",
                            CARL_AWAY RING("Sheep", 3, 2, 0, 0), seed);
        assert_true(first(&bot, "Sheep").position.y > 11);
        test_bot_wait(&bot, 50);
        assert_between(first(&bot, "Sheep").position.y, 0, 2);
        test_bot_stop(&bot);
    }
}

static void sheep_shy_from_carl_but_come_to_his_whistle(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, RING("Sheep", 4, 1, 0, -2.5), seed);
        GameObjectInfo sheep;
        test_bot_wait(&bot, 2);
        assert_between(test_bot_nearest(&bot, "Sheep", &sheep), 3.5, 9);
        test_bot_stop(&bot);

        bot = field(LAWN, RING("Sheep", 4, 2, 0, -35), seed);
        test_bot_wait(&bot, 8);
        assert_between(mean_distance(&bot, "Sheep", core_vec3(0, 0, 0)), 28, 42);
        test_bot_tap(&bot, "Use");
        test_bot_wait(&bot, 8);
        assert_between(mean_distance(&bot, "Sheep", core_vec3(0, 0, 0)), 4, 9);
        test_bot_stop(&bot);
    }
}

static void a_wolf_scatters_a_small_flock(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, CARL_AWAY RING("Sheep", 5, 1.5, 0, 0) AT("Wolf", 0, -4), seed);
        test_bot_wait(&bot, 2);
        assert_between(spread(&bot), 3, 12); // From 1.5.
        assert_between(mean_distance(&bot, "Sheep", first(&bot, "Wolf").position), 9, 25);
        assert_close(of_first(&bot, "Wolf", "Health"), 60, 0);
        test_bot_stop(&bot);
    }
}

static void twelve_sheep_turn_on_one_wolf(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, CARL_AWAY RING("Sheep", 12, 2.5, 0, 0) AT("Wolf", 0, -5), seed);
        GameId wolf = first(&bot, "Wolf").id;
        assert_between(seconds_until_attacked(&bot, "Wolf", 9), 0, 3);
        test_bot_wait(&bot, 6);
        assert_false(test_bot_number(&bot, wolf, "Health") > 30); // Beaten, or dead.
        assert_int_equal(test_bot_see(&bot, "Sheep").count, 12);
        test_bot_stop(&bot);
    }
}

static void a_lone_sheep_is_chosen_first_and_shadowed(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(
            LAWN, CARL_AWAY AT("Sheep", 32, 0) RING("Sheep", 6, 2, -18, 0) AT("Wolf", 0, 0), seed);
        GameObjectInfo stray = first(&bot, "Sheep");
        test_bot_wait(&bot, 10);
        assert_close(of_first(&bot, "Wolf", "Prey"), stray.id.number, 0);
        assert_between(gap(first(&bot, "Wolf").position, first(&bot, "Sheep").position), 10, 18);
        assert_between(seconds_until_attacked(&bot, "Sheep", 60), 15, 30);
        test_bot_stop(&bot);
    }
}

static void a_lone_wolf_leaves_a_sound_flock_alone_but_picks_out_the_wounded(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, CARL_AWAY RING("Sheep", 6, 2, 0, 0) AT("Wolf", 0, -20), seed);
        test_bot_wait(&bot, 5);
        assert_true(isnan(of_first(&bot, "Wolf", "Prey")));
        test_bot_stop(&bot);

        bot = field(LAWN, CARL_AWAY RING("Sheep", 6, 2, 0, 0) AT("Lame", 0, 4) AT("Wolf", 0, -20),
                    seed);
        test_bot_wait(&bot, 5);
        assert_close(of_first(&bot, "Wolf", "Prey"), first(&bot, "Lame").id.number, 0);
        assert_between(seconds_until_attacked(&bot, "Lame", 60), 15, 30);
        test_bot_stop(&bot);
    }
}

static void nerve_builds_up_sooner_in_a_pack(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, CARL_AWAY AT("Decoy", 0, 0) AT("Wolf", 0, -15), seed);
        assert_between(seconds_until_attacked(&bot, "Decoy", 60), 17, 21);
        test_bot_stop(&bot);

        bot = field(LAWN, CARL_AWAY AT("Decoy", 0, 0) RING("Wolf", 3, 2, 0, -15), seed);
        assert_between(seconds_until_attacked(&bot, "Decoy", 60), 5.5, 9);
        test_bot_stop(&bot);
    }
}

static void a_pack_takes_on_carl_and_one_wolf_does_not(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, RING("Wolf", 3, 2, 0, -18), seed);
        assert_between(seconds_until_attacked(&bot, "Player", 60), 5.5, 10);
        test_bot_wait(&bot, 20);
        assert_int_equal(game_outcome(bot.game), GAME_LOST);
        test_bot_stop(&bot);

        bot = field(LAWN, AT("Wolf", 0, -8), seed);
        assert_true(isinf(seconds_until_attacked(&bot, "Player", 60)));
        test_bot_stop(&bot);
    }
}

static void a_wolf_that_is_hit_hits_back_and_a_second_shot_kills_it(void **state) {
    (void)state;
    for (int seed = 0; seed < test_trials(SEEDS); seed++) {
        TestBot bot = field(LAWN, AT("Wolf", 0, -12), seed);
        test_bot_turn_to(&bot, first(&bot, "Wolf").position, 90);
        test_bot_tap(&bot, "Fire");
        assert_close(of_first(&bot, "Wolf", "Health"), 25, 0);
        assert_int_equal(test_bot_see(&bot, "Blood").count, 5);
        assert_between(seconds_until_attacked(&bot, "Player", 60), 1, 5);
        test_bot_turn_to(&bot, first(&bot, "Wolf").position, 180);
        test_bot_tap(&bot, "Fire");
        assert_int_equal(test_bot_see(&bot, "Wolf").count, 0);
        assert_int_equal(test_bot_see(&bot, "FallenWolf").count, 1);
        test_bot_stop(&bot);
    }
}

static void a_blow_passes_through_what_is_only_for_show(void **state) {
    (void)state;
    TestBot bot = field(LAWN, AT("FallenSheep", 0, -1.5) AT("Decoy", 0, -2.8), 0);
    test_bot_tap(&bot, "2");
    test_bot_turn_to(&bot, first(&bot, "Decoy").position, 90);
    test_bot_tap(&bot, "Fire");
    assert_close(of_first(&bot, "Decoy", "Attacker"), game_player(bot.game, 0).number, 0);
    test_bot_stop(&bot);
}

static void a_tower_or_a_hut_only_buys_time(void **state) {
    (void)state;
    const char *tower = "ForEach(y, Range(5)) Action Level.SetVoxel((0, y, 0), \"Plank\") "
                        "Action Player.Teleport((0.5, 6, 0.5)) " RING("Wolf", 3, 2, 0, -18);
    const char *hut = "ForEach(i, Range(27)) Action Level.SetVoxel("
                      "(i % 3 - 1, Floor(i / 9), Floor(i / 3) % 3 - 1), If(i == 4 || i == 13, "
                      "\"Air\", \"Plank\")) "
                      "Action Player.Teleport((0.5, 0.9, 0.5)) " RING("Wolf", 3, 2, 0, -18);
    for (int round = 0; round < 2 * SEEDS; round++) {
        TestBot bot = field(LAWN, round % 2 ? hut : tower, round / 2);
        assert_between(seconds_until_attacked(&bot, "Player", 90), 10, 60);
        test_bot_stop(&bot);
    }
}

static void the_flock_sheds_wool_that_heals_carl(void **state) {
    (void)state;
    TestBot bot =
        field(LAWN, "Action Player.SetAttr(\"Health\", 40) " RING("Sheep", 12, 3, 0, -9), 0);
    GameObjectInfo wool;
    test_bot_wait(&bot, 11);
    assert_int_equal(test_bot_see(&bot, "Wool").count, 1);
    while (test_bot_nearest(&bot, "Wool", &wool) < INFINITY && test_bot_seconds(&bot) < 16) {
        test_bot_walk(&bot, core_vec3_subtract(wool.position, test_bot_self(&bot).position));
        test_bot_run(&bot, 1);
    }
    assert_close(of_first(&bot, "Player", "Health"), 55, 0);
    test_bot_stop(&bot);
}

static int enter_a_copy_of_the_game(void **state) { return test_enter_copy_of(state, "sheeponia"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_herd_tightens),
        cmocka_unit_test(sheep_leave_sand_for_grass),
        cmocka_unit_test(with_no_grass_in_sight_sheep_go_down_to_the_valley),
        cmocka_unit_test(sheep_shy_from_carl_but_come_to_his_whistle),
        cmocka_unit_test(a_wolf_scatters_a_small_flock),
        cmocka_unit_test(twelve_sheep_turn_on_one_wolf),
        cmocka_unit_test(a_lone_sheep_is_chosen_first_and_shadowed),
        cmocka_unit_test(a_lone_wolf_leaves_a_sound_flock_alone_but_picks_out_the_wounded),
        cmocka_unit_test(nerve_builds_up_sooner_in_a_pack),
        cmocka_unit_test(a_pack_takes_on_carl_and_one_wolf_does_not),
        cmocka_unit_test(a_wolf_that_is_hit_hits_back_and_a_second_shot_kills_it),
        cmocka_unit_test(a_blow_passes_through_what_is_only_for_show),
        cmocka_unit_test(a_tower_or_a_hut_only_buys_time),
        cmocka_unit_test(the_flock_sheds_wool_that_heals_carl),
    };
    return cmocka_run_group_tests(tests, enter_a_copy_of_the_game, test_leave_folder);
}
