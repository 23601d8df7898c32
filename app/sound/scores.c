#include "app/sound/scores.h"

// clang-format off
static const AppInstrument harp = {{{1, 1, 0.55f}, {2, 0.35f, 0.3f}, {3, 0.14f, 0.16f}, {4, 0.05f, 0.1f}}, 0.004f, 0.9f};
static const AppInstrument piano = {{{1, 1, 0.9f}, {2.001f, 0.4f, 0.55f}, {3.004f, 0.16f, 0.3f}, {4.01f, 0.07f, 0.2f}}, 0.005f, 0.5f};
static const AppInstrument flute = {{{1, 1, 4}, {2, 0.18f, 3}, {3, 0.07f, 2}}, 0.06f, 0.18f};
static const AppInstrument horn = {{{1, 1, 3}, {2, 0.65f, 2}, {3, 0.36f, 1.4f}, {4, 0.18f, 1}, {5, 0.08f, 0.7f}}, 0.04f, 0.12f};
static const AppInstrument strings = {{{0.998f, 1, 20}, {1.002f, 0.7f, 20}, {2.003f, 0.3f, 9}}, 0.9f, 1.1f};
static const AppInstrument bass = {{{1, 1, 0.8f}, {2, 0.45f, 0.45f}, {3, 0.15f, 0.2f}}, 0.012f, 0.15f};
static const AppInstrument bell = {{{1, 1, 0.9f}, {3, 0.16f, 0.3f}, {4.16f, 0.1f, 0.14f}}, 0.002f, 2.5f};
static const AppInstrument drum = {{{1, 1, 0.1f}, {1.5f, 0.5f, 0.06f}, {1.99f, 0.3f, 0.04f}, {2.44f, 0.2f, 0.03f}}, 0.002f, 0.5f};
static const AppInstrument anvil = {{{1, 1, 0.12f}, {2.76f, 0.5f, 0.07f}, {5.4f, 0.25f, 0.04f}}, 0.001f, 0.6f};

const AppScore app_scores[GDL_TUNE_COUNT] = {
    [GDL_TUNE_MEADOW] = {2.4f, "G D Em C G Am C D  Em Bm C G Am Em C D  G D Em C G C D G", {
        {&flute, 0.5f, 0.15f, 6, 0,
         "B4 - - - D5 - | A4 - - - F#4 A4 | G4 - - A4 B4 - | E5 - - - - . |"
         "D5 - - B4 G4 - | A4 - B4 - C5 - | E5 - - D5 C5 - | A4 - - - - . |"
         "B4 - E5 - G5 - | F#5 - - - D5 - | E5 - - D5 C5 - | D5 - - - B4 - |"
         "C5 - - B4 A4 - | B4 - - - G4 - | E4 - G4 - C5 - | A4 - - - - . |"
         ". . . . . . | . . . . . . | . . . . . . | . . . . . . |"
         "B4 - - - D5 - | E5 - - - C5 - | A4 - - - F#4 - | G4 - - - - ."},
        {&harp, 0.4f, -0.35f, 6, 3, "1 3 4 5 4 3 | 1 3 5 4 3 2"},
        {&strings, 0.09f, 0.4f, 1, 3, "*"},
        {&bass, 0.4f, 0, 3, 2, "1 - -"}}},
    [GDL_TUNE_NIGHT] = {3.6f, "Am Am F E Am Dm E E  F C Dm Am F Dm E E", {
        {&piano, 0.55f, 0.15f, 8, 0,
         ". . E5 - - - C5 B4 | A4 - - - - - . . | . . C5 - A4 - F4 - | G#4 - - - B4 - - . |"
         ". . E5 - A5 - - G5 | F5 - - E5 D5 - - - | E5 - - - B4 - G#4 - | . . . . . . . . |"
         "A4 - C5 - F5 - - - | E5 - - - G4 - - . | F4 - A4 - D5 - - - | C5 - - B4 A4 - - . |"
         ". . A4 - C5 - E5 - | D5 - - - F4 - - - | E4 - - - G#4 - B4 - | . . . . . . . ."},
        {&harp, 0.26f, -0.4f, 8, 2, ". 3 4 5 . 4 . 3"},
        {&strings, 0.1f, 0.4f, 1, 3, "*"},
        {&bass, 0.4f, 0, 8, 2, "1 - - - - - . 1"}}},
    [GDL_TUNE_MARCH] = {2.1f, "Dm Dm Bb C Dm F Gm A  Bb F C Dm Bb Gm A A  Dm Dm Bb C", {
        {&horn, 0.42f, 0.1f, 8, 0,
         "D4 - - D4 F4 - A4 - | D5 - - - A4 - - . | Bb4 - - A4 Bb4 - D5 - | C5 - - - G4 - - . |"
         "A4 - - G4 F4 - D4 - | F4 - A4 - C5 - - - | Bb4 - - A4 G4 - Bb4 - | A4 - - - - - . . |"
         "D5 - - - F5 - D5 - | C5 - - - A4 - - . | G4 - C5 - E5 - C5 - | D5 - - - A4 - - . |"
         "F4 - Bb4 - D5 - - - | G4 - Bb4 - D5 - - - | C#5 - - - E5 - - - | A4 - - - - - . . |"
         ". . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . ."},
        {&piano, 0.13f, -0.4f, 8, 3, ". * . * . * * *"},
        {&bass, 0.45f, 0, 4, 2, "1 3 1 3"},
        {&drum, 0.5f, 0.2f, 8, 0, "D2 . . A1 D2 . A1 . | D2 . . A1 D2 A1 A1 A1"}}},
    [GDL_TUNE_FORGE] = {2.7f, "Em Em G D Em C D Em  C G D Em C Am B B", {
        {&horn, 0.36f, 0.1f, 8, 0,
         "E4 - - - G4 - B4 - | A4 - G4 - E4 - - . | D4 - G4 - B4 - - - | A4 - - - F#4 - D4 - |"
         "E4 - - - B4 - - - | C5 - B4 - G4 - E4 - | F#4 - - - A4 - F#4 - | E4 - - - - - . . |"
         "G4 - - - C5 - - - | B4 - - - D5 - B4 - | A4 - - - D5 - - . | B4 - G4 - E4 - - . |"
         "E4 - G4 - C5 - - - | A4 - - - E4 - - - | F#4 - - - D#4 - - - | B3 - - - - - . ."},
        {&harp, 0.3f, -0.4f, 8, 2, "4 3 5 3 4 3 6 3"},
        {&anvil, 0.12f, 0.5f, 8, 0, ". . B5 . . . B5 . | . . B5 . . B5 E6 ."},
        {&drum, 0.45f, -0.1f, 4, 0, "E2 . B1 ."},
        {&bass, 0.4f, 0, 2, 2, "1 1"}}},
    [GDL_TUNE_STARS] = {4.4f, "C D C D Em Bm C D Am Em C D", {
        {&bell, 0.4f, 0.3f, 8, 0,
         "G5 . . E5 . . B5 . | A5 . . F#5 . . . . | E5 . . G5 . . D6 . | A5 . . . . . . . |"
         "B5 . . G5 . . E5 . | F#5 . . D5 . . B4 . | E5 . G5 . B5 . . . | A5 . . F#5 . . . . |"
         "C6 . . A5 . . E5 . | G5 . . B5 . . . . | G5 . . E5 . . C5 . | D5 . . . . . . ."},
        {&harp, 0.16f, -0.5f, 8, 4, ". 1 3 . 4 3 . 2"},
        {&strings, 0.14f, 0, 1, 3, "*"},
        {&strings, 0.22f, 0, 1, 2, "1"}}},
};
// clang-format on
