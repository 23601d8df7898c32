#include "svo/edits/summary.h"

// The hash is the sum over edited cells of weight(material) * X(x) * Y(y) * Z(z), modulo 2^64.
// X(x) is potential(x + 1) - potential(x), so a row's sum needs only its ends, and a box costs as
// little as a cell. Each factor of a cell is odd, so that no product loses bits.
static uint64_t potential(int32_t position, int axis) {
    uint64_t bits = (uint32_t)position;
    return 2 * core_mix64(bits | (uint64_t)(axis + 1) << 32) + (uint64_t)(int64_t)position;
}

static inline uint64_t span(int32_t low, int32_t high, int axis) {
    return potential(high, axis) - potential(low, axis);
}

static uint64_t weight(const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = core_palette_get(palette, id);
    uint64_t bits = id == CORE_AIR ? 1U << 24 : material->color;
    for (const char *letter = material->name; *letter; letter++)
        bits = bits * 0x100000001b3U + (unsigned char)*letter;
    return core_mix64(bits + 1) | 1;
}

// core_box_join in place, for a part that is not empty. Several times as fast in the loops below.
static inline void widen(CoreBox *box, const CoreBox *part, bool is_first) {
    if (is_first) *box = *part;
    box->low.x = core_min(box->low.x, part->low.x);
    box->low.y = core_min(box->low.y, part->low.y);
    box->low.z = core_min(box->low.z, part->low.z);
    box->high.x = core_max(box->high.x, part->high.x);
    box->high.y = core_max(box->high.y, part->high.y);
    box->high.z = core_max(box->high.z, part->high.z);
}

static inline void add_placed(SvoSummary *summary, SvoCount count, const CoreBox *box, CoreCell top,
                              CoreMaterialId material) {
    bool is_first = !summary->placed;
    summary->is_mixed |= !is_first && material != summary->material;
    if (is_first || svo_is_above(top, summary->top)) {
        summary->top = top;
        summary->material = material;
    }
    widen(&summary->placed_box, box, is_first);
    summary->placed += count;
}

void svo_sum_box(void *context, CoreBox box, SvoState state) {
    SvoSum *sum = context;
    SvoSummary *summary = &sum->summary;
    widen(&summary->edited_box, &box, svo_summary_is_empty(summary));
    if (state == CORE_AIR)
        summary->dug += svo_count_cells(box);
    else
        add_placed(summary, svo_count_cells(box), &box, svo_top_of(box), state);
    if (!sum->palette) return;
    if (!sum->weight || state != sum->weighed) sum->weight = weight(sum->palette, state);
    sum->weighed = state;
    summary->hash += sum->weight * span(box.low.x, box.high.x, 0) * span(box.low.y, box.high.y, 1) *
                     span(box.low.z, box.high.z, 2);
}

void svo_summary_add(SvoSummary *summary, const SvoSummary *other) {
    if (svo_summary_is_empty(other)) return;
    widen(&summary->edited_box, &other->edited_box, svo_summary_is_empty(summary));
    summary->dug += other->dug;
    summary->hash += other->hash;
    summary->is_mixed |= other->is_mixed;
    if (other->placed)
        add_placed(summary, other->placed, &other->placed_box, other->top, other->material);
}

SvoState svo_summary_solid_state(const SvoSummary *summary) {
    if (svo_summary_is_empty(summary) || summary->is_mixed) return SVO_UNTOUCHED;
    SvoCount cells = svo_count_cells(summary->edited_box);
    if (summary->dug == cells) return CORE_AIR;
    return summary->placed == cells ? summary->material : SVO_UNTOUCHED;
}
