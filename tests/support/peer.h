// One end of a link on 127.0.0.1 that sends whatever a test tells it to, as a guest or as a server.
#ifndef TESTS_SUPPORT_PEER_H
#define TESTS_SUPPORT_PEER_H
#include "net/keys/handshake.h"
#include "net/link/messages.h"
#include "tests/support/lan.h"

typedef struct {
    TestLan *lan;
    NetPort *port;
    NetLink *link; // NULL unless it is open.
    NetInvite invite;
    NetSigner signer;
    NetHandshake handshake;
    bool is_closed;
    NetParting parting;
    uint32_t version;
    NetGreeting greeting; // The last short message.
    int heard_count, kind_counts[NET_SAY + 1];
    uint8_t edition;
    NetWants wants;
} TestPeer;

// A step of the LAN too.
void test_peer_step(TestPeer *peer);
#define test_peer_until(peer, condition)                                                           \
    for (int waited = 0; net_port_poll((peer)->port, (peer)->lan->now), !(condition); waited++)    \
    test_peer_wait(peer, waited, #condition)
void test_peer_wait(TestPeer *peer, int tick, const char *condition);
void test_peer_send(const TestPeer *peer, bool is_reliable, const void *bytes, size_t size);
// Waits for the other side to close the link, checks why, and closes the peer.
void test_peer_expect_closed(TestPeer *peer, NetParting parting);
void test_peer_close(TestPeer *peer);

// As a guest of the LAN's server. Each goes on from the one before.
void test_peer_call(TestPeer *peer, TestLan *lan);
void test_peer_shake_hands(TestPeer *peer);
void test_peer_introduce(TestPeer *peer, const char *name); // Its key follows from its name.
void test_peer_get_ready(TestPeer *peer);                   // It wants no file.
void test_peer_join(TestPeer *peer, TestLan *lan, const char *name); // All of those.

// As a server. The first two go on from each other, and give a guest named Ann.
void test_peer_listen(TestPeer *peer, TestLan *lan);
TestCaller *test_peer_answer(TestPeer *peer);
TestCaller *test_peer_host(TestPeer *peer, TestLan *lan); // Both, until it awaits an offer.

typedef struct {
    const char *name, *text;
} TestFile;

// Lists them, and sends those that the guest wants.
void test_peer_offer(TestPeer *peer, const char *title, const TestFile *files, int count);
#endif
