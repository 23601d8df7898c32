// Which columns of a brick are open to the sky, at any level of detail.
#ifndef SVO_LIGHT_ROOFS_H
#define SVO_LIGHT_ROOFS_H
#include "svo/light/parts.h"

// A bit for each cell of a brick: bit x of rows[y][z].
typedef struct {
    uint16_t rows[CORE_BLOCK_SIDE][CORE_BLOCK_SIDE];
} SvoBrickBits;

// A bit for each of a brick's columns: bit x of rows[z].
typedef struct {
    uint16_t rows[CORE_BLOCK_SIDE];
} SvoColumns;

bool svo_may_have_cells(SvoReader *reader, SvoBrickAddress brick);
// Adds to `opaque`.
void svo_read_opaque(SvoReader *reader, SvoBrickAddress brick, SvoBrickBits *opaque);
// The columns that are open from so many bricks above this one.
SvoColumns svo_find_open_columns(SvoReader *reader, SvoBrickAddress brick, int above);
bool svo_is_under_sky(SvoReader *reader, CoreCell cell, int detail);
#endif
