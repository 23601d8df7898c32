// The chat: the last lines, which fade, and the one that is being typed. It is driven by signals
// and time alone.
#ifndef APP_WINDOW_TOGETHER_CHAT_H
#define APP_WINDOW_TOGETHER_CHAT_H
#include "app/window/game/sharing.h"
#include "app/window/together/parts.h"

enum { APP_CHAT_LINES = 128 };
#define APP_CHAT_SECONDS 12.0 // Until a line has faded.

typedef enum { APP_CHAT_SPEECH, APP_CHAT_NOTICE, APP_CHAT_PRIVATE } AppChatKind;

typedef struct {
    NetLineText words;
    size_t name_bytes; // Those at its start that say who speaks.
    AppChatKind kind;
    double age;
} AppChatLine;

// Starts as {0}.
typedef struct {
    AppChatLine lines[APP_CHAT_LINES];
    int64_t count;
    int64_t heard; // Of the room's lines. Clear it for another room.
    int scroll;    // Lines, back from the last.
    bool is_open;  // It has the keys.
    bool is_stale; // Set here, and cleared by whoever draws.
    AppTyped last_said;
    AppSheet sheet;
} AppChat;

void app_chat_free(AppChat *chat);

// Each frame. `room` may be NULL.
void app_chat_follow(AppChat *chat, const NetRoom *room, const UiBrush *brush, double seconds);
void app_chat_tell(AppChat *chat, const char *format, ...) CORE_PRINTF(2, 3); // Only this user.
const AppChatLine *app_chat_line(const AppChat *chat, int back); // From the last. NULL if none.

void app_chat_open(AppChat *chat, const UiBrush *brush, const char *start, bool has_pad);
// While it is open. A line that starts with a slash is a command.
void app_chat_feel(AppChat *chat, AppSharing sharing, const AppSignal *signal);

// Its lines stand above the notice, which may be empty, if they could run into it.
void app_chat_draw(AppChat *chat, const UiBrush *brush, UiArea notice);
#endif
