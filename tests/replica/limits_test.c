// Both sides of the limits on what travels between a server and a guest.
#include "game/inspect.h"
#include "tests/support/company.h"
#include "tests/support/party.h"
#include "tests/support/process.h"

#define PLAIN "Level Start = (Landscape = Flat PlayerSpawnPoint = (0.5, 0.9, 0.5)) "

// Once the guest has pressed A.
static TestGuest *start(const char *format, int number) {
    char text[1024];
    (void)snprintf(text, sizeof text, "Function N() = %d " PLAIN "%s", number, format);
    TestGuest *guest = test_party_join(test_party_write(text, TEST_FAIR, 1), 1);
    test_guest_tap(guest, "A");
    test_party_run(guest->party, 10);
    test_party_settle(guest->party);
    return guest;
}

static bool has_list(const GameObject *object) {
    for (int i = 0; i < object->attributes.count; i++)
        if (object->attributes.at[i].value.type == GDL_TYPE_LIST) return true;
    return false;
}

static const GameObject *box_of(const Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++)
        if (strcmp(game->roster.objects.at[i]->kind->name->text, "Box") == 0)
            return game->roster.objects.at[i];
    fail_msg("there is no box");
    return NULL;
}

// A name and a list are values too.
static void an_attribute_past_the_allowance_is_left_out(void **state) {
    (void)state;
    for (int extra = 0; extra <= 1; extra++) {
        TestGuest *guest = start("Item Box = (Appearance = ('Fill' = true)) " TEST_ON_KEY(
                                     "A", "Let(box, Action Level.Spawn('Box', (3, 1, 3))) "
                                          "Action box.SetAttr('a', Range(N()))"),
                                 96 - 2 + extra);
        assert_true(has_list(box_of(guest->party->game)));
        assert_int_equal(has_list(box_of(guest->game)), !extra);
        test_party_close(guest->party);

        guest = start(TEST_ON_KEY("A", "Action Self.SetAttr('a', Range(N()))"),
                      extra ? 8192 : 8192 - 32); // The standard controls have a few of their own.
        assert_true(has_list(test_server_body(guest)));
        assert_int_equal(has_list(test_guest_body(guest)), !extra);
        test_party_close(guest->party);
    }
}

static void so_many_controls_are_held_at_once(void **state) {
    (void)state;
    TestGuest *guest = start("Rule Count = For Player Action Self.SetAttr('Held', "
                             "Range(N()).Where(i, Player.Input.Button('B' + i)).Length())",
                             25);
    for (int held = 1; held <= 25; held++) {
        char name[16];
        (void)snprintf(name, sizeof name, "B%d", held - 1);
        test_guest_send(guest, GAME_INPUT_PRESS, name, 0);
        test_party_run(guest->party, 15);
        assert_close(test_attribute(test_server_body(guest), "Held"), core_min(held, 24), 0);
    }
    test_party_close(guest->party);
}

static void the_largest_screen_and_hud_arrive_whole(void **state) {
    (void)state;
    TestGuest *guest =
        start("Screen S = Grid(ForEach(i, Range(N() - 1)) Button('b' + i) "
              "Action Self.SetAttr('Last', i)) " TEST_ON_KEY(
                  "A", "ForEach(i, Range(32)) Action Self.Hud.Text('t' + i, i) "
                       "ForEach(i, Range(256)) Action Self.Hud.Marker('m' + i, (i, 1, 0)) "
                       "Action Self.Screen.Open('S')"),
              CORE_MAX_WIDGETS);
    assert_int_equal(game_screen(guest->game, 0)->count, CORE_MAX_WIDGETS);
    GameHud hud;
    game_hud(guest->game, 0, &hud);
    assert_int_equal(hud.count, 32 + 256);
    test_guest_send(guest, GAME_INPUT_CLICK, "b8190", 0);
    test_party_settle(guest->party);
    assert_close(test_attribute(test_server_body(guest), "Last"), 8190, 0);
    test_party_close(guest->party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_attribute_past_the_allowance_is_left_out),
        test_in_folder(so_many_controls_are_held_at_once),
        test_in_folder(the_largest_screen_and_hud_arrive_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
