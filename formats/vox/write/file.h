// The bytes of a MagicaVoxel file. Everything here is in the file's own axes, with Z up.
#ifndef FORMATS_VOX_WRITE_FILE_H
#define FORMATS_VOX_WRITE_FILE_H
#include "core/os/file.h"
#include "formats/vox/write/quantise.h"
#include "formats/vox/write/tiles.h"

// A model for each tile, of which there is at least one, placed by a scene graph.
void format_write_vox(const FormatVoxTiles *tiles, const FormatVoxPalette *palette,
                      const char *title, CoreOutput *output);

// With no output it only counts, since a chunk must first say how long it is.
typedef struct {
    CoreOutput *output;
    size_t size;
} FormatVoxSink;

void format_vox_put_bytes(FormatVoxSink *sink, const void *bytes, size_t size);
void format_vox_put_int(FormatVoxSink *sink, int64_t value);
void format_vox_put_string(FormatVoxSink *sink, const char *text);
void format_vox_put_color(FormatVoxSink *sink, uint32_t color); // An entry of RGBA.
void format_vox_put_header(FormatVoxSink *sink, const char *id, size_t content_size,
                           size_t children_size);

// Whole chunks.
void format_vox_put_model(FormatVoxSink *sink, CoreCell size, const void *cells, size_t count);
// A transform with this id, and its shape with the next.
void format_vox_put_part(FormatVoxSink *sink, int id, const FormatVoxTile *tile, int model,
                         int32_t layer, const char *name);
void format_vox_put_material(FormatVoxSink *sink, int index, const CoreMaterial *material);
#endif
