// The host's commands, as typed at a server's standard input.
#ifndef APP_SERVE_ORDERS_H
#define APP_SERVE_ORDERS_H
#include "app/serve/steward.h"

// Starts as {0}.
typedef struct {
    char line[1024];
    size_t length; // Past the capacity while a line that is too long is passed over.
    bool has_ended;
} AppOrders;

// Obeys the lines that have come, and never waits. The end of the input changes nothing.
void app_orders_read(AppOrders *orders, AppSteward *steward);
#endif
