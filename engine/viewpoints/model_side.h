// Chooses the side from which to show a model.
#ifndef ENGINE_VIEWPOINTS_MODEL_SIDE_H
#define ENGINE_VIEWPOINTS_MODEL_SIDE_H
#include "core/cells/source.h"

// How many degrees to turn the default view round the model: 0, for its front, unless another
// corner shows far more, as of a room whose walls face the front.
// NAN when out of memory.
double engine_model_turn(CoreSource model);
#endif
