#include "formats/luanti/nodes.h"

#include "core/math/maths.h"

#include <stdio.h>

typedef struct {
    const char *node, *block;
} Pair;

// By Minetest Game's names. A node that ends in '*' stands for all that start so.
static const Pair nodes[] = {
    {"air", "air"},
    {"ignore", "air"},
    {"doors:hidden", "air"},
    {"default:stone", "stone"},
    {"default:cobble", "cobblestone"},
    {"default:mossycobble", "mossy_cobblestone"},
    {"default:stonebrick", "stone_bricks"},
    {"default:stone_block", "smooth_stone"},
    {"default:desert_stone*", "granite"},
    {"default:desert_cobble", "granite"},
    {"default:sandstone*", "sandstone"},
    {"default:desert_sandstone*", "red_sandstone"},
    {"default:silver_sandstone*", "diorite"},
    {"default:obsidian_glass", "gray_stained_glass"},
    {"default:obsidian*", "obsidian"},
    {"default:dirt", "dirt"},
    {"default:dry_dirt*", "coarse_dirt"},
    {"default:dirt_with_snow", "snow_block"},
    {"default:dirt_with_grass*", "grass_block"},
    {"default:dirt_with_dry_grass", "dirt_path"},
    {"default:dirt_with_*", "podzol"},
    {"default:permafrost*", "coarse_dirt"},
    {"default:sand", "sand"},
    {"default:desert_sand", "red_sand"},
    {"default:silver_sand", "white_concrete_powder"},
    {"default:gravel", "gravel"},
    {"default:clay", "clay"},
    {"default:snow", "snow"},
    {"default:snowblock", "snow_block"},
    {"default:ice", "ice"},
    {"default:cave_ice", "packed_ice"},
    {"default:tree", "oak_log"},
    {"default:jungletree", "jungle_log"},
    {"default:pine_tree", "spruce_log"},
    {"default:acacia_tree", "acacia_log"},
    {"default:aspen_tree", "birch_log"},
    {"default:wood", "oak_planks"},
    {"default:junglewood", "dark_oak_planks"},
    {"default:pine_wood", "birch_planks"},
    {"default:acacia_wood", "acacia_planks"},
    {"default:aspen_wood", "birch_planks"},
    {"default:leaves", "oak_leaves"},
    {"default:jungleleaves", "jungle_leaves"},
    {"default:pine_needles", "spruce_leaves"},
    {"default:acacia_leaves", "acacia_leaves"},
    {"default:aspen_leaves", "birch_leaves"},
    {"default:bush_leaves", "oak_leaves"},
    {"default:blueberry_bush_leaves*", "oak_leaves"},
    {"default:acacia_bush_leaves", "acacia_leaves"},
    {"default:pine_bush_needles", "spruce_leaves"},
    {"default:bush_stem", "dead_bush"},
    {"default:acacia_bush_stem", "dead_bush"},
    {"default:pine_bush_stem", "dead_bush"},
    {"default:sapling", "oak_sapling"},
    {"default:junglesapling", "jungle_sapling"},
    {"default:apple", "red_mushroom"},
    {"default:cactus", "cactus"},
    {"default:papyrus", "sugar_cane"},
    {"default:dry_shrub", "dead_bush"},
    {"default:junglegrass", "fern"},
    {"default:grass_*", "short_grass"},
    {"default:marram_grass_*", "short_grass"},
    {"default:dry_grass_*", "dead_bush"},
    {"default:fern_*", "fern"},
    {"default:coral_skeleton", "dead_tube_coral_block"},
    {"default:coral_*", "horn_coral_block"},
    {"default:water_*", "water"},
    {"default:river_water_*", "water"},
    {"default:lava_*", "lava"},
    {"default:stone_with_coal", "coal_ore"},
    {"default:stone_with_iron", "iron_ore"},
    {"default:stone_with_copper", "copper_ore"},
    {"default:stone_with_tin", "iron_ore"},
    {"default:stone_with_diamond", "diamond_ore"},
    {"default:stone_with_*", "gold_ore"},
    {"default:coalblock", "coal_block"},
    {"default:steelblock", "iron_block"},
    {"default:tinblock", "iron_block"},
    {"default:copperblock", "copper_block"},
    {"default:bronzeblock", "copper_block"},
    {"default:goldblock", "gold_block"},
    {"default:diamondblock", "diamond_block"},
    {"default:mese", "gold_block"},
    {"default:meselamp", "glowstone"},
    {"default:mese_post_light*", "lantern"},
    {"default:glass", "glass"},
    {"default:brick", "bricks"},
    {"default:bookshelf", "bookshelf"},
    {"default:chest*", "chest"},
    {"default:furnace*", "furnace"},
    {"default:torch", "torch"},
    {"default:torch_ceiling", "torch"},
    {"default:torch_wall", "wall_torch"},
    {"default:ladder*", "ladder"},
    {"default:sign_wall*", "oak_wall_sign"},
    {"default:fence_*", "oak_fence"},
    {"doors:gate_*", "oak_fence_gate"},
    {"doors:door_steel*", "iron_door"},
    {"doors:door_*", "oak_door"},
    {"doors:trapdoor_steel*", "iron_trapdoor"},
    {"doors:trapdoor*", "oak_trapdoor"},
    {"walls:mossycobble", "mossy_cobblestone_wall"},
    {"walls:*", "cobblestone_wall"},
    {"xpanes:bar*", "iron_bars"},
    {"xpanes:*", "glass_pane"},
    {"beds:*", "red_bed"},
    {"carts:*", "rail"},
    {"fire:*", "fire"},
    {"tnt:tnt*", "tnt"},
    {"farming:straw", "hay_block"},
    {"farming:soil*", "farmland"},
    {"farming:wheat_*", "wheat[age=7]"},
    {"flowers:rose", "poppy"},
    {"flowers:tulip*", "orange_tulip"},
    {"flowers:dandelion_yellow", "dandelion"},
    {"flowers:dandelion_white", "oxeye_daisy"},
    {"flowers:geranium", "cornflower"},
    {"flowers:viola", "allium"},
    {"flowers:mushroom_red", "red_mushroom"},
    {"flowers:mushroom_brown", "brown_mushroom"},
    {"flowers:waterlily*", "lily_pad"},
    {"wool:grey", "light_gray_wool"},
    {"wool:dark_grey", "gray_wool"},
    {"wool:green", "lime_wool"},
    {"wool:dark_green", "green_wool"},
    {"wool:violet", "purple_wool"},
};

