// How a page of a menu looks, and where its rows are.
#ifndef APP_WINDOW_HUD_SHEET_H
#define APP_WINDOW_HUD_SHEET_H
#include "app/window/hud/brush.h"

enum { APP_SHEET_MAX_ROWS = 128, APP_SHEET_TEXT_BYTES = 128, APP_SHEET_COLUMNS = 3 };

typedef struct {
    const char *title;
    uint32_t title_color;
    char subtitle[APP_SHEET_TEXT_BYTES], hint[APP_SHEET_TEXT_BYTES]; // Above and below the rows.
    char rows[APP_SHEET_MAX_ROWS][APP_SHEET_COLUMNS][APP_SHEET_TEXT_BYTES];
    int count, selected;
    int first;     // The row at the top, if not all fit.
    bool is_table; // Otherwise each row is a button, with its first column in the middle.
} AppSheet;

// The least change to `first` that shows the selected row.
int app_sheet_scroll(const AppBrush *brush, const AppSheet *sheet);
int app_sheet_row_at(const AppBrush *brush, const AppSheet *sheet, AppPoint point); // Or -1.
AppArea app_sheet_row_area(const AppBrush *brush, const AppSheet *sheet, int row);
void app_sheet_draw(const AppBrush *brush, const AppSheet *sheet); // It dims all that is under it.
#endif
