// The editor's crosshair, row of tools, material bar and hints.
#ifndef APP_EDITOR_HUD_H
#define APP_EDITOR_HUD_H
#include "app/editor/editor.h"
#include "ui/brush.h"

// Gives the band of the surface that is left between the tools and the hints.
UiSurface app_editor_hud_draw(const AppEditor *editor, const AppKeyNames *keys,
                              const UiSurface *surface, UiTypeface *typeface);
#endif
