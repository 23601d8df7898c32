// The lines of an edit script: see docs/commands.md.
#ifndef ENGINE_SCENE_EDIT_SCRIPT_H
#define ENGINE_SCENE_EDIT_SCRIPT_H
#include "engine/scene/stamp_shelf.h"
#include "engine/scene/world.h"

typedef enum {
    ENGINE_LINE_BLANK,
    ENGINE_LINE_EDIT,
    ENGINE_LINE_UNDO,
    ENGINE_LINE_COMMIT
} EngineScriptLineKind;

typedef struct {
    EngineScriptLineKind kind;
    SvoEdit edit;            // A stamp's lacks its model,
    const char *stamp_path;  // which is in this file. Points into the text.
    EngineStampShelf *shelf; // The caller may set this, once the line is parsed.
} EngineScriptLine;

// Cuts the text up, and adds its colour to the scene's palette. The error gives the cause alone.
bool engine_parse_script_line(EngineScene *scene, char *text, EngineScriptLine *line,
                              CoreError *error);
// The file that a line stamps, or NULL if it does anything else. Cuts the text up.
const char *engine_script_line_stamp(char *text);
// Carries out an ENGINE_LINE_EDIT, within whatever step of the history has begun.
bool engine_apply_script_line(EngineScene *scene, EngineScriptLine *line, CoreError *error);
#endif
