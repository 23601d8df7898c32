// The glowing faces that paths aim at. Any other glow is found only by chance.
#ifndef RAYCAST_PATH_LIGHT_LAMPS_H
#define RAYCAST_PATH_LIGHT_LAMPS_H
#include "raycast/path/cells/shapes.h"
#include "raycast/path/light/finishes.h"

typedef struct {
    CoreCell low; // Its cell's corner, from the anchor.
    CoreMaterialId material;
    uint8_t face, detail;
    int32_t facet; // In the list of those, or -1 for the face of a cube.
    float share;   // Of its cluster's power, with that of the faces before it.
} PathLamp;

// Clusters are faces that lie near each other and look the same way. Each field is a table with a
// column for each group of clusters, so that vectors add whole groups up. It is padded with
// clusters of no power.
enum {
    PATH_GROUP = 16,
    PATH_MOST_GROUPS = 256,
    PATH_MOST_CLUSTERS = PATH_GROUP * PATH_MOST_GROUPS
};
static inline int path_cluster_slot(int cluster) {
    return cluster % PATH_GROUP * PATH_MOST_GROUPS + cluster / PATH_GROUP;
}

typedef struct {
    float centre[3][PATH_MOST_CLUSTERS], normal[3][PATH_MOST_CLUSTERS];
    float back[PATH_MOST_CLUSTERS];     // The hindmost plane of its faces, along the normal.
    float spread[PATH_MOST_CLUSTERS];   // The square of its radius.
    float power[PATH_MOST_CLUSTERS];    // Brightness times area.
    int starts[PATH_MOST_CLUSTERS + 1]; // By cluster, and not by slot.
    int count;
} PathClusters;

typedef struct {
    CoreCell origin;
    int detail;
} PathZoneName;

typedef struct {
    PathZoneName *at;
    int count, capacity;
    CoreIndex index;
} PathZoneSet;

bool path_zone_set_has(const PathZoneSet *set, PathZoneName name);
bool path_zone_set_add(PathZoneSet *set, PathZoneName name); // False when out of memory.
void path_zone_set_free(PathZoneSet *set);

// Starts as {0}. A zone has all of its lamps listed, or none.
typedef struct {
    PathLamp *at;
    int count, capacity;
    struct {
        PathFacet *at;
        int count, capacity;
    } facets;
    PathZoneSet zones;
    PathClusters *clusters;
    bool is_full;
} PathLamps;

// Each of these is false when out of memory. Once the list is full, zones add nothing.
bool path_lamps_add_zone(PathLamps *lamps, const PathMap *map, const PathZone *zone,
                         const PathFinishes *finishes);
bool path_lamps_cluster(PathLamps *lamps, const PathFinishes *finishes); // After the last zone.
void path_lamps_free(PathLamps *lamps);
#endif
