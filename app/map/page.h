// A map's page, index.html, and the copy of Leaflet beside it.
#ifndef APP_MAP_PAGE_H
#define APP_MAP_PAGE_H
#include "app/map/job.h"

// Fails, having written nothing, if another's file is in the way. Leaves alone a file that is right
// already. The title may hold any bytes.
bool app_map_write_page(const AppMapJob *job, const char *title, CoreError *error);
#endif
