// Reads meshes as cells. Their lowest corner is at (0, 0, 0). STL has Z up, and the others Y.
#ifndef FORMATS_VOXELISE_READ_H
#define FORMATS_VOXELISE_READ_H
#include "formats/common/model.h"

bool format_glb_probe(CoreBytes start);
bool format_gltf_probe(CoreBytes start);
bool format_obj_probe(CoreBytes start);
bool format_ply_probe(CoreBytes start);
bool format_stl_probe(CoreBytes start); // Knows a binary one only by its whole length.

// NULL on failure.
FormatModel *format_glb_read(const FormatInput *input, CoreError *error);
FormatModel *format_gltf_read(const FormatInput *input, CoreError *error);
FormatModel *format_obj_read(const FormatInput *input, CoreError *error);
FormatModel *format_ply_read(const FormatInput *input, CoreError *error);
FormatModel *format_stl_read(const FormatInput *input, CoreError *error);
#endif
