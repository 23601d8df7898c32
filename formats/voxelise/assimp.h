// Runs Assimp, in a child process: a damaged file can crash it, hang it or make it fill the memory.
#ifndef FORMATS_VOXELISE_ASSIMP_H
#define FORMATS_VOXELISE_ASSIMP_H
#include "core/base/bytes.h"
#include "core/os/child.h"
#include "formats/voxelise/mesh.h"

// Each message is this, and then so many bytes.
typedef struct {
    enum {
        FORMAT_ASKS, // For the side file of this name. The answer is one of the next two.
        FORMAT_FILE,
        FORMAT_NO_FILE,
        FORMAT_PICTURE_NAME, // The next picture is this side file,
        FORMAT_PICTURE,      // or these bytes.
        FORMAT_LOOK,
        FORMAT_UNKNOWN_LOOK, // The name of a material that no library has.
        FORMAT_TRIANGLES,
        FORMAT_FAILURE, // Its cause.
        FORMAT_END,
    } kind;
    uint32_t size;
} FormatMessage;

// The child sends the mesh, each part before whatever uses it. The error names no file.
bool format_start_assimp(CoreChild *child, CoreBytes file, FormatMeshKind kind, CoreError *error);
bool format_load_assimp(void); // That does too. False if it cannot be.
bool format_send(const CoreChild *other, int kind, const void *bytes, size_t size);
#endif
