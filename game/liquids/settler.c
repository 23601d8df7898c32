#include "game/liquids/settler.h"

#include "core/base/list.h"
#include "game/liquids/basin.h"
#include "game/liquids/flow.h"
#include "svo/edits/watch.h"

#include <stdlib.h>

typedef struct {
    CoreCell origin;
    CoreMaterialId cells[CORE_BLOCK_CELLS];
} Snapshot;

struct GameSettler {
    SvoEdits *edits;
    GameFlow *flow;
    void *reader; // NULL while there are no snapshots.
    struct {
        Snapshot **at;
        int count, capacity;
    } snapshots;
    CoreIndex index;
    bool has_left_out, is_out_of_memory;
};

static void read_block(GameSettler *settler, CoreCell origin, CoreBlock *block) {
    svo_edits_source(settler->edits).type->block(settler->reader, origin, 0, block);
}

static bool has_snapshot(const GameSettler *settler, CoreCell origin) {
    CORE_EACH_CANDIDATE (i, &settler->index, core_cell_hash(origin))
        if (core_cell_equal(settler->snapshots.at[i]->origin, origin)) return true;
    return false;
}

static bool take_snapshot(GameSettler *settler, CoreCell origin) {
    const CoreSource source = svo_edits_source(settler->edits);
    const int count = settler->snapshots.count;
    if (!settler->reader) settler->reader = source.type->open_reader(source.self);
    Snapshot *snapshot = malloc(sizeof *snapshot);
    if (!settler->reader || !snapshot ||
        !CORE_RESERVE(settler->snapshots.at, settler->snapshots.capacity, count + 1) ||
        !core_index_add(&settler->index, core_cell_hash(origin), count)) {
        free(snapshot);
        return false;
    }
    CoreBlock block;
    read_block(settler, origin, &block);
    snapshot->origin = origin;
    memcpy(snapshot->cells, block.cells, sizeof snapshot->cells);
    settler->snapshots.at[settler->snapshots.count++] = snapshot;
    return true;
}

static void expect_change(GameSettler *settler, CoreCell origin) {
    if (has_snapshot(settler, origin)) return;
    if (settler->snapshots.count == GAME_MOST_SETTLED_BLOCKS)
        settler->has_left_out = true;
    else if (!take_snapshot(settler, origin))
        settler->is_out_of_memory = true;
}

static void before_edit(void *context, CoreBox box) {
    GameSettler *settler = context;
    if (core_box_is_empty(box)) return;
    box = core_box_align(box, CORE_BLOCK_LEVEL);
    if (core_box_volume(box) > (double)GAME_MOST_SETTLED_BLOCKS * CORE_BLOCK_CELLS) {
        settler->has_left_out = true;
        return;
    }
    for (int32_t z = box.low.z; z < box.high.z; z += CORE_BLOCK_SIDE)
        for (int32_t x = box.low.x; x < box.high.x; x += CORE_BLOCK_SIDE)
            for (int32_t y = box.low.y; y < box.high.y; y += CORE_BLOCK_SIDE)
                expect_change(settler, core_cell(x, y, z));
}

static void after_edit(void *context, CoreBytes old_note, CoreBytes *note) {
    (void)context, (void)old_note, (void)note;
}

GameSettler *game_settler_create(const GdlGame *definition, CorePalette *palette, SvoEdits *edits) {
    GameSettler *settler = calloc(1, sizeof *settler);
    if (!settler) return NULL;
    settler->edits = edits;
    settler->flow = game_flow_create(definition, palette, edits);
    if (!settler->flow) {
        free(settler);
        return NULL;
    }
    svo_edits_watch(edits, (SvoEditsWatcher){settler, before_edit, after_edit});
    return settler;
}

static void forget_edits(GameSettler *settler) {
    for (int i = 0; i < settler->snapshots.count; i++) free(settler->snapshots.at[i]);
    free((void *)settler->snapshots.at);
    core_index_free(&settler->index);
    if (settler->reader) svo_edits_source(settler->edits).type->close_reader(settler->reader);
    *settler = (GameSettler){.edits = settler->edits, .flow = settler->flow};
}

void game_settler_destroy(GameSettler *settler) {
    if (!settler) return;
    svo_edits_watch(settler->edits, (SvoEditsWatcher){0});
    forget_edits(settler);
    game_flow_destroy(settler->flow);
    free(settler);
}

static bool note_edits(GameSettler *settler, const Snapshot *before, GameStirring *stirring) {
    CoreBlock now;
    read_block(settler, before->origin, &now);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        if (before->cells[i] == now.cells[i]) continue;
        GameFlowEdit edit = {game_block_cell(before->origin, i), before->cells[i], now.cells[i],
                             false};
        if (!game_flow_find_liquid(settler->flow, edit.cell, &edit.is_near_liquid) ||
            !game_flow_note(settler->flow, stirring, edit))
            return false;
    }
    return true;
}

static bool run(GameSettler *settler, GameStirring *stirring, CoreError *error) {
    if (settler->is_out_of_memory) return core_fail_out_of_memory(error);
    for (int i = 0; i < settler->snapshots.count; i++)
        if (!note_edits(settler, settler->snapshots.at[i], stirring))
            return core_fail_out_of_memory(error);
    settler->has_left_out |= stirring->stirs.count == GAME_MOST_STIRS;
    const int64_t most = game_flow_work(settler->flow).changed + GAME_MOST_SETTLING_MOVES;
    for (int64_t tick = 0; stirring->stirs.count > 0; tick++) {
        if (game_flow_work(settler->flow).changed > most) break;
        if (!game_flow_tick(settler->flow, stirring, tick, error)) return false;
    }
    return true;
}

bool game_settle_liquids(GameSettler *settler, bool *is_whole, CoreError *error) {
    *is_whole = true;
    if (!settler->snapshots.count && !settler->has_left_out && !settler->is_out_of_memory)
        return true;
    GameStirring stirring = {0};
    const bool has_run = run(settler, &stirring, error);
    *is_whole = !settler->has_left_out && stirring.stirs.count == 0;
    game_stirring_free(&stirring);
    game_flow_rest(settler->flow);
    forget_edits(settler);
    return has_run;
}
