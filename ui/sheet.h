// How a page of a menu looks, and where its rows are.
#ifndef UI_SHEET_H
#define UI_SHEET_H
#include "ui/brush.h"

enum { UI_SHEET_MAX_ROWS = 128, UI_SHEET_TEXT_BYTES = 128, UI_SHEET_COLUMNS = 3 };

typedef struct {
    const char *title;
    uint32_t title_color;
    char subtitle[UI_SHEET_TEXT_BYTES], hint[UI_SHEET_TEXT_BYTES]; // Above and below the rows.
    char rows[UI_SHEET_MAX_ROWS][UI_SHEET_COLUMNS][UI_SHEET_TEXT_BYTES];
    int count, selected;
    int first;     // The row at the top, if not all fit.
    bool is_table; // Otherwise each row is a button, with its first column in the middle.
} UiSheet;

// The least change to `first` that shows the selected row.
int ui_sheet_scroll(const UiBrush *brush, const UiSheet *sheet);
int ui_sheet_row_at(const UiBrush *brush, const UiSheet *sheet, UiPoint point); // Or -1.
UiArea ui_sheet_row_area(const UiBrush *brush, const UiSheet *sheet, int row);
void ui_sheet_draw(const UiBrush *brush, const UiSheet *sheet); // It dims all that is under it.
#endif
