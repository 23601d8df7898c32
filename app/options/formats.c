#include "app/options/formats.h"

#include "include/voxkiln.h"

CoreChoices app_list_extensions(AppFormats which) {
    CoreChoices list = {0};
    VxkFormat format;
    for (int i = 0; vxk_format(i, &format); i++)
        if (which == APP_MODEL_FORMATS
                ? format.can_import
                : format.can_export && (which == APP_EXPORT_FORMATS || format.is_mesh))
            core_choices_add(&list, format.extension);
    return list;
}
