// Players in different levels. The reference for such a game is one game for each.
#include "engine/scene/internal.h"
#include "game/state/stages.h"
#include "tests/support/company.h"

#define GAME                                                                                       \
    "Include controls Include building "                                                           \
    "Voxel Sand = ('Color' = '#CC8' 'Collapse' = true) Voxel Seed = '#6A3' "                       \
    "Landscape Hills = Heightmap(Plane 3 Voxel(Wood) AirVoxel) "                                   \
    "Level Low = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5) Attr = ('Pitch' = -35)) "      \
    "Level High = (Landscape = Hills PlayerSpawnPoint = (2.5, 4, 0.5) "                            \
    "  Attr = ('Pitch' = -35 'Gravity' = 7 'WakeDistance' = 16 'DayLength' = 30 'Hour' = 1)) "     \
    "Item Torch = (Attr = ('Burnt' = 0)) "                                                         \
    "Player = (Appearance = ('Height' = 3 'Scale' = 0.6) Camera = ('Center' = (0, -0.5, 0)) "      \
    "  Attr = ('Speed' = 9) Inventory = ('Own' = Torch)) "                                         \
    "Handler Burn = On('Spawned') With('Burnt') Decorator(InfiniteLoop()) Sequence("               \
    "  Action Self.AddAttr('Burnt', 1) Action Level.AddAttr('Soot', Level.Time())) "               \
    "NPC Dog = (Appearance = ('Fill' = true 'Color' = '#FFF' 'Scale' = 0.6) BehaviorTree = Dog) "  \
    "BehaviorTree Dog = Decorator(InfiniteLoop()) Sequence(Action Self.MoveTowards(Player, 2) "    \
    "  Action Self.SetAttr('Pack', Self.Count('Dog', 30))) "                                       \
    "Handler Meet = On('Touched') Action Self.AddAttr('Met', 1) "                                  \
    "Handler Grow = On('Placed') For Voxel(Seed) Sequence(Action Wait(1) "                         \
    "  Action Level.SetVoxel(Self, 'Leaves')) "                                                    \
    "Rule Count = For Level Action Level.AddAttr('Ticks', 1) "                                     \
    "Rule Thin = For Player In High Action Self.AddAttr('Dizzy', 1) "                              \
    "BehaviorTree Put(voxel, up) = Action Level.SetVoxel(Self.Position() + (3, up, 0), "           \
    "voxel) " TEST_ON_KEY("Pour", "Link Put('Water', 1)") TEST_ON_KEY(                             \
        "Sand", "Link Put('Sand', 5)") TEST_ON_KEY("Sow", "Link Put('Seed', 0)")                   \
        TEST_ON_KEY("Dog", "Action Level.Spawn('Dog', Self.Position() + (0, 1, 4))") TEST_ON_KEY(  \
            "Fell",                                                                                \
            "ForEach(up, Range(5)) Link Put('Brick', up) Link Put('Air', 0) Link Put('Air', 1)")   \
            TEST_ON_KEY("Blast", "Action Level.Explode(Self.Position() + (0, -1, 5), 3, 150)")     \
                TEST_ON_KEY("Up", "Action Level.Load('High')")                                     \
                    TEST_ON_KEY("Down", "Action Level.Load('Low')")

enum { ROUNDS = 24, TICKS_A_ROUND = 20, NOBODY = GAME_NO_PLAYER };

static uint64_t mix_real(uint64_t hash, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return core_mix64(hash + 1) ^ bits;
}

static uint64_t mix_object(uint64_t hash, const GameObject *object) {
    for (int axis = 0; axis < 3; axis++) hash = mix_real(hash, object->position.at[axis]);
    for (int i = 0; i < object->attributes.count; i++)
        hash = mix_real(hash, gdl_number_or(&object->attributes.at[i].value, 0));
    return hash + object->is_awake;
}

// Of all that is in the player's level, but for the numbers of its objects.
static uint64_t digest_level(const TestPlay *play, int player) {
    Game *game = play->game;
    const int watched = game_turn_to_player(game, player);
    uint64_t hash = 0;
    assert_true(svo_edits_hash(game->ground.edits, &hash, &(CoreError){0}));
    hash = mix_object(hash, &game_current(game)->self);
    for (int i = 0; i < game->roster.placed.count; i++)
        hash = mix_object(hash, game->roster.placed.at[i]);
    for (int i = 0; i < game->effects.particle_count; i++)
        hash = mix_real(hash, game->effects.particles[i].position.y);
    hash += (uint64_t)(game->roster.awake.count + 1000 * game_current(game)->rubble.clumps.count);
    game_turn_to(game, watched);
    return hash;
}

