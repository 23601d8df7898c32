// Edits, their materials and the heat of cells, as they travel.
#ifndef GAME_REPLICA_FORMS_CELLS_H
#define GAME_REPLICA_FORMS_CELLS_H
#include "game/replica/forms/protocol.h"
#include "svo/edits/exchange.h"

// The two sides add to their palettes in different orders, so messages number materials in the
// order in which they first used them. Starts as {0}.
typedef struct {
    CoreMaterialId *at; // By number, from 0. None is air.
    int count, capacity;
    uint16_t *numbers; // For writing: by material, plus 1.
} GameMaterials;

void game_free_materials(GameMaterials *materials);
// Writing numbers a new material. It may be air or SVO_UNTOUCHED.
SvoState game_archive_material(GameArchive *archive, GameMaterials *materials, SvoState state);
// Describes those from the number `first` on. A reader must have these before their numbers.
void game_write_materials(GameArchive *archive, const GameMaterials *materials, int first);
void game_read_materials(GameArchive *archive, GameMaterials *materials); // Adds to the palette.

void game_archive_cube(GameArchive *archive, SvoPageKey *cube); // Of level 3 or more.
// They lie in the box, which is not empty. Reading replaces the list.
void game_archive_pieces(GameArchive *archive, GameMaterials *materials, CoreBox box,
                         SvoPieces *pieces);
void game_archive_box(GameArchive *archive, CoreBox *box); // In the world, and not empty.

// Writes the brick's cells that were heated at the tick `since` or later. False, with nothing
// written, if there are none.
bool game_write_heat(GameArchive *archive, const SvoHotBrick *brick, int64_t since);
void game_read_heat(GameArchive *archive, CoreCell *origin, SvoHotCell cells[CORE_BLOCK_CELLS],
                    int *count);
#endif
