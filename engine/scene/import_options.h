// How a scene's own model is read. Its world keeps that, so that it opens with the same cells.
#ifndef ENGINE_SCENE_IMPORT_OPTIONS_H
#define ENGINE_SCENE_IMPORT_OPTIONS_H
#include "formats/common/input.h"
#include "svo/world/world.h"

// The options, and all that they point to. Starts as {0}.
typedef struct {
    FormatOptions options;
    const char *extension; // Of a format that its content does not tell, or NULL.
    CoreBytes saved;
} EngineImport;

bool engine_check_import_def(const VxkImportDef *def, CoreError *error);
// All but its files. It borrows the strings.
FormatOptions engine_options_from(const VxkImportDef *def);

// Leaves {0} if the world has none.
bool engine_read_saved_import(SvoWorld *world, EngineImport *import, CoreError *error);
// Gives no bytes for the defaults. The files are left out.
bool engine_pack_import(const EngineImport *import, CoreBytes *packed, CoreError *error);
void engine_import_free(EngineImport *import);
#endif
