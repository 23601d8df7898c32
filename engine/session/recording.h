// An input file that is being written. Starts as {0}, which records nothing.
#ifndef ENGINE_SESSION_RECORDING_H
#define ENGINE_SESSION_RECORDING_H
#include "core/os/file.h"
#include "game/input.h"

// The lines wait in memory, so that a program that is killed leaves no half of a file behind.
typedef struct {
    const char *path; // NULL unless it is recording.
    char *text;
    int size, capacity;
} EngineRecording;

// Fails now if the file could not be written later. The path must outlive the recording.
bool engine_recording_start(EngineRecording *recording, const char *path, CoreError *error);
bool engine_recording_add(EngineRecording *recording, const GameInputEvent *event,
                          CoreError *error);
bool engine_recording_end(EngineRecording *recording, int64_t ticks,
                          CoreError *error); // Writes it.
void engine_recording_abandon(EngineRecording *recording);

bool engine_recording_read(GameReplay *replay, const char *path, CoreError *error);
#endif
