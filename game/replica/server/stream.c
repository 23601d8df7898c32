#include "game/replica/server/stream.h"

#include <stdlib.h>
#include <zstd.h>

enum { LEAST_PACKED_BYTES = 400, PACKING_LEVEL = 1 };

void game_sender_free(GameSender *sender) {
    ZSTD_freeCCtx(sender->packer);
    free(sender->message);
}

// A message's kind is an archived number, which is twice as much.
static size_t send_chunk(GameSender *sender, int player, const uint8_t *bytes, size_t size) {
    uint8_t *message = sender->message;
    const size_t packed =
        size < LEAST_PACKED_BYTES
            ? size
            : ZSTD_compressCCtx(sender->packer, message + 1, size, bytes, size, PACKING_LEVEL);
    const bool is_packed = !ZSTD_isError(packed) && packed < size;
    message[0] = 2 * (is_packed ? GAME_MESSAGE_PACKED_CHUNK : GAME_MESSAGE_CHUNK);
    if (!is_packed) memcpy(message + 1, bytes, size);
    size = 1 + (is_packed ? packed : size);
    sender->link.send(sender->link.context, player, true, message, size);
    return size;
}

size_t game_send_batch(GameSender *sender, int player, CoreBytes batch) {
    if (!sender->packer) sender->packer = ZSTD_createCCtx();
    if (!sender->message) sender->message = malloc(1 + GAME_MAX_CHUNK_BYTES);
    if (!sender->packer || !sender->message) return 0;
    core_put_little(batch.bytes, batch.size - GAME_BATCH_HEAD_BYTES, GAME_BATCH_HEAD_BYTES);
    size_t sent = 0;
    for (size_t at = 0; at < batch.size; at += GAME_MAX_CHUNK_BYTES) {
        const size_t left = batch.size - at;
        sent += send_chunk(sender, player, batch.bytes + at,
                           left < GAME_MAX_CHUNK_BYTES ? left : GAME_MAX_CHUNK_BYTES);
    }
    return sent;
}
