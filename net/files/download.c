#include "net/files/download.h"

#include <stdlib.h>
#include <string.h>

void net_download_free(NetDownload *download) {
    engine_parcel_free(&download->parcel);
    free(download->hashes);
    download->hashes = NULL;
    download->stage = NET_DOWNLOAD_NONE;
}

static bool take_offer(NetDownload *download, const NetMessage *message, CoreError *error) {
    const NetOffer *offer = &message->offer;
    net_download_free(download);
    if (offer->file_count < 1 || offer->file_count > NET_MAX_FILES)
        return core_fail(error, "the server's game must have 1 to %d files", NET_MAX_FILES);
    *download = (NetDownload){.stage = NET_DOWNLOAD_LISTING,
                              message->edition,
                              {.seed = offer->seed, .generator = offer->generator},
                              calloc((size_t)offer->file_count, sizeof *download->hashes),
                              offer->file_count};
    memcpy(download->parcel.title, offer->title, sizeof offer->title);
    return download->hashes || core_fail_out_of_memory(error);
}

static void find_next_file(NetDownload *download) {
    const EngineParcel *parcel = &download->parcel;
    while (download->file < parcel->count && parcel->at[download->file].contents.bytes)
        download->file++;
    download->offset = 0;
    download->stage = download->file < parcel->count ? NET_DOWNLOAD_FETCHING : NET_DOWNLOAD_DONE;
}

static void ask(NetDownload *download, const NetCache *cache, NetLink *link) {
    NetMessage message = {NET_WANT, download->edition, .wants = {{0}}};
    int wanted_count = 0;
    for (int i = 0; i < download->file_count; i++) {
        CoreBytes *contents = &download->parcel.at[i].contents, cached;
        if (net_cache_read(cache, &download->hashes[i], contents->size, &cached)) {
            *contents = cached;
            continue;
        }
        message.wants.bits[i / 8] |= (uint8_t)(1 << i % 8);
        download->wanted_bytes += contents->size;
        wanted_count++;
    }
    net_cache_make_room(cache, download->wanted_bytes, wanted_count);
    net_send(link, &message);
    find_next_file(download);
}

static bool take_file(NetDownload *download, const NetFile *file, CoreError *error) {
    EngineParcel *parcel = &download->parcel;
    download->listed_bytes += file->size;
    if (file->size == 0 || download->listed_bytes > NET_MAX_GAME_BYTES)
        return core_fail(error, "the server's game has an empty file, or more than %d MB",
                         NET_MAX_GAME_BYTES >> 20);
    if (!engine_parcel_add(parcel, file->name, error)) return false;
    download->hashes[parcel->count - 1] = file->hash;
    parcel->at[parcel->count - 1].contents.size = file->size;
    return true;
}

static bool take_piece(NetDownload *download, const NetMessage *piece, const NetCache *cache,
                       const CoreHost *host, CoreError *error) {
    CoreBytes *contents = &download->parcel.at[download->file].contents;
    if (piece->size > contents->size - download->offset)
        return core_fail(error, "the server has sent more of a file than it has");
    if (!contents->bytes && !core_bytes_create(contents, contents->size, error)) return false;
    memcpy(contents->bytes + download->offset, piece->bytes, piece->size);
    download->offset += piece->size;
    download->received_bytes += piece->size;
    if (download->offset < contents->size) return true;
    const NetKey hash = net_hash(contents->bytes, contents->size);
    if (!net_key_is_same(&hash, &download->hashes[download->file]))
        return core_fail(error, "the server has sent a file that is not the one that it listed");
    CoreError cause;
    if (!download->has_warned && !net_cache_write(cache, &hash, *contents, &cause)) {
        core_warn(host, "the game's files are not kept for next time: %s", cause.message);
        download->has_warned = true;
    }
    find_next_file(download);
    return true;
}

bool net_download_take(NetDownload *download, const NetMessage *message, const NetCache *cache,
                       NetLink *link, const CoreHost *host, CoreError *error) {
    if (message->kind == NET_OFFER) return take_offer(download, message, error);
    if (message->kind == NET_PIECE && download->stage == NET_DOWNLOAD_FETCHING)
        return take_piece(download, message, cache, host, error);
    if (message->kind != NET_FILE || download->stage != NET_DOWNLOAD_LISTING)
        return core_fail(error, "the server has sent a file out of turn");
    if (!take_file(download, &message->file, error)) return false;
    if (download->parcel.count == download->file_count) ask(download, cache, link);
    return true;
}
