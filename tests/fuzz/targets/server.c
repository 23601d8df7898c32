// What a guest sends to a server, over a real link, from any step of joining on.
#include "tests/fuzz/talk.h"
#include "tests/fuzz/target.h"

enum { CALLED, GREETED, INTRODUCED, PLAYING, EDITING, STAGES };

void fuzz_prepare(void) { fuzz_write_shared_game(); }

// A tick that fails would fail the test, so no guest can stop the game.
bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    if (size == 0) return core_fail(error, "there is no stage");
    const int stage = bytes[0] % STAGES;
    TestLan lan = {.is_unsaved = true, .memory = FUZZ_LAN_MEMORY};
    TestPeer peer;
    test_lan_serve(&lan, (NetServerOptions){.max_guests = 2});
    test_peer_call(&peer, &lan);
    if (stage >= GREETED) test_peer_shake_hands(&peer);
    if (stage >= INTRODUCED) test_peer_introduce(&peer, "Mal");
    if (stage >= PLAYING) test_peer_get_ready(&peer);
    if (stage >= EDITING) assert_true(net_server_set_editor(lan.server, "Mal", true, error));
    fuzz_talk(&peer, bytes + 1, size - 1);
    assert_true(stage >= INTRODUCED || net_server_room(lan.server)->player_count == 0);
    if (peer.is_closed) core_fail(error, "the guest %s", net_explain_to_host(peer.parting));
    test_peer_close(&peer);
    test_lan_stop(&lan);
    return !peer.is_closed;
}

void fuzz_write_seeds(const char *folder) {
    assert_true(net_keys_start(&(CoreError){0}));
    NetHandshake handshake;
    const NetGreeting hello = net_say_hello(&handshake, &(NetCode){"0"}, net_version());
    FILE *talk = fuzz_start_talk(folder, "bad_code", CALLED);
    fuzz_add_message(talk, FUZZ_RELIABLE, hello.bytes, hello.size);
    fuzz_end_talk(talk);

    const NetSigner signer = net_signer_from(&(NetKey){{1}});
    const NetGreeting introduction = net_introduce(&handshake, &signer, "Mal");
    talk = fuzz_start_talk(folder, "bad_signature", GREETED);
    fuzz_add_message(talk, FUZZ_RELIABLE, introduction.bytes, introduction.size);
    fuzz_end_talk(talk);

    const uint8_t want[2 + sizeof(NetWants)] = {NET_WANT, 1, 0xff}, ready[] = {NET_READY, 1},
                           say[] = {NET_SAY, 2, 0, 'H', 'i'};
    talk = fuzz_start_talk(folder, "good_joining", INTRODUCED);
    fuzz_add_message(talk, FUZZ_RELIABLE | FUZZ_THEN_TICK, want, sizeof want);
    fuzz_add_message(talk, FUZZ_RELIABLE, ready, sizeof ready);
    fuzz_add_message(talk, FUZZ_RELIABLE, say, sizeof say);
    fuzz_end_talk(talk);

    for (int stage = PLAYING; stage <= EDITING; stage++) {
        talk = fuzz_start_talk(folder, stage == PLAYING ? "good_playing" : "good_editing", stage);
        fuzz_add_play(NULL, talk, FUZZ_WHOLE_PLAY);
        fuzz_end_talk(talk);
    }
    talk = fuzz_start_talk(folder, "good_starting", EDITING);
    fuzz_add_play(NULL, talk, FUZZ_SHORT_PLAY);
    fuzz_end_talk(talk);
}
