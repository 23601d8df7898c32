// The format is that of section 4 of SQLite's "Database File Format".
#include "svo/world/log.h"

#include "core/base/bytes.h"
#include "core/os/descriptor.h"

#include <string.h>

enum { HEADER_BYTES = 32, HEADER_SALT_AT = 16, HEADER_SUM_AT = 24, MAGIC = 0x377f0682 };
enum { FRAME_HEAD_BYTES = 24, COMMIT_AT = 4, FRAME_SALT_AT = 8, FRAME_SUM_AT = 16, SALT_BYTES = 8 };
enum { MIN_PAGE_BYTES = 512, MAX_PAGE_BYTES = 1 << 16 };
enum { MAX_BAD_RUN = 4096 }; // In frames. A sparse file could keep the search going for hours.

static uint32_t word_at(const uint8_t *at, bool is_big_endian) {
    return (uint32_t)(is_big_endian ? core_get_big(at, 4) : core_get_little(at, 4));
}

// The checksum's two words, as they are stored.
static uint64_t extend_sum(uint64_t sum, const uint8_t *bytes, size_t size, bool is_big_endian) {
    uint32_t first = (uint32_t)(sum >> 32), second = (uint32_t)sum;
    for (size_t at = 0; at < size; at += 8) {
        first += word_at(bytes + at, is_big_endian) + second;
        second += word_at(bytes + at + 4, is_big_endian) + first;
    }
    return (uint64_t)first << 32 | second;
}

typedef struct {
    uint8_t header[HEADER_BYTES];
    bool is_header_sound;
    uint32_t page_bytes;
} Log;

static bool is_header_sound(const uint8_t *header) {
    uint64_t magic = core_get_big(header, 4);
    return (magic & ~1U) == MAGIC && extend_sum(0, header, HEADER_SUM_AT, magic & 1) ==
                                         core_get_big(header + HEADER_SUM_AT, 8);
}

// Frames with another salt are left from before the log was last folded in.
static bool follows(const Log *log, const uint8_t *frame, uint64_t sum_before) {
    if (core_get_big(frame, 4) == 0 ||
        (log->is_header_sound &&
         memcmp(frame + FRAME_SALT_AT, log->header + HEADER_SALT_AT, SALT_BYTES) != 0))
        return false;
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        if (log->is_header_sound && is_big_endian != (log->header[3] & 1)) continue;
        uint64_t sum = extend_sum(sum_before, frame, FRAME_SALT_AT, is_big_endian);
        sum = extend_sum(sum, frame + FRAME_HEAD_BYTES, log->page_bytes, is_big_endian);
        if (sum == core_get_big(frame + FRAME_SUM_AT, 8)) return true;
    }
    return false;
}

// Each frame's checksum goes on from the one stored before it, so frames past a bad one can still
// be checked. One save's frames may reach the disk in any order, but all do before the next begins.
static SvoLogHealth examine(int file, uint32_t page_bytes) {
    Log log = {.page_bytes = page_bytes};
    int64_t size = core_descriptor_read_at(file, 0, log.header, HEADER_BYTES);
    if (size < HEADER_BYTES) return size > 0 ? SVO_LOG_TORN : SVO_LOG_WHOLE;
    log.is_header_sound = is_header_sound(log.header);
    uint8_t frame[FRAME_HEAD_BYTES + MAX_PAGE_BYTES];
    const int64_t frame_bytes = FRAME_HEAD_BYTES + page_bytes;
    uint64_t sum = core_get_big(log.header + HEADER_SUM_AT, 8);
    bool is_broken = !log.is_header_sound, ends_save = false;
    for (int64_t at = HEADER_BYTES, bad_run = 0; bad_run < MAX_BAD_RUN; at += frame_bytes) {
        size = core_descriptor_read_at(file, (uint64_t)at, frame, (size_t)frame_bytes);
        if (size < frame_bytes) break;
        bool is_sound = follows(&log, frame, sum);
        if (is_sound && is_broken && ends_save) return SVO_LOG_DAMAGED;
        is_broken |= !is_sound;
        bad_run = is_sound ? 0 : bad_run + 1;
        ends_save = core_get_big(frame + COMMIT_AT, 4) != 0;
        sum = core_get_big(frame + FRAME_SUM_AT, 8);
    }
    return is_broken || size != 0 || !ends_save ? SVO_LOG_TORN : SVO_LOG_WHOLE;
}

SvoLogHealth svo_log_examine(const char *path, uint32_t page_bytes) {
    bool is_possible = page_bytes >= MIN_PAGE_BYTES && page_bytes <= MAX_PAGE_BYTES &&
                       !(page_bytes & (page_bytes - 1));
    int file = is_possible ? core_descriptor_open(path, false) : -1;
    if (file < 0) return SVO_LOG_WHOLE; // SQLite has its own message for either.
    SvoLogHealth health = examine(file, page_bytes);
    // A writer may have finished a frame, and its save, after that frame was read.
    if (health == SVO_LOG_DAMAGED) health = examine(file, page_bytes);
    core_descriptor_close(file);
    return health;
}