// What stairs and slabs are made of.
static const Pair stuffs[] = {
    {"wood", "oak"},
    {"junglewood", "dark_oak"},
    {"pine_wood", "birch"},
    {"acacia_wood", "acacia"},
    {"aspen_wood", "birch"},
    {"cobble", "cobblestone"},
    {"mossycobble", "mossy_cobblestone"},
    {"stonebrick", "stone_brick"},
    {"stone*", "stone"},
    {"desert_sandstone*", "red_sandstone"},
    {"desert_*", "granite"},
    {"sandstone*", "sandstone"},
    {"silver_sandstone*", "diorite"},
    {"obsidian*", "blackstone"},
    {"straw", "bamboo"},
    {"steelblock", "quartz"},
    {"snowblock", "quartz"},
};

static const char *const compass[] = {"north", "east", "south", "west"};

// NULL if it does not start so.
static const char *after(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0 ? name + strlen(start) : NULL;
}

static const char *look_up(const Pair *pairs, size_t count, const char *name,
                           const char *fallback) {
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(pairs[i].node, "*");
        if (strncmp(name, pairs[i].node, length) == 0 && (pairs[i].node[length] || !name[length]))
            return pairs[i].block;
    }
    return fallback;
}

// A turn is 4 times the way that the node's top points, and so many quarter turns about that.
static bool is_upside_down(int turn) { return turn / 4 == 5; }
static int way_of_back(int turn) { return (is_upside_down(turn) ? -turn : turn) & 3; }

static bool name_stair_or_slab(const char *name, int turn, FormatNodeBlock *state) {
    const char *slab = after(name, "stairs:slab_"), *inner = after(name, "stairs:stair_inner_"),
               *outer = after(name, "stairs:stair_outer_");
    const char *stuff = slab ? slab : inner ? inner : outer ? outer : after(name, "stairs:stair_");
    if (!stuff) return false;
    stuff = look_up(stuffs, CORE_COUNT(stuffs), stuff, stuff);
    const char *half = is_upside_down(turn) ? "top" : "bottom";
    const char *side = !inner && !outer ? "" : is_upside_down(turn) ? "_right" : "_left";
    if (slab)
        (void)snprintf(state->text, sizeof state->text, "%s_slab[type=%s]", stuff, half);
    else
        (void)snprintf(state->text, sizeof state->text, "%s_stairs[facing=%s,half=%s,shape=%s%s]",
                       stuff, compass[way_of_back(turn)], half,
                       inner   ? "inner"
                       : outer ? "outer"
                               : "straight",
                       side);
    return true;
}

static void add_property(FormatNodeBlock *state, const char *key, const char *value) {
    const size_t used = strlen(state->text);
    (void)snprintf(state->text + used, sizeof state->text - used, "[%s=%s]", key, value);
}

FormatNodeBlock format_block_of_node(const char *name, int turn) {
    // For a node on a wall, the turn is which wall: above, below, east, west, north or south.
    static const char *const from_wall[] = {"north", "north", "west", "east", "south", "north"};
    FormatNodeBlock state;
    if (name_stair_or_slab(name, turn, &state)) return state;
    const char *block = look_up(nodes, CORE_COUNT(nodes), name, NULL), *dye = after(name, "wool:");
    (void)snprintf(state.text, sizeof state.text, "%s%s",
                   block ? block
                   : dye ? dye
                         : name,
                   !block && dye ? "_wool" : "");
    if (!block) return state;
    if (strstr(block, "_log"))
        add_property(&state, "axis", turn / 4 % 5 == 0 ? "y" : turn / 4 <= 2 ? "z" : "x");
    else if (strstr(block, "wall_") || after(block, "ladder"))
        add_property(&state, "facing", from_wall[(turn & 7) % CORE_COUNT(from_wall)]);
    else if (strstr(block, "_door") || strstr(block, "_gate") || strstr(block, "_bed"))
        add_property(&state, "facing", compass[way_of_back(turn)]);
    else if (after(block, "chest") || after(block, "furnace"))
        add_property(&state, "facing", compass[way_of_back(turn) ^ 2]);
    return state;
}

FormatNodeBlock format_block_over_door(const char *name, int turn) {
    FormatNodeBlock state = {"air"};
    const char *block = look_up(nodes, CORE_COUNT(nodes), name, "");
    if (strstr(block, "_door"))
        (void)snprintf(state.text, sizeof state.text, "%s[facing=%s,half=upper]", block,
                       compass[way_of_back(turn)]);
    return state;
}
