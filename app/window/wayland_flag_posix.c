// On Wayland, SDL 2 ties every window to EGL, and fails without it, unless the window is for
// Vulkan. All that it asks of Vulkan is a loader that lists two extensions. So the program stands
// in for the loader, and the window needs no graphics driver at all.
#include "app/window/wayland.h"

#include "core/math/maths.h"

#include <SDL_vulkan.h>

typedef struct { // VkExtensionProperties
    char name[256];
    uint32_t version;
} Extension;

typedef void (*AnyFunction)(void);

static int list_extensions(const char *layer, uint32_t *count, Extension *list) {
    static const Extension extensions[] = {{"VK_KHR_surface", 1}, {"VK_KHR_wayland_surface", 1}};
    (void)layer;
    if (!list || *count > CORE_COUNT(extensions)) *count = CORE_COUNT(extensions);
    if (list) memcpy(list, extensions, *count * sizeof *list);
    return 0;
}

// exports.txt lists it. SDL tries each name with an underscore too, and under that one it
// cannot take the place of a real loader's.
AnyFunction app_wayland_find_function(void *instance,
                                      const char *name) __asm__("_vkGetInstanceProcAddr");

AnyFunction app_wayland_find_function(void *instance, const char *name) {
    (void)instance;
    bool is_known = strcmp(name, "vkEnumerateInstanceExtensionProperties") == 0;
    return is_known ? (AnyFunction)list_extensions : NULL;
}

Uint32 app_wayland_window_flag(void) {
    const char *this_program = "";
    return SDL_Vulkan_LoadLibrary(this_program) == 0 ? SDL_WINDOW_VULKAN : 0;
}
