// The messages of a shared game, and the limits that both sides hold them to.
//
// The server tells each guest the news in rounds. A round has a snapshot, which may be lost, and
// a batch of records, which arrives in order. Nothing that is in a snapshot has to be sent again:
// the player's state is a delta against one that the guest is known to have, and a thing that stops
// moving gets a record. A guest sends its controls for each tick until they are acknowledged.
#ifndef GAME_REPLICA_FORMS_PROTOCOL_H
#define GAME_REPLICA_FORMS_PROTOCOL_H
#include "game/replica/forms/codec.h"

enum {
    GAME_ROUND_TICKS = 3,
    GAME_MAX_DATAGRAM_BYTES = 1100,
    GAME_MAX_CHUNK_BYTES = 60 << 10,      // Of the stream of batches, in one message.
    GAME_STREAM_WINDOW_BYTES = 256 << 10, // With more unacknowledged, a guest is sent nothing new.
    GAME_MAX_BATCH_BYTES = 16 << 20,
    GAME_MAX_STATE_BYTES = 2 << 20,
    GAME_KEPT_STATES = 16,        // A delta's base is one of so many.
    GAME_MAX_KNOWN_THINGS = 4096, // For one guest.
    GAME_MAX_PIECES = 1 << 17,    // In one record.
    GAME_KEPT_INPUTS = 256,       // Ticks that a guest may be ahead of what the server has played.
    GAME_BATCH_HEAD_BYTES = 4,
};

// The first number of a message.
typedef enum {
    GAME_MESSAGE_SNAPSHOT,
    GAME_MESSAGE_CHUNK,
    GAME_MESSAGE_PACKED_CHUNK, // With zstd.
    GAME_MESSAGE_INPUT,        // These two are a guest's.
    GAME_MESSAGE_ORDER,
} GameMessageKind;

typedef enum {
    GAME_RECORD_START, // A new level or game: all things are forgotten.
    GAME_RECORD_READY, // The edits near the player have come.
    GAME_RECORD_STATE, // One that is too large for a snapshot.
    GAME_RECORD_MATERIALS,
    GAME_RECORD_CUBE,  // All the edits in it.
    GAME_RECORD_PATCH, // Cells that have changed.
    GAME_RECORD_HEAT,
    GAME_RECORD_LOOKS,     // Of a thing, which may be new.
    GAME_RECORD_NEW_LOOKS, // As a delta against its last.
    GAME_RECORD_ATTRIBUTES,
    GAME_RECORD_PLACE, // Where it is first seen, or has stopped.
    GAME_RECORD_GONE,
    GAME_RECORD_KIND_COUNT,
} GameRecordKind;

// What comes before the delta of a state.
typedef struct {
    int64_t number, base;   // They count from 1. A base of 0 is no bytes.
    int64_t inputs, orders; // So many of the guest's have been played.
    int64_t stream;         // It goes with the cells as they are after so many bytes of batches.
    bool may_edit;
    bool has_ground, has_all_edits; // Those within reach were sent; all that were meant to be.
} GameStateHead;

static inline void game_archive_state_head(GameArchive *archive, GameStateHead *head) {
    head->number = game_archive_counter(archive, head->number);
    const int64_t age = game_archive_integer(archive, head->base ? head->number - head->base : 0, 0,
                                             GAME_KEPT_STATES - 1);
    game_archive_require(archive, head->number > age, "a state has no number");
    head->base = age ? head->number - age : 0;
    head->inputs = game_archive_counter(archive, head->inputs);
    head->orders = game_archive_counter(archive, head->orders);
    head->stream = game_archive_counter(archive, head->stream);
    const int64_t flags = game_archive_integer(
        archive, head->may_edit + 2 * head->has_ground + 4 * head->has_all_edits, 0, 7);
    head->may_edit = flags & 1;
    head->has_ground = flags & 2;
    head->has_all_edits = flags & 4;
}

// What a guest has had, which comes before its input.
typedef struct {
    int64_t epoch; // Of the last start.
    int64_t stream, state;
} GameReceipt;

static inline void game_archive_receipt(GameArchive *archive, GameReceipt *receipt) {
    receipt->epoch = game_archive_counter(archive, receipt->epoch);
    receipt->stream = game_archive_counter(archive, receipt->stream);
    receipt->state = game_archive_counter(archive, receipt->state);
}

// How messages leave. `player` is the guest's.
typedef struct {
    void *context;
    void (*send)(void *context, int player, bool is_reliable, const uint8_t *bytes, size_t size);
} GameLink;
#endif
