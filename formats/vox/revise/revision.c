// Finds what the edits changed, by comparing the cells with and without them.
#include "formats/vox/revise/revision.h"

#include "core/base/list.h"
#include "formats/vox/read/vox.h"
#include "formats/vox/revise/draft.h"
#include "formats/vox/write/cells.h"

#include <assert.h>
#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE };

typedef struct Reviser Reviser;
// For a cell that is not air, and differs from the original's.
typedef bool ChangeVisitor(Reviser *reviser, CoreCell cell, CoreMaterialId material, bool is_new);

struct Reviser {
    FormatDraft draft;
    MeshChunk *before; // The original's cells, in the chunk that is being compared.
    ChangeVisitor *visit;
    uint64_t cell_count, shaped_count;
    uint32_t changes_to[CORE_MAX_MATERIALS];
    CoreBox chunk_box;
    bool knows_near;
    struct {
        int *at;
        int count, capacity;
    } near; // The parts that reach into the chunk.
};

static bool compare_row(Reviser *reviser, const MeshChunk *chunk, int y, int z) {
    CoreCell origin = chunk->address.origin;
    uint64_t was_filled =
        reviser->before->is_empty ? 0 : format_filled_cells(reviser->before, y, z);
    for (uint64_t rest = format_filled_cells(chunk, y, z); rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest), at = mesh_cell_index(x, y, z);
        bool is_new = !(was_filled >> x & 1);
        reviser->cell_count++;
        if ((is_new || chunk->cells[at] != reviser->before->cells[at]) &&
            !reviser->visit(reviser, core_cell(origin.x + x, origin.y + y, origin.z + z),
                            chunk->cells[at], is_new))
            return false;
    }
    return true;
}

static bool compare_chunk(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    Reviser *reviser = context;
    const FormatDraft *draft = &reviser->draft;
    reviser->chunk_box = core_box_cube(chunk->address.origin, MESH_CHUNK_LEVEL);
    reviser->knows_near = false;
    mesh_chunk_read_source(reviser->before, &draft->before, draft->before_reader,
                           chunk->address.origin, reviser->chunk_box);
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            if (!compare_row(reviser, chunk, y, z)) return false;
    return format_check_vox_cells(draft->job, reviser->cell_count, error);
}

static bool visit_changes(Reviser *reviser, ChangeVisitor *visit, FormatStretch stretch) {
    reviser->visit = visit;
    reviser->cell_count = 0;
    FormatChunkVisitor visitor = {.gather = compare_chunk, .context = reviser};
    return format_walk_chunks(reviser->draft.job, visitor, stretch, reviser->draft.error);
}

static bool count_change(Reviser *reviser, CoreCell cell, CoreMaterialId material, bool is_new) {
    CoreBox *box = &reviser->draft.tiles.box;
    reviser->changes_to[material]++;
    if (is_new) *box = core_box_join(*box, core_box_cube(format_to_vox_axes(cell), 0));
    return true;
}

static bool find_near_parts(Reviser *reviser) {
    const FormatDraft *draft = &reviser->draft;
    reviser->knows_near = true;
    reviser->near.count = 0;
    for (int i = 0; i < draft->parts.count; i++)
        if (core_box_overlaps(draft->parts.at[i].box, reviser->chunk_box) &&
            !CORE_APPEND(reviser->near, i))
            return core_fail_out_of_memory(draft->error);
    return true;
}

// It joins the last part that has room for it.
static bool add_if_new(Reviser *reviser, CoreCell cell, CoreMaterialId material, bool is_new) {
    FormatDraft *draft = &reviser->draft;
    if (!is_new) return true;
    if (!reviser->knows_near && !find_near_parts(reviser)) return false;
    uint8_t index = draft->indices.of_material[material];
    for (int i = reviser->near.count - 1; i >= 0; i--) {
        const FormatDraftPart *part = &draft->parts.at[reviser->near.at[i]];
        if (core_box_contains(part->box, cell))
            return format_draft_add_cell(draft, part, cell, index);
    }
    return format_vox_tiles_add(&draft->tiles, format_to_vox_axes(cell), index, draft->error);
}

