// Plays a game's sounds as its player would hear them. Every function accepts NULL, for silence.
#ifndef APP_SOUND_SPEAKER_H
#define APP_SOUND_SPEAKER_H
#include "game/effects/sounds.h"
#include "game/game.h"

typedef struct AppSpeaker AppSpeaker;

// `volume` runs from 0 to 1. NULL on failure, as when there is no audio device.
AppSpeaker *app_speaker_open(double volume, CoreError *error);
void app_speaker_close(AppSpeaker *speaker);

// After each tick: starts its sounds, and moves the others with their objects and the player.
void app_speaker_hear(AppSpeaker *speaker, Game *game);
void app_speaker_pause(AppSpeaker *speaker, bool is_paused); // The music plays on.
// Each frame: plays the piece of this name, or "" for none. The shares are of the speaker's volume.
void app_speaker_tend(AppSpeaker *speaker, const GdlGame *game, const char *music,
                      double music_share, double sound_share);
// Call when the game restarts, or its text is reloaded.
void app_speaker_reset(AppSpeaker *speaker);
bool app_speaker_is_busy(const AppSpeaker *speaker);
#endif
