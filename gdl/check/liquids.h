// The properties of a Voxel that make a liquid flow and react.
#ifndef GDL_CHECK_LIQUIDS_H
#define GDL_CHECK_LIQUIDS_H
#include "gdl/check/check.h"

#define GDL_LIQUID_KEYS "Flows", "FlowSpeed", "Meets", "Becomes", "FlowBecomes"

void gdl_check_liquids(GdlLoader *loader); // Once every voxel is checked.
#endif
