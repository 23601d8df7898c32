// Makes the editor's edits, and writes them down as the edit events of a recording.
#ifndef APP_EDITOR_SCRIBE_H
#define APP_EDITOR_SCRIBE_H
#include "svo/edits/edits.h"

// {0} writes nothing.
typedef struct {
    void (*write)(void *context, const char *line);
    void *context;
} AppScribe;

// One step of the undo history. Starts as {edits, scribe}.
typedef struct {
    SvoEdits *edits;
    AppScribe scribe;
    bool has_written; // The next line joins the last.
} AppEditStep;

// A stamp is written as boxes, so that a recording needs no other file.
bool app_edit_step_apply(AppEditStep *step, const SvoEdit *edit, CoreError *error);
bool app_edit_step_undo(AppEditStep *step, CoreError *error);
bool app_edit_step_redo(AppEditStep *step, CoreError *error);
#endif
