// What a server and a guest say once they have shaken hands. A reliable message starts with its
// kind. An unreliable one is the game's, and starts with the edition that it belongs to.
//
// The server offers an edition of the game, and lists its files. The guest wants those that it
// lacks, gets them in pieces, and says that it is ready. A reload offers the next edition.
#ifndef NET_LINK_MESSAGES_H
#define NET_LINK_MESSAGES_H
#include "engine/scene/parcel.h"
#include "net/base/room.h"
#include "net/link/link.h"

typedef enum {
    NET_GAME,  // From either side. The rest is engine/replica/'s.
    NET_OFFER, // From the server.
    NET_FILE,
    NET_PIECE,
    NET_PLAYERS,
    NET_LINE,
    NET_WANT, // From a guest.
    NET_READY,
    NET_SAY,
} NetMessageKind;

typedef struct {
    uint64_t seed;
    uint32_t generator;
    int file_count;
    char title[ENGINE_MAX_TITLE_BYTES + 1];
} NetOffer;

typedef struct {
    NetKey hash;
    size_t size;
    char name[NET_MAX_FILE_NAME_BYTES + 1];
} NetFile;

typedef struct {
    uint8_t bits[NET_MAX_FILES / 8]; // One for each file.
} NetWants;

static inline bool net_wants_file(const NetWants *wants, int file) {
    return wants->bits[file / 8] >> file % 8 & 1;
}

typedef struct {
    NetMessageKind kind;
    uint8_t edition;      // Of an offer, a want or a ready.
    const uint8_t *bytes; // Of the game's message, a piece, or the players.
    size_t size;
    union {
        NetOffer offer;
        NetFile file;
        NetLine line; // What a guest says has no name.
        NetWants wants;
    };
} NetMessage;

void net_send(NetLink *link, const NetMessage *message);
// False if it is malformed. It borrows the bytes.
bool net_read_message(const uint8_t *bytes, size_t size, NetMessage *message);

void net_send_game(NetLink *link, uint8_t edition, bool is_reliable, const uint8_t *bytes,
                   size_t size);
// For an unreliable message. False if it is of another edition.
bool net_read_unreliable(const uint8_t *bytes, size_t size, uint8_t edition, NetMessage *message);

enum { NET_MAX_PLAYERS_BYTES = (NET_MAX_GUESTS + 1) * (NET_MAX_NAME_BYTES + 4) };

size_t net_write_players(const NetRoom *room, uint8_t bytes[NET_MAX_PLAYERS_BYTES]);
bool net_read_players(const uint8_t *bytes, size_t size, NetRoom *room);
#endif
