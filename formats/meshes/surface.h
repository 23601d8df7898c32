// The whole mesh of an export, sorted by material, for the writers of meshes.
#ifndef FORMATS_MESHES_SURFACE_H
#define FORMATS_MESHES_SURFACE_H
#include "formats/common/walk.h"
#include "mesh/smooth.h"

enum { FORMAT_MOST_FACES = 1 << 24 }; // They are gathered in memory, at 28 bytes each.
// Single precision holds every step of a smooth mesh this many cells from the origin, and no more.
enum { FORMAT_NEAR = (1 << 24) / MESH_STEPS };

typedef struct {
    MeshFacet facet; // Or three corners of a parallelogram.
    uint32_t chunk : 30, is_triangle : 1, is_cut_out : 1;
} FormatFace;

typedef struct {
    int64_t at[3]; // In steps.
} FormatPoint;

// What a file calls a material. A cut-out has one for each of its tiles.
typedef struct {
    CoreMaterialId material; // A base.
    CoreTile tile;           // Of side 0 unless it is a cut-out's.
} FormatSurfaceCoat;

// The faces of one coat that have so many corners.
typedef struct {
    FormatSurfaceCoat coat;
    bool is_new_coat; // The part before has another.
    int corner_count;
    uint32_t first, count; // In the surface's `order`.
    FormatPoint low, high; // Round their corners, from the surface's origin.
} FormatPart;

typedef struct {
    const CorePalette *palette;
    bool has_fractions; // Corners may lie between those of cells.
    FormatFace *faces;
    uint32_t *order;
    uint32_t face_count;
    CoreCell *chunks; // Their origins.
    uint32_t chunk_count;
    FormatPart *parts;
    uint32_t part_count;
    // 0 on each axis along which the mesh is near the world's origin. On others, the mesh's middle.
    CoreCell origin;
} FormatSurface;

// The surface must be freed even after a failure.
bool format_surface_build(FormatSurface *surface, const FormatExport *job, FormatExportNotes *notes,
                          CoreError *error);
void format_surface_free(FormatSurface *surface);

// For the face at this place in `order`. Corners run anticlockwise, and count from the origin.
FormatPoint format_surface_corner(const FormatSurface *surface, uint32_t place, int corner);
CoreVec3 format_surface_normal(const FormatSurface *surface, uint32_t place);
// On a cut-out's tile, from its left and from its top.
void format_surface_tile_place(const FormatSurface *surface, uint32_t place, int corner,
                               double tile_place[2]);

// Can single precision hold its corners? `kind_of_file` is as "a .glb".
bool format_surface_check_floats(const FormatSurface *surface, const FormatPart *part,
                                 const char *kind_of_file, CoreError *error);

// Now and then, reports that writing has reached this place. Fails if the export is to stop.
bool format_surface_proceed(const FormatSurface *surface, const FormatExport *job, uint32_t place,
                            CoreError *error);
#endif
