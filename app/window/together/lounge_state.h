// All that the card of players keeps from one frame to the next.
#ifndef APP_WINDOW_TOGETHER_LOUNGE_STATE_H
#define APP_WINDOW_TOGETHER_LOUNGE_STATE_H
#include "app/window/together/parts.h"
#include "net/server/server.h"

// Starts as {.hosting = ..., .name = ...}.
typedef struct {
    NetServerOptions hosting; // But for the host's name.
    AppTyped name, port;
    bool is_open;
    bool has_copied;
    UiSentence complaint;
    AppSheet sheet;
} AppLounge;
#endif
