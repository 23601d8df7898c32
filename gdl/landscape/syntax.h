// Maps and landscapes as the checker hands them to the evaluator. References are resolved, so
// nodes are shared: the graph has no cycles, but walking it as a tree can take exponential time.
#ifndef GDL_LANDSCAPE_SYNTAX_H
#define GDL_LANDSCAPE_SYNTAX_H
#include "core/cells/grid.h"

typedef struct CoreHeights CoreHeights;

// Lines and columns count from 1, and columns count characters.
typedef struct {
    int32_t line, column;
    int32_t file; // 0 is the game's own, and the rest are in the order of their Include.
} GdlPlace;

typedef enum {
    GDL_MAP_CONSTANT,  // Plane n, or Constant n
    GDL_MAP_NOISE,     // Noise(size, weight), with one size or one for each axis
    GDL_MAP_ADD,       // Add(map ...)
    GDL_MAP_MULTIPLY,  // Multiply(map ...)
    GDL_MAP_MIN,       // Min(map ...)
    GDL_MAP_MAX,       // Max(map ...)
    GDL_MAP_RIDGE,     // Ridge(map): -|map|, a crest wherever the map crosses zero
    GDL_MAP_CURVE,     // Curve(map (from, to) ...): straight between points, level past the ends
    GDL_MAP_OFFSET,    // Offset position map
    GDL_MAP_REFERENCE, // Heightmap(ID) or Volumemap(ID): the value of its one operand
    GDL_MAP_DEPTH,     // Depth(heightmap), a volume map: height - y
    GDL_MAP_COLUMN,    // Column(heightmap), a volume map: the height, at every y
    GDL_MAP_SLOPE,     // Slope(heightmap), a height map: its rise per cell, uphill
    GDL_MAP_IMAGE,     // Image("file.png"), a height map: pixel (0, 0) is the column of x = z = 0
} GdlMapKind;

typedef struct {
    double from, to;
} GdlCurvePoint;

typedef struct GdlMap GdlMap;
struct GdlMap {
    GdlMapKind kind;
    GdlPlace place;
    bool is_volume;
    double number;   // The constant, or the weight of a noise or an image.
    CoreVec3 vector; // The noise's size along each axis (y is 1 in a height map), or the offset.
    const GdlMap **operands;
    int operand_count;
    const GdlCurvePoint *points; // `from` rises strictly.
    int point_count;
    const CoreHeights *image; // Its pixels are `vector.x` cells apart.
};

typedef enum {
    GDL_LAND_MATERIAL,  // Voxel(ID), "#RGB" or AirVoxel
    GDL_LAND_SPAWN,     // NPC(ID) or Item(ID): air, with an object in it
    GDL_LAND_HEIGHTMAP, // Heightmap(heightmap below above)
    GDL_LAND_RANGES, // Areamap(heightmap range ... default), Volumemap(volumemap range ... default)
    GDL_LAND_BOX,    // Box(position position inside outside)
    GDL_LAND_REFERENCE, // Landscape(ID): its one branch
    GDL_LAND_SPHERE,    // Sphere(position radius inside outside): dx^2 + dy^2 + dz^2 <= radius^2
    GDL_LAND_MODEL,     // Model("file.vox" position outside): its lowest corner at the position
    GDL_LAND_OFFSET,    // Offset position landscape, by whole cells
    GDL_LAND_OVER,      // Over(landscape ...): the first that is not air
    GDL_LAND_SEA,       // Sea(level liquid land): the liquid, where the land is air and y < level
    // Scatter(heightmap spacing chance [ Seed(number ...) ] { Where(heightmap low, high) } thing
    // { thing }), which is air but for copies of the things. Each square of `spacing` cells has one
    // site, at a seeded place. With that chance, and if every Where map is in its range there, one
    // of the things stands on the site: the thing's cell (0, 0, 0) is the first cell above the
    // height map.
    GDL_LAND_SCATTER,
    // Image("file.png"): each column has the colour of its pixel, which is `number` cells wide. The
    // pixels are `model`, one cell high.
    GDL_LAND_IMAGE,
} GdlLandKind;

typedef struct {
    double low, high;  // Both included.
    const GdlMap *map; // For a Where; a range of Areamap or Volumemap tests the node's map.
} GdlRange;

// With the world's seed and the spacing, all that chooses a Scatter's sites.
typedef struct {
    const int64_t *numbers;
    int count;
} GdlSeed;

typedef struct GdlLand GdlLand;
// Each has caches of its own. A save has three dimensions.
enum { GDL_MAX_IMPORTED = 4 };

typedef struct {
    CoreSource source; // With the game's palette.
    CoreCell anchor;   // The cell that a Model's position places.
    int index;         // Among the game's.
} GdlImported;

struct GdlLand {
    GdlLandKind kind;
    GdlPlace place;
    CoreMaterialId material;
    CorePose pose; // As written. The material has it.
    const char *spawn_name;
    bool spawns_item;
    const GdlMap *map;
    CoreVec3 positions[2];
    double number; // The radius, the sea's level, or the spacing.
    double chance;
    GdlSeed *seed; // Stated, or else dealt by the checker. A world replaces it with its own.
    bool states_seed;
    const GdlRange *ranges;
    int range_count;
    const CoreGrid *model;       // Its box starts at (0, 0, 0), and its ids are the game's.
    const GdlImported *imported; // In place of that, for one that stays in its files.
    const GdlLand **branches;    // In the order written.
    int branch_count;
};
#endif
