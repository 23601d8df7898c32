#include "raycast/light/face_cache.h"

#include "core/os/memory.h"

#include <stdlib.h>

enum {
    MOST_LINE_LEVEL = 20, // 64 MB
    ANCHOR_LEVEL = 16,    // So the anchor is a whole cell at every level of detail.
    // How many times the other tables are halved from that of the light.
    SUNLESS_HALVINGS = 1,
    LAMP_HALVINGS = 3,
};

// But for the shadows.
static bool conditions_equal(const RaycastLightConditions *a, const RaycastLightConditions *b) {
    return a->ambient == b->ambient && a->distance == b->distance &&
           a->has_coarse == b->has_coarse && a->is_model == b->is_model &&
           a->is_reference == b->is_reference && a->is_plan == b->is_plan;
}

static bool is_near_anchor(const RaycastFaceCache *cache, CoreCell eye) {
    for (int axis = 0; axis < 3; axis++)
        if (llabs((long long)eye.at[axis] - cache->anchor.at[axis]) > 1 << ANCHOR_LEVEL)
            return false;
    return true;
}

size_t raycast_cache_bytes(const RaycastFaceCache *cache) {
    return raycast_table_bytes(&cache->light) + raycast_table_bytes(&cache->sunless) +
           raycast_table_bytes(&cache->lamps);
}

// With what it has already. Under the default budget, that just holds the tables for 1920x1080.
static size_t share_of_budget(const RaycastFaceCache *cache) {
    const size_t most = svo_tree_budget(cache->tree) / 5 * 2,
                 left = svo_tree_lendable(cache->tree) + raycast_cache_bytes(cache);
    return most < left ? most : left;
}

static void free_table(RaycastFaceCache *cache, RaycastFaceTable *table) {
    svo_tree_repay(cache->tree, raycast_table_bytes(table));
    core_free_table(table->lines, raycast_table_bytes(table));
    *table = (RaycastFaceTable){0};
}

// The largest empty table within these bounds, or one with no lines. It is not paid for yet.
static RaycastFaceTable new_table(int line_level, int least_level, size_t most_bytes) {
    while (line_level >= least_level && sizeof(RaycastTableLine) << line_level > most_bytes)
        line_level--;
    if (line_level < least_level) return (RaycastFaceTable){0};
    const RaycastFaceTable table = {core_allocate_table(sizeof *table.lines << line_level),
                                    line_level};
    return table.lines ? table : (RaycastFaceTable){0};
}

static void copy_entries(const RaycastFaceTable *from, const RaycastFaceTable *to) {
    for (size_t line = 0; line < raycast_table_bytes(from) / sizeof *from->lines; line++)
        for (int way = 0; way < RAYCAST_TABLE_WAYS; way++) {
            const uint64_t seal = raycast_line_seal(&from->lines[line], way);
            if (!seal) continue;
            raycast_pair_push(raycast_table_pair(to, raycast_key_place(raycast_unseal(seal))), seal,
                              from->lines[line].value[way]);
        }
}

static void replace_tables(RaycastFaceCache *cache, RaycastFaceTable light) {
    raycast_cache_free(cache);
    cache->light = light;
    svo_tree_borrow(cache->tree, raycast_table_bytes(&light));
}

// Without room or memory, it stays as it is. It leaves a third of its share to the other tables,
// which then start again at their new sizes.
static void grow_light(RaycastFaceCache *cache, int line_level) {
    const size_t share = share_of_budget(cache);
    const int least_level = core_max(cache->light.line_level + 1, RAYCAST_LEAST_LINE_LEVEL);
    const RaycastFaceTable grown = new_table(line_level, least_level, share / 3 * 2);
    if (!grown.lines) return;
    copy_entries(&cache->light, &grown);
    replace_tables(cache, grown);
}

static void add_table(RaycastFaceCache *cache, RaycastFaceTable *table, int halvings) {
    if (table->lines || cache->has_given_way) return;
    *table = new_table(cache->light.line_level - halvings, RAYCAST_LEAST_LINE_LEVEL,
                       share_of_budget(cache) - raycast_cache_bytes(cache));
    svo_tree_borrow(cache->tree, raycast_table_bytes(table));
}

static void follow_shadows(RaycastFaceCache *cache, const RenderShadows *now) {
    RenderShadows *before = &cache->conditions.shadows;
    size_t lines = raycast_lines_a_phase(&cache->light);
    for (int phase = 0; phase < RENDER_PHASES; phase++) {
        CoreVec3 from = before->directions[phase < before->phases_ahead],
                 to = now->directions[phase < now->phases_ahead];
        if (!core_vec3_equal(from, to))
            memset(&cache->light.lines[(size_t)phase * lines], 0, lines * sizeof(RaycastTableLine));
    }
    *before = *now;
}

void raycast_cache_empty(RaycastFaceCache *cache) {
    RaycastFaceTable *tables[] = {&cache->light, &cache->sunless, &cache->lamps};
    for (size_t index = 0; index < CORE_COUNT(tables); index++)
        if (tables[index]->lines)
            memset(tables[index]->lines, 0, raycast_table_bytes(tables[index]));
}

static int line_level_for(const RaycastFaceCache *cache, size_t pixels) {
    // An entry for each pixel, where a picture shows a face for every three or so. Without levels
    // of detail it may show one for each.
    enum { LEAST_ENTRIES = 8192 };
    size_t entries = pixels > 2 * cache->faces_seen ? pixels : 2 * cache->faces_seen;
    int line_level = RAYCAST_LEAST_LINE_LEVEL;
    while (line_level < MOST_LINE_LEVEL && (size_t)RAYCAST_TABLE_WAYS << line_level <
                                               (entries > LEAST_ENTRIES ? entries : LEAST_ENTRIES))
        line_level++;
    return line_level;
}

bool raycast_cache_prepare(RaycastFaceCache *cache, const RaycastLightConditions *conditions,
                           CoreCell eye, size_t pixels) {
    const bool is_valid = cache->light.lines && conditions_equal(conditions, &cache->conditions) &&
                          is_near_anchor(cache, eye);
    if (!is_valid) raycast_cache_empty(cache);
    if (!cache->has_given_way) grow_light(cache, line_level_for(cache, pixels));
    if (!cache->light.lines) return false;
    if (svo_tree_source(cache->tree).palette->has_glow)
        add_table(cache, &cache->lamps, LAMP_HALVINGS);
    const CoreVec3 *suns = conditions->shadows.directions;
    if (!core_vec3_equal(suns[0], suns[1])) add_table(cache, &cache->sunless, SUNLESS_HALVINGS);
    if (is_valid) {
        follow_shadows(cache, &conditions->shadows);
        return true;
    }
    int32_t half = 1 << (ANCHOR_LEVEL - 1);
    cache->anchor =
        core_cell_align(core_cell(eye.x + half, eye.y + half, eye.z + half), ANCHOR_LEVEL);
    cache->conditions = *conditions;
    return true;
}

bool raycast_cache_give_way(RaycastFaceCache *cache) {
    if (cache->light.line_level <= RAYCAST_LEAST_LINE_LEVEL) return false;
    const RaycastFaceTable least =
        new_table(RAYCAST_LEAST_LINE_LEVEL, RAYCAST_LEAST_LINE_LEVEL, SIZE_MAX);
    if (!least.lines) return false;
    replace_tables(cache, least);
    cache->has_given_way = true;
    return true;
}

void raycast_cache_free(RaycastFaceCache *cache) {
    free_table(cache, &cache->light);
    free_table(cache, &cache->sunless);
    free_table(cache, &cache->lamps);
}
