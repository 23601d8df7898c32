#include "net/files/upload.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 32 << 10, BYTES_AHEAD = 256 << 10 };

static bool check_limits(const EngineParcel *parcel, CoreError *error) {
    size_t bytes = 0;
    for (int i = 0; i < parcel->count; i++) {
        bytes += parcel->at[i].contents.size;
        if (strlen(parcel->at[i].name) > NET_MAX_FILE_NAME_BYTES)
            return core_fail(error, "%.80s: the name is too long to send", parcel->at[i].name);
    }
    return (parcel->count <= NET_MAX_FILES && bytes <= NET_MAX_GAME_BYTES) ||
           core_fail(error, "a shared game has at most %d files, and %d MB", NET_MAX_FILES,
                     NET_MAX_GAME_BYTES >> 20);
}

bool net_stock_fill(NetStock *stock, const EngineScene *scene, CoreError *error) {
    NetStock next = {.edition = (uint8_t)(stock->edition + 1)};
    if (!engine_pack_parcel(scene, &next.parcel, error)) return false;
    next.hashes = calloc((size_t)next.parcel.count + 1, sizeof *next.hashes);
    if (!next.hashes) core_fail_out_of_memory(error);
    if (!next.hashes || !check_limits(&next.parcel, error)) {
        net_stock_free(&next);
        return false;
    }
    for (int i = 0; i < next.parcel.count; i++)
        next.hashes[i] =
            net_hash(next.parcel.at[i].contents.bytes, next.parcel.at[i].contents.size);
    net_stock_free(stock);
    *stock = next;
    return true;
}

void net_stock_free(NetStock *stock) {
    engine_parcel_free(&stock->parcel);
    free(stock->hashes);
    stock->hashes = NULL;
}

void net_stock_offer(const NetStock *stock, NetLink *link) {
    const EngineParcel *parcel = &stock->parcel;
    NetMessage message = {NET_OFFER, stock->edition,
                          .offer = {parcel->seed, parcel->generator, parcel->count, ""}};
    memcpy(message.offer.title, parcel->title, sizeof parcel->title);
    net_send(link, &message);
    for (int i = 0; i < parcel->count; i++) {
        message =
            (NetMessage){NET_FILE, .file = {stock->hashes[i], parcel->at[i].contents.size, ""}};
        memcpy(message.file.name, parcel->at[i].name, strlen(parcel->at[i].name) + 1);
        net_send(link, &message);
    }
}

bool net_upload_more(NetUpload *upload, const NetStock *stock, NetLink *link) {
    for (size_t ahead = net_link_backlog(link); upload->file < stock->parcel.count;) {
        const CoreBytes contents = stock->parcel.at[upload->file].contents;
        const size_t left = contents.size - upload->offset;
        if (left == 0 || !net_wants_file(&upload->wants, upload->file)) {
            upload->file++;
            upload->offset = 0;
            continue;
        }
        if (ahead >= BYTES_AHEAD) return false;
        const size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
        net_send(link, &(NetMessage){NET_PIECE, .bytes = contents.bytes + upload->offset, size});
        upload->offset += size;
        ahead += size;
    }
    return true;
}
