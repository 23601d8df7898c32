// The cells of an octree, as physics sees them. No answer depends on the tree's budget or on what
// is cached, and edits to the tree's source are noticed at the next read.
//
// A terrain belongs to one thread. Any read may refresh, tidy or clear the tree, so the tree's
// other readers must be at rest.
#ifndef GAME_PHYSICS_TERRAIN_H
#define GAME_PHYSICS_TERRAIN_H
#include "game/light/meter.h"
#include "game/physics/smooth.h"
#include "svo/tree/mask.h"
#include "svo/tree/tree.h"

// Bits, so that a query can ask for several. Air is none of them.
typedef enum {
    GAME_SOLID = 1,
    GAME_LIQUID = 2,
    GAME_PASSABLE = 4, // Walked through, but aimed at: tall grass, say.
    GAME_SHAPED = 8,   // Solid as well, but it does not fill its cell, or is not smoothed.
    GAME_AIMABLE = GAME_SOLID | GAME_PASSABLE,
} GameMatter;

typedef struct GameTerrain GameTerrain;

GameTerrain *game_terrain_create(SvoTree *tree); // Borrows the tree. NULL when out of memory.
void game_terrain_destroy(GameTerrain *terrain); // Accepts NULL.
// Of its tree, as for svo_tree_set_budget. With no memory for a new cache, it keeps the last.
void game_terrain_set_budget(GameTerrain *terrain, size_t bytes);
// Call before anything else changes, tidies or draws the tree. Reading again needs no other call.
void game_terrain_rest(GameTerrain *terrain);

// Until this is called, a material is liquid if the palette says so, and otherwise solid.
// It holds for all the poses of a base.
void game_terrain_set_matter(GameTerrain *terrain, CoreMaterialId material, GameMatter matter);

// Bodies and thin rays then meet solid cubes as the smooth surface of this density, which must
// outlive the terrain. NULL goes back to cubes. False when out of memory.
bool game_terrain_set_smooth(GameTerrain *terrain, const CoreDensity *density);
bool game_terrain_is_smooth(const GameTerrain *terrain);
// Only if it is. They last until the next call.
const GameFacets *game_terrain_facets(GameTerrain *terrain, CoreCell low);
// False if all that is solid is sure to be a cube.
bool game_terrain_has_relief(GameTerrain *terrain);

// All is air outside the world. The first is as edits hold it, and the second has its joins.
CoreMaterialId game_terrain_material(GameTerrain *terrain, CoreCell cell);
CoreMaterialId game_terrain_joined(GameTerrain *terrain, CoreCell cell);
// Those of the `wanted` GameMatter bits that occur in the box. The cost grows with its volume.
unsigned game_terrain_find(GameTerrain *terrain, CoreBox box, unsigned wanted);
// The cells that are any of them, among the 4 x 4 x 4 from `origin`, a multiple of 4.
SvoMask game_terrain_leaf(GameTerrain *terrain, CoreCell origin, unsigned wanted);
// The materials of those cells, by svo_mask_index.
void game_terrain_leaf_materials(GameTerrain *terrain, CoreCell origin,
                                 CoreMaterialId materials[SVO_LEAF_CELLS]);
// A bit, by svo_mask_index, for each leaf of the block at `origin` in which some material but air
// passes the test.
typedef bool GameMaterialTest(const void *context, CoreMaterialId material);
SvoMask game_terrain_leaves_with(GameTerrain *terrain, CoreCell origin, GameMaterialTest *test,
                                 const void *context);
// A box round the cell that one node of the tree shows to be full of such matter, or an empty box.
// This alone depends on what is cached, so it may save work but must not decide a result.
CoreBox game_terrain_solid_node(GameTerrain *terrain, CoreCell cell, unsigned wanted);
bool game_terrain_is_full(GameTerrain *terrain, CoreBox box); // Of solid cubes.
CoreSource game_terrain_source(const GameTerrain *terrain);
const CorePalette *game_terrain_palette(const GameTerrain *terrain);

// Edits are fresh until they are aged, once every body has got out of their way.
void game_terrain_age_edits(GameTerrain *terrain);
uint64_t game_terrain_edit_count(const GameTerrain *terrain);
uint64_t game_terrain_aged_edits(const GameTerrain *terrain);
CoreBacklog game_terrain_fresh_edits(const GameTerrain *terrain);
bool game_terrain_was_edited(const GameTerrain *terrain, CoreBox box); // By a fresh edit.
// Notes which cells within 8 of this one are solid. An edit that then covers a wall there does not
// make it a way out. False when out of memory.
bool game_terrain_note_walls(GameTerrain *terrain, CoreCell centre);
void game_terrain_forget_walls(GameTerrain *terrain);
bool game_terrain_was_wall(const GameTerrain *terrain, CoreCell cell); // False if not noted.

// Hints that the cells round a body's base will soon be read. The point may be anywhere.
void game_terrain_prefetch(GameTerrain *terrain, CoreVec3 base);

// See game_meter_light. False when out of memory.
bool game_terrain_light(GameTerrain *terrain, const RenderScene *scene, CoreVec3 point,
                        GameBrightness *light);
// For that, as svo_tree_set_walls.
bool game_terrain_set_walls(GameTerrain *terrain, const CoreInstance *walls, int count);

// The cell that holds a point. Beyond the world's edge, or for NaN, a cell just outside it.
CoreCell game_cell_at(CoreVec3 point);
#endif
