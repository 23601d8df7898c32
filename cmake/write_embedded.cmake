# The script that writes a table of files as C, for embed.cmake.
set(rows "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH name ${folder} ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", (const uint8_t *)\"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${source} "#include \"core/base/embedded.h\"\n\n"
                     "const CoreEmbeddedFile ${table}[] = {\n${rows}    {0},\n};\n")
