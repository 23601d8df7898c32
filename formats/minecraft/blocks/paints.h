// Gives blocks their tiles: from a pack if it has them, or else the table's own.
#ifndef FORMATS_MINECRAFT_BLOCKS_PAINTS_H
#define FORMATS_MINECRAFT_BLOCKS_PAINTS_H
#include "core/base/host.h"
#include "formats/minecraft/blocks/pattern.h"
#include "formats/minecraft/blocks/table.h"

typedef struct FormatPaints FormatPaints;

// `pack` is a path, or NULL. NULL on failure.
FormatPaints *format_paints_open(const FormatBlockTable *table, const char *pack,
                                 const CoreHost *host, CoreError *error);
void format_paints_close(FormatPaints *paints); // Accepts NULL.
// A pack's textures are then shrunk further, to make room for all of them.
void format_paints_expect_all(FormatPaints *paints);

typedef struct {
    int pattern;
    uint32_t colors[FORMAT_LAYERS];
    unsigned glows; // A bit for each layer.
} FormatCoat;

typedef struct {
    FormatCoat sides[FORMAT_SIDES];
    uint32_t color; // Their mean, or that of what glows.
    bool is_flat;   // So it needs no tiles.
} FormatCoats;

// `tint` multiplies the look's colour. Both fail only when out of memory.
bool format_paints_choose(FormatPaints *paints, int block, const FormatLook *look, uint32_t tint,
                          FormatCoats *coats, CoreError *error);
bool format_paints_apply(FormatPaints *paints, const FormatCoats *coats, CorePalette *palette,
                         CoreMaterialId base, CoreError *error);
#endif
