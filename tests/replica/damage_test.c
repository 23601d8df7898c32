// Damages the messages of a game that uses every kind of record. Each side must refuse them with a
// reason or carry on, and what one guest sends must harm no other.
#include "game/inspect.h"
#include "game/replica/forms/protocol.h"
#include "tests/support/company.h"
#include "tests/support/party.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <zstd.h>

enum { PLAYED_TICKS = 150 };

static const char GAME[] =
    "Include building Include door "
    "Level Start = (Landscape = Flat Attr = ('Hour' = 9 'DayLength' = 60)) Level Cave = (Landscape "
    "= Flat) "
    "Item Stack = (Attr = ('Slots' = 1 'Hand' = 0)) Item Lamp = (Attr = ('Light' = 5) Appearance = "
    "('Fill' = true 'Color' = '#FF0')) "
    "NPC Cart = (Appearance = ('Fill' = true 'Color' = '#F00') Parts = ('Lid' = ('Fill' = true "
    "'Color' = '#00F')) BehaviorTree = Roll) "
    "BehaviorTree Roll = Decorator(InfiniteLoop()) Sequence(Action Self.MoveX(2) Action "
    "Self.AddAttr('Age', 1) "
    "Action Self.Pose('Lid', Self.Attr('Age'), 0)) "
    "Screen Bag = With('Button' = 'Bag') Panel(Slots(Self) Button('Buy') Action Self.Store('Sand', "
    "1)) "
    "Rule Show = For Player Sequence(Action Self.Hud.Text('Time', Level.Time()) Action "
    "Self.Camera.Lens(60, 1)) "
    "Rule Stir = For Player Let(at, Self.Position()) Sequence(Action Self.SetAttr('Slots', 3) "
    "Action Self.Store('Brick', 3) "
    "Action Self.SetAttr('Hand', 0) Action Level.Spawn('Cart', at + (0, 0, 4)) Action "
    "Level.Spawn('Door', at + (4, 0, 0)) "
    "Decorator(Optional()) Action Self.Give('Belt', 'Lamp') Action Level.SetVoxel(at + (-5, 3, 0), "
    "'#123:east') Action Level.SetVoxel(at + (-5, 4, 0), 'Sand') "
    "Action Wait(0.2) Action Self.SetAttr('Hand', 'Belt') Action Self.SetAttr('Seen', Map('Carts', "
    "Self.Nearby('Cart', 20))) "
    "Action Level.Explode(at + (-5, 3, 0), 1, 200) Action Level.Explode(at + (9, -2, 0), 2, 50) "
    "Action Level.Tracer(at, at + (9, 0, 0)) "
    "Action Wait(0.2) Action Self.Drop('Belt') Action Self.Spill(0, 1) Action Self.Nearest('Lamp', "
    "9).Attach(Self, (0, 2, 0)) Action Wait(0.3)) " TEST_ON_KEY("Go", "Action Level.Load('Cave')");

// Or nearly all damage would only be zstd's to find.
static void unpack(CoreBytes *message) {
    CoreBytes plain;
    if (message->size == 0 || message->bytes[0] != 2 * GAME_MESSAGE_PACKED_CHUNK) return;
    assert_true(core_bytes_create(&plain, 1 + GAME_MAX_CHUNK_BYTES, &(CoreError){0}));
    plain.bytes[0] = 2 * GAME_MESSAGE_CHUNK;
    plain.size = 1 + ZSTD_decompress(plain.bytes + 1, GAME_MAX_CHUNK_BYTES, message->bytes + 1,
                                     message->size - 1);
    core_bytes_free(message);
    *message = plain;
}

static void damage(CoreBytes *message, TestRandom *random) {
    static const uint8_t awkward[] = {0, 1, 2, 3, 0x7e, 0x7f, 0x80, 0xfe, 0xff};
    if (test_random_int(random, 0, 20)) unpack(message);
    const size_t at = (size_t)test_random_int(random, 0, (int32_t)message->size - 1),
                 left = message->size - at;
    const int choice = test_random_int(random, 0, 15);
    if (choice == 0) {
        message->size = at;
    } else if (choice < 3) { // A long number.
        const size_t length = (size_t)test_random_int(random, 1, core_min((int32_t)left, 10));
        memset(message->bytes + at, choice == 1 ? 0xff : 0xfe, length);
        message->bytes[at + length - 1] = (uint8_t)test_random_int(random, 0, 0x7f);
    } else if (choice < 7) {
        message->bytes[at] = awkward[test_random_int(random, 0, CORE_COUNT(awkward) - 1)];
    } else if (choice < 11) {
        message->bytes[at] += (uint8_t)(2 * test_random_int(random, -2, 2));
    } else {
        message->bytes[at] ^= (uint8_t)(1 << test_random_int(random, 0, 7));
    }
}

// Hands over all that waits. False if any is refused.
static bool pass_on(TestGuest *guest, TestLine *line, TestRandom *random, int odds,
                    CoreError *error) {
    bool is_taken = true;
    for (int i = 0; i < line->count; i++) {
        CoreBytes *message = &line->at[i].bytes;
        if (test_random_int(random, 0, odds) == 0) damage(message, random);
        is_taken = is_taken &&
                   (line == &guest->up ? engine_mirror_receive(guest->party->mirror, guest->player,
                                                               message->bytes, message->size, error)
                                       : engine_replica_receive(guest->replica, message->bytes,
                                                                message->size, error));
        core_bytes_free(message);
    }
    line->count = 0;
    return is_taken;
}

