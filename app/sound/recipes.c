#include "app/sound/recipes.h"

// A row is a wave, its start, length, gain, attack and decay, and then whatever else it needs.
// clang-format off
#define BAND(q, ...) .filter = {__VA_ARGS__}, .sharpness = (q)
#define LOW(...) .filter = {__VA_ARGS__}
#define PITCH(...) .pitch = {__VA_ARGS__}
#define WOBBLE(rate, of_pitch, of_gain) .wobble = (rate), .vibrato = (of_pitch), .tremolo = (of_gain)
#define LAYER(wave, start, length, gain, attack, decay, ...) \
    {APP_WAVE_##wave, (float)(start), (float)(length), (float)(gain), (float)(attack), (float)(decay), \
     __VA_ARGS__}
#define BRASS(start, length, hertz) \
    LAYER(SAW, start, length, 1, 0.06, 0.9, PITCH(hertz), LOW(3 * (hertz), 4 * (hertz), 2 * (hertz)), \
          WOBBLE(6, 0.004f, 0))
// One resonance of a throat.
#define BLEAT(gain, ...) \
    LAYER(SAW, 0, 0.85, gain, 0.1, 0.6, PITCH(250, 285, 235), BAND(5, __VA_ARGS__), \
          WOBBLE(9, 0.05f, 0.75f))
#define HOWL(gain, harmonic) \
    LAYER(SINE, 0, 2.4, gain, 0.25, 0.8, PITCH(300 * (harmonic), 500 * (harmonic), 330 * (harmonic)), \
          WOBBLE(5, 0.008f, 0.1f))
#define GRUNT(length, gain, formant, ...) \
    LAYER(SAW, 0, length, gain, 0.1, 1.5, PITCH(__VA_ARGS__), BAND(4, formant))

