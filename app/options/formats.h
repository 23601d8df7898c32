// Lists the formats for help and messages.
#ifndef APP_OPTIONS_FORMATS_H
#define APP_OPTIONS_FORMATS_H
#include "core/base/choices.h"

typedef enum { APP_MODEL_FORMATS, APP_EXPORT_FORMATS, APP_MESH_EXPORT_FORMATS } AppFormats;

CoreChoices app_list_extensions(AppFormats which);
#endif
