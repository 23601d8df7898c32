// The server's messages, from when they come until a tick takes them in.
#ifndef GAME_REPLICA_GUEST_MAILBOX_H
#define GAME_REPLICA_GUEST_MAILBOX_H
#include "game/replica/forms/protocol.h"

enum { GAME_KEPT_SNAPSHOTS = 32 }; // Of more, the oldest are lost.

typedef struct {
    size_t size;
    uint8_t bytes[GAME_MAX_DATAGRAM_BYTES];
} GameSnapshot;

// Starts as {0}.
typedef struct {
    GameSnapshot snapshots[GAME_KEPT_SNAPSHOTS];
    int64_t snapshots_come, snapshots_taken;
    GameArchive stream; // Batches, from `stream_at` on.
    size_t stream_at;
    int64_t streamed; // The bytes of those that were taken.
    struct ZSTD_DCtx_s *unpacker;
    uint8_t *chunk;
} GameMailbox;

void game_mailbox_free(GameMailbox *mailbox);
bool game_mailbox_receive(GameMailbox *mailbox, CoreBytes message, CoreError *error);
// What these give lasts until the next message comes. They are false if there is none.
bool game_mailbox_take_snapshot(GameMailbox *mailbox, CoreBytes *snapshot);
bool game_mailbox_peek_batch(const GameMailbox *mailbox, CoreBytes *batch);
void game_mailbox_drop_batch(GameMailbox *mailbox, CoreBytes batch);
#endif
