// The names of the built-in music, which the program plays from scores of its own.
#ifndef GDL_BEHAVIOR_TUNES_H
#define GDL_BEHAVIOR_TUNES_H

typedef enum {
    GDL_TUNE_MEADOW,
    GDL_TUNE_NIGHT,
    GDL_TUNE_MARCH,
    GDL_TUNE_FORGE,
    GDL_TUNE_STARS,
    GDL_TUNE_COUNT,
} GdlTune;

extern const char *const gdl_tune_names[GDL_TUNE_COUNT + 1]; // Ends in NULL.

int gdl_find_tune(const char *name); // -1 if there is none.
#endif
