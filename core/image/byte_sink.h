// Where an encoder sends a file, piece by piece. The sink remembers its own failures.
#ifndef CORE_IMAGE_BYTE_SINK_H
#define CORE_IMAGE_BYTE_SINK_H
#include <stddef.h>

typedef void CoreByteSink(void *context, const void *bytes, size_t size);
#endif
