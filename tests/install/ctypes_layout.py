"""ctypes_layout.py SCRIPT: prints C that compiles without a warning only if each of the script's
structs has all the fields of its namesake in voxkiln.h, at the same places and of the same kinds."""
import ctypes as c
import runpy
import sys

KINDS = {c.c_float: "float", c.c_double: "double", c.c_bool: "bool", c.c_char_p: "const char *"}

print("#include <voxkiln.h>")
for name, struct in runpy.run_path(sys.argv[1]).items():
    if not (isinstance(struct, type) and issubclass(struct, c.Structure)):
        continue
    print(f'_Static_assert(sizeof(Vxk{name}) == {c.sizeof(struct)}, "the size of {name}");')
    zeros = ("{0}" if issubclass(kind, (c.Array, c.Structure)) else "0" for _, kind in struct._fields_)
    print(f"Vxk{name} {name} = {{{', '.join(zeros)}}};")  # A missing field may hide in padding.
    for field, kind in struct._fields_:
        cases = "".join(f"{text}: {int(kind is other)}, " for other, text in KINDS.items())
        print(f"_Static_assert(offsetof(Vxk{name}, {field}) == {getattr(struct, field).offset} &&"
              f" sizeof {name}.{field} == {c.sizeof(kind)} &&"
              f' _Generic({name}.{field}, {cases}default: {int(kind not in KINDS)}), "{name}.{field}");')