static void act(TestPlay *play, int player, uint64_t chance) {
    static const char *const buttons[] = {"Pour", "Sand",  "Sow", "Dog",   "Dog",
                                          "Fell", "Blast", "Dig", "Build", "Jump"};
    if (player == NOBODY) return;
    for (size_t i = 0; i < CORE_COUNT(buttons); i++)
        test_send(play, player, core_mix64(chance + i) % 4 ? GAME_INPUT_RELEASE : GAME_INPUT_PRESS,
                  buttons[i], 0);
    test_send(play, player, GAME_INPUT_AXIS, "Vertical", (double)(chance % 3) / 2);
    test_send(play, player, GAME_INPUT_AXIS, "Mouse X", (double)(chance >> 8 & 3) - 1.5);
    if (chance >> 16 & 1)
        test_send(play, player, GAME_INPUT_EDIT,
                  chance >> 17 & 1 ? "box 4 -2 4 6 6 6 air" : "box 4 -2 4 6 6 6 Brick", 0);
}

// `players` has the one for each level. With both, it also saves, loads and changes the viewer.
static void play_in(const int players[2], uint64_t seed, uint64_t digests[ROUNDS][2]) {
    const bool is_shared = players[0] != NOBODY && players[1] != NOBODY;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    if (is_shared) test_join(play, 1, "");
    if (players[1] != NOBODY) test_send(play, players[1], GAME_INPUT_PRESS, "Up", 0);
    test_play_ticks(play, 1);
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t chance = core_mix64(seed * ROUNDS + (uint64_t)round + 1);
        if (is_shared && chance % 5 == 0) play = test_quarry_reopen(play);
        if (is_shared)
            assert_true(engine_game_watch(play->session, chance >> 8 & 1, &(CoreError){0}));
        for (int i = 0; i < 2; i++) act(play, players[i], core_mix64(chance + (uint64_t)i));
        test_play_ticks(play, TICKS_A_ROUND);
        for (int i = 0; i < 2; i++)
            if (players[i] != NOBODY) digests[round][i] = digest_level(play, players[i]);
    }
    test_quarry_close(play);
}

static void test_two_levels_at_once_go_as_two_games_do(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        uint64_t shared[ROUNDS][2], apart[ROUNDS][2];
        play_in((const int[]){0, 1}, seed, shared);
        play_in((const int[]){0, NOBODY}, seed, apart);
        play_in((const int[]){NOBODY, 0}, seed, apart);
        for (int i = 0; i < 2 * ROUNDS; i++)
            if (shared[i / 2][i % 2] != apart[i / 2][i % 2])
                fail_msg("seed %d: level %d differs in round %d", (int)seed, i % 2, i / 2);
    }
}

static TestPlay *open_apart(const char *text) {
    TestPlay *play = test_quarry_open(text, 1, 64);
    test_join(play, 1, "");
    test_tap(play, 1, "Up");
    return play;
}

static void assert_levels(const TestPlay *play, const char *first, const char *second) {
    assert_string_equal(game_player_level(play->game, 0)->name, first);
    assert_string_equal(game_player_level(play->game, 1)->name, second);
}