// Tiles start at the corner of all the new cells, some of which went to parts.
static void trim_tile(FormatVoxTile *tile) {
    for (int axis = 0; axis < 3; axis++) {
        uint8_t margin = UINT8_MAX;
        for (uint32_t i = 0; i < tile->count; i++)
            if (tile->cells[i][axis] < margin) margin = tile->cells[i][axis];
        for (uint32_t i = 0; i < tile->count; i++) tile->cells[i][axis] -= margin;
        tile->low.at[axis] += margin;
        tile->size.at[axis] -= margin;
    }
}

static bool survey_edits(Reviser *reviser) {
    FormatDraft *draft = &reviser->draft;
    const CoreSource *after = &draft->job->source;
    if (after->self == draft->before.self) return true;
    draft->before_reader = draft->before.type->open_reader(draft->before.self);
    draft->after_reader = after->type->open_reader(after->self);
    reviser->before = mesh_chunk_create();
    if (!draft->before_reader || !draft->after_reader || !reviser->before)
        return core_fail_out_of_memory(draft->error);
    return format_foresee_vox_cells(draft->job, draft->error) &&
           visit_changes(reviser, count_change, (FormatStretch){0, 0.4});
}

static bool revise(Reviser *reviser) {
    FormatDraft *draft = &reviser->draft;
    if (!survey_edits(reviser)) return false;
    reviser->shaped_count = format_unshape_counts(draft->job->source.palette, reviser->changes_to);
    format_choose_indices(draft->document, draft->job->source.palette, reviser->changes_to,
                          &draft->indices);
    const CorePalette *palette = draft->job->source.palette;
    for (uint32_t id = 1; id < palette->count; id++)
        draft->indices.of_material[id] =
            draft->indices.of_material[core_material_base(palette, (CoreMaterialId)id)];
    if (!format_draft_list_models(draft) || !format_draft_unfold(draft)) return false;
    if (!core_box_is_empty(draft->tiles.box) &&
        !visit_changes(reviser, add_if_new, (FormatStretch){0.4, 0.55}))
        return false;
    for (int i = 0; i < draft->tiles.count; i++) trim_tile(&draft->tiles.at[i]);
    return format_draft_finish_graph(draft) && format_draft_finish_models(draft);
}

static FormatExportNotes take_notes(const Reviser *reviser) {
    const FormatDraft *draft = &reviser->draft;
    FormatExportNotes notes = {.is_empty = draft->tiles.count == 0,
                               .is_quantised = draft->indices.is_quantised,
                               .cubed_count = reviser->shaped_count};
    for (int i = 0; i < draft->models.count; i++)
        notes.is_empty &= !draft->models.at[i].is_used || !draft->models.at[i].count;
    for (int id = 1; id < CORE_MAX_MATERIALS; id++)
        notes.material_count += reviser->changes_to[id] > 0;
    for (const FormatVoxTile *tile = draft->tiles.at; tile < draft->tiles.at + draft->tiles.count;
         tile++)
        for (int axis = 0; axis < 3; axis++)
            notes.is_too_wide |= tile->low.at[axis] < -FORMAT_VOX_REACH ||
                                 tile->low.at[axis] + tile->size.at[axis] > FORMAT_VOX_REACH;
    return notes;
}

static void destroy(Reviser *reviser) {
    FormatDraft *draft = &reviser->draft;
    if (draft->before_reader) draft->before.type->close_reader(draft->before_reader);
    if (draft->after_reader) draft->job->source.type->close_reader(draft->after_reader);
    for (int i = 0; i < draft->models.count; i++) free(draft->models.at[i].cells);
    format_vox_tiles_free(&draft->tiles);
    mesh_chunk_destroy(reviser->before);
    void *lists[] = {draft->models.at, draft->nodes.at, draft->links.at,
                     draft->parts.at,  draft->order.at, reviser->near.at};
    for (size_t i = 0; i < CORE_COUNT(lists); i++) free(lists[i]);
    free(reviser);
}

bool format_revise_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                       CoreError *error) {
    Reviser *reviser = calloc(1, sizeof *reviser);
    if (!reviser) return core_fail_out_of_memory(error);
    FormatDraft *draft = &reviser->draft;
    draft->job = job;
    draft->document = format_vox_document(job->original);
    assert(draft->document);
    draft->error = error;
    draft->before = format_model_source(job->original);
    draft->is_changed = draft->document->has_odd_models;
    bool is_written = revise(reviser) && format_draft_write(draft, output);
    if (is_written) *notes = take_notes(reviser);
    destroy(reviser);
    return is_written;
}
