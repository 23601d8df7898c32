// A game may read a control of any name, but only the standard ones have the usual keys.
#include "gdl/check/check.h"

static const char *const axes[] = {"Horizontal", "Vertical", "Mouse X", "Mouse Y", NULL};
static const char *const buttons[] = {"Jump", "Run", "Fire", "Use", "Dig", "Build", "Switch", NULL};

// But for letter case, spaces and underscores.
static bool are_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (!*a || !*b) return *a == *b;
        if ((*a | ' ') != (*b | ' ')) return false;
    }
}

void gdl_check_control_name(GdlLoader *loader, const GdlValue *name, bool is_axis) {
    for (const char *const *known = is_axis ? axes : buttons; *known; known++)
        if (strcmp(name->string, *known) != 0 && are_alike(name->string, *known))
            gdl_warning(loader, name->place, "\"%s\" is not a standard %s, and gets a spare key%s",
                        gdl_shown(loader, name->string), is_axis ? "axis" : "button",
                        gdl_did_you_mean(loader, *known));
}
