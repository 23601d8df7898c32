// Sends a game's files. They are all in memory, and a guest asks for them by number, so it can make
// the server read nothing else.
#ifndef NET_FILES_UPLOAD_H
#define NET_FILES_UPLOAD_H
#include "net/link/messages.h"

// Starts as {0}.
typedef struct {
    EngineParcel parcel;
    NetKey *hashes;
    uint8_t edition;
} NetStock;

// Makes the next edition, of the scene's files. On failure the stock is as it was.
bool net_stock_fill(NetStock *stock, const EngineScene *scene, CoreError *error);
void net_stock_free(NetStock *stock);
void net_stock_offer(const NetStock *stock, NetLink *link);

typedef struct {
    NetWants wants;
    int file;
    size_t offset;
} NetUpload;

// Sends as much as the link has room for. True once all is sent.
bool net_upload_more(NetUpload *upload, const NetStock *stock, NetLink *link);
#endif
