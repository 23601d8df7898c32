#include "tests/support/peer.h"

#include "gdl/landscape/landscape.h"

#include <string.h>

static void opened(void *context, NetLink *link) {
    TestPeer *peer = context;
    peer->link = link;
    net_link_trust(link);
}

static void received(void *context, NetLink *link, bool is_reliable, const uint8_t *bytes,
                     size_t size) {
    (void)link;
    TestPeer *peer = context;
    NetMessage message;
    peer->heard_count++;
    if (size <= sizeof peer->greeting.bytes) {
        memcpy(peer->greeting.bytes, bytes, size);
        peer->greeting.size = size;
    }
    if (!is_reliable || !net_read_message(bytes, size, &message)) return;
    peer->kind_counts[message.kind]++;
    if (message.kind == NET_OFFER) peer->edition = message.edition;
    if (message.kind == NET_WANT) peer->wants = message.wants;
}

static void closed(void *context, NetLink *link, NetParting parting, uint32_t version) {
    (void)link;
    TestPeer *peer = context;
    peer->link = NULL;
    peer->is_closed = true;
    peer->parting = parting;
    peer->version = version;
}

void test_peer_wait(TestPeer *peer, int tick, const char *condition) {
    net_port_flush(peer->port);
    test_lan_wait(peer->lan, tick, condition);
}

void test_peer_step(TestPeer *peer) {
    test_peer_wait(peer, 0, "");
    net_port_poll(peer->port, peer->lan->now);
}

void test_peer_send(const TestPeer *peer, bool is_reliable, const void *bytes, size_t size) {
    assert_non_null(peer->link);
    net_link_send(peer->link, is_reliable, bytes, size, NULL, 0);
}

void test_peer_close(TestPeer *peer) {
    net_port_close(peer->port, NET_PARTED_LEFT);
    peer->port = NULL;
}

void test_peer_expect_closed(TestPeer *peer, NetParting parting) {
    test_peer_until(peer, peer->is_closed);
    assert_int_equal(peer->parting, parting);
    test_peer_close(peer);
}

void test_peer_call(TestPeer *peer, TestLan *lan) {
    CoreError error;
    *peer = (TestPeer){.lan = lan};
    assert_true(net_invite_parse(net_server_invite(lan->server), &peer->invite, &error));
    peer->port =
        net_port_connect(TEST_LOOPBACK, peer->invite.port, net_code_knock(&peer->invite.code),
                         (NetListener){peer, opened, received, closed}, &error);
    if (!peer->port) fail_msg("%s", error.message);
    test_peer_until(peer, peer->link);
}

void test_peer_shake_hands(TestPeer *peer) {
    const NetGreeting hello = net_say_hello(&peer->handshake, &peer->invite.code, net_version());
    test_peer_send(peer, true, hello.bytes, hello.size);
    test_peer_until(peer, peer->heard_count > 0 || peer->is_closed);
    if (peer->is_closed) fail_msg("the peer %s", net_explain_to_host(peer->parting));
    assert_true(net_take_answer(&peer->handshake, &peer->invite.code, peer->greeting.bytes,
                                peer->greeting.size));
    net_link_seal(peer->link, &peer->handshake.cipher);
}

void test_peer_introduce(TestPeer *peer, const char *name) {
    const NetKey seed = net_hash(name, strlen(name));
    peer->signer = net_signer_from(&seed);
    const NetGreeting introduction = net_introduce(&peer->handshake, &peer->signer, name);
    memset(peer->kind_counts, 0, sizeof peer->kind_counts);
    test_peer_send(peer, true, introduction.bytes, introduction.size);
    test_peer_until(peer, peer->kind_counts[NET_OFFER] || peer->is_closed);
}

void test_peer_get_ready(TestPeer *peer) {
    assert_non_null(peer->link);
    net_send(peer->link, &(NetMessage){.kind = NET_WANT, peer->edition});
    net_send(peer->link, &(NetMessage){.kind = NET_READY, peer->edition});
    test_peer_until(peer, peer->kind_counts[NET_GAME]);
}

void test_peer_join(TestPeer *peer, TestLan *lan, const char *name) {
    test_peer_call(peer, lan);
    test_peer_shake_hands(peer);
    test_peer_introduce(peer, name);
    test_peer_get_ready(peer);
}

void test_peer_listen(TestPeer *peer, TestLan *lan) {
    CoreError error;
    assert_true(net_keys_start(&error));
    *peer =
        (TestPeer){lan, .invite.address = TEST_LOOPBACK, .signer = net_signer_from(&(NetKey){{1}})};
    peer->invite.code = net_code_of(&peer->signer.public_key);
    peer->port = net_port_listen(TEST_LOOPBACK, 0, net_code_knock(&peer->invite.code),
                                 (NetListener){peer, opened, received, closed}, &error);
    if (!peer->port) fail_msg("%s", error.message);
    peer->invite.port = net_port_number(peer->port);
}

TestCaller *test_peer_answer(TestPeer *peer) {
    const NetInviteText invite = net_invite_text(&peer->invite);
    TestCaller *guest = test_lan_call(peer->lan, invite.text, "ann", "Ann");
    NetGreeting answer;
    NetParting refusal;
    test_peer_until(peer, peer->heard_count == 1);
    assert_true(net_answer_hello(&peer->handshake, &peer->invite.code, &peer->signer,
                                 peer->greeting.bytes, peer->greeting.size, &answer, &refusal));
    test_peer_send(peer, true, answer.bytes, answer.size);
    net_link_seal(peer->link, &peer->handshake.cipher);
    return guest;
}

TestCaller *test_peer_host(TestPeer *peer, TestLan *lan) {
    test_peer_listen(peer, lan);
    TestCaller *guest = test_peer_answer(peer);
    test_peer_until(peer, peer->heard_count == 2);
    memset(peer->kind_counts, 0, sizeof peer->kind_counts);
    return guest;
}

void test_peer_offer(TestPeer *peer, const char *title, const TestFile *files, int count) {
    NetMessage message = {NET_OFFER, ++peer->edition,
                          .offer = {0, GDL_GENERATOR_VERSION, count, ""}};
    (void)snprintf(message.offer.title, sizeof message.offer.title, "%s", title);
    net_send(peer->link, &message);
    for (int i = 0; i < count; i++) {
        const size_t size = strlen(files[i].text);
        message = (NetMessage){NET_FILE, .file = {net_hash(files[i].text, size), size, ""}};
        (void)snprintf(message.file.name, sizeof message.file.name, "%s", files[i].name);
        net_send(peer->link, &message);
    }
    peer->kind_counts[NET_WANT] = 0;
    test_peer_until(peer, peer->kind_counts[NET_WANT] || peer->is_closed);
    for (int i = 0; i < count && peer->link; i++)
        if (net_wants_file(&peer->wants, i))
            net_send(peer->link, &(NetMessage){NET_PIECE, .bytes = (const uint8_t *)files[i].text,
                                               strlen(files[i].text)});
}
