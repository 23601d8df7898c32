// How players look to each other.
#include "game/view/livery.h"
#include "tests/support/party.h"
#include "tests/support/playing.h"

#define GAME                                                                                       \
    "Voxel PlayerColor = '#123456' Voxel Sand = '#DDCC99' Voxel Rock = '#888' "                    \
    "Landscape Flat = Heightmap(Plane 0 Voxel(Rock) AirVoxel) "                                    \
    "Level Field = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5)) "                           \
    "Item Wand = (Appearance = ('Fill' = true 'Color' = '#ABCDEF' 'Scale' = 0.01)) "               \
    "Player = (Appearance = ('Height' = 4 'Scale' = 0.5 'Palette' = 'PlayerColor Sand' "           \
    "  'Chunk' = '1212') Attr = ('Hand' = 'Wand') Inventory = ('Wand' = Wand) "                    \
    "  Parts = ('RightArm' = ('At' = (2, 3, 0.5) 'Center' = (0.5, 2, 0.5) 'Height' = 2 "           \
    "    'Fill' = true 'Color' = '#FFF')))"

// The first of a player's instances that is so many cells tall.
static CoreInstance drawn(Game *game, GameId player, int height) {
    GameDrawList list;
    assert_true(game_draw_list(game, GAME_NO_PLAYER, 1, &list));
    for (int i = 0; i < list.count; i++)
        if (list.instances[i].owner == player.number &&
            list.instances[i].model->box.high.y == height)
            return list.instances[i];
    fail();
    return (CoreInstance){0};
}

static uint32_t color_of(Game *game, GameId player, int y) {
    const CoreGrid *model = drawn(game, player, 4).model;
    const CoreMaterialId id = model->cells[core_grid_index(model, core_cell(0, y, 0))];
    return core_palette_get(game->options.palette, id)->color;
}

static TestParty *open_party(void) {
    test_write_game("game.gdl", GAME);
    TestParty *party = test_party_open("game.gdl", NULL, TEST_FAIR, 1);
    assert_true(game_is_playing(party->game, 0) ||
                game_add_player(party->game, 0, &(CoreError){0}));
    for (int player = 1; player <= 2; player++) test_party_join(party, player);
    test_party_settle(party);
    return party;
}

static void each_has_one_colour_on_every_machine(void **state) {
    (void)state;
    TestParty *party = open_party();
    Game *games[] = {party->game, party->guests[1]->game, party->guests[2]->game};
    for (size_t i = 0; i < CORE_COUNT(games); i++)
        for (int player = 0; player < 3; player++) {
            const GameId body = game_player(party->game, player);
            assert_int_equal(color_of(games[i], body, 0),
                             player ? game_look_color(player) : 0x123456);
            assert_int_equal(color_of(games[i], body, 1), 0xddcc99);
        }
    test_party_close(party);
}

static void what_is_held_is_at_the_end_of_the_raised_arm(void **state) {
    (void)state;
    TestParty *party = open_party();
    const GameObject *body = test_server_body(party->guests[1]);
    // The shoulder is at (0.75, 0.5, 0) from its middle, and the arm is a cell long.
    const CoreVec3 fist = core_vec3(0.75, 0.5 - sqrt(0.5), -sqrt(0.5));
    const CoreVec3 wand = drawn(party->game, body->id, 1).origin;
    assert_true(core_vec3_length(core_vec3_subtract(wand, core_vec3_add(body->position, fist))) <
                0.02);
    test_party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(each_has_one_colour_on_every_machine),
        test_in_folder(what_is_held_is_at_the_end_of_the_raised_arm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
