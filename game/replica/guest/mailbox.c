#include "game/replica/guest/mailbox.h"

#include <stdlib.h>
#include <zstd.h>

void game_mailbox_free(GameMailbox *mailbox) {
    free(mailbox->stream.output);
    ZSTD_freeDCtx(mailbox->unpacker);
    free(mailbox->chunk);
}

// Into a buffer of fixed size, so that zstd needs no window of its own.
static CoreBytes unpack(GameMailbox *mailbox, GameArchive *archive, CoreBytes packed) {
    if (!mailbox->unpacker) mailbox->unpacker = ZSTD_createDCtx();
    if (!mailbox->chunk) mailbox->chunk = malloc(GAME_MAX_CHUNK_BYTES);
    if (!game_archive_has_memory(archive, mailbox->unpacker && mailbox->chunk))
        return (CoreBytes){0};
    const size_t size = ZSTD_decompressDCtx(mailbox->unpacker, mailbox->chunk, GAME_MAX_CHUNK_BYTES,
                                            packed.bytes, packed.size);
    game_archive_require(archive, !ZSTD_isError(size), "it cannot be unpacked");
    return (CoreBytes){mailbox->chunk, archive->fault.status ? 0 : size};
}

static void add_chunk(GameMailbox *mailbox, GameArchive *archive, CoreBytes chunk) {
    GameArchive *stream = &mailbox->stream;
    if (mailbox->stream_at) {
        stream->at -= mailbox->stream_at;
        memmove(stream->output, stream->output + mailbox->stream_at, stream->at);
        mailbox->stream_at = 0;
    }
    game_archive_require(archive, stream->at + chunk.size <= GAME_MAX_BATCH_BYTES,
                         "far too much is waiting");
    if (!archive->fault.status) game_put_bytes(stream, chunk);
    game_archive_adopt(archive, stream);
}

static void add_snapshot(GameMailbox *mailbox, GameArchive *archive, CoreBytes bytes) {
    game_archive_require(archive, bytes.size > 0 && bytes.size < GAME_MAX_DATAGRAM_BYTES,
                         "a snapshot is of the wrong size");
    if (archive->fault.status || !bytes.bytes) return;
    mailbox->snapshots_taken +=
        mailbox->snapshots_come - mailbox->snapshots_taken == GAME_KEPT_SNAPSHOTS;
    GameSnapshot *snapshot = &mailbox->snapshots[mailbox->snapshots_come++ % GAME_KEPT_SNAPSHOTS];
    snapshot->size = bytes.size;
    memcpy(snapshot->bytes, bytes.bytes, bytes.size);
}

bool game_mailbox_receive(GameMailbox *mailbox, CoreBytes message, CoreError *error) {
    GameArchive archive = game_archive_reader(NULL, message);
    const int64_t kind =
        game_take_number(&archive, GAME_MESSAGE_SNAPSHOT, GAME_MESSAGE_PACKED_CHUNK);
    const CoreBytes rest = game_take_bytes(&archive, game_unread(&archive));
    if (kind == GAME_MESSAGE_SNAPSHOT)
        add_snapshot(mailbox, &archive, rest);
    else
        add_chunk(mailbox, &archive,
                  kind == GAME_MESSAGE_CHUNK ? rest : unpack(mailbox, &archive, rest));
    return game_finish_message(&archive, "the server", error);
}

bool game_mailbox_take_snapshot(GameMailbox *mailbox, CoreBytes *snapshot) {
    if (mailbox->snapshots_taken == mailbox->snapshots_come) return false;
    GameSnapshot *kept = &mailbox->snapshots[mailbox->snapshots_taken++ % GAME_KEPT_SNAPSHOTS];
    *snapshot = (CoreBytes){kept->bytes, kept->size};
    return true;
}

bool game_mailbox_peek_batch(const GameMailbox *mailbox, CoreBytes *batch) {
    const size_t waiting = mailbox->stream.at - mailbox->stream_at;
    if (waiting < GAME_BATCH_HEAD_BYTES) return false;
    uint8_t *head = mailbox->stream.output + mailbox->stream_at;
    *batch =
        (CoreBytes){head + GAME_BATCH_HEAD_BYTES, core_get_little(head, GAME_BATCH_HEAD_BYTES)};
    return batch->size <= waiting - GAME_BATCH_HEAD_BYTES;
}

void game_mailbox_drop_batch(GameMailbox *mailbox, CoreBytes batch) {
    mailbox->stream_at += GAME_BATCH_HEAD_BYTES + batch.size;
    mailbox->streamed += (int64_t)(GAME_BATCH_HEAD_BYTES + batch.size);
}
