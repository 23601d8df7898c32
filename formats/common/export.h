// What every writer is given: a box of cells, for other tools. docs/formats.md describes each
// format. The bytes depend only on the cells, never on the number of threads.
#ifndef FORMATS_COMMON_EXPORT_H
#define FORMATS_COMMON_EXPORT_H
#include "core/base/host.h"
#include "core/cells/density.h"
#include "core/cells/source.h"
#include "core/os/file.h"
#include "formats/common/rig.h"

typedef struct {
    CoreSource source;
    CoreBox box; // Taken to have only air round it, so that a mesh is closed.
    // Optional: the model that the source shows, with or without edits. The export is then a
    // revision of its file. The box may hold more than the source, for its frames.
    const FormatModel *original;
    bool is_smooth;
    CoreDensity density;  // For a smooth mesh.
    const char *title;    // Any bytes.
    int threads;          // 0 for one a core.
    uint32_t limit;       // Of faces or cells. 0 for the most that is allowed.
    const CoreHost *host; // Hears of the progress, often, and may cancel. May be NULL.
    bool has_palette;     // Its colours are to be one texture.
    FormatRig *rig;       // With that, optional: the parts to write in place of the source,
    double frame_rate;    // and their frames a second.
} FormatExport;

typedef struct {
    bool is_empty;
    CoreCell origin; // The place in the world that became the origin of the file's vertices.
    uint32_t material_count; // In the box.
    bool is_quantised;       // The format had too few colours for them.
    bool is_too_wide;        // It reaches beyond the world of the format's own program.
    uint64_t cubed_count;    // Of shaped cells that the format could only hold as cubes.
    bool has_cut_outs;       // Some face has holes.
    bool lacks_entities;     // As the model that the cells are from does.
} FormatExportNotes;

typedef struct {
    CoreOutput *main;
    CoreOutput *side; // NULL unless the format has a side file.
} FormatOutputs;

// Fails with no file's name in the message. A failed write is left for the commit to report.
// The notes start as {0}.
typedef bool FormatWriter(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                          CoreError *error);
// Tells the host what the format could not keep, once the file is whole.
typedef void FormatWarner(const CoreHost *host, const char *path, const FormatExportNotes *notes);

// If the origin has moved. `purpose` follows "centred to".
void format_warn_of_origin(const CoreHost *host, const char *path, const FormatExportNotes *notes,
                           const char *purpose);
#endif
