// What keeps a game of many players quick, against plain searches.
#include "game/cells/events.h"
#include "game/cells/lively.h"
#include "game/records/ledger.h"
#include "tests/support/company.h"

enum { PLAYERS = 20, REACH = 64 };

static double draw(uint64_t *state, int range) {
    return (double)(core_mix64(++*state) % (uint64_t)(2 * range + 1)) - range;
}

static double distance_between(CoreVec3 a, CoreVec3 b) {
    return core_vec3_length(core_vec3_subtract(a, b));
}

static void test_the_nearest_pin_is_that_of_a_plain_search(void **state) {
    (void)state;
    uint64_t chance = 0;
    for (int trial = 0; trial < 3000; trial++) {
        // A small range makes for ties.
        const int count = trial % 70, range = trial % 3 ? 3 : 1000;
        const CoreVec3 point = core_vec3(draw(&chance, 2 * range), 0, draw(&chance, 2 * range));
        GamePins pins = {0};
        GameNearestPin best = {-1, INFINITY};
        for (int i = 0; i < count; i++) {
            const CoreVec3 at =
                core_vec3(draw(&chance, range), draw(&chance, 2), draw(&chance, range));
            const CoreVec3 gap = core_vec3_subtract(at, point);
            game_add_pin(&pins, i, at);
            if (core_vec3_dot(gap, gap) < best.square)
                best = (GameNearestPin){i, core_vec3_dot(gap, gap)};
        }
        game_sort_pins(&pins);
        const GameNearestPin found = game_nearest_pin(&pins, point);
        assert_int_equal(found.id, best.id);
        assert_true(found.square == best.square);
    }
}

#define GAME                                                                                       \
    "Voxel Soil = '#753' Handler Green = On('RandomTick') For Voxel(Soil) "                        \
    "  Action Level.SetVoxel(Self, 'Leaves') "                                                     \
    "Landscape Field = Over(Landscape(Flat) Scatter(Plane 0 20 0.8 NPC(Post))) "                   \
    "Level Field = (Landscape = Field PlayerSpawnPoint = (0.5, 1, 0.5) "                           \
    "  Attr = ('WakeDistance' = 64 'TickDistance' = 20 'TickSeconds' = 2 'Collapse' = false)) "    \
    "Player = (Appearance = ('Height' = 3 'Scale' = 0.6)) "                                        \
    "NPC Post = (Attr = ('Static' = true) BehaviorTree = Watch) "                                  \
    "BehaviorTree Watch = Decorator(InfiniteLoop()) Action Self.SetAttr('Seen', Player) "          \
    "Item Mote = (Attr = ('Brief' = true 'Ghost' = true)) "                                        \
    "Handler Fade = On('Spawned') With('Brief') Sequence(Action Wait(0.05) Action Self.Remove()) " \
    "Rule Stir = For Level Action Level.Spawn('Mote', Player.Position()) "                         \
    "Rule Go = For Player Sequence(Condition(Player.Input.ButtonDown('Go')) Action Self.Teleport(" \
    "  Self.Position() + (Player.Input.Axis('X'), 0, Player.Input.Axis('Z')))) " TEST_ON_KEY(      \
        "Fell", "Action Self.Nearby('Post', 150).At(0).Remove()") "Rule Tally = For Player "       \
                                                                  "Action Self.SetAttr('Posts', "  \
                                                                  "Self.Count('Post', 150)) "

static const GameObject *body_of(const TestPlay *play, int player) {
    return game_player_object(play->game, player);
}

static bool is_post(const GameObject *object) {
    return strcmp(object->kind->name->text, "Post") == 0;
}

static void check_posts(const TestPlay *play) {
    const Game *game = play->game;
    int counts[PLAYERS] = {0};
    for (int i = 0; i < game->roster.placed.count; i++) {
        const GameObject *post = game->roster.placed.at[i];
        if (!is_post(post)) continue;
        const GameObject *nearest = game_nearest_player(game, post->position);
        const double distance = distance_between(nearest->position, post->position);
        assert_true(post->is_awake ? distance <= REACH + GAME_SLEEP_MARGIN + 1
                                   : distance > REACH - 1);
        if (post->is_awake)
            assert_int_equal(post->attributes.at[1].value.object, game_id_bits(nearest->id));
        for (int player = 0; player < PLAYERS; player++)
            counts[player] +=
                distance_between(body_of(play, player)->position, post->position) <= 150;
    }
    for (int player = 0; player < PLAYERS; player++)
        assert_close(test_attribute(body_of(play, player), "Posts"), counts[player], 0);
}

static void check_land(const TestPlay *play, int player, uint64_t *chance) {
    Game *game = play->game;
    const CoreVec3 at = body_of(play, player)->position;
    for (int i = 0; i < 60; i++) {
        const CoreVec3 point = core_vec3(at.x + draw(chance, REACH), 0, at.z + draw(chance, REACH));
        if (distance_between(point, at) < REACH)
            assert_int_not_equal(
                game_chunk_state(game, core_cell_align(game_cell_at(point), GAME_CHUNK_LEVEL)),
                GAME_CHUNK_NEW);
    }
    assert_true(game_review_lively_blocks(game, 20));
    for (int i = 0; i < 300; i++) {
        const CoreCell cell = game_cell_at(
            core_vec3(at.x + draw(chance, 7), draw(chance, 3), at.z + draw(chance, 7)));
        const CoreMaterialId material = game_terrain_material(game->terrain, cell);
        const uint64_t leaves = game_lively_leaves(game, game_lively_grid(game, player),
                                                   core_cell_align(cell, CORE_BLOCK_LEVEL));
        if (game_cell_takes(game, material, GDL_CELL_RANDOM_TICK))
            assert_true(leaves >> svo_mask_index_of(cell, SVO_LEAF_LEVEL) & 1);
        assert_int_equal(game_terrain_was_wall(game->terrain, cell), material != CORE_AIR);
    }
}

static void dig(TestPlay *play, int player, uint64_t *chance) {
    const CoreCell at = game_cell_at(body_of(play, player)->position);
    const int x = at.x + (int)draw(chance, 6), z = at.z + (int)draw(chance, 6);
    char line[96];
    (void)snprintf(line, sizeof line, "box %d -3 %d %d -2 %d %s", x, z, x + 2, z + 2,
                   draw(chance, 2) < 0 ? "air" : "Soil");
    test_send(play, player, GAME_INPUT_EDIT, line, 0);
}

static void test_a_throng_sees_what_plain_searches_do(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    uint64_t chance = 0;
    for (int player = 1; player < PLAYERS; player++) test_join(play, player, "");
    for (int round = 0; round < 14; round++) {
        for (int player = 0; player < PLAYERS; player++) {
            const int range = round == 0 ? 250 : player % 2 ? 30 : 0;
            test_send(play, player, GAME_INPUT_AXIS, "X", draw(&chance, range));
            test_send(play, player, GAME_INPUT_AXIS, "Z", draw(&chance, range));
            test_send(play, player, GAME_INPUT_PRESS, "Go", 0);
        }
        test_play_ticks(play, 26);
        for (int player = 0; player < PLAYERS; player++) dig(play, player, &chance);
        test_tap(play, round, "Fell");
        test_play_ticks(play, 2);
        check_posts(play);
        for (int player = 0; player < PLAYERS; player++) check_land(play, player, &chance);
        if (round % 5 == 4) play = test_reopen_alike(play);
    }
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_nearest_pin_is_that_of_a_plain_search),
        test_in_folder(test_a_throng_sees_what_plain_searches_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
