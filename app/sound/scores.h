// The notes of the built-in tunes.
#ifndef APP_SOUND_SCORES_H
#define APP_SOUND_SCORES_H
#include "gdl/behavior/tunes.h"

enum { APP_PARTIALS = 5, APP_SCORE_PARTS = 5 };

typedef struct {
    struct {
        float ratio, gain; // To the note's pitch. A gain of 0 ends them.
        float half_life;   // In seconds.
    } partials[APP_PARTIALS];
    float attack, release; // Seconds: to swell, and to die away once the note is over.
} AppInstrument;

// Its notes are words, each one step long, and start again when they run out:
//   C4, F#5, Bb2  a note            1 to 9  that note of the bar's chord, going on up its octaves
//   -             the last holds    *       the whole chord
//   .             a rest            |       a bar line, which takes no time
typedef struct {
    const AppInstrument *instrument; // NULL ends the parts.
    float gain, pan;                 // -1 is left.
    int steps_in_bar;
    int octave; // Of the chord's lowest note.
    const char *notes;
} AppScorePart;

typedef struct {
    float bar_seconds;
    const char *chords; // One for each bar, such as "C Am Bb".
    AppScorePart parts[APP_SCORE_PARTS];
} AppScore;

extern const AppScore app_scores[GDL_TUNE_COUNT];
#endif
