// Sleepers leave memory with their land, and no script can tell.
#include "game/game.h"
#include "game/state/state.h"
#include "tests/support/playing.h"

#include <stdlib.h>

// The player leaps about a wide land, leaves ants that know each other, and asks about those far
// away. Some ants that it finds are changed, moved or removed.
static const char roaming[] =
    "Landscape L = Over(Heightmap(Plane 0 '#888' AirVoxel) Scatter(Plane 0 9 0.5 Item(Crumb)))"
    " Level A = (Landscape = L Attr = ('WakeDistance' = 24))"
    " Level B = (Landscape = L Attr = ('WakeDistance' = 24))"
    " Player = (Attr = ('Static' = true))"
    " Decorator Sometimes(chance) = Sequence(Condition(Random(0, 1) < chance) Child)"
    " Item Crumb = (Attr = ('Static' = true))"
    " NPC Ant = (Attr = ('Static' = true 'Age' = 0) BehaviorTree = Live)"
    " NPC Queen = (Extends = Ant Appearance = ('Fill' = true 'Scale' = 0.4))"
    " BehaviorTree Live = Decorator(InfiniteLoop()) Sequence(Action Self.AddAttr('Age', 1)"
    "  Decorator(Sometimes(0.1)) Action Self.SetAttr('Friend', Self.Nearest('Ant', 60)))"
    " Handler Mark = On('Spawned') With('Age') Action Self.SetAttr('Red', Random(0, 1) < 0.3)"
    " BehaviorTree Sow(kind, count) = ForEach(i, Range(count)) Action Level.Spawn(kind,"
    "  Self.Position() + (Random(-300, 300), Random(0, 300), Random(-300, 300)))"
    " Rule Leap = For Player Sequence(Link Sow('Ant', 150) Link Sow('Queen', 30)"
    "  Action Self.Teleport((Random(-3000, 3000), 1, Random(-3000, 3000)))"
    "  Decorator(Optional()) Decorator(Sometimes(0.1))"
    "   Action Level.Load(If(Level.Name() == 'A', 'B', 'A'))"
    "  Action Wait(0.1))"
    " Rule Ask = For Player Let(r, Random(0, 1500)) Let(near, Self.Nearest('Ant', 1e9)) Sequence("
    "  Action Log(Self.Count('Ant', r) + ' ' + Self.Count('Queen', 1e9) + ' '"
    "   + Self.Count('Crumb', 3 * r) + ' ' + Self.Count('Ant', r / 3, 'Red') + ' '"
    "   + Otherwise(Round(Self.Centroid('Queen', r).X()), 0) + ' '"
    "   + Otherwise(Self.Nearest('Queen', 1e9, 'Red').Attr('Age'), -1) + ' '"
    "   + Otherwise(near.Attr('Friend').Attr('Friend').Position(), 0) + ' '"
    "   + Otherwise(Level.Attr('Pet').Position(), 0))"
    "  ForEach(queen, Self.Nearby('Queen', r / 2)) Action queen.AddAttr('Age', 100)"
    "  Selector(Decorator(Sometimes(0.3)) Action near.Attr('Friend').Remove()"
    "   Decorator(Sometimes(0.1)) Action Level.SetAttr('Pet', near)"
    "   Action near.Teleport(near.Position() + (500, 0, 0))))";

static TestPlay *roam(uint64_t seed, const char *world) {
    test_write_game("game.gdl", roaming);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.seed = seed;
    options.memory = 4 << 20; // So that records spill to a file.
    options.world = world;
    options.use = world ? ENGINE_PLAY : ENGINE_PLAY_UNSAVED;
    return test_play_open(&options);
}

typedef struct {
    Game *game;
    uint64_t hash;
    int64_t count;
} Digest;

static void mix(Digest *digest, double value) {
    digest->hash = core_mix64(digest->hash + 1) ^ (uint64_t)(int64_t)(value * 1024);
}

static bool digest_object(void *context, const GameObjectInfo *info, GameAttributes attributes) {
    Digest *digest = context;
    digest->count++;
    mix(digest, info->id.number);
    mix(digest, info->position.x + 3 * info->position.y + 7 * info->position.z);
    for (int i = 0; i < attributes.count; i++) {
        const GdlDatum *value = &attributes.at[i].value;
        mix(digest, value->type & GDL_TYPE_OBJECT ? game_number_in_value(digest->game, value)
                                                  : gdl_number_or(value, 0));
    }
    return true;
}

static uint64_t digest_level(const TestPlay *play) {
    Digest digest = {.game = play->game};
    CoreError error;
    assert_true(game_visit_objects(play->game, digest_object, &digest, &error));
    assert_int_equal(digest.count, game_level_population(play->game));
    return digest.hash;
}

static TestPlay *reopen(TestPlay *play, uint64_t seed, const char *world) {
    CoreError error;
    assert_true(engine_scene_save(play->scene, &error));
    test_play_close(play);
    return roam(seed, world);
}

static void test_a_paged_game_plays_as_one_that_is_all_in_memory(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        const char *world = seed == 1 ? "1.world" : "2.world";
        TestPlay *whole = roam(seed, NULL), *paged = roam(seed, NULL), *saved = roam(seed, world);
        whole->game->paging.next_sweep = INT32_MAX;
        for (int round = 0; round < 5; round++) {
            test_play_ticks(whole, 67);
            test_play_ticks(paged, 67);
            test_play_ticks(saved, 67);
            assert_string_equal(test_play_log(paged), test_play_log(whole));
            assert_int_equal(digest_level(paged), digest_level(whole));
            saved = reopen(saved, seed, world);
            assert_int_equal(test_play_hash(saved), test_play_hash(paged));
        }
        assert_int_equal(whole->game->paging.count, 0);
        assert_true(paged->game->paging.count > 3000);
        assert_outcome(test_voxkiln("verify", world), 0, "ok");
        test_play_close(whole);
        test_play_close(paged);
        test_play_close(saved);
    }
}

