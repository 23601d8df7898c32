// Sends batches of records to one guest, in order.
#ifndef GAME_REPLICA_SERVER_STREAM_H
#define GAME_REPLICA_SERVER_STREAM_H
#include "game/replica/forms/protocol.h"

// What all streams share. Starts as {0} but for its link.
typedef struct {
    GameLink link;
    struct ZSTD_CCtx_s *packer;
    uint8_t *message;
} GameSender;

void game_sender_free(GameSender *sender);
// `batch` starts with room for its head. Gives the bytes that left, or 0 when out of memory.
size_t game_send_batch(GameSender *sender, int player, CoreBytes batch);
#endif
