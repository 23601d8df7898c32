// The lines of an edit script: see docs/commands.md.
#ifndef APP_EDIT_SCRIPT_H
#define APP_EDIT_SCRIPT_H
#include "app/world.h"

typedef enum { APP_LINE_BLANK, APP_LINE_EDIT, APP_LINE_UNDO, APP_LINE_COMMIT } AppScriptLineKind;

typedef struct {
    AppScriptLineKind kind;
    SvoEdit edit;           // A stamp's lacks its model,
    const char *stamp_path; // which is in this file. Points into the text.
} AppScriptLine;

// Cuts the text up, and adds its colour to the scene's palette. The error gives the cause alone.
bool app_parse_script_line(AppScene *scene, char *text, AppScriptLine *line, CoreError *error);
// The file that a line stamps, or NULL if it does anything else. Cuts the text up.
const char *app_script_line_stamp(char *text);
// Carries out an APP_LINE_EDIT, within whatever step of the history has begun.
bool app_apply_script_line(AppScene *scene, AppScriptLine *line, CoreError *error);
#endif
