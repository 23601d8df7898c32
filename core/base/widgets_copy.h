// Copies a list of widgets.
#ifndef CORE_BASE_WIDGETS_COPY_H
#define CORE_BASE_WIDGETS_COPY_H
#include "core/base/widgets.h"

// Into the memory that `copy` has already. False, leaving it as it was, when out of memory.
bool core_widgets_copy(CoreWidgets *copy, const CoreWidgets *list);
#endif
