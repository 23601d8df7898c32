// Minecraft's blocks as materials: a block's state or number, and its biome, give a cell's id.
#ifndef FORMATS_MINECRAFT_BLOCKS_BLOCKS_H
#define FORMATS_MINECRAFT_BLOCKS_BLOCKS_H
#include "formats/common/model.h"
#include "formats/minecraft/nbt/nbt.h"

typedef struct FormatBlocks FormatBlocks;

// Reads the table, and the additions and textures that the input's options name. It keeps the
// input's palette, and adds to it only the blocks that are asked for, on one thread. NULL on
// failure.
FormatBlocks *format_blocks_open(const FormatInput *input, CoreError *error);
void format_blocks_close(FormatBlocks *blocks); // Accepts NULL.

// Adds every block in every biome, in the table's order. From then on the palette is left alone,
// nothing fails, and any thread may ask: each answer depends only on the question.
bool format_blocks_add_all(FormatBlocks *blocks, CoreError *error);
// False if some block could not be added, and was given as air.
bool format_blocks_check(const FormatBlocks *blocks, CoreError *error);

// These give a block as it is in biome 0. Only air, cave air and void air are CORE_AIR. One that is
// unknown is guessed, and noted.
// From an entry of a palette, such as a compound of `Name` and `Properties`. False if it has no
// name.
bool format_blocks_of_nbt(FormatBlocks *blocks, FormatNbt state, CoreMaterialId *id);
// From "minecraft:oak_stairs[facing=east,half=top]".
CoreMaterialId format_blocks_of_text(FormatBlocks *blocks, FormatWord state);
// The same, where it may be from before 1.13, as "minecraft:wool[color=red]" is.
CoreMaterialId format_blocks_of_old_text(FormatBlocks *blocks, FormatWord state);
// From the start of what a person typed, up to its end or a colon. Nothing is guessed: `length` is
// 0 if the table lacks the name, and a slip is an error. Not after format_blocks_add_all.
bool format_blocks_of_typed(FormatBlocks *blocks, const char *text, size_t *length,
                            CoreMaterialId *id, CoreError *error);

// Before 1.13, a block is a number: 16 times its id, plus its data.
CoreMaterialId format_blocks_of_number(FormatBlocks *blocks, uint16_t number);
// Then the corners of stairs, and the halves of doors and tall plants, came from their neighbours.
bool format_blocks_need_neighbours(const FormatBlocks *blocks, uint16_t number);
// `around` is in the order of faces: -X, +X, -Y, +Y, -Z, +Z. 0 for what is not known.
CoreMaterialId format_blocks_of_number_among(FormatBlocks *blocks, uint16_t number,
                                             const uint16_t around[CORE_FACES]);

// Biomes that colour grass, leaves and water alike have one number. Plains, and the unknown, are 0.
typedef uint8_t FormatBiome;
FormatBiome format_blocks_biome(const FormatBlocks *blocks, FormatWord name);
FormatBiome format_blocks_numbered_biome(const FormatBlocks *blocks,
                                         int64_t number); // Before 1.18.
// Both take an id that one of the functions above gave.
bool format_blocks_is_tinted(const FormatBlocks *blocks, CoreMaterialId id);
CoreMaterialId format_blocks_in_biome(FormatBlocks *blocks, CoreMaterialId id, FormatBiome biome);

// One warning that lists the unknown blocks met since the last, if there are any.
void format_blocks_warn(FormatBlocks *blocks, const CoreHost *host, const char *name);
#endif
