// Reads a height image as land: a column for each pixel, with the picture's top to the north.
#ifndef FORMATS_HEIGHTS_HEIGHTS_H
#define FORMATS_HEIGHTS_HEIGHTS_H
#include "formats/common/model.h"

// A column's surface is at its height times the scale, rounded up, and the lowest is one cell
// thick. The cells are worked out as they are asked for. NULL on failure.
FormatModel *format_heights_read(const FormatInput *input, CoreError *error);
#endif
