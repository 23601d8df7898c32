#include "svo/edits/summary.h"

// The hash is the sum over edited cells of weight(material) * X(x) * Y(y) * Z(z), modulo 2^64.
// X(x) is potential(x + 1) - potential(x), so a row's sum needs only its ends, and a box costs as
// little as a cell. Each factor of a cell is odd, so that no product loses bits.
static uint64_t potential(int32_t position, int axis) {
    uint64_t bits = (uint32_t)position;
    return 2 * core_mix64(bits | (uint64_t)(axis + 1) << 32) + (uint64_t)(int64_t)position;
}

static uint64_t weight(const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = core_palette_get(palette, id);
    uint64_t bits = id == CORE_AIR ? 1U << 24 : material->color;
    for (const char *letter = material->name; *letter; letter++)
        bits = bits * 0x100000001b3U + (unsigned char)*letter;
    return core_mix64(bits + 1) | 1;
}

static void add_placed(SvoSummary *summary, SvoCount count, CoreBox box, CoreCell top,
                       CoreMaterialId material) {
    if (summary->placed && material != summary->material) summary->is_mixed = true;
    if (!summary->placed || svo_is_above(top, summary->top)) {
        summary->top = top;
        summary->material = material;
    }
    summary->placed += count;
    summary->placed_box = core_box_join(summary->placed_box, box);
}

void svo_summary_add_box(SvoSummary *summary, CoreBox box, SvoState state,
                         const CorePalette *palette) {
    summary->edited_box = core_box_join(summary->edited_box, box);
    if (state == CORE_AIR)
        summary->dug += svo_count_cells(box);
    else
        add_placed(summary, svo_count_cells(box), box, svo_top_of(box), state);
    if (!palette) return;
    uint64_t term = weight(palette, state);
    for (int axis = 0; axis < 3; axis++)
        term *= potential(box.high.at[axis], axis) - potential(box.low.at[axis], axis);
    summary->hash += term;
}

void svo_summary_add(SvoSummary *summary, const SvoSummary *other) {
    if (svo_summary_is_empty(other)) return;
    summary->edited_box = core_box_join(summary->edited_box, other->edited_box);
    summary->dug += other->dug;
    summary->hash += other->hash;
    summary->is_mixed |= other->is_mixed;
    if (other->placed)
        add_placed(summary, other->placed, other->placed_box, other->top, other->material);
}

SvoState svo_summary_solid_state(const SvoSummary *summary) {
    if (svo_summary_is_empty(summary) || summary->is_mixed) return SVO_UNTOUCHED;
    SvoCount cells = svo_count_cells(summary->edited_box);
    if (summary->dug == cells) return CORE_AIR;
    return summary->placed == cells ? summary->material : SVO_UNTOUCHED;
}
