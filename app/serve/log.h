// What a server prints. A line that would have to wait, as for a pipe that nobody reads, is left
// out, so that no guest can stop the game by chatting.
#ifndef APP_SERVE_LOG_H
#define APP_SERVE_LOG_H
#include "core/base/host.h"

void app_log(const char *format, ...) CORE_PRINTF(1, 2); // One line, to standard output.
CoreHost app_log_host(void); // All that it hears goes to standard error.
#endif
