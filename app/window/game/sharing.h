// The window's end of a shared game: the same few questions for a host and for a guest.
#ifndef APP_WINDOW_GAME_SHARING_H
#define APP_WINDOW_GAME_SHARING_H
#include "engine/hud/view.h"
#include "net/guest/guest.h"
#include "net/server/server.h"

// {0} is single play.
typedef struct {
    NetServer *server;
    NetGuest *guest; // Not its own.
} AppSharing;

static inline bool app_sharing_is_on(AppSharing sharing) { return sharing.server || sharing.guest; }

// In place of engine_game_tick. A guest's failure is told by its next poll.
bool app_sharing_tick(AppSharing sharing, EngineGameSession *session, CoreError *error);
// After a restart or a reload. Guests are told the news.
bool app_sharing_follow(AppSharing sharing, EngineScene *scene, const char *news, CoreError *error);
void app_sharing_stop_serving(AppSharing *sharing); // Tells the guests, if there is a server.

// These need it to be on.
const NetRoom *app_sharing_room(AppSharing sharing);
int app_sharing_number(AppSharing sharing, const NetPlayer *player); // Here, where ours is 0.

enum { APP_MOST_NAME_TAGS = NET_MAX_GUESTS + 1 };
// Of the other players. Gives their count. They last until the next poll.
int app_sharing_name_tags(AppSharing sharing, const Game *game,
                          EngineNameTag tags[APP_MOST_NAME_TAGS]);
#endif