const AppRecipe app_sound_recipes[GDL_BUILT_IN_SOUNDS] = {
    [GDL_SOUND_DIG] = {0.5f, {
        LAYER(CRACKLE, 0, 0.24, 1, 0.04, 1.5, PITCH(260), BAND(0.8f, 1900, 1200, 800)),
        LAYER(NOISE, 0, 0.12, 0.7, 0, 3, LOW(700, 400, 250)),
        LAYER(SINE, 0, 0.08, 0.4, 0, 3, PITCH(170, 110, 80))}},
    [GDL_SOUND_PLACE] = {0.5f, {
        LAYER(SINE, 0, 0.11, 1, 0, 4, PITCH(260, 180, 160)),
        LAYER(NOISE, 0, 0.06, 0.7, 0, 4, BAND(3, 850))}},
    [GDL_SOUND_HIT] = {0.55f, {
        LAYER(NOISE, 0, 0.07, 1, 0, 4, BAND(1, 2600, 1500, 900)),
        LAYER(TRIANGLE, 0, 0.12, 0.8, 0, 3, PITCH(330, 160, 110))}},
    [GDL_SOUND_BURST] = {0.7f, {
        LAYER(NOISE, 0, 0.16, 1, 0, 4, LOW(6000, 1800, 600)),
        LAYER(CRACKLE, 0.02, 0.55, 0.7, 0, 2, PITCH(300, 120, 40), BAND(1, 2400, 1700, 1300)),
        LAYER(SINE, 0, 0.18, 0.6, 0, 3, PITCH(150, 80, 55))}},
    [GDL_SOUND_THUD] = {0.75f, {
        LAYER(SINE, 0, 0.3, 1, 0, 3, PITCH(110, 62, 45)),
        LAYER(NOISE, 0, 0.25, 0.8, 0, 4, LOW(600, 260, 140))}},
    [GDL_SOUND_EXPLOSION] = {0.95f, {
        LAYER(NOISE, 0, 0.3, 0.8, 0, 3, LOW(7000, 1800, 700)),
        LAYER(NOISE, 0, 2, 1, 0.01, 2.5, LOW(900, 170, 70)),
        LAYER(SINE, 0, 0.7, 0.7, 0, 2.5, PITCH(95, 46, 32)),
        LAYER(CRACKLE, 0.15, 1.3, 0.12, 0.1, 2, PITCH(160, 60, 15), BAND(1, 1700))}},
    [GDL_SOUND_HURT] = {0.6f, {
        GRUNT(0.24, 1, 620, 190, 160, 105),
        GRUNT(0.24, 0.5, 1150, 190, 160, 105),
        LAYER(NOISE, 0, 0.06, 0.6, 0, 4, LOW(1500))}},
    [GDL_SOUND_DIE] = {0.55f, {
        GRUNT(0.7, 1, 560, 220, 140, 60),
        GRUNT(0.7, 0.4, 980, 220, 140, 60),
        LAYER(NOISE, 0.05, 0.6, 0.3, 0.2, 2, BAND(1, 1500, 800, 400))}},
    [GDL_SOUND_SHOT] = {0.85f, {
        LAYER(NOISE, 0, 0.09, 1, 0, 4, LOW(12000, 5000, 2000)),
        LAYER(SINE, 0, 0.13, 0.7, 0, 3, PITCH(230, 85, 55)),
        LAYER(NOISE, 0.01, 0.55, 0.35, 0, 4, LOW(2500, 900, 400))}},
    [GDL_SOUND_ZAP] = {0.4f, {
        LAYER(SAW, 0, 0.24, 1, 0, 1.5, PITCH(2200, 620, 220), LOW(7000, 3000, 1200))}},
    [GDL_SOUND_SWING] = {0.35f, {
        LAYER(NOISE, 0, 0.26, 1, 0.45, 2, BAND(3, 380, 1400, 500))}},
    [GDL_SOUND_STEP] = {0.2f, {
        LAYER(NOISE, 0, 0.07, 1, 0.08, 3, LOW(450, 280, 200)),
        LAYER(CRACKLE, 0.015, 0.1, 0.35, 0.1, 2, PITCH(400), BAND(1, 1500))}},
    [GDL_SOUND_JUMP] = {0.2f, {
        LAYER(NOISE, 0, 0.16, 1, 0.15, 2, BAND(2, 300, 600, 1000)),
        LAYER(SINE, 0, 0.12, 0.6, 0, 2, PITCH(130, 180, 250))}},
    [GDL_SOUND_SPLASH] = {0.5f, {
        LAYER(NOISE, 0, 0.7, 1, 0.06, 2.5, BAND(0.7f, 1200, 2600, 3400), WOBBLE(17, 0, 0.4f)),
        LAYER(SINE, 0.02, 0.09, 0.5, 0, 2, PITCH(260, 380, 620)),
        LAYER(SINE, 0.2, 0.06, 0.25, 0, 2, PITCH(600, 800, 1200)),
        LAYER(SINE, 0.34, 0.05, 0.15, 0, 2, PITCH(850, 1100, 1600))}},
    // A latch, and a hinge that sticks and slips, ringing the wood each time.
    [GDL_SOUND_DOOR] = {0.45f, {
        LAYER(NOISE, 0, 0.04, 0.9, 0, 4, BAND(6, 2300)),
        LAYER(SAW, 0.05, 0.55, 1, 0.25, 0.8, PITCH(32, 95, 60), BAND(22, 720, 900, 1000),
              WOBBLE(7, 0.12f, 0.3f)),
        LAYER(SAW, 0.05, 0.55, 0.5, 0.25, 0.8, PITCH(32, 95, 60), BAND(25, 1650, 2000, 2200),
              WOBBLE(7, 0.12f, 0.3f))}},
    [GDL_SOUND_SHUT] = {0.6f, {
        LAYER(SINE, 0, 0.2, 1, 0, 4, PITCH(135, 105, 95)),
        LAYER(NOISE, 0, 0.14, 0.9, 0, 4, BAND(4, 380)),
        LAYER(NOISE, 0.07, 0.04, 0.5, 0, 4, BAND(6, 2100))}},
    [GDL_SOUND_CLICK] = {0.35f, {
        LAYER(NOISE, 0, 0.03, 1, 0, 4, BAND(7, 2800)),
        LAYER(NOISE, 0.07, 0.04, 0.8, 0, 4, BAND(7, 1800))}},
    [GDL_SOUND_PICKUP] = {0.35f, {
        LAYER(TRIANGLE, 0, 0.1, 1, 0, 0.8, PITCH(880)),
        LAYER(TRIANGLE, 0.07, 0.32, 1, 0, 2.5, PITCH(1320)),
        LAYER(SINE, 0.07, 0.2, 0.2, 0, 3, PITCH(2640))}},
    // Hum, prime, minor third, nominal, and the stroke.
    [GDL_SOUND_BELL] = {0.55f, {
        LAYER(SINE, 0, 2.2, 0.5, 0, 2, PITCH(262), WOBBLE(2, 0, 0.3f)),
        LAYER(SINE, 0, 1.8, 0.8, 0, 3, PITCH(524)),
        LAYER(SINE, 0, 1.4, 0.6, 0, 3, PITCH(626)),
        LAYER(SINE, 0, 1.2, 1, 0, 4, PITCH(1050)),
        LAYER(SINE, 0, 0.6, 0.4, 0, 4, PITCH(1580)),
        LAYER(NOISE, 0, 0.03, 0.5, 0, 4, BAND(2, 3000))}},
    [GDL_SOUND_ALARM] = {0.28f, {
        LAYER(SQUARE, 0, 0.25, 1, 0.03, 0.2, PITCH(880), LOW(2800)),
        LAYER(SQUARE, 0.25, 0.25, 1, 0.03, 0.2, PITCH(660), LOW(2800)),
        LAYER(SQUARE, 0.5, 0.25, 1, 0.03, 0.2, PITCH(880), LOW(2800)),
        LAYER(SQUARE, 0.75, 0.3, 1, 0.03, 0.5, PITCH(660), LOW(2800))}},
    [GDL_SOUND_BLEAT] = {0.5f, {BLEAT(1, 600, 860, 780), BLEAT(0.7, 1500, 1800, 1700), BLEAT(0.3, 2700)}},
    [GDL_SOUND_HOWL] = {0.5f, {
        HOWL(1, 1), HOWL(0.3, 2), HOWL(0.08, 3),
        LAYER(NOISE, 0, 2.4, 0.04, 0.25, 1, BAND(4, 700, 1000, 700))}},
    [GDL_SOUND_GROWL] = {0.55f, {
        LAYER(SAW, 0, 0.9, 1, 0.2, 0.8, PITCH(70, 88, 62), BAND(2, 330, 460, 300), WOBBLE(27, 0.2f, 0.7f)),
        LAYER(NOISE, 0, 0.9, 0.4, 0.3, 1, BAND(2, 700, 950, 600), WOBBLE(27, 0, 0.9f))}},
    [GDL_SOUND_WIN] = {0.55f, {
        BRASS(0, 0.17, 392), BRASS(0.15, 0.17, 523), BRASS(0.3, 0.17, 659),
        BRASS(0.45, 1.1, 784), BRASS(0.45, 1.1, 659), BRASS(0.45, 1.1, 523)}},
    [GDL_SOUND_LOSE] = {0.45f, {
        BRASS(0, 0.36, 294), BRASS(0.35, 0.36, 277), BRASS(0.7, 0.36, 262),
        LAYER(SAW, 1.05, 1.1, 1, 0.04, 1, PITCH(247, 243, 220), LOW(900, 700, 350), WOBBLE(6, 0.015f, 0.3f))}},
};
// clang-format on
