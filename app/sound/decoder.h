// Turns a game's sound files into samples for the mixer. It needs no audio device.
#ifndef APP_SOUND_DECODER_H
#define APP_SOUND_DECODER_H
#include "app/sound/synth.h"
#include "core/base/error.h"

// Of a file that the game's loader accepted. The caller frees `at`, which is NULL on failure.
AppSamples app_decode_sound(const GdlSoundFile *file, CoreError *error);
#endif