static void act(TestGuest *guest, int tick, TestRandom *random) {
    if (!engine_replica_is_ready(guest->replica)) return;
    test_guest_wander(guest, random);
    if (tick == 20) test_guest_tap(guest, "Bag");
    if (tick == 110) test_guest_tap(guest, "Go");
    if (tick % 8 == 0) test_guest_send(guest, GAME_INPUT_CLICK, "Buy", 0);
    if (tick % 16 == 0)
        (void)engine_game_send(
            guest->session,
            &(GameInputEvent){.kind = GAME_INPUT_EDIT, .text = "sphere 9 9 9 2 Brick"},
            &(CoreError){0});
}

static void look(TestGuest *guest) {
    RenderOptions options = engine_scene_render_options(guest->scene);
    const CoreCamera camera = game_camera(guest->game, 0, 0.5, CORE_DEFAULT_FOV);
    GameHud hud;
    assert_true(engine_game_show(guest->session, 0, &camera, 0.5, &options, &(CoreError){0}));
    game_hud(guest->game, 0, &hud);
    (void)game_state_hash(guest->game, &(uint64_t){0}, &(CoreError){0});
}

static void check_refusal(const CoreError *error) {
    if (error->status != VXK_DAMAGED || !strstr(error->message, "cannot be read: "))
        fail_msg("%s", error->message);
}

static void test_a_guest_refuses_damage_or_goes_on(void **state) {
    (void)state;
    const int trials = test_trials(75);
    int refusals = 0;
    for (int trial = 0; trial < trials; trial++) {
        TestRandom random = {(uint64_t)trial};
        TestParty *party = test_party_write(GAME, TEST_FAIR, 0);
        TestGuest *guest = test_party_invite(party, 1);
        CoreError error;
        assert_true(game_add_player(party->game, 2, &error));
        engine_mirror_allow_editing(party->mirror, 1, true);
        bool is_going = true;
        for (int tick = 0; tick < PLAYED_TICKS && is_going; tick++) {
            act(guest, tick, &random);
            is_going = pass_on(guest, &guest->down, &random,
                               tick < trial * 2 % PLAYED_TICKS ? 1 << 30 : 1, &error) &&
                       engine_game_tick(guest->session, &error);
            if (tick % 4 == 0 || !is_going) look(guest);
            if (!pass_on(guest, &guest->up, &random, 1 << 30, &(CoreError){0})) break;
            test_party_tick_server(party);
        }
        if (!is_going) check_refusal(&error);
        refusals += !is_going;
        test_party_close(party);
    }
    assert_in_range(refusals, trials / 2, trials);
}

static void test_a_server_refuses_damage_and_serves_the_others(void **state) {
    (void)state;
    TestParty *party = NULL;
    const int trials = test_trials(20);
    int refusals = 0;
    for (int trial = 0; trial < trials; trial++) {
        TestRandom random = {(uint64_t)trial};
        party = test_party_write(GAME, TEST_FAIR, 0);
        const TestGuest *other = test_party_join(party, 2);
        for (int tick = 0; tick < 2 * PLAYED_TICKS; tick++) {
            TestGuest *guest = party->guests[1] ? party->guests[1] : test_party_invite(party, 1);
            CoreError error;
            engine_mirror_allow_editing(party->mirror, 1, true);
            act(guest, tick, &random);
            assert_true(pass_on(guest, &guest->down, &random, 1 << 30, &error));
            // It may be told that it said what it never did.
            bool is_going = engine_game_tick(guest->session, &error);
            if (is_going && !pass_on(guest, &guest->up, &random, 1, &error)) {
                check_refusal(&error);
                refusals++;
                is_going = false;
            }
            party->guests[1] = NULL;
            test_party_tick_guests(party);
            party->guests[1] = guest;
            if (!is_going) test_party_part(party, 1);
            test_party_deliver(party);
            test_party_tick_server(party);
        }
        if (party->guests[1]) test_party_part(party, 1);
        party->game->outcome = GAME_TIE;
        test_party_settle(party);
        assert_true(test_has_same_edits(other, core_box_world()));
        test_party_close(party);
    }
    assert_true(refusals > trials);
}

// It is sent no more than its window, and once it answers again it catches up.
static void test_a_deaf_guest_costs_little(void **state) {
    (void)state;
    TestGuest *guest = test_party_join(
        test_party_write("Level Start = (Landscape = Flat Attr = ('Collapse' = false))", TEST_FAIR,
                         0),
        1);
    TestParty *party = guest->party;
    TestRandom random = {1};
    size_t waiting = 0;
    for (int tick = 0; tick < 600; tick++) {
        for (int i = 0; i < 300; i++)
            test_party_edit(party, "set %d %d %d Brick", test_random_int(&random, 4, 100),
                            test_random_int(&random, 4, 100), test_random_int(&random, 4, 100));
        test_party_tick_server(party);
    }
    for (int i = 0; i < guest->down.count; i++)
        waiting += guest->down.at[i].is_reliable * guest->down.at[i].bytes.size;
    assert_in_range(waiting, 1, GAME_STREAM_WINDOW_BYTES);
    test_party_settle(party);
    assert_true(test_has_same_edits(guest, core_box_world()));
    test_party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_guest_refuses_damage_or_goes_on),
        test_in_folder(test_a_server_refuses_damage_and_serves_the_others),
        test_in_folder(test_a_deaf_guest_costs_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
