// What the card of players shows: to someone who plays alone, to a host and to a guest.
#ifndef APP_WINDOW_TOGETHER_LOUNGE_PAGES_H
#define APP_WINDOW_TOGETHER_LOUNGE_PAGES_H
#include "app/window/game/gameplay.h"
#include "app/window/together/lounge_state.h"

// The names of its widgets, which are also their labels.
#define APP_PORT "Port"
#define APP_OPEN_GAME "Open to friends"
#define APP_CLOSE_GAME "Stop hosting"
#define APP_COPY "Copy"
#define APP_NEW_INVITE "New invite"
#define APP_CHAT "Chat"
// The name of a player's button is this mark, a letter for what it does, and the player's number.
#define APP_RULING_MARK '!'
typedef enum { APP_RULE_EDITOR = 'e', APP_RULE_KICK = 'k', APP_RULE_BAN = 'b' } AppRuling;

void app_lounge_write(const AppLounge *lounge, const AppGameplay *gameplay, CoreWidgets *list);
#endif
