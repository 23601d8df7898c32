// All that another machine needs to open a game as it is here: its text, its assets, the library's
// files and its world's ledgers, under their names in a world.
#ifndef ENGINE_SCENE_PARCEL_H
#define ENGINE_SCENE_PARCEL_H
#include "engine/scene/scene.h"

typedef struct {
    char *name;
    CoreBytes contents;
} EngineParcelFile;

enum { ENGINE_MAX_TITLE_BYTES = 100 };

// Starts as {0}.
typedef struct {
    char title[ENGINE_MAX_TITLE_BYTES + 1];
    uint64_t seed;
    uint32_t generator;
    EngineParcelFile *at;
    int count, capacity;
} EngineParcel;

// Of a game that is being played. A Minecraft save, which its world keeps by path, is copied.
bool engine_pack_parcel(const EngineScene *scene, EngineParcel *parcel, CoreError *error);
bool engine_parcel_add(EngineParcel *parcel, const char *name, CoreError *error); // It is empty.
void engine_parcel_free(EngineParcel *parcel);

// As engine_scene_read, of a parcel that need not be trusted, and is not kept. The scene reads no
// file and saves nothing, whatever the options' paths and use.
EngineScene *engine_scene_read_parcel(const EngineParcel *parcel, const EngineSceneOptions *options,
                                      CoreError *error);
// What such a scene's edits take of the temporary folder.
uint64_t engine_scene_spilled_bytes(const EngineScene *scene);
#endif
