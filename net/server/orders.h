// The host's functions as lines of text, such as "kick Ann", for a terminal or a line of chat.
#ifndef NET_SERVER_ORDERS_H
#define NET_SERVER_ORDERS_H
#include "net/server/server.h"

enum { NET_ORDER_COLUMN = 16 }; // Where "help" starts to explain each.

// `answer` hears what is for the host alone, a line at a time.
bool net_server_obey(NetServer *server, const char *line,
                     void (*answer)(void *context, const char *line), void *context,
                     CoreError *error);
#endif
