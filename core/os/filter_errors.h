// What went wrong with a filter, for each system's part of it.
#ifndef CORE_OS_FILTER_ERRORS_H
#define CORE_OS_FILTER_ERRORS_H
#include "core/os/filter.h"

bool core_filter_fail_to_start(const CoreFilter *filter, int failure,
                               CoreError *error); // An errno.
// Closes its complaints. It ended with this `number` of a status or a signal: -1 if unknown.
bool core_filter_report(CoreFilter *filter, const char *ending, int number, CoreError *error);
#endif