static void test_the_viewer_changes_the_scene_and_not_the_game(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int viewer = 0; viewer < 2; viewer++) {
        TestPlay *play = open_apart(GAME);
        assert_true(engine_game_watch(play->session, viewer, &(CoreError){0}));
        for (int round = 0; round < 6; round++) {
            for (int player = 0; player < 2; player++)
                act(play, player, core_mix64(2 * (uint64_t)round + (uint64_t)player + 1));
            test_play_ticks(play, TICKS_A_ROUND);
        }
        assert_string_equal(engine_scene_level(play->scene)->name, viewer ? "High" : "Low");
        assert_ptr_equal(engine_scene_edits(play->scene), play->game->ground.edits);
        hashes[viewer] = test_play_hash(play);
        test_quarry_close(test_reopen_alike(play));
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_a_level_is_live_while_someone_is_in_it(void **state) {
    (void)state;
    TestPlay *play =
        open_apart(GAME "Handler Greet(nobody, name) = On('Entered') Sequence("
                        "Condition(Self == Level) Action Log(name + ' ' + Player.Name()))");
    assert_log(play, "Low Player 1;High Player 2;");
    assert_int_equal(play->scene->hidden.count, 1);
    const GameLevel *high = &play->game->levels[1];
    test_send(play, 1, GAME_INPUT_EDIT, "set 9 9 9 Brick", 0);
    test_send(play, 1, GAME_INPUT_AWAY, "", 0);
    const int64_t ticks = high->ticks;
    test_play_ticks(play, 5);
    assert_int_equal(high->ticks, ticks);
    assert_int_equal(play->scene->hidden.count, 0);

    play = test_reopen_alike(play);
    test_join(play, 1, "");
    assert_levels(play, "Low", "High");
    test_tap(play, 0, "Up");
    assert_log(play, "");
    assert_int_equal(play->scene->hidden.count, 0);
    assert_int_equal(test_quarry_count(play, "Brick", core_box_cube(core_cell(8, 8, 8), 2)), 1);
    assert_true(game_body_gap(&game_player_object(play->game, 0)->body,
                              &game_player_object(play->game, 1)->body) > 0);

    test_tap(play, 0, "Down");
    test_send(play, 0, GAME_INPUT_PRESS, "Up", 0);
    test_tap(play, 1, "Down");
    assert_levels(play, "High", "Low");
    assert_log(play, "Low Player 1;High Player 1;Low Player 2;");
    test_restart(play);
    assert_levels(play, "Low", "Low");
    assert_int_equal(play->scene->hidden.count, 0);
    test_quarry_close(play);
}

static void test_the_level_moves_all_and_events_reach_other_levels(void **state) {
    (void)state;
    TestPlay *play = open_apart(
        GAME
        "Handler Onwards = On('Onwards') Action Level.Load('Low') "
        "Handler Hear = On('Call') Sequence(Action Log(Self.Name() + ' in ' + Level.Name() + ' of "
        "' + "
        "  Level.PlayersHere().Length()) Action Level.SetVoxel((9, 9, 9), 'Brick')) " TEST_ON_KEY(
            "Onwards", "Action Level.Send('Onwards')")
            TEST_ON_KEY("Call", "ForEach(other, Players()) Action other.Send('Call')") TEST_ON_KEY(
                "Summon", "ForEach(other, Players()) Action Level.Load('High', other)"));
    test_tap(play, 0, "Call");
    assert_log(play, "Player 1 in Low of 1;Player 2 in High of 1;");
    test_tap(play, 1, "Summon");
    assert_levels(play, "High", "High");
    assert_int_equal(test_quarry_count(play, "Brick", core_box_cube(core_cell(8, 8, 8), 2)), 1);
    test_tap(play, 1, "Onwards");
    assert_levels(play, "Low", "Low");
    test_quarry_close(play);
}

static void check_levels(const TestPlay *play) {
    const Game *game = play->game;
    int live_count = 0, torches = 0, bodies = 0;
    for (int level = 0; level < game->level_count; level++) {
        bool has_player = game_player_count(game) == 0 && level == game->level;
        for (int i = 0; i < game_player_count(game); i++)
            has_player |= game_find_player(game, game_player_at(game, i))->level == level;
        assert_int_equal(game_is_live(game, level), has_player);
        live_count += has_player;
    }
    assert_int_equal(play->scene->hidden.count, live_count - 1);
    assert_ptr_equal(engine_scene_edits(play->scene), game->ground.edits);
    for (int i = 0; i < game->roster.objects.count; i++) {
        const GameObject *object = game->roster.objects.at[i];
        torches += strcmp(object->kind->name->text, "Torch") == 0;
        bodies += game_is_player(object);
        if (game_is_player(object))
            assert_int_equal(object->level,
                             object->player->is_away ? GAME_AWAY : object->player->level);
    }
    assert_int_equal(torches, bodies);
}

static void do_anything(TestPlay *play, int player, uint64_t chance) {
    static const char *const buttons[] = {"Up", "Down", "Side", "Lose", "Scatter"};
    const int choice = (int)(chance % 12);
    if (!game_is_playing(play->game, player)) {
        if (choice < 8) test_join(play, player, "");
        if (choice == 8 && game_is_away(play->game, player))
            test_send(play, player, GAME_INPUT_LEAVE, "", 0);
    } else if (choice < 5) {
        test_send(play, player, GAME_INPUT_PRESS, buttons[choice], 0);
    } else if (choice < 8) {
        test_send(play, player, GAME_INPUT_AWAY, "", 0);
    } else if (choice < 10) {
        assert_true(engine_game_watch(play->session, player, &(CoreError){0}));
    } else {
        act(play, player, chance >> 8);
    }
}

static void test_any_comings_and_goings_leave_a_game_that_saves_whole(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        GAME "Landscape Third = Heightmap(Plane 1 Voxel(Brick) AirVoxel) Level Side = (Landscape = "
             "Third) "
             "Handler Bounce = On('Entered') Sequence(Condition(Level.Name() == 'Side' && "
             "Random(0, 1) < 0.3) "
             "  Action Level.Load('High')) "
             "Handler Part = On('Left') ForEach(other, Players()) Action "
             "other.Send('Touched') " TEST_ON_KEY("Side", "Action Level.Load('Side')")
                 TEST_ON_KEY("Lose", "Action Level.End('lost')")
                     TEST_ON_KEY("Scatter", "Action Level.Load('Side', Level)"),
        1, 64);
    for (uint64_t step = 1; step <= 900; step++) {
        const uint64_t chance = core_mix64(step);
        do_anything(play, (int)(chance % 4), chance >> 8);
        check_levels(play);
        test_play_ticks(play, (int)(chance >> 40 & 1));
        if (step % 97 == 0 || game_outcome(play->game) != GAME_UNDECIDED) test_restart(play);
        // With all away, opening the world would bring one back.
        if (step % 23 == 0)
            play = (game_stands_still(play->game) ? test_quarry_reopen : test_reopen_alike)(play);
        check_levels(play);
    }
    test_quarry_close(play);
}

