# Run by cpack on the files that it is about to pack.
cmake_policy(VERSION 3.18)
set(root ${CPACK_TEMPORARY_DIRECTORY})
# It strips only programs and shared libraries, and debugging data names the checkout.
file(GLOB_RECURSE archives ${root}/*.a)
execute_process(COMMAND ${CPACK_VOXKILN_STRIP} --strip-debug ${archives} COMMAND_ERROR_IS_FATAL ANY)
# Folders would otherwise keep the packer's umask.
execute_process(COMMAND chmod -R go+rX,go-w ${root} COMMAND_ERROR_IS_FATAL ANY)
