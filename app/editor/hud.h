// The editor's crosshair, row of tools, material bar and hints.
#ifndef APP_EDITOR_HUD_H
#define APP_EDITOR_HUD_H
#include "app/editor/editor.h"
#include "engine/hud/icons.h"
#include "ui/widgets/form.h"

// What is kept from frame to frame. Starts as {0}.
typedef struct {
    CoreWidgets list;
    UiForm form;
    EngineIcons icons;
    const AppEditor *editor;
} AppEditorHud;

// Gives the band of the surface that is left between the tools and the hints.
UiSurface app_editor_hud_draw(AppEditorHud *hud, const AppEditor *editor, const AppKeyNames *keys,
                              const UiSurface *surface, UiTypeface *typeface);
void app_editor_hud_free(AppEditorHud *hud); // Also when the editor takes up another scene.
#endif
