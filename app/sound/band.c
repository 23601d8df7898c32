#include "app/sound/band.h"

#include "core/math/maths.h"

#include <stdlib.h>

#define PEAK 0.5
#define ECHO_GAIN 0.09
#define ECHO_FEEDBACK 0.72
#define ECHO_DULLING 0.3

enum { MAX_BARS = 64, CHORD_NOTES = 3, OCTAVE = 12, CONCERT_A = 69 };

typedef struct {
    int root, third; // Semitones above C, and above the root.
} Chord;

typedef struct {
    float *sides[2];
    size_t count;
    Chord chords[MAX_BARS];
    int bar_count;
    double bar_seconds;
} Take;

// Steps over a letter and its sharp or flat, and gives the semitones above C.
static int read_letter(const char **text) {
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    int pitch = semitones[*(*text)++ - 'A'], shift = (**text == '#') - (**text == 'b');
    *text += shift != 0;
    return pitch + shift;
}

static void read_chords(Take *take, const char *text) {
    for (; *text && take->bar_count < MAX_BARS; text += strspn(text, "m ")) {
        int root = read_letter(&text);
        take->chords[take->bar_count++] = (Chord){root, *text == 'm' ? 3 : 4};
    }
}

static int pitch_in_chord(Chord chord, int octave, int place) {
    const int above_root[CHORD_NOTES] = {0, chord.third, 7};
    return OCTAVE * (octave + 1 + place / CHORD_NOTES) + chord.root +
           above_root[place % CHORD_NOTES];
}

// Each partial is a point that turns and shrinks a little with each sample. What rings on past the
// end is heard at the start.
static void sound_note(Take *take, const AppScorePart *part, int pitch, double start,
                       double seconds) {
    const AppInstrument *instrument = part->instrument;
    double x[APP_PARTIALS], y[APP_PARTIALS] = {0}, cosine[APP_PARTIALS], sine[APP_PARTIALS];
    double hertz = 440 * exp2((pitch - CONCERT_A) / (double)OCTAVE);
    int count = 0;
    for (; count < APP_PARTIALS && instrument->partials[count].gain > 0; count++) {
        double angle = 2 * CORE_PI * hertz * instrument->partials[count].ratio / APP_SOUND_RATE;
        double kept = exp2(-1.0 / (instrument->partials[count].half_life * APP_SOUND_RATE));
        x[count] = instrument->partials[count].gain * part->gain;
        cosine[count] = kept * cos(angle);
        sine[count] = kept * sin(angle);
    }
    size_t length = (size_t)((seconds + instrument->release) * APP_SOUND_RATE);
    size_t at = (size_t)(start * APP_SOUND_RATE) % take->count;
    double rise = 1.0 / (instrument->attack * APP_SOUND_RATE);
    double fall = 1.0 / (instrument->release * APP_SOUND_RATE);
    for (size_t i = 0; i < length; i++, at = at + 1 < take->count ? at + 1 : 0) {
        double sum = 0;
        for (int j = 0; j < count; j++) {
            double turned = x[j] * cosine[j] - y[j] * sine[j];
            y[j] = x[j] * sine[j] + y[j] * cosine[j];
            x[j] = turned;
            sum += y[j];
        }
        double fade = core_min_real((double)(length - i) * fall, 1);
        sum *= core_min_real((double)i * rise, 1) * fade * fade;
        take->sides[0][at] += (float)(sum * (1 - part->pan));
        take->sides[1][at] += (float)(sum * (1 + part->pan));
    }
}

static const char *next_word(const AppScorePart *part, const char *word) {
    word += strcspn(word, " |");
    word += strspn(word, " |");
    return *word ? word : part->notes;
}

static void play_part(Take *take, const AppScorePart *part) {
    double step = take->bar_seconds / part->steps_in_bar;
    const char *word = part->notes;
    for (int i = 0; i < take->bar_count * part->steps_in_bar; i++, word = next_word(part, word)) {
        if (*word == '-' || *word == '.') continue;
        double seconds = step;
        for (const char *held = next_word(part, word); *held == '-'; held = next_word(part, held))
            seconds += step;
        Chord chord = take->chords[i / part->steps_in_bar];
        for (int place = 0; place < 9; place++)
            if (*word == '1' + place || (*word == '*' && place < CHORD_NOTES))
                sound_note(take, part, pitch_in_chord(chord, part->octave, place), i * step,
                           seconds);
        if (*word < 'A') continue;
        const char *octave = word;
        int pitch = read_letter(&octave);
        sound_note(take, part, pitch + OCTAVE * (*octave - '0' + 1), i * step, seconds);
    }
}

// A few echoes that grow dull, for a room. The end is played into them first, so that the loop
// starts with its reverberation.
static void add_room(float *side, size_t count, int other_side) {
    enum { ECHOES = 4, LONGEST = 4200, WARMING = 4 * APP_SOUND_RATE };
    static const size_t delays[2][ECHOES] = {{2129, 2777, 3371, 4051}, {2243, 2659, 3491, 4153}};
    float lines[ECHOES][LONGEST] = {{0}}, dulled[ECHOES] = {0};
    size_t places[ECHOES] = {0}, warming = count < WARMING ? count : WARMING;
    for (size_t i = 0; i < warming + count; i++) {
        float *sample = &side[i < warming ? count - warming + i : i - warming], echo = 0;
        for (int j = 0; j < ECHOES; j++) {
            float *kept = &lines[j][places[j]];
            dulled[j] += (float)ECHO_DULLING * (*kept - dulled[j]);
            echo += dulled[j];
            *kept = *sample + (float)ECHO_FEEDBACK * dulled[j];
            if (++places[j] == delays[other_side][j]) places[j] = 0;
        }
        if (i >= warming) *sample += (float)ECHO_GAIN * echo;
    }
}

AppSamples app_play_score(const AppScore *score) {
    Take take = {.bar_seconds = score->bar_seconds};
    read_chords(&take, score->chords);
    take.count = (size_t)(take.bar_count * take.bar_seconds * APP_SOUND_RATE);
    float *sums = take.count ? calloc(2 * take.count, sizeof *sums) : NULL;
    AppSample *samples = sums ? malloc(take.count * sizeof *samples) : NULL;
    if (samples) {
        take.sides[0] = sums;
        take.sides[1] = sums + take.count;
        for (int i = 0; i < APP_SCORE_PARTS && score->parts[i].instrument; i++)
            play_part(&take, &score->parts[i]);
        for (int side = 0; side < 2; side++) add_room(take.sides[side], take.count, side);
        float scale = app_scale_for_peak(sums, 2 * take.count, (float)(PEAK * INT16_MAX));
        for (size_t i = 0; i < take.count; i++)
            samples[i] = (AppSample){(int16_t)(take.sides[0][i] * scale),
                                     (int16_t)(take.sides[1][i] * scale)};
    }
    free(sums);
    return (AppSamples){samples, samples ? take.count : 0};
}
