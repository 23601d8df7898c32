// Records that were written but are not saved yet: in memory up to a budget, and past it in a file
// with no name. SQLite cannot hold them for us, as a failed transaction forgets what it was given.
//
// The caller keeps threads apart, except that one may load sealed records at any time.
#ifndef SVO_WORLD_STAGE_H
#define SVO_WORLD_STAGE_H
#include "svo/edits/spill.h"
#include "svo/world/key.h"

typedef struct SvoStaged SvoStaged;
struct SvoStaged {
    SvoStaged *next;
    SvoRecordKey key;
    bool is_spilled;
    size_t size;                            // 0 for a removal.
    uint64_t offset, checksum, packed_size; // If it is spilled.
    uint8_t bytes[];                        // If it is not.
};

typedef struct {
    SvoStaged **chains;
    size_t chain_count, count;
} SvoStageTable;

enum { SVO_SPILL_CLASSES = 32 };

typedef struct {
    SvoStageTable fresh, sealed; // Sealed records belong to a commit, running or failed.
    size_t bytes, budget;
    SvoSpill file;
    uint64_t file_size;
    SvoStaged *vacant[SVO_SPILL_CLASSES]; // Slots of 2^n bytes in that file.
} SvoStage;

// Free the stage whether or not this succeeds.
bool svo_stage_init(SvoStage *stage, size_t budget);
void svo_stage_free(SvoStage *stage);

// On failure, what the key held is still there.
bool svo_stage_put(SvoStage *stage, SvoRecordKey key, const void *bytes, size_t size,
                   CoreError *error);
const SvoStaged *svo_stage_find(const SvoStage *stage, SvoRecordKey key); // NULL if there is none.
bool svo_stage_load(const SvoStage *stage, const SvoStaged *record, CoreBytes *bytes,
                    CoreError *error);

void svo_stage_seal(SvoStage *stage);
// In the order of their keys, ending in NULL. The caller frees the array. NULL when out of memory.
const SvoStaged **svo_stage_list_sealed(const SvoStage *stage);
void svo_stage_drop_sealed(SvoStage *stage);
#endif
