// Gathers a game's files, from the cache and from a server that need not be trusted.
#ifndef NET_FILES_DOWNLOAD_H
#define NET_FILES_DOWNLOAD_H
#include "net/files/cache.h"
#include "net/link/messages.h"

typedef enum {
    NET_DOWNLOAD_NONE,
    NET_DOWNLOAD_LISTING,
    NET_DOWNLOAD_FETCHING,
    NET_DOWNLOAD_DONE
} NetDownloadStage;

// Starts as {0}.
typedef struct {
    NetDownloadStage stage;
    uint8_t edition;
    EngineParcel parcel; // A file that is yet to come has a size, and no bytes.
    NetKey *hashes;
    int file_count, file; // Of the offer, and the one that is coming.
    size_t offset;
    uint64_t listed_bytes, wanted_bytes, received_bytes;
    bool has_warned;
} NetDownload;

// Takes an offer, which starts it afresh, a file or a piece. It answers the list over the link. The
// host is warned if the cache cannot be written.
bool net_download_take(NetDownload *download, const NetMessage *message, const NetCache *cache,
                       NetLink *link, const CoreHost *host, CoreError *error);
void net_download_free(NetDownload *download); // It keeps its edition and its counts of bytes.
#endif
