#include "formats/vox/read/census.h"

#include "core/base/index.h"
#include "core/base/list.h"

#include <stdlib.h>

enum {
    MODEL_BLOCKS = 256 / CORE_BLOCK_SIDE, // A side.
    MOST_PIECES = 1 << 23,                // A third of a second.
};

// The box of a model's cells in one of its blocks, with both corners included.
typedef struct {
    uint8_t low[3], high[3];
} Piece;

typedef struct {
    Piece *at;
    size_t count;
    int capacity;
} Pieces;

typedef struct {
    size_t first, count;
} Span;

typedef struct {
    Pieces pieces;
    Span *of_model;   // Found when a model is first used.
    uint64_t *hashes; // Of the blocks seen. There is room for them, and in their index.
    CoreIndex blocks;
    size_t pieces_placed;
} Census;

bool format_vox_fail_blocks(FormatVoxReport *report, const FormatVoxInstance *instance,
                            uint32_t max_blocks) {
    return format_vox_fail(report, instance->offset,
                           "the scene takes more than %u blocks of 16x16x16 cells", max_blocks);
}

// Most scenes are plainly small.
static bool surely_fits(const FormatVoxInstances *list, uint32_t max_blocks) {
    const FormatVoxInstance *instances = list->at;
    double blocks = 0;
    for (size_t i = 0; i < list->count; i++) {
        double reached = 1;
        for (int axis = 0; axis < 3; axis++)
            reached *= (instances[i].model->reach[axis] >> CORE_BLOCK_LEVEL) + 2;
        blocks += fmin(reached, (double)instances[i].model->count);
    }
    return blocks <= max_blocks;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a list that has pieces has items.
static bool cut_into_pieces(Pieces *pieces, const FormatVoxModel *model, CoreError *error) {
    uint16_t numbers[MODEL_BLOCKS][MODEL_BLOCKS][MODEL_BLOCKS] = {0}; // From 1.
    size_t first = pieces->count;
    for (size_t i = 0; i < model->count; i++) {
        const uint8_t *at = model->cells + 4 * i;
        if (at[3] == 0) continue;
        uint16_t *number = &numbers[at[0] >> CORE_BLOCK_LEVEL][at[1] >> CORE_BLOCK_LEVEL]
                                   [at[2] >> CORE_BLOCK_LEVEL];
        if (!*number) {
            Piece piece = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}};
            if (!CORE_APPEND(*pieces, piece)) return core_fail_out_of_memory(error);
            *number = (uint16_t)(pieces->count - first);
        }
        Piece *piece = &pieces->at[first + *number - 1];
        for (int axis = 0; axis < 3; axis++) {
            if (at[axis] < piece->low[axis]) piece->low[axis] = at[axis];
            if (at[axis] > piece->high[axis]) piece->high[axis] = at[axis];
        }
    }
    return true;
}

static void note_block(Census *census, int64_t x, int64_t y, int64_t z) {
    uint64_t hash = core_mix64(core_mix64(core_mix64((uint64_t)x) + (uint64_t)y) + (uint64_t)z);
    CORE_EACH_CANDIDATE (block, &census->blocks, hash)
        if (census->hashes[block] == hash) return;
    census->hashes[census->blocks.count] = hash;
    (void)core_index_add(&census->blocks, hash, (int)census->blocks.count);
}

static void place_piece(Census *census, const Piece *piece, const FormatVoxTransform *to_world) {
    int64_t low[3], high[3];
    for (int row = 0; row < 3; row++) {
        int axis = to_world->axis[row];
        int64_t start = to_world->sign[row] > 0 ? piece->low[axis] : -piece->high[axis];
        start += to_world->shift[row];
        low[row] = start >> CORE_BLOCK_LEVEL;
        high[row] = (start + piece->high[axis] - piece->low[axis]) >> CORE_BLOCK_LEVEL;
    }
    for (int64_t x = low[0]; x <= high[0]; x++)
        for (int64_t y = low[1]; y <= high[1]; y++)
            for (int64_t z = low[2]; z <= high[2]; z++) note_block(census, x, y, z);
    census->pieces_placed++;
}
// NOLINTEND(clang-analyzer-core.NullDereference)

static bool count_instance(Census *census, Span *span, const FormatVoxInstance *instance,
                           uint32_t max_blocks, FormatVoxReport *report) {
    if (!span->count) {
        span->first = census->pieces.count;
        if (!cut_into_pieces(&census->pieces, instance->model, report->error)) return false;
        span->count = census->pieces.count - span->first;
    }
    for (size_t i = 0; i < span->count; i++) {
        place_piece(census, &census->pieces.at[span->first + i], &instance->to_world);
        if (census->blocks.count > max_blocks)
            return format_vox_fail_blocks(report, instance, max_blocks);
    }
    return true;
}

bool format_vox_check_blocks(const FormatVoxDocument *document, const FormatVoxInstances *instances,
                             uint32_t max_blocks, FormatVoxReport *report) {
    if (surely_fits(instances, max_blocks)) return true;
    const size_t most = (size_t)max_blocks + 8; // A piece adds up to 8.
    Census census = {.hashes = calloc(most, sizeof *census.hashes)};
    census.of_model = calloc(document->models.count, sizeof *census.of_model);
    bool fits = census.hashes && census.of_model && core_index_reserve(&census.blocks, most);
    if (!fits) core_fail_out_of_memory(report->error);
    const FormatVoxModel *models = document->models.at;
    for (size_t i = 0; fits && i < instances->count && census.pieces_placed < MOST_PIECES; i++) {
        const FormatVoxInstance *instance = &instances->at[i];
        fits = count_instance(&census, &census.of_model[instance->model - models], instance,
                              max_blocks, report);
    }
    free(census.hashes);
    core_index_free(&census.blocks);
    free(census.of_model);
    free(census.pieces.at);
    return fits;
}
