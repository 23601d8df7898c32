#include "formats/minecraft/blocks/restore.h"

#include "formats/minecraft/blocks/blocks.h"

static CoreMaterialId add_by_name(FormatBlocks *blocks, const CoreMaterial *saved) {
    char state[sizeof saved->name];
    memcpy(state, saved->name, sizeof state);
    char *dot = strchr(state, '.'), *biome = strchr(state, '@');
    if (dot) *dot = ':';
    if (biome) *biome++ = '\0';
    const CoreMaterialId id = format_blocks_of_text(blocks, format_word(state));
    return biome
               ? format_blocks_in_biome(blocks, id, format_blocks_biome(blocks, format_word(biome)))
               : id;
}

// One of another colour may be a game's own "sand", or the user's addition to the table.
static bool is_same_block(const FormatInput *input, const CoreMaterial *saved,
                          const CoreMaterial *block) {
    return strcmp(saved->name, block->name) == 0 && saved->shape.kind == block->shape.kind &&
           (saved->color == block->color || saved->shape.kind == CORE_SHAPE_MODEL ||
            input->options.textures);
}

static bool is_missing(const CorePalette *palette, const CoreMaterial *saved) {
    return saved->name[0] >= 'a' && saved->name[0] <= 'z' &&
           !core_palette_find_named(palette, saved->name);
}

bool format_restore_blocks(const FormatInput *input, const CoreMaterial *saved, int count,
                           CoreError *error) {
    int first = 0;
    while (first < count && !is_missing(input->palette, &saved[first])) first++;
    if (first == count) return true;
    // Each is tried in a palette of its own, since nothing leaves a palette.
    CorePalette trials = {0};
    const FormatInput plain = {
        .name = input->name, .palette = &trials, .options.blocks = input->options.blocks};
    FormatBlocks *tried = format_blocks_open(&plain, error);
    FormatBlocks *blocks = tried ? format_blocks_open(input, error) : NULL;
    for (int i = first; blocks && i < count; i++) {
        if (!is_missing(input->palette, &saved[i])) continue;
        const CoreMaterialId trial = add_by_name(tried, &saved[i]);
        if (is_same_block(input, &saved[i], core_palette_get(&trials, trial)))
            add_by_name(blocks, &saved[i]);
    }
    const bool is_restored =
        blocks && format_blocks_check(tried, error) && format_blocks_check(blocks, error);
    format_blocks_close(blocks);
    format_blocks_close(tried);
    core_palette_free(&trials);
    return is_restored;
}
