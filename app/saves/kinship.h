// Whether two files of a scene could be versions of one, going by what they hold.
#ifndef APP_SAVES_KINSHIP_H
#define APP_SAVES_KINSHIP_H
#include "core/file.h"

// A comment that ends in sixteen hex digits. It tells apart games that start from one text.
#define APP_GAME_ID_MARK "// Game id: "

typedef enum {
    APP_UNRELATED,
    APP_AKIN,  // One may be the other after much editing, or be made from the same parts.
    APP_ALIKE, // They have most of their contents in common.
} AppKinship;

typedef struct {
    AppKinship kinship;
    double likeness; // From 0 to 1.
} AppComparison;

// Either may be a game or a model. False when out of memory.
bool app_compare_scenes(CoreBytes saved, CoreBytes present, AppComparison *comparison);

// 0 if it has none. False when out of memory.
bool app_read_game_id(CoreBytes scene, uint64_t *id);
uint64_t app_make_game_id(const char *path); // Another at each call.
#endif
