// An input file that is being written. Starts as {0}, which records nothing.
#ifndef APP_GAME_RECORDING_H
#define APP_GAME_RECORDING_H
#include "core/file.h"
#include "game/input.h"

// The lines wait in memory, so that a program that is killed leaves no half of a file behind.
typedef struct {
    const char *path;
    FILE *lines;
    char *text;
    size_t size;
} AppRecording;

// Fails now if the file could not be written later. The path must outlive the recording.
bool app_recording_start(AppRecording *recording, const char *path, CoreError *error);
bool app_recording_add(AppRecording *recording, const GameInputEvent *event, CoreError *error);
bool app_recording_end(AppRecording *recording, int64_t ticks, CoreError *error); // Writes it.
void app_recording_abandon(AppRecording *recording);
#endif
