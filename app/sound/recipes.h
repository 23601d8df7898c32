// What each built-in sound is made of.
#ifndef APP_SOUND_RECIPES_H
#define APP_SOUND_RECIPES_H
#include "gdl/behavior/sounds.h"

enum { APP_SOUND_LAYERS = 8 };

typedef enum {
    APP_WAVE_NOISE,
    APP_WAVE_CRACKLE,
    APP_WAVE_SINE,
    APP_WAVE_TRIANGLE,
    APP_WAVE_SQUARE,
    APP_WAVE_SAW
} AppWave;

typedef struct {
    AppWave wave;
    float start, length; // In seconds. A recipe ends at a layer of no length.
    float gain;          // Its peak, beside the other layers'.
    float attack;        // The share of its length for which it swells.
    float decay;         // The power by which it then fades: 1 is evenly, and 4 is like a blow.
    // In hertz, at its start, middle and end. A 0 repeats the one before.
    float pitch[3];  // Of crackle, the grains a second.
    float filter[3]; // With none, it is not filtered.
    float sharpness; // The Q of a band-pass filter, or 0 for a low-pass one.
    float wobble;    // The rate of these two:
    float vibrato, tremolo;
} AppLayer;

typedef struct {
    float peak; // From 0 to 1.
    AppLayer layers[APP_SOUND_LAYERS];
} AppRecipe;

extern const AppRecipe app_sound_recipes[GDL_BUILT_IN_SOUNDS];
#endif
