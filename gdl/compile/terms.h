// Lists the definitions that scripts may read.
#ifndef GDL_COMPILE_TERMS_H
#define GDL_COMPILE_TERMS_H
#include "gdl/load/loader.h"

void gdl_list_terms(GdlLoader *loader); // Does nothing the second time.
#endif
