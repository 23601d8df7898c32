// The light that stays put: how much sky a cell sees, and what glowing cells shed on it.
//
// It is a sparse part of a tree's bricks, worked out when it is first asked for and
// dropped near an edit. Like the cells, it is a pure function of the source. These functions build
// nodes, so check `reader->starved` afterwards.
#ifndef SVO_LIGHT_LIGHT_H
#define SVO_LIGHT_LIGHT_H
#include "svo/tree/reader.h"

enum {
    // A cell is under the sky if nothing opaque lies within about the first height above it. Nor
    // may anything within the second, unless the sky shows at a slant, as round a flying island.
    SVO_LOW_ROOF = 256,
    SVO_HIGH_ROOF = 4096,
    // From those cells, daylight spreads through faces, and is gone after this many steps.
    SVO_SKY_STEPS = 16,
    SVO_LAMP_RANGE = 15,
    SVO_COARSEST_LAMPS = 6, // In coarser cells, a pool of lamplight is a speck.
};

// Linear red, green and blue, where 1 is about full sun. Each is a square root in ten bits.
typedef uint32_t SvoLampLight;
enum { SVO_LAMP_BITS = 10, SVO_LAMP_ROOT_MAX = (1 << SVO_LAMP_BITS) - 1 };
#define SVO_BRIGHTEST_LAMP_LIGHT 2.0f

SvoLampLight svo_lamp_pack(const float color[3]);
static inline float svo_lamp_channel(SvoLampLight light, int channel) {
    float root = (float)(light >> SVO_LAMP_BITS * channel & SVO_LAMP_ROOT_MAX);
    return root * root * (SVO_BRIGHTEST_LAMP_LIGHT / (SVO_LAMP_ROOT_MAX * SVO_LAMP_ROOT_MAX));
}

// Is no cell opaque on the chain from one centre to the other, leaving out the first?
bool svo_light_passes(SvoReader *reader, CoreCell from, CoreCell to);

// Of a cell that is not opaque.
int svo_steps_from_sky(SvoReader *reader, CoreCell cell); // At most SVO_SKY_STEPS.
float svo_sky_light(SvoReader *reader, CoreCell cell);    // From 0 to 1.
SvoLampLight svo_lamp_light(SvoReader *reader, CoreCell cell);

// The mean of the cells that meet at each corner in front of a face, and that light could pass
// between. `front` is the cell before the face, which is perpendicular to `axis`. Corner i lies at
// i & 1 along the lower of the other two axes, and i >> 1 along the higher.
void svo_sky_at_corners(SvoReader *reader, CoreCell front, int axis, float corners[4]);
void svo_lamps_at_corners(SvoReader *reader, CoreCell front, int axis, SvoLampLight corners[4]);

// The same for coarse cells. The first is of one that is not opaque, and the second of one face.
float svo_coarse_sky_light(SvoReader *reader, CoreCell cell, int detail);
SvoLampLight svo_coarse_lamp_light(SvoReader *reader, CoreCell cell, int detail, int axis,
                                   int side);
bool svo_is_blocked(SvoReader *reader, CoreCell cell, int detail); // Is it opaque?

// Holds all the cells asked about so far whose light any change, however far off, may alter.
static inline CoreBox svo_light_under_high_roofs(const SvoTree *tree) {
    return tree->light.under_high_roofs;
}

typedef struct {
    float sky, lamps[3];
} SvoLight;

// What a cell adds to the light of the points round it.
typedef struct {
    SvoLight light;
    float weight; // 0 if it is opaque, and SVO_WALLED_WEIGHT if a wall closes it.
} SvoCellLight;
#define SVO_WALLED_WEIGHT 0x1p-20f
// Added to a cell's share along each axis, so that any open one can stand in for blocked ones.
#define SVO_LEAST_SHARE 1e-3f

SvoCellLight svo_light_of_cell(SvoReader *reader, CoreCell cell);

// Changes smoothly from cell to cell. Inside an opaque cell it is that of the open ones near by,
// and deep in a wall that of its top.
SvoLight svo_light_at(SvoReader *reader, CoreVec3 point);
// For a thing that is seen among cells of any level of detail.
SvoLight svo_light_from_afar(SvoReader *reader, CoreVec3 point, int detail);
#endif
