#include "formats/vox/revise/indices.h"

#include "core/math/maths.h"

// More than any two colours differ by.
static const double KIND_APART = 1e9, FINISH_APART = 255 * 255;

static double square(double value) { return value * value; }

// 0 for what a .vox cannot tell apart.
static double difference(const CoreMaterial *a, const CoreMaterial *b) {
    double sum = FINISH_APART *
                 (square(a->transparency - b->transparency) + square(a->shine - b->shine) +
                  square((a->glow - b->glow) / 10.0) + square(a->variation - b->variation) +
                  (a->liquid != b->liquid) + square(a->roughness - b->roughness) +
                  square((a->refraction - b->refraction) / 4.0) + square(a->density - b->density));
    for (int shift = 0; shift < 24; shift += 8)
        sum += square((double)(a->color >> shift & 0xff) - (b->color >> shift & 0xff));
    bool is_same_kind = (a->transparency > 0) == (b->transparency > 0) &&
                        (a->glow > 0) == (b->glow > 0) && a->cloud == b->cloud;
    return is_same_kind ? sum : sum + KIND_APART;
}

// Of two as near, one that is in use.
static uint8_t nearest_index(const FormatVoxIndices *indices, const CoreMaterial *material) {
    int best = 1;
    double least = INFINITY;
    for (int index = 1; index < FORMAT_VOX_COLORS; index++) {
        double apart = difference(&indices->looks[index], material);
        if (apart < least ||
            (apart == least && indices->is_used[index] && !indices->is_used[best])) {
            best = index;
            least = apart;
        }
    }
    return (uint8_t)best;
}

// Those that find no equal are left at 0, unless `takes_nearest`.
static void match(FormatVoxIndices *indices, const CorePalette *palette, const uint32_t *cells,
                  bool takes_nearest) {
    for (uint32_t id = 1; id < palette->count; id++) {
        if (!cells[id] || indices->of_material[id]) continue;
        uint8_t index = nearest_index(indices, &palette->materials[id]);
        bool is_equal = difference(&indices->looks[index], &palette->materials[id]) == 0;
        if (!is_equal && !takes_nearest) continue;
        indices->of_material[id] = index;
        indices->is_used[index] = true;
        indices->is_quantised |= !is_equal;
    }
}

// Gives the index to the commonest material that has none, and to those that look like it.
static void redefine(FormatVoxIndices *indices, const CorePalette *palette, const uint32_t *cells,
                     int index) {
    uint32_t commonest = CORE_AIR;
    for (uint32_t id = 1; id < palette->count; id++)
        if (!indices->of_material[id] && cells[id] > (commonest ? cells[commonest] : 0))
            commonest = id;
    if (commonest == CORE_AIR) return;
    indices->looks[index] = palette->materials[commonest];
    indices->is_used[index] = indices->is_redefined[index] = true;
    for (uint32_t id = 1; id < palette->count; id++)
        if (!indices->of_material[id] &&
            difference(&indices->looks[index], &palette->materials[id]) == 0)
            indices->of_material[id] = (uint8_t)index;
}

void format_choose_indices(const FormatVoxDocument *document, const CorePalette *palette,
                           const uint32_t *cells, FormatVoxIndices *indices) {
    memcpy(indices->looks, document->materials.of, sizeof indices->looks);
    for (size_t i = 0; i < document->models.count; i++) {
        const FormatVoxModel *model = &document->models.at[i];
        for (size_t cell = 0; cell < model->count; cell++)
            indices->is_used[model->cells[4 * cell + 3]] = true;
    }
    match(indices, palette, cells, false);
    for (int index = FORMAT_VOX_COLORS - 1; index > 0; index--)
        if (!indices->is_used[index]) redefine(indices, palette, cells, index);
    match(indices, palette, cells, true);
}
