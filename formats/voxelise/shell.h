// The cells of a mesh's surface, each with the look of the point of it that is nearest their
// centre.
#ifndef FORMATS_VOXELISE_SHELL_H
#define FORMATS_VOXELISE_SHELL_H
#include "core/math/cell.h"
#include "formats/common/input.h"
#include "formats/voxelise/mesh.h"

enum { FORMAT_USUAL_MESH_CELLS = 128, FORMAT_MOST_SHELL_CELLS = 1 << 25 };
enum { FORMAT_FINISH_STEPS = 20 };

// In steps, so that a texture makes only a few. Zeros are matte.
typedef struct {
    uint8_t transparency, shine;
    uint16_t glow;
} FormatFinish;

typedef struct {
    uint16_t at[3];
    uint16_t material; // For whoever gives them out.
    uint32_t color;
    FormatFinish finish;
} FormatShellCell;

// Starts as {0}. Its owner frees `at`.
typedef struct {
    CoreCell size;
    FormatShellCell *at;
    int count, capacity;
} FormatShell;

bool format_make_shell(FormatShell *shell, const FormatMesh *mesh, const FormatInput *input,
                       CoreError *error);
#endif
