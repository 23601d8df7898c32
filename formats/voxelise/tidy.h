// Assimp passes over, without a word, lines of a mesh's text that are indented or faulty.
#ifndef FORMATS_VOXELISE_TIDY_H
#define FORMATS_VOXELISE_TIDY_H
#include "core/base/bytes.h"
#include "formats/voxelise/mesh.h"

// Gives a copy of a mesh, or of an OBJ's materials, in the plain form that Assimp expects. The copy
// is {0} if the file is to be read as it is. An error gives the line and the cause, but no name.
bool format_tidy_mesh_text(CoreBytes file, FormatMeshKind kind, CoreBytes *tidy, CoreError *error);

size_t format_mark_length(CoreBytes file);   // Of its byte-order mark, or 0.
size_t format_start_of_text(CoreBytes file); // Past that, and white space.
#endif
