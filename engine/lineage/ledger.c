#include "engine/lineage/ledger.h"

#include "core/base/bytes.h"
#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

// Older verdicts are dropped. A game of ten levels keeps some 5,000.
enum { MAX_VERDICT_BYTES = 256 << 10 };
enum {
    ENTRY_BYTES = 4 + 4 + 4 + 4 + 8 + 8 + ENGINE_FACET_COUNT,
    VERDICT_BYTES = 8 + 4
}; // At least.

void engine_ledger_free(EngineLedger *ledger) {
    free(ledger->entries.at);
    free(ledger->verdicts.at);
    core_arena_free(&ledger->memory);
    *ledger = (EngineLedger){0};
}

static const char *keep_bytes(EngineLedger *ledger, const void *bytes, size_t size) {
    char *copy = core_arena_push(&ledger->memory, size + 1, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

const char *engine_ledger_keep(EngineLedger *ledger, const char *text) {
    return keep_bytes(ledger, text, strlen(text));
}

typedef struct {
    CoreByteReader bytes;
    EngineLedger *ledger;
    bool lacks_memory;
} Reader;

static bool take_text(Reader *reader, const char **text) {
    size_t size = core_take_big(&reader->bytes, 4);
    const uint8_t *bytes = core_take_bytes(&reader->bytes, size);
    if (!bytes || !size || memchr(bytes, 0, size)) return false;
    *text = keep_bytes(reader->ledger, bytes, size);
    reader->lacks_memory = !*text;
    return !reader->lacks_memory;
}

static bool take_entry(Reader *reader) {
    EngineEntry entry = {0};
    if (!take_text(reader, &entry.name) || !take_text(reader, &entry.value)) return false;
    entry.revision = (uint32_t)core_take_big(&reader->bytes, 4);
    entry.place = (uint32_t)core_take_big(&reader->bytes, 4);
    entry.portrait.digest = core_take_big(&reader->bytes, 8);
    entry.portrait.names_digest = core_take_big(&reader->bytes, 8);
    for (int facet = 0; facet < ENGINE_FACET_COUNT; facet++) {
        EngineSketch *sketch = &entry.portrait.facets[facet];
        sketch->count = (int)core_take_big(&reader->bytes, 1);
        if (sketch->count > ENGINE_SKETCH_SIZE) return false;
        for (int i = 0; i < sketch->count; i++)
            sketch->hashes[i] = (uint32_t)core_take_big(&reader->bytes, 4);
    }
    reader->lacks_memory = !CORE_APPEND(reader->ledger->entries, entry);
    return !reader->lacks_memory;
}

static bool take_verdict(Reader *reader) {
    EngineLedger *ledger = reader->ledger;
    uint64_t digest = core_take_big(&reader->bytes, 8);
    size_t count = core_take_big(&reader->bytes, 4);
    if (reader->bytes.has_run_out || count > reader->bytes.left / 4) return false;
    int *entries = core_arena_push(&ledger->memory, count + 1, sizeof *entries);
    EngineVerdict verdict = {digest, entries, (int)count};
    reader->lacks_memory = !entries || !CORE_APPEND(ledger->verdicts, verdict);
    for (size_t i = 0; !reader->lacks_memory && i < count; i++) {
        uint64_t entry = core_take_big(&reader->bytes, 4);
        if (entry >= (uint64_t)ledger->entries.count) return false;
        entries[i] = (int)entry;
    }
    return !reader->lacks_memory;
}

bool engine_ledger_decode(EngineLedger *ledger, CoreBytes blob, CoreError *error) {
    Reader reader = {{blob.bytes, blob.size, false}, ledger, false};
    bool is_sound = true;
    ledger->revision = (uint32_t)core_take_big(&reader.bytes, 4);
    for (uint64_t count = core_take_big(&reader.bytes, 4); is_sound && count > 0; count--)
        is_sound = take_entry(&reader);
    while (is_sound && reader.bytes.left) is_sound = take_verdict(&reader);
    if (reader.lacks_memory) return core_fail_out_of_memory(error);
    return (is_sound && !reader.bytes.has_run_out) ||
           core_fail(error, "is damaged: it is malformed");
}

static uint8_t *put_text(uint8_t *at, const char *text) {
    at = core_put_big(at, strlen(text), 4);
    while (*text) *at++ = (uint8_t)*text++;
    return at;
}

static size_t entry_bytes(const EngineEntry *entry) {
    size_t size = ENTRY_BYTES + strlen(entry->name) + strlen(entry->value);
    for (int facet = 0; facet < ENGINE_FACET_COUNT; facet++)
        size += 4 * (size_t)entry->portrait.facets[facet].count;
    return size;
}

static uint8_t *put_entry(uint8_t *at, const EngineEntry *entry) {
    const EnginePortrait *portrait = &entry->portrait;
    at = put_text(put_text(at, entry->name), entry->value);
    at = core_put_big(core_put_big(at, entry->revision, 4), entry->place, 4);
    at = core_put_big(core_put_big(at, portrait->digest, 8), portrait->names_digest, 8);
    for (int facet = 0; facet < ENGINE_FACET_COUNT; facet++) {
        const EngineSketch *sketch = &portrait->facets[facet];
        at = core_put_big(at, (uint64_t)sketch->count, 1);
        for (int i = 0; i < sketch->count; i++) at = core_put_big(at, sketch->hashes[i], 4);
    }
    return at;
}

static uint8_t *put_verdict(uint8_t *at, const EngineVerdict *verdict) {
    at = core_put_big(core_put_big(at, verdict->digest, 8), (uint64_t)verdict->count, 4);
    for (int i = 0; i < verdict->count; i++)
        at = core_put_big(at, (uint64_t)verdict->entries[i], 4);
    return at;
}

bool engine_ledger_encode(const EngineLedger *ledger, CoreBytes *blob, CoreError *error) {
    size_t size = 4 + 4;
    int oldest = ledger->verdicts.count;
    while (oldest > 0 && size < MAX_VERDICT_BYTES)
        size += VERDICT_BYTES + 4 * (size_t)ledger->verdicts.at[--oldest].count;
    for (int i = 0; i < ledger->entries.count; i++) size += entry_bytes(&ledger->entries.at[i]);
    if (!core_bytes_create(blob, size, error)) return false;
    uint8_t *at = core_put_big(blob->bytes, ledger->revision, 4);
    at = core_put_big(at, (uint64_t)ledger->entries.count, 4);
    for (int i = 0; i < ledger->entries.count; i++) at = put_entry(at, &ledger->entries.at[i]);
    for (int i = oldest; i < ledger->verdicts.count; i++)
        at = put_verdict(at, &ledger->verdicts.at[i]);
    return true;
}
