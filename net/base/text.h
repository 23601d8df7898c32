// Names and chat, which are plain text wherever they are shown.
#ifndef NET_BASE_TEXT_H
#define NET_BASE_TEXT_H
#include "core/base/error.h"
#include "net/base/limits.h"

// Both are UTF-8 on one line, with nothing that steers a terminal or the direction of writing. A
// name also has nothing invisible, so that it cannot pass for another.
bool net_check_name(const char *name, CoreError *error);
bool net_check_chat(const char *text, CoreError *error);
#endif
