// What a server sends to a guest, over a real link, from any step of joining on.
#include "net/base/codec.h"
#include "net/base/text.h"
#include "tests/fuzz/scenes.h"
#include "tests/fuzz/talk.h"
#include "tests/fuzz/target.h"

enum { CALLED, INTRODUCED, ARRIVING, STAGES };

void fuzz_prepare(void) { fuzz_write_shared_game(); }

static void offer_game(TestPeer *peer, const TestCaller *guest) {
    CoreBytes game = test_read_file(TEST_LAN_GAME), voxels = test_read_file("game/voxels.gdl");
    const TestFile files[] = {{"scene", (const char *)game.bytes},
                              {"asset/voxels.gdl", (const char *)voxels.bytes}};
    test_peer_offer(peer, "lan", files, (int)CORE_COUNT(files));
    test_peer_until(peer, guest->state == NET_GUEST_ARRIVING);
    core_bytes_free(&game);
    core_bytes_free(&voxels);
}

static void check_text(const NetRoom *room) {
    CoreError error;
    for (int i = 0; i < room->player_count; i++)
        assert_true(net_check_name(room->players[i].name, &error));
    for (int64_t i = net_room_first_line(room); i < room->line_count; i++)
        assert_true(net_check_chat(net_room_line(room, i)->text, &error));
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    if (size == 0) return core_fail(error, "there is no stage");
    const int stage = bytes[0] % STAGES;
    TestLan lan = {.memory = FUZZ_LAN_MEMORY};
    TestPeer peer;
    const TestCaller *guest = lan.guests;
    if (stage == CALLED) {
        test_peer_listen(&peer, &lan);
        const NetInviteText invite = net_invite_text(&peer.invite);
        test_lan_call(&lan, invite.text, "ann", "Ann");
        test_peer_until(&peer, peer.heard_count == 1);
    } else {
        test_peer_host(&peer, &lan);
    }
    if (stage == ARRIVING) offer_game(&peer, guest);
    const int entries = test_folder_count(".") + !test_file_exists("ann.cache");
    fuzz_talk(&peer, bytes + 1, size - 1);
    assert_true(test_folder_count(".") <= entries);
    check_text(net_guest_room(guest->net));
    if (guest->state == NET_GUEST_PLAYING) {
        EngineGameSession *session = test_caller_session(guest);
        const CoreCamera camera = game_camera(engine_game(session), 0, 0.5, CORE_DEFAULT_FOV);
        RenderOptions options = engine_scene_render_options(net_guest_scene(guest->net));
        if (engine_game_show(session, 0, &camera, 0.5, &options, error))
            (void)fuzz_draw(net_guest_scene(guest->net), camera, options, error);
    }
    if (stage == INTRODUCED && test_file_exists("ann.cache")) test_folder_remove("ann.cache");
    *error = guest->error;
    net_guest_close(guest->net);
    test_peer_close(&peer);
    return guest->state != NET_GUEST_GONE;
}

static void add_files(FILE *talk) {
    static const char text[] = "Landscape Void = AirVoxel Level Only = (Landscape = Void)";
    const NetKey hash = net_hash(text, sizeof text - 1);
    const uint8_t offer[] = {NET_OFFER, 1, [10] = 2, [14] = 1, [16] = 1, [18] = 'a'};
    uint8_t file[64] = {NET_FILE}, piece[sizeof text] = {NET_PIECE};
    const uint8_t *end = net_put_text(
        core_put_little(net_put_bytes(file + 1, &hash, sizeof hash), sizeof text - 1, 4), "scene");
    net_put_bytes(piece + 1, text, sizeof text - 1);
    fuzz_add_message(talk, FUZZ_RELIABLE, offer, sizeof offer);
    fuzz_add_message(talk, FUZZ_RELIABLE, file, (size_t)(end - file));
    fuzz_add_message(talk, FUZZ_RELIABLE, piece, sizeof piece);
}

void fuzz_write_seeds(const char *folder) {
    assert_true(net_keys_start(&(CoreError){0}));
    FILE *talk = fuzz_start_talk(folder, "bad_answer", CALLED);
    fuzz_add_message(talk, FUZZ_RELIABLE, (uint8_t[144]){9}, 144);
    fuzz_end_talk(talk);

    const uint8_t players[] = {NET_PLAYERS, 0, 3, 1, 0, 'H', 7, 0, 2, 0, 0xc3, 0xa9},
                  line[] = {NET_LINE, 1, 0, 'H', 2, 0, 'H', 'i'};
    talk = fuzz_start_talk(folder, "good_room", INTRODUCED);
    fuzz_add_message(talk, FUZZ_RELIABLE, players, sizeof players);
    fuzz_add_message(talk, FUZZ_RELIABLE, line, sizeof line);
    fuzz_end_talk(talk);

    talk = fuzz_start_talk(folder, "good_files", INTRODUCED);
    add_files(talk);
    fuzz_end_talk(talk);

    talk = fuzz_start_talk(folder, "good_playing", ARRIVING);
    fuzz_add_play(talk, NULL, FUZZ_WHOLE_PLAY);
    fuzz_end_talk(talk);

    talk = fuzz_start_talk(folder, "good_starting", ARRIVING);
    fuzz_add_play(talk, NULL, FUZZ_SHORT_PLAY);
    fuzz_end_talk(talk);
}
