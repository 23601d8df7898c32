// Every edit of the level passes through here, whoever makes it.
#include "game/cells/changes.h"
#include "game/cells/entries.h"
#include "game/cells/events.h"
#include "game/cells/tasks.h"
#include "game/records/records.h"
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "svo/edits/watch.h"

#include <stdlib.h>

typedef struct {
    Game *game;
    GameCause cause;
    GdlDatum actor;
    GamePrompting prompting;
    GameArchive *note; // For the history: the attributes that were lost. NULL if it keeps none.
} Edit;

static bool needs_changes(const Game *game) {
    const GameCells *cells = &game_current(game)->cells;
    return game->flow || game_any_cell_takes(game, GDL_CELL_PLACED) ||
           game_any_cell_takes(game, GDL_CELL_REMOVED) ||
           game_any_cell_takes(game, GDL_CELL_NEIGHBOR_CHANGED) || game->catalog.has_loose_voxels ||
           cells->entry_count > 0 || cells->tasks.count > 0 || game->minds.cell;
}

static void before_edit(void *context, CoreBox box) {
    if (needs_changes(context)) game_expect_changes(context, box);
}

static void archive_belongings(GameArchive *archive, GameEntryKey *key, CoreBytes *attributes) {
    game_archive_cell_near_world(archive, &key->cell, 0);
    key->voxel = game_archive_permanent(archive, key->voxel, false);
    game_archive_bytes(archive, attributes);
}

static void note_loss(const Edit *edit, GameEntryKey key, CoreBytes attributes) {
    if (edit->note && attributes.size) archive_belongings(edit->note, &key, &attributes);
}

static void restore_losses(const Edit *edit, CoreBytes note) {
    GameArchive archive = game_archive_reader(edit->game, note);
    while (archive.at < archive.size && !archive.fault.status) {
        GameEntryKey key = {0};
        CoreBytes attributes = {0};
        archive_belongings(&archive, &key, &attributes);
        if (game_has_memory(edit->game, !archive.fault.status)) {
            attributes = game_swap_entry(edit->game, key, GAME_ENTRY_ATTRIBUTES, attributes);
            note_loss(edit, key, attributes);
        }
        core_bytes_free(&attributes);
    }
}

// Gives its attributes.
static CoreBytes empty_entry(Game *game, GameEntryKey key) {
    if (game_current(game)->cells.entry_count == 0 ||
        key.voxel == game->catalog.words[GAME_WORD_AIR])
        return (CoreBytes){0};
    CoreBytes tasks = game_swap_entry(game, key, GAME_ENTRY_TASKS, (CoreBytes){0});
    core_bytes_free(&tasks);
    return game_swap_entry(game, key, GAME_ENTRY_ATTRIBUTES, (CoreBytes){0});
}

// A cell's handlers go on if it was they that changed it, as a button's does to spring back.
static void follow_with_task(Game *game, CoreCell cell, GdlString *voxel) {
    GameCellTask *own = game->minds.cell;
    if (own && !own->subject.is_gone && core_cell_equal(own->subject.cell, cell)) {
        own->subject.voxel = voxel;
        return;
    }
    GameCellTask *task = game_find_cell_task(&game_current(game)->cells, cell);
    if (task) task->self.is_removed = true;
}

static void send(const Edit *edit, GameCellEvent event, GdlDatum sender) {
    event.sender = sender;
    event.value = gdl_string(edit->game->catalog.words[GAME_WORD_FIRST_CAUSE + edit->cause]);
    game_send_cell_event(edit->game, event, edit->prompting);
}

static void replace_voxel(const Edit *edit, GameChange change) {
    Game *game = edit->game;
    const GameEntryKey before = {change.cell, game_voxel_name(game, change.before)};
    const GameEntryKey now = {change.cell, game_voxel_name(game, change.now)};
    if (before.voxel == now.voxel) return;
    follow_with_task(game, change.cell, now.voxel);
    CoreBytes stale = empty_entry(game, now), remains = empty_entry(game, before);
    core_bytes_free(&stale);
    note_loss(edit, before, remains);
    const bool has_handler = game_cell_takes(game, change.before, GDL_CELL_REMOVED);
    // What falls only moves. A handler that spilt its contents would have them twice.
    bool is_carried = false;
    if (edit->cause == GAME_BY_FALL && (remains.size || has_handler))
        game_has_memory(game, game_load_parcel(&game_current(game)->rubble.clumps, change.cell,
                                               change.before, &remains, &is_carried));
    if (has_handler && !is_carried) {
        GameCellEvent removal = game_cell_event(game, change.cell, change.before, GDL_CELL_REMOVED);
        removal.subject.is_gone = true;
        removal.subject.remains = remains;
        send(edit, removal, edit->actor);
    } else {
        core_bytes_free(&remains);
    }
    if (game_cell_takes(game, change.now, GDL_CELL_PLACED))
        send(edit, game_cell_event(game, change.cell, change.now, GDL_CELL_PLACED), edit->actor);
}

