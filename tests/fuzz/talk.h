// An input as what one side of a link says. Its first byte is how far the two have got. Each
// message then has a byte of flags, two of size, and its bytes.
#ifndef TESTS_FUZZ_TALK_H
#define TESTS_FUZZ_TALK_H
#include "tests/support/peer.h"

enum { FUZZ_RELIABLE = 1, FUZZ_THEN_TICK = 2, FUZZ_UNSENT = 4 };

// Each input has a new server or guest, and the sanitizers take long to make large caches.
enum { FUZZ_LAN_MEMORY = 2 << 20 };

void fuzz_write_shared_game(void); // The LAN's, with one of each thing that travels.

// Sends the messages, and lets a few ticks pass.
void fuzz_talk(TestPeer *peer, const uint8_t *bytes, size_t size);

FILE *fuzz_start_talk(const char *folder, const char *name, int stage);
void fuzz_add_message(FILE *talk, int flags, const void *bytes, size_t size);
void fuzz_end_talk(FILE *talk);
// Adds what a real server and a real guest of the LAN's game say. One is NULL.
void fuzz_add_play(FILE *servers, FILE *guests, int ticks);
// A whole play has every kind of message. A short one is tried several times as fast.
enum { FUZZ_WHOLE_PLAY = 32, FUZZ_SHORT_PLAY = 8 };
#endif
