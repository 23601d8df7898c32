// The table of blocks, as its text gives it. docs/minecraft.md describes that text.
#ifndef FORMATS_MINECRAFT_BLOCKS_TABLE_H
#define FORMATS_MINECRAFT_BLOCKS_TABLE_H
#include "core/base/arena.h"
#include "core/cells/material.h"
#include "formats/minecraft/nbt/nbt.h"

enum {
    FORMAT_MOST_BLOCKS = 16384,
    FORMAT_MOST_BLOCK_NAME_BYTES = 64, // Which leaves a material's name room for a state.
    FORMAT_MOST_BIOMES = 128,
    FORMAT_MOST_PROPERTIES = 8,
    FORMAT_MOST_VALUES = 32,
    FORMAT_MOST_STATES = 512, // Of one shape.
    FORMAT_MOST_RULES = 63,   // Of one shape.
    FORMAT_MOST_BOXES = 64,   // Of one shape.
    FORMAT_BLOCK_IDS = 4096,
    FORMAT_BIOME_IDS = 256,
};

typedef enum {
    FORMAT_UNTINTED,
    FORMAT_TINT_GRASS,
    FORMAT_TINT_FOLIAGE,
    FORMAT_TINT_WATER,
    FORMAT_TINT_OWN, // The same everywhere, but a pack's texture is grey and takes its colour.
} FormatTint;

typedef enum { FORMAT_SIDE, FORMAT_TOP, FORMAT_BOTTOM, FORMAT_FRONT, FORMAT_SIDES } FormatSide;

enum { FORMAT_HAS_COLOR = 1 << 24 };
typedef struct {
    int tile;       // 0 for a flat colour.
    uint32_t color; // In place of the block's, if it has FORMAT_HAS_COLOR.
} FormatTileUse;

// Some or all of how a block looks.
typedef struct {
    uint32_t given; // A bit for each key.
    uint32_t color, second;
    float glow, transparency, shine, variation;
    FormatTileUse tiles[FORMAT_SIDES];
    int shape;                // 0 for a cube.
    int tint;                 // A FormatTint.
    const char *texture;      // In a pack: up to "SIDE,TOP,BOTTOM,FRONT".
    const char *texture_end;  // Tried after those names first.
    const char *also_written; // Properties for a schematic.
    bool is_air, is_liquid, is_wet, is_upturned, is_plain;
} FormatLook;

typedef struct {
    const char *name; // With a namespace, unless that is "minecraft".
    int parent;       // The block that it is like, or -1.
    FormatLook look;
    bool is_guess;
} FormatBlock;

typedef struct {
    const char *name, *values[FORMAT_MOST_VALUES]; // The first stands for any that is not listed.
    int count, stride;                             // A state is the sum of value times stride.
} FormatProperty;

typedef struct {
    float low[3], high[3]; // In cells.
    int block;             // Whose looks it has, or -1.
    uint32_t color;        // Or this, if it has FORMAT_HAS_COLOR.
} FormatBox;

// What a shape does in the states that meet some conditions.
typedef struct {
    uint32_t refused[FORMAT_MOST_PROPERTIES]; // A bit for each value.
    FormatLook look;
    CoreShapeKind kind;
    CorePose pose;
    bool slopes;
    int first_box, box_count;
} FormatRule;

typedef struct {
    FormatProperty *properties;
    int property_count, state_count, first_rule, rule_count;
} FormatShape;

typedef enum { FORMAT_UNSPLIT, FORMAT_SPLIT_BROWN, FORMAT_SPLIT_BLUE } FormatSplit;

typedef struct {
    int in_atlas; // Or -1, if it has rows.
    int split;    // A FormatSplit: which of the atlas's pixels take the second colour.
    const char *
        *rows; // '.' is a hole, '0' to '9' are shades of the colour, 'a' to 'j' of the second.
    int side, row_count;
} FormatTileDesign;

typedef struct {
    const char *name;
    uint32_t colors[FORMAT_TINT_OWN]; // By tint.
} FormatBiomeColors;

typedef enum {
    FORMAT_ALONE,
    FORMAT_AMONG_STAIRS,
    FORMAT_AMONG_DOOR,
    FORMAT_AMONG_PLANT
} FormatAmong;

// Chooses a block, or the value of a property, by some bits of a number's data.
typedef struct {
    const char *property; // NULL for the block.
    const char *choices;  // With '|' between them.
    unsigned mask;
} FormatChoice;

typedef struct {
    FormatChoice *choices; // The block's is the first.
    int count, among;
} FormatNumbering;

// The number that a name from before 1.13 stands for. Its properties give the bits of the data.
typedef struct {
    int id, count;
    FormatChoice choices[2];
} FormatOldName;

typedef enum {
    FORMAT_NAMES_BLOCK,
    FORMAT_NAMES_SHAPE,
    FORMAT_NAMES_TILE,
    FORMAT_NAMES_BIOME,
    FORMAT_NAMES_FAMILY,
    FORMAT_NAMES_OLD,   // Of a block before 1.13.
    FORMAT_NAMES_GUESS, // A word of an unknown name, for a block.
} FormatNameKind;

typedef struct {
    FormatWord word;
    FormatNameKind kind;
    int number;
} FormatTableName;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FORMAT_LIST_OF(type)                                                                       \
    struct {                                                                                       \
        type *at;                                                                                  \
        int count, capacity;                                                                       \
    }

// Starts as {0}.
typedef struct {
    CoreArena arena;
    FORMAT_LIST_OF(FormatTableName) names;
    CoreIndex index;
    FORMAT_LIST_OF(FormatBlock) blocks;
    FORMAT_LIST_OF(FormatShape) shapes;
    FORMAT_LIST_OF(FormatRule) rules;
    FORMAT_LIST_OF(FormatBox) boxes;
    FORMAT_LIST_OF(FormatTileDesign) tiles;
    FORMAT_LIST_OF(FormatBiomeColors) biomes;
    FORMAT_LIST_OF(FormatOldName) old_names;
    FormatNumbering *numberings[FORMAT_BLOCK_IDS];
    uint8_t numbered_biomes[FORMAT_BIOME_IDS];
} FormatBlockTable;

void format_table_free(FormatBlockTable *table);

// -1 if there is none. "minecraft:" is optional.
int format_table_find(const FormatBlockTable *table, FormatNameKind kind, FormatWord name);
// In place of any earlier meaning. The name must outlive the table. False when out of memory.
bool format_table_name(FormatBlockTable *table, FormatNameKind kind, const char *name, int number);
char *format_table_keep(FormatBlockTable *table, FormatWord text); // NULL when out of memory.

FormatWord format_without_namespace(FormatWord name); // Only that of "minecraft".
// Takes what comes before the separator off `rest`. False once nothing is left.
bool format_word_split(FormatWord *rest, char separator, FormatWord *part);
#endif
