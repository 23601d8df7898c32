// Who is playing, and what they have said: the same plain data for a host and for a guest.
#ifndef NET_BASE_ROOM_H
#define NET_BASE_ROOM_H
#include "net/base/limits.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char name[NET_MAX_NAME_BYTES + 1];
    int player; // Its number in the server's game.
    bool is_host, is_editor;
} NetPlayer;

typedef struct {
    char name[NET_MAX_NAME_BYTES + 1]; // Empty for the server's own notices.
    char text[NET_MAX_CHAT_BYTES + 1];
} NetLine;

typedef struct {
    char text[sizeof(NetLine) + 2];
} NetLineText;

// As "<Ann> Hello" or "* Ann left", so that no line of chat passes for a notice.
static inline NetLineText net_line_text(const NetLine *line) {
    NetLineText text;
    if (line->name[0])
        (void)snprintf(text.text, sizeof text.text, "<%s> %s", line->name, line->text);
    else
        (void)snprintf(text.text, sizeof text.text, "* %s", line->text);
    return text;
}

enum { NET_KEPT_LINES = 256 };

// Starts as {0}.
typedef struct {
    NetPlayer players[NET_MAX_GUESTS + 1]; // In the order of their numbers.
    int player_count;
    NetLine lines[NET_KEPT_LINES];
    int64_t line_count; // Of all that there have been.
} NetRoom;

static inline int64_t net_room_first_line(const NetRoom *room) {
    return room->line_count > NET_KEPT_LINES ? room->line_count - NET_KEPT_LINES : 0;
}

// From net_room_first_line, up to the count.
static inline const NetLine *net_room_line(const NetRoom *room, int64_t number) {
    return &room->lines[number % NET_KEPT_LINES];
}

static inline void net_room_add_line(NetRoom *room, const NetLine *line) {
    room->lines[room->line_count++ % NET_KEPT_LINES] = *line;
}
#endif
