#include "svo/world/stage.h"

#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

enum { FIRST_CHAINS = 256, QUICK_PACKING = 1, COLD_BYTES = 2 << 20 };

static bool init_table(SvoStageTable *table, size_t chain_count) {
    *table = (SvoStageTable){.chains = calloc(chain_count, sizeof(SvoStaged *))};
    if (table->chains) table->chain_count = chain_count;
    return table->chains != NULL;
}

// The link to the key's record, or the empty one at the end of its chain.
static SvoStaged **find_link(const SvoStageTable *table, SvoRecordKey key) {
    SvoStaged **link = &table->chains[XXH3_64bits(&key, sizeof key) & (table->chain_count - 1)];
    while (*link && svo_key_compare((*link)->key, key) != 0) link = &(*link)->next;
    return link;
}

// Empties the table into one list.
static SvoStaged *take_all(SvoStageTable *table) {
    SvoStaged *list = NULL;
    for (size_t i = 0; i < table->chain_count; i++)
        while (table->chains[i]) {
            SvoStaged *record = table->chains[i];
            table->chains[i] = record->next;
            record->next = list;
            list = record;
        }
    table->count = 0;
    return list;
}

static int spill_class(size_t size) {
    int size_class = 0;
    while ((size_t)1 << size_class < size) size_class++;
    return size_class;
}

static void release(SvoStage *stage, SvoStaged *record) {
    if (record->is_spilled) {
        SvoStaged **vacant = &stage->vacant[spill_class(record->packed_size)];
        record->next = *vacant;
        *vacant = record;
    } else {
        stage->bytes -= sizeof *record + record->size;
        free(record);
    }
}

static void insert(SvoStage *stage, SvoStageTable *table, SvoStaged *record) {
    SvoStaged **link = find_link(table, record->key), *old = *link;
    record->next = old ? old->next : NULL;
    *link = record;
    if (old) release(stage, old);
    table->count += !old;
}

static void move_all(SvoStage *stage, SvoStageTable *from, SvoStageTable *to) {
    for (SvoStaged *record = take_all(from), *next; record; record = next) {
        next = record->next;
        insert(stage, to, record);
    }
}

// Without the memory, chains only get longer.
static void make_room(SvoStage *stage, SvoStageTable *table, size_t count) {
    size_t chain_count = table->chain_count;
    while (chain_count < count) chain_count *= 2;
    SvoStageTable larger;
    if (chain_count == table->chain_count || !init_table(&larger, chain_count)) return;
    move_all(stage, table, &larger);
    free(table->chains);
    *table = larger;
}

