// The editor's crosshair, row of tools, material bar and hints.
#ifndef APP_EDITOR_HUD_H
#define APP_EDITOR_HUD_H
#include "app/editor/editor.h"
#include "app/window/hud/brush.h"

// Gives the band of the surface that is left between the tools and the hints.
AppSurface app_editor_hud_draw(const AppEditor *editor, const AppKeyNames *keys,
                               const AppSurface *surface, AppTypeface *typeface);
#endif
