// The bytes of a MagicaVoxel file. Everything here is in the file's own axes, with Z up.
#ifndef TRIANGLE_EXPORT_VOX_FILE_H
#define TRIANGLE_EXPORT_VOX_FILE_H
#include "core/file.h"
#include "triangle/export/quantise.h"
#include "triangle/export/vox_tiles.h"

// A model for each tile, of which there is at least one, placed by a scene graph.
void triangle_write_vox(const TriangleVoxTiles *tiles, const TriangleVoxPalette *palette,
                        const char *title, CoreOutput *output);

// With no output it only counts, since a chunk must first say how long it is.
typedef struct {
    CoreOutput *output;
    size_t size;
} TriangleVoxSink;

void triangle_vox_put_bytes(TriangleVoxSink *sink, const void *bytes, size_t size);
void triangle_vox_put_int(TriangleVoxSink *sink, int64_t value);
void triangle_vox_put_string(TriangleVoxSink *sink, const char *text);
void triangle_vox_put_color(TriangleVoxSink *sink, uint32_t color); // An entry of RGBA.
void triangle_vox_put_header(TriangleVoxSink *sink, const char *id, size_t content_size,
                             size_t children_size);

// Whole chunks.
void triangle_vox_put_model(TriangleVoxSink *sink, CoreCell size, const void *cells, size_t count);
// A transform with this id, and its shape with the next.
void triangle_vox_put_part(TriangleVoxSink *sink, int id, const TriangleVoxTile *tile, int model,
                           int32_t layer, const char *name);
void triangle_vox_put_material(TriangleVoxSink *sink, int index, const CoreMaterial *material);
#endif