static void free_list(SvoStaged *list) {
    for (SvoStaged *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static void forget_spill_file(SvoStage *stage) {
    for (int i = 0; i < SVO_SPILL_CLASSES; i++) {
        free_list(stage->vacant[i]);
        stage->vacant[i] = NULL;
    }
    svo_spill_close(&stage->file);
    stage->file_size = 0;
}

bool svo_stage_init(SvoStage *stage, size_t budget) {
    *stage = (SvoStage){.budget = budget};
    return init_table(&stage->fresh, FIRST_CHAINS) && init_table(&stage->sealed, FIRST_CHAINS);
}

void svo_stage_free(SvoStage *stage) {
    free_list(take_all(&stage->fresh));
    free_list(take_all(&stage->sealed));
    free(stage->fresh.chains);
    free(stage->sealed.chains);
    forget_spill_file(stage);
}

static SvoStaged *keep_in_memory(SvoStage *stage, const void *bytes, size_t size) {
    SvoStaged *record = malloc(sizeof *record + size);
    if (!record) return NULL;
    *record = (SvoStaged){.size = size};
    if (size) memcpy(record->bytes, bytes, size);
    stage->bytes += sizeof *record + size;
    return record;
}

static SvoStaged *take_slot(SvoStage *stage, size_t size) {
    int size_class = spill_class(size);
    SvoStaged *record = stage->vacant[size_class];
    if (record) {
        stage->vacant[size_class] = record->next;
    } else {
        record = malloc(sizeof *record);
        if (!record) return NULL;
        *record = (SvoStaged){.is_spilled = true, .offset = stage->file_size};
        stage->file_size += (uint64_t)1 << size_class;
    }
    record->packed_size = size;
    return record;
}

// Packed, since a temporary folder may itself be in memory. NULL on failure.
static SvoStaged *spill(SvoStage *stage, const void *bytes, size_t size, CoreError *error) {
    CoreBytes packed;
    if (!core_bytes_create(&packed, ZSTD_compressBound(size), error)) return NULL;
    packed.size = ZSTD_compress(packed.bytes, packed.size, bytes, size, QUICK_PACKING);
    SvoStaged *slot = ZSTD_isError(packed.size) ? NULL : take_slot(stage, packed.size);
    if (!slot) {
        core_fail_out_of_memory(error);
    } else if (svo_spill_write(&stage->file, slot->offset, packed.bytes, packed.size, error)) {
        slot->size = size;
        slot->checksum = XXH3_64bits(packed.bytes, packed.size);
    } else {
        release(stage, slot);
        slot = NULL;
    }
    core_bytes_free(&packed);
    return slot;
}

static bool unspill(const SvoStage *stage, const SvoStaged *record, uint8_t *bytes,
                    CoreError *error) {
    CoreBytes packed;
    if (!core_bytes_create(&packed, record->packed_size, error)) return false;
    bool is_read =
        svo_spill_read(&stage->file, record->offset, packed.bytes, packed.size, error) &&
        (XXH3_64bits(packed.bytes, packed.size) == record->checksum ||
         core_fail_as(error, VXK_DAMAGED, "the temporary file of unsaved edits is damaged")) &&
        (ZSTD_decompress(bytes, record->size, packed.bytes, packed.size) == record->size ||
         core_fail_out_of_memory(error));
    core_bytes_free(&packed);
    return is_read;
}

bool svo_stage_put(SvoStage *stage, SvoRecordKey key, const void *bytes, size_t size,
                   CoreError *error) {
    // A game's records are of land that it has left, and are seldom read again.
    int level = svo_key_cube(key).level;
    bool is_cold = level >= SVO_STATE_LEVEL && level < SVO_HEAD_LEVEL;
    size_t room = is_cold && stage->budget > COLD_BYTES ? COLD_BYTES : stage->budget;
    bool fits = size == 0 || stage->bytes + sizeof(SvoStaged) + size <= room;
    SvoStaged *record =
        fits ? keep_in_memory(stage, bytes, size) : spill(stage, bytes, size, error);
    if (!record) return fits && core_fail_out_of_memory(error);
    record->key = key;
    make_room(stage, &stage->fresh, stage->fresh.count + 1);
    insert(stage, &stage->fresh, record);
    return true;
}

const SvoStaged *svo_stage_find(const SvoStage *stage, SvoRecordKey key) {
    const SvoStaged *record = *find_link(&stage->fresh, key);
    return record ? record : *find_link(&stage->sealed, key);
}

bool svo_stage_load(const SvoStage *stage, const SvoStaged *record, CoreBytes *bytes,
                    CoreError *error) {
    *bytes = (CoreBytes){0};
    if (record->size == 0) return true;
    if (!core_bytes_create(bytes, record->size, error)) return false;
    if (!record->is_spilled) {
        memcpy(bytes->bytes, record->bytes, record->size);
        return true;
    }
    bool is_loaded = unspill(stage, record, bytes->bytes, error);
    if (!is_loaded) core_bytes_free(bytes);
    return is_loaded;
}

void svo_stage_seal(SvoStage *stage) {
    make_room(stage, &stage->sealed, stage->sealed.count + stage->fresh.count);
    move_all(stage, &stage->fresh, &stage->sealed);
}

static int compare_records(const void *a, const void *b) {
    return svo_key_compare((*(const SvoStaged *const *)a)->key,
                           (*(const SvoStaged *const *)b)->key);
}

const SvoStaged **svo_stage_list_sealed(const SvoStage *stage) {
    const SvoStaged **list = calloc(stage->sealed.count + 1, sizeof(SvoStaged *));
    if (!list) return NULL;
    size_t count = 0;
    for (size_t i = 0; i < stage->sealed.chain_count; i++)
        for (const SvoStaged *record = stage->sealed.chains[i]; record; record = record->next)
            list[count++] = record;
    qsort(list, count, sizeof(SvoStaged *), compare_records);
    return list;
}

void svo_stage_drop_sealed(SvoStage *stage) {
    for (SvoStaged *record = take_all(&stage->sealed), *next; record; record = next) {
        next = record->next;
        release(stage, record);
    }
    if (stage->fresh.count == 0) forget_spill_file(stage);
}
