// The card for joining a friend's game: it asks for an invite and a name, shows how far the joining
// has come, and says why it has ended. It is driven by signals and the clock.
#ifndef APP_WINDOW_TOGETHER_DOORWAY_H
#define APP_WINDOW_TOGETHER_DOORWAY_H
#include "app/window/together/parts.h"
#include "net/guest/guest.h"

// Whoever draws the guest's scene. {0} is nobody.
typedef struct {
    void (*leave_level)(void *context); // See EngineGameOptions.
    void (*leave_scene)(void *context); // See NetGuestOptions.
    void *context;
} AppSceneReader;

// Starts as {.options = ..., .invite = ..., .name = ...}, and must not move.
typedef struct {
    NetGuestOptions options; // But for the invite, the name and the hooks.
    AppTyped invite, name;
    bool has_title; // To go back to. Otherwise that quits.
    bool is_open;

    NetGuest *guest; // NULL unless it is joining, or playing.
    NetGuestState state;
    bool has_played;   // Since it last called.
    int64_t heard;     // The lines of chat that were shown before the game last changed.
    CoreError failure; // Of the last call. Empty if there is none.
    UiSentence complaint;
    AppSceneReader reader;
    AppSheet sheet;
} AppDoorway;

void app_doorway_open(AppDoorway *doorway, const UiBrush *brush, bool has_pad);
void app_doorway_free(AppDoorway *doorway);

bool app_doorway_call(AppDoorway *doorway); // Starts to join. If it cannot, see `failure`.
// The scene can still be drawn once the guest is gone.
NetGuestState app_doorway_poll(AppDoorway *doorway);
void app_doorway_hang_up(AppDoorway *doorway); // Says goodbye, and closes the scene.
static inline bool app_doorway_has_arrived(const AppDoorway *doorway) {
    return doorway->guest && doorway->state == NET_GUEST_PLAYING;
}

// One frame, while it is open. True if it asks for the clipboard, to be given to the next.
bool app_doorway_step(AppDoorway *doorway, const UiBrush *brush, const AppInput *input,
                      double seconds);
void app_doorway_paste(AppDoorway *doorway, const char *text);
#endif