#define TWO_LEVELS(second)                                                                         \
    TEST_FLAT TEST_PLAYER("") second TEST_ON_KEY("Step", "Action Self.Teleport((30.5, 10, 0.5))")
#define DESERT                                                                                     \
    "Voxel Sand = '#CC8' Landscape Dune = Heightmap(Plane 9 Voxel(Sand) AirVoxel) "                \
    "Level Desert = (Landscape = Dune) " TEST_ON_KEY("Up", "Action Level.Load('Desert')")

static void test_one_whose_level_the_text_loses_gets_it_back(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const int traveller = i % 2, is_away = i / 2;
        TestPlay *play = test_play(TWO_LEVELS(DESERT));
        test_join(play, 1, "");
        test_tap(play, traveller, "Up");
        test_tap(play, traveller, "Step");
        if (is_away) test_send(play, traveller, GAME_INPUT_AWAY, "", 0);
        test_play_reload(play, TWO_LEVELS(""));
        if (is_away) test_join(play, traveller, "");
        test_play_ticks(play, 2);
        assert_levels(play, "Flat", "Flat");
        test_play_reload(play, TWO_LEVELS(DESERT));
        test_play_ticks(play, 2);
        assert_levels(play, traveller ? "Flat" : "Desert", traveller ? "Desert" : "Flat");
        assert_close(game_player_object(play->game, traveller)->position.x, 30.5, 0);
        test_play_close(play);
    }
}

#define ISLAND                                                                                     \
    "Landscape Shoal = Heightmap(Plane 3 Voxel(Brick) AirVoxel) Level Island = (Landscape = "      \
    "Shoal) " TEST_ON_KEY("Sail", "Action Level.Load('Island')")

static void test_the_level_that_an_exile_is_called_home_from_closes(void **state) {
    (void)state;
    TestPlay *play = test_play(TWO_LEVELS(ISLAND DESERT));
    test_join(play, 1, "");
    test_tap(play, 1, "Up");
    test_play_reload(play, TWO_LEVELS(ISLAND));
    test_tap(play, 1, "Sail");
    assert_levels(play, "Flat", "Island");
    test_play_reload(play, TWO_LEVELS(ISLAND DESERT));
    assert_levels(play, "Flat", "Desert");
    assert_false(game_is_live(play->game, 1));
    test_play_ticks(play, 2);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_two_levels_at_once_go_as_two_games_do),
        test_in_folder(test_the_viewer_changes_the_scene_and_not_the_game),
        test_in_folder(test_a_level_is_live_while_someone_is_in_it),
        test_in_folder(test_the_level_moves_all_and_events_reach_other_levels),
        test_in_folder(test_any_comings_and_goings_leave_a_game_that_saves_whole),
        test_in_folder(test_one_whose_level_the_text_loses_gets_it_back),
        test_in_folder(test_the_level_that_an_exile_is_called_home_from_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
