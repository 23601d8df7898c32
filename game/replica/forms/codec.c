#include "game/replica/forms/codec.h"

#include <stdlib.h>

uint64_t game_hash_bytes(CoreBytes bytes) {
    uint64_t hash = bytes.size;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.bytes + at, sizeof word);
        hash = core_mix64(hash + word + 1);
    }
    for (; at < bytes.size; at++) hash = core_mix64(hash + bytes.bytes[at] + 1);
    return hash;
}

// With its bytes reversed, a real's trailing zeros lead, and are left out.
double game_archive_short_real(GameArchive *archive, double real, double limit) {
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    bits = __builtin_bswap64((uint64_t)game_archive_integer(
        archive, (int64_t)__builtin_bswap64(bits), INT64_MIN, INT64_MAX));
    memcpy(&real, &bits, sizeof bits);
    game_archive_require(archive, fabs(real) <= limit, "a number is out of range");
    return archive->fault.status ? 0 : real;
}

CoreVec3 game_archive_short_vector(GameArchive *archive, CoreVec3 vector, double limit) {
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = game_archive_short_real(archive, vector.at[axis], limit);
    return vector;
}

double game_archive_rounded(GameArchive *archive, double real, double steps, double limit) {
    const int64_t most = (int64_t)ceil(limit * steps);
    const int64_t count = (int64_t)floor(core_clamp_real(real, -limit, limit) * steps + 0.5);
    return (double)game_archive_integer(archive, count, -most, most) / steps;
}

CoreVec3 game_archive_point(GameArchive *archive, CoreVec3 point, CoreCell anchor, double steps) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] =
            anchor.at[axis] +
            game_archive_rounded(archive, point.at[axis] - anchor.at[axis], steps, 0x1p32);
    return point;
}

void game_put_bytes(GameArchive *archive, CoreBytes bytes) {
    if (bytes.size) game_archive_put(archive, bytes.bytes, bytes.size);
}

CoreBytes game_take_bytes(GameArchive *archive, size_t size) {
    game_archive_require(archive, size <= game_unread(archive), "it is cut short");
    if (archive->fault.status || size == 0) return (CoreBytes){0};
    archive->at += size;
    return (CoreBytes){(uint8_t *)archive->input + archive->at - size, size};
}

CoreBytes game_archive_run(GameArchive *archive, CoreBytes run, int most) {
    const size_t size = (size_t)game_archive_count(archive, (int)run.size, most);
    if (archive->is_reading) return game_take_bytes(archive, size);
    game_put_bytes(archive, run);
    return run;
}

void game_archive_text(GameArchive *archive, char *text, size_t capacity) {
    const CoreBytes run = game_archive_run(
        archive, (CoreBytes){(uint8_t *)text, archive->is_reading ? 0 : strlen(text)},
        (int)capacity - 1);
    if (!archive->is_reading) return;
    if (run.size) memcpy(text, run.bytes, run.size);
    text[run.size] = 0;
    game_archive_require(archive, strlen(text) == run.size, "a string holds a zero byte");
}

bool game_keep_bytes(CoreBytes *kept, CoreBytes bytes) {
    uint8_t *copy = realloc(kept->bytes, bytes.size + 1);
    if (!copy) return false;
    if (bytes.size) memcpy(copy, bytes.bytes, bytes.size);
    copy[bytes.size] = 0;
    *kept = (CoreBytes){copy, bytes.size};
    return true;
}

void game_archive_adopt(GameArchive *outer, GameArchive *inner) {
    game_archive_require(inner, inner->at == inner->size, "a part of it is too long");
    if (!outer->fault.status) outer->fault = inner->fault;
}

bool game_finish_message(GameArchive *archive, const char *sender, CoreError *error) {
    game_archive_adopt(archive, archive);
    if (!archive->fault.status) return true;
    if (archive->fault.status == VXK_NO_MEMORY) return core_fail_out_of_memory(error);
    return core_fail_as(error, archive->fault.status, "a message from %s cannot be %s: %s", sender,
                        archive->is_reading ? "read" : "written", archive->fault.text);
}
