// Reading definitions.
{"Definitions", GDL_ROLE_QUERY, .parameters = {TEXT("kind")}, .result = GDL_TYPE_LIST,
 .query = gdl_query_definitions,
 .summary = "The names of the definitions of a kind, in the text's order: \"Item\", \"NPC\", "
            "\"Voxel\", \"Level\" or a kind of `Data`."},
{"AttrOf", GDL_ROLE_QUERY,
 .parameters = {TEXT("name"), STRING("key", GDL_NAMES_READ_ATTRIBUTE),
                MAYBE("kind", GDL_TYPE_STRING)},
 .result = GDL_TYPE_ANY, .query = gdl_query_attr_of,
 .summary = "An attribute as a definition gives it, or None. With no kind, it is that of the first "
            "NPC, item, voxel, level or `Data` of this name that has one."},
{"AttrsOf", GDL_ROLE_QUERY, .parameters = {TEXT("name"), MAYBE("kind", GDL_TYPE_STRING)},
 .result = GDL_TYPE_MAP, .query = gdl_query_attrs_of,
 .summary = "A definition's attributes as a map, or None if there is no such one."},
{"TitleOf", GDL_ROLE_QUERY, .parameters = {TEXT("name")}, .result = GDL_TYPE_STRING,
 .query = gdl_query_title_of,
 .summary = "A definition's \"Title\", or else its name in words: \"IronPick\" gives \"Iron pick\"."},
