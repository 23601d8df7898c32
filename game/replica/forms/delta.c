// A delta is the size of the whole, and then by turns a run of new bytes and a run to copy.
#include "game/replica/forms/delta.h"

enum { KEY_BYTES = 8, LEAST_COPY = 4, PLACE_BITS = 11, LOST_BYTES = 12 };

typedef struct {
    CoreBytes base, now;
    bool has_places;
    uint32_t places[1 << PLACE_BITS]; // Of the base's keys, by hash.
} Search;

static uint32_t *place_of(Search *search, const uint8_t *bytes) {
    uint64_t key = 0;
    memcpy(&key, bytes, sizeof key);
    return &search->places[key * 0x9e3779b97f4a7c15U >> (64 - PLACE_BITS)];
}

static size_t common_length(const Search *search, size_t from, size_t at) {
    if (from >= search->base.size) return 0;
    const uint8_t *old = search->base.bytes + from, *now = search->now.bytes + at;
    size_t most = search->base.size - from, length = 0;
    if (most > search->now.size - at) most = search->now.size - at;
    while (length + KEY_BYTES <= most && memcmp(old + length, now + length, KEY_BYTES) == 0)
        length += KEY_BYTES;
    while (length < most && old[length] == now[length]) length++;
    return length;
}

// Where the base may have the bytes from `at`.
static size_t look_up(Search *search, size_t at) {
    if (!search->has_places) {
        memset(search->places, 0, sizeof search->places);
        for (size_t from = 0; from + KEY_BYTES <= search->base.size; from += KEY_BYTES)
            *place_of(search, search->base.bytes + from) = (uint32_t)from;
        search->has_places = true;
    }
    return *place_of(search, search->now.bytes + at);
}

// Where the base goes on as `now` does from `at`, or SIZE_MAX. Most changes shift little or
// nothing.
static size_t find_copy(Search *search, size_t expected, size_t at, size_t missed) {
    if (common_length(search, expected, at) >= LEAST_COPY) return expected;
    for (size_t shift = 1; shift <= 2; shift++) {
        if (common_length(search, expected + shift, at) >= KEY_BYTES) return expected + shift;
        if (expected >= shift && common_length(search, expected - shift, at) >= KEY_BYTES)
            return expected - shift;
    }
    if (missed < LOST_BYTES || at + KEY_BYTES > search->now.size) return SIZE_MAX;
    const size_t found = look_up(search, at);
    return common_length(search, found, at) >= KEY_BYTES ? found : SIZE_MAX;
}

void game_write_delta(GameArchive *archive, CoreBytes base, CoreBytes now) {
    Search search;
    search.base = base;
    search.now = now;
    search.has_places = false;
    game_put_number(archive, (int64_t)now.size);
    size_t done = 0, copied_to = 0;
    for (size_t at = 0; base.size && at < now.size; at++) {
        size_t from = find_copy(&search, copied_to + at - done, at, at - done);
        if (from == SIZE_MAX) continue;
        for (; at > done && from > 0 && base.bytes[from - 1] == now.bytes[at - 1]; at--) from--;
        const size_t length = common_length(&search, from, at);
        game_archive_run(archive, (CoreBytes){now.bytes + done, at - done}, INT32_MAX);
        game_put_number(archive, (int64_t)from - (int64_t)copied_to);
        game_put_number(archive, (int64_t)length);
        done = at + length;
        copied_to = from + length;
        at = done - 1;
    }
    if (done < now.size)
        game_archive_run(archive, (CoreBytes){now.bytes + done, now.size - done}, INT32_MAX);
}

void game_read_delta(GameArchive *archive, CoreBytes base, GameArchive *now, size_t most) {
    const int64_t base_size = (int64_t)(now ? base.size : most);
    int64_t left = game_take_number(archive, 0, (int64_t)most), copied_to = 0;
    while (left > 0 && !archive->fault.status) {
        const CoreBytes run = game_archive_run(archive, (CoreBytes){0}, (int)left);
        if (now) game_put_bytes(now, run);
        left -= (int64_t)run.size;
        if (left == 0) break;
        const int64_t from =
            copied_to + game_take_number(archive, -copied_to, base_size - copied_to);
        const int64_t length = game_take_number(archive, 1, left);
        copied_to = from + length;
        game_archive_require(archive, copied_to <= base_size, "it copies what is not there");
        if (now && !archive->fault.status) game_archive_put(now, base.bytes + from, (size_t)length);
        left -= length;
    }
    if (now) game_archive_adopt(archive, now);
}