#define TREK                                                                                       \
    "Landscape L = Over(Heightmap(Plane 0 '#888' AirVoxel) Scatter(Plane 0 4 1 Item(Crumb)))"      \
    " Level A = (Landscape = L Attr = ('WakeDistance' = 32))"                                      \
    " Player = (Attr = ('Static' = true 'Way' = 1)) Item Crumb = (Attr = ('Static' = true))"       \
    " Rule Trek = For Player Sequence(Action Self.SetAttr('All', Self.Count('Crumb', 1e9))"        \
    "  Action Self.Teleport((Self.Position().X() + 8 * Self.Attr('Way'), 1, 0)))"                  \
    " Rule Turn = For Player Sequence(Condition(Player.Input.ButtonDown('Turn'))"                  \
    "  Action Self.SetAttr('Way', -1))"

static void test_a_long_journey_takes_no_more_memory_and_loses_nothing(void **state) {
    (void)state;
    TestPlay *play = test_play(TREK);
    int most_objects = 0, most_records = 0;
    for (int tick = 0; tick < 1000; tick++) {
        test_play_ticks(play, 1);
        most_objects = core_max(most_objects, play->game->roster.objects.count);
        most_records = core_max(most_records, play->game->paging.record_count);
    }
    int64_t population = game_level_population(play->game);
    assert_true(population > 40000);
    assert_in_range(most_objects, 4096, 7000);
    assert_in_range(most_records, 1, 150);
    test_play_tap(play, "Turn");
    test_play_ticks(play, 1000);
    assert_int_equal(test_play_object(play, "Crumb").is_awake, true);
    assert_close(test_play_number(play, "Player", "All") + 1,
                 (double)game_level_population(play->game), 0);
    assert_in_range(game_level_population(play->game), population, population + 500);
    test_play_close(play);
}

static void test_a_large_sleeper_stays_in_memory_while_it_can_be_seen(void **state) {
    (void)state;
    TestPlay *play = test_play(TREK " Item Tower = (Appearance = ('Height' = 4 'Fill' = true))"
                                    " Handler H = On('Entered') With('Way')"
                                    " Action Level.Spawn('Tower', (0, 2, 9))");
    test_play_ticks(play, 500);
    assert_true(play->game->paging.count > 0);
    assert_int_equal(test_play_count(play, "Tower"), 1);
    test_play_ticks(play, 500);
    assert_int_equal(test_play_count(play, "Tower"), 0);
    test_play_tap(play, "Turn");
    test_play_ticks(play, 520);
    assert_int_equal(test_play_count(play, "Tower"), 1);
    test_play_close(play);
}

static void test_a_cell_far_away_still_has_its_owner(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TREK " Item Post = (Appearance = ('Fill' = true 'Scale' = 0.9) Attr = ('Post' = true))"
             " Handler H = On('Entered') With('Way') Action Level.Spawn('Post', (0.5, 5.5, 9.5))"
             " Handler Set = On('Spawned') With('Post') Action Self.BecomeCells()"
             " Rule Ask = For Player Sequence(Condition(Player.Input.ButtonDown('Ask'))"
             "  Action Log(Level.OwnerOf((0, 5, 9)).Kind())"
             "  Action Log(Level.IsFree((0, 0, 40)) + ' ' + Level.IsFree((0, 3, 40))))");
    test_play_ticks(play, 400);
    assert_int_equal(test_play_count(play, "Post"), 0);
    test_play_tap(play, "Ask");
    assert_log(play, "Post;true true;");
    test_play_close(play);
}

static void test_run_lists_the_objects_that_are_paged_out(void **state) {
    (void)state;
    test_write_game("game.gdl", TREK);
    TestProcess text = test_voxkiln("run", "game.gdl", "--ticks", "400");
    long count = strtol(strstr(text.out, "objects ") + strlen("objects "), NULL, 10);
    assert_outcome(text, 0, "");
    assert_true(count > 8000);
    TestProcess json = test_voxkiln("run", "game.gdl", "--ticks", "400", "--json");
    const char *at = json.out;
    for (long id = 1; id <= count; id++) {
        while (*at && strncmp(at, "\"id\": ", 6) != 0) at++;
        assert_int_equal(strtol(at += 6, NULL, 10), id);
    }
    assert_null(strstr(at, "\"id\""));
    assert_outcome(json, 0, "");
}

// TREK after 150 ticks, and then with its Crumb renamed. It must never be made again.
static void test_a_world_of_format_2_gives_back_what_it_paged_out(void **state) {
    (void)state;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/game/format-2.world", "w"), 0, "");
    assert_outcome(test_voxkiln("verify", "w"), 0, "ok");
    test_write_game("game.gdl", TREK);
    assert_outcome(test_voxkiln("run", "game.gdl", "--world", "w", "--ticks", "0"), 0,
                   "objects     7489,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_paged_game_plays_as_one_that_is_all_in_memory),
        test_in_folder(test_a_long_journey_takes_no_more_memory_and_loses_nothing),
        test_in_folder(test_a_large_sleeper_stays_in_memory_while_it_can_be_seen),
        test_in_folder(test_a_world_of_format_2_gives_back_what_it_paged_out),
        test_in_folder(test_a_cell_far_away_still_has_its_owner),
        test_in_folder(test_run_lists_the_objects_that_are_paged_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
