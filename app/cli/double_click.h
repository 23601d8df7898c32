// What the program does when it is started with no arguments, as by a double click.
#ifndef APP_CLI_DOUBLE_CLICK_H
#define APP_CLI_DOUBLE_CLICK_H
#include "app/terminal/console.h"

// A packed game is played. Gives APP_WRONG_USAGE, having printed nothing, if this is plain voxkiln.
AppStatus app_answer_double_click(void);
#endif