static void tell_neighbours(const Edit *edit, CoreCell cell) {
    Game *game = edit->game;
    for (int face = 0; face < GAME_FACES; face++) {
        const CoreCell next = game_cell_beyond(cell, face);
        const CoreMaterialId material = game_terrain_material(game->terrain, next);
        if (game_cell_takes(game, material, GDL_CELL_NEIGHBOR_CHANGED))
            send(edit, game_cell_event(game, next, material, GDL_CELL_NEIGHBOR_CHANGED),
                 gdl_position(core_cell_corner(cell)));
    }
}

static void loosen(Game *game, CoreCell cell) {
    const GdlVoxel *voxel = game_voxel_of(game, game_terrain_material(game->terrain, cell));
    if (voxel && voxel->falling == GDL_FALLS_LOOSELY)
        game_has_memory(game,
                        game_cell_set_add(&game_current(game)->rubble.loose, game_leaf_of(cell)));
}

static void follow_change(const Edit *edit, GameChange change) {
    Game *game = edit->game;
    replace_voxel(edit, change);
    if (game->flow && edit->cause != GAME_BY_FLOW) game_stir_liquids(game, change);
    if (game_any_cell_takes(game, GDL_CELL_NEIGHBOR_CHANGED)) tell_neighbours(edit, change.cell);
    // Liquid that comes and goes held nothing up.
    if (!game->catalog.has_loose_voxels ||
        (edit->cause == GAME_BY_FLOW && (change.before == CORE_AIR || change.now == CORE_AIR)))
        return;
    const CoreCell cell = change.cell;
    if (edit->cause != GAME_BY_FALL) loosen(game, cell); // Collapse knows which have landed.
    loosen(game, core_cell(cell.x, cell.y + (game_gravity(game) < 0 ? -1 : 1), cell.z));
}

static void after_edit(void *context, CoreBytes old_note, CoreBytes *note) {
    Game *game = context;
    game_find_changes(game);
    if (game->changes.found.count == 0 && old_note.size == 0) return;
    GameArchive losses = {.game = game};
    const GameCause cause = game->changes.cause;
    const Edit edit = {game, cause == GAME_BY_EDIT && game->minds.thinker ? GAME_BY_SET : cause,
                       game_datum_of(game->minds.thinker), game_prompting(game),
                       note ? &losses : NULL};
    for (int i = 0; i < game->changes.found.count; i++)
        follow_change(&edit, game->changes.found.at[i]);
    restore_losses(&edit, old_note);
    if (note && losses.at) game_archive_keep(&losses, 0, note);
    game_has_memory(game, !losses.fault.status);
    free(losses.output);
}

// Flow knows what it changes, which spares reading thousands of cells before and after.
static void after_flow(void *context, CoreCell cell, CoreMaterialId before, CoreMaterialId now) {
    Game *game = context;
    const GameCells *cells = &game_current(game)->cells;
    const bool is_reaction = before != CORE_AIR && now != CORE_AIR;
    if (is_reaction || cells->entry_count > 0 || cells->tasks.count > 0 ||
        game_any_cell_takes(game, GDL_CELL_NEIGHBOR_CHANGED) ||
        game_cell_takes(game, before, GDL_CELL_REMOVED) ||
        game_cell_takes(game, now, GDL_CELL_PLACED))
        follow_change(&(Edit){game, GAME_BY_FLOW, .actor = gdl_none()},
                      (GameChange){cell, before, now});
}

void game_watch_cells(Game *game) {
    if (game->flow) game_flow_listen(game->flow, (GameFlowListener){game, after_flow});
    svo_edits_watch(game->ground.edits, (SvoEditsWatcher){game, before_edit, after_edit});
}

void game_unwatch_cells(Game *game) {
    if (game->ground.edits) svo_edits_watch(game->ground.edits, (SvoEditsWatcher){0});
    game_free_changes(game);
}

void game_unload_landed_cells(Game *game) {
    GameParcels *landed = &game_current(game)->rubble.landed;
    for (int i = 0; i < landed->count; i++) {
        GameParcel *parcel = &landed->at[i];
        const GameEntryKey key = {parcel->place, game_voxel_name_at(game, parcel->place)};
        parcel->bytes = game_swap_entry(game, key, GAME_ENTRY_ATTRIBUTES, parcel->bytes);
    }
    game_parcels_free(landed);
}
