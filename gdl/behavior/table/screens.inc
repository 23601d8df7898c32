// Screens.
{"Screen.Open", GDL_ROLE_ACTION, .receiver = GDL_TYPE_PLAYER,
 .parameters = {STRING("name", GDL_NAMES_SCREEN), MAYBE("a", GDL_TYPE_ANY), MAYBE("b", GDL_TYPE_ANY),
                MAYBE("c", GDL_TYPE_ANY)},
 .summary = "Opens a screen with these arguments, in place of any other."},
{"Screen.Close", GDL_ROLE_ACTION, .receiver = GDL_TYPE_PLAYER,
 .summary = "Closes the open screen, if there is one."},
{"Screen.Name", GDL_ROLE_QUERY, .receiver = GDL_TYPE_PLAYER, .result = GDL_TYPE_STRING,
 .result_naming = GDL_NAMES_SCREEN, .summary = "That of the open screen, or None."},
