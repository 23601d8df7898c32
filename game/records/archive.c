#include "game/records/archive.h"

#include "svo/world/world.h"

#include <stdlib.h>

enum { SPARE_BYTES = 512 };

static void fail(GameArchive *archive, VxkStatus status, const char *text) {
    if (!archive->fault.status) archive->fault = (GameFault){status, text};
}

void game_archive_require(GameArchive *archive, bool is_so, const char *fault) {
    if (archive->is_reading && !is_so) fail(archive, VXK_DAMAGED, fault);
}

bool game_archive_has_memory(GameArchive *archive, bool has_memory) {
    if (!has_memory) fail(archive, VXK_NO_MEMORY, "out of memory");
    return has_memory;
}

void game_archive_count_heap(GameArchive *archive, size_t bytes) {
    _Static_assert(GAME_MAX_SCRIPT_BYTES == 512 << 20, "the message names the limit");
    archive->heap_bytes += bytes;
    if (archive->heap_bytes > GAME_MAX_SCRIPT_BYTES)
        fail(archive, VXK_BAD_INPUT,
             "its lists and maps pass the limit of 512 MB, with a copy for each attribute that "
             "holds one; keep a large one in a single attribute");
}

// NULL on a fault.
static const uint8_t *take(GameArchive *archive, size_t size) {
    game_archive_require(archive, size <= archive->size - archive->at, "it is cut short");
    if (archive->fault.status) return NULL;
    archive->at += size;
    return archive->input + archive->at - size;
}

// Leaves room for the zero that ends a CoreBytes.
void game_archive_put(GameArchive *archive, const void *bytes, size_t size) {
    // A list that many attributes share is written out for each.
    if (archive->at + size > SVO_WORLD_MAX_BLOB_BYTES)
        fail(archive, VXK_BAD_INPUT, "it would pass the limit of 256 MB");
    if (archive->fault.status) return;
    const size_t end = archive->at + size;
    if (end >= (size_t)archive->capacity &&
        !game_archive_has_memory(
            archive, CORE_RESERVE(archive->output, archive->capacity, end + SPARE_BYTES)))
        return;
    memcpy(archive->output + archive->at, bytes, size);
    archive->at += size;
}

void game_archive_keep(GameArchive *archive, size_t start, CoreBytes *kept) {
    if (archive->fault.status) return;
    size_t size = archive->at - start;
    uint8_t *grown = realloc(kept->bytes, kept->size + size + 1);
    if (!game_archive_has_memory(archive, grown != NULL) || !grown) return;
    memcpy(grown + kept->size, (archive->is_reading ? archive->input : archive->output) + start,
           size);
    *kept = (CoreBytes){grown, kept->size + size};
    grown[kept->size] = 0;
}

void game_archive_check_paging(GameArchive *archive) {
    const GamePaging *paging = &archive->game->paging;
    if (paging->has_failed) fail(archive, paging->failure.status, paging->failure.message);
}

bool game_archive_finish(GameArchive *archive, CoreError *error) {
    game_archive_require(archive, archive->at == archive->size, "a part of it is too long");
    const GamePaging *paging = &archive->game->paging;
    if (archive->is_reading && paging->has_failed)
        return core_fail_as(error, paging->failure.status, "%s", paging->failure.message);
    return !archive->fault.status ||
           core_fail_as(error, archive->fault.status, "%s: %s",
                        archive->is_reading ? "the saved game cannot be read"
                                            : "the game's state cannot be saved",
                        archive->fault.text);
}

uint64_t game_archive_bits(GameArchive *archive, uint64_t bits) {
    if (archive->is_reading) {
        const uint8_t *bytes = take(archive, sizeof bits);
        bits = bytes ? core_get_little(bytes, sizeof bits) : 0;
    } else {
        uint8_t bytes[sizeof bits];
        core_put_little(bytes, bits, sizeof bits);
        game_archive_put(archive, bytes, sizeof bytes);
    }
    return bits;
}

static uint64_t read_varint(GameArchive *archive) {
    const uint8_t *first = take(archive, 1);
    if (!first) return 0;
    if (*first < 0x80) return *first; // As most are.
    CoreByteReader rest = {.at = first, .left = archive->size - archive->at + 1};
    CoreVarint bits;
    if (!core_take_varint(&rest, 64, &bits))
        fail(archive, VXK_DAMAGED, rest.has_run_out ? "it is cut short" : "a number is too long");
    archive->at = archive->size - rest.left;
    return (uint64_t)bits;
}

// The sign is the lowest bit.
int64_t game_archive_integer(GameArchive *archive, int64_t value, int64_t low, int64_t high) {
    if (archive->is_reading) {
        uint64_t bits = read_varint(archive);
        value = bits & 1 ? ~(int64_t)(bits >> 1) : (int64_t)(bits >> 1);
        game_archive_require(archive, value >= low && value <= high, "a number is out of range");
        return archive->fault.status ? 0 : value;
    }
    uint8_t bytes[10];
    uint64_t bits = value < 0 ? (uint64_t)~value << 1 | 1 : (uint64_t)value << 1;
    game_archive_put(archive, bytes, (size_t)(core_put_varint(bytes, bits) - bytes));
    return value;
}

