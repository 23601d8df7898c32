// Writes a box of cells in the formats of other tools. docs/export.md describes each.
// The bytes depend only on the cells, never on the number of threads.
#ifndef FORMATS_EXPORT_EXPORT_H
#define FORMATS_EXPORT_EXPORT_H
#include "core/base/host.h"
#include "core/cells/density.h"
#include "core/cells/source.h"
#include "core/os/file.h"
#include "formats/vox/vox.h"

// An export is gathered in memory: 28 bytes a face, and 4 bytes a .vox cell.
enum { FORMAT_MOST_FACES = 1 << 24, FORMAT_MOST_VOX_CELLS = 1 << 28 };
// MagicaVoxel's world runs from minus this to one less than this.
enum { FORMAT_VOX_REACH = 1000 };

typedef struct {
    CoreSource source;
    CoreBox box; // Taken to have only air round it, so that a mesh is closed.
    // Optional: the .vox that the source shows, with or without edits, which kept its document. A
    // .vox is then a revision of that file. The box may hold more than the source, for its frames.
    const FormatVox *original;
    bool is_smooth;
    CoreDensity density;  // For a smooth mesh.
    const char *title;    // Any bytes.
    int threads;          // 0 for one a core.
    uint32_t limit;       // Of faces or .vox cells. 0 for the most that is allowed.
    const CoreHost *host; // Hears of the progress, often, and may cancel. May be NULL.
} FormatExport;

typedef struct {
    bool is_empty;
    CoreCell origin; // The place in the world that became the origin of the file's vertices.
    uint32_t material_count; // In the box.
    bool is_quantised;       // A .vox had too few colours for them.
    bool is_too_wide;        // A .vox reaches beyond MagicaVoxel's world.
} FormatExportNotes;

// These fail with no file's name in the message. A failed write is left for the commit to report.
bool format_export_glb(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                       CoreError *error);
bool format_export_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                       CoreError *error);
// `colors` must have been opened at the path that format_mtl_path gives.
bool format_export_obj(const FormatExport *job, CoreOutput *output, CoreOutput *colors,
                       FormatExportNotes *notes, CoreError *error);

// The .mtl beside a path that ends in ".obj", with a name that an OBJ file can refer to.
// If the name had to change, it ends in a hash of the old one. `obj_path` must fit in PATH_MAX.
void format_mtl_path(const char *obj_path, char mtl_path[PATH_MAX]);
#endif
