// A message box, which says why the program failed when nobody has a terminal to read.
#ifndef APP_TERMINAL_BOX_H
#define APP_TERMINAL_BOX_H

void app_box_add(const char *error);
// Shows the first and the last that were added, if any were, and waits until it is closed.
void app_box_show(const char *title);
#endif