int game_archive_count(GameArchive *archive, int count, int most) {
    count = (int)game_archive_integer(archive, count, 0, most);
    game_archive_require(archive, (size_t)count <= archive->size - archive->at, "it is cut short");
    return archive->fault.status ? 0 : count;
}

static void write_text(GameArchive *archive, const char *text) {
    game_archive_integer(archive, text ? (int64_t)strlen(text) : -1, 0, 0);
    if (text) game_archive_put(archive, text, strlen(text));
}

static GdlString *archive_verbatim(GameArchive *archive, GdlString *string, bool may_be_null) {
    if (!archive->is_reading) {
        write_text(archive, string ? string->text : NULL);
        return string;
    }
    int64_t length = game_archive_integer(archive, 0, may_be_null ? -1 : 0, INT32_MAX);
    const uint8_t *text = length < 0 ? NULL : take(archive, (size_t)length);
    if (!text) return NULL;
    game_archive_require(archive, !memchr(text, 0, (size_t)length), "a string holds a zero byte");
    string = gdl_heap_string(&archive->game->machine.heap, (const char *)text, (size_t)length);
    return game_archive_has_memory(archive, string != NULL) ? string : NULL;
}

// The game's text may since have been saved with its accents in the other form.
GdlString *game_archive_string(GameArchive *archive, GdlString *string, bool may_be_null) {
    string = archive_verbatim(archive, string, may_be_null);
    if (!archive->is_reading || !string) return string;
    const char *spelling = gdl_game_spelling(archive->game->options.definition, string->text);
    if (spelling == string->text) return string;
    string = gdl_heap_string(&archive->game->machine.heap, spelling, strlen(spelling));
    return game_archive_has_memory(archive, string != NULL) ? string : NULL;
}

GdlString *game_archive_level_key(GameArchive *archive, GdlString *key) {
    key = archive_verbatim(archive, key, true);
    if (key) key->block.is_permanent = true;
    return key;
}

GdlString *game_archive_permanent(GameArchive *archive, GdlString *string, bool may_be_null) {
    string = game_archive_string(archive, string, may_be_null);
    if (string) string->block.is_permanent = true;
    return string;
}

const char *game_archive_name(GameArchive *archive, const char *name) {
    if (!archive->is_reading) {
        write_text(archive, name);
        return name;
    }
    const GdlString *string = game_archive_string(archive, NULL, false);
    return string ? string->text : "";
}

void game_archive_bytes(GameArchive *archive, CoreBytes *bytes) {
    const size_t size = (size_t)game_archive_count(archive, (int)bytes->size, INT32_MAX);
    if (size == 0) return;
    if (!archive->is_reading)
        game_archive_put(archive, bytes->bytes, size);
    else if (take(archive, size))
        game_archive_keep(archive, archive->at - size, bytes);
}

void game_archive_flag(GameArchive *archive, bool *flag) {
    bool value = game_archive_integer(archive, *flag, 0, 1);
    if (archive->is_reading) *flag = value;
}

void game_archive_real(GameArchive *archive, double *real, double limit) {
    uint64_t bits = 0;
    memcpy(&bits, real, sizeof bits);
    bits = game_archive_bits(archive, bits);
    if (!archive->is_reading) return;
    memcpy(real, &bits, sizeof bits);
    game_archive_require(archive, fabs(*real) <= limit, "a number is out of range");
}

void game_archive_vector(GameArchive *archive, CoreVec3 *vector, double limit) {
    for (int axis = 0; axis < 3; axis++) game_archive_real(archive, &vector->at[axis], limit);
}

void game_archive_int32(GameArchive *archive, int32_t *value) {
    int32_t read = (int32_t)game_archive_integer(archive, *value, INT32_MIN, INT32_MAX);
    if (archive->is_reading) *value = read;
}

void game_archive_cell(GameArchive *archive, CoreCell *cell) {
    for (int axis = 0; axis < 3; axis++) game_archive_int32(archive, &cell->at[axis]);
}

void game_archive_cell_near_world(GameArchive *archive, CoreCell *cell, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t read = game_archive_integer(archive, cell->at[axis], CORE_WORLD_MIN - margin,
                                            CORE_WORLD_MAX + margin);
        if (archive->is_reading) cell->at[axis] = (int32_t)read;
    }
}

// Far from overflow, even with the longest wait added.
void game_archive_tick(GameArchive *archive, int64_t *tick) {
    int64_t read = game_archive_integer(archive, *tick, 0, INT64_MAX / 4);
    if (archive->is_reading) *tick = read;
}
