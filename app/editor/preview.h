// Shows, over the picture, what the editor's buttons would do.
#ifndef APP_EDITOR_PREVIEW_H
#define APP_EDITOR_PREVIEW_H
#include "app/editor/editor.h"
#include "ui/surface.h"

void app_preview_draw(const AppEditor *editor, const CoreCamera *camera, const UiSurface *surface);
// The drag under way, such as "12 x 8, 3 high". Empty if there is none.
void app_preview_measure(const AppEditor *editor, char *text, size_t size);
#endif
