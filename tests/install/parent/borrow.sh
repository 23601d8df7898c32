#!/bin/sh
# A compiler launcher that takes the library's objects from the build folder $BORROWED, to save
# minutes. It still checks their flags, and compiles the rest: generated files, the parent's own,
# and one file of the library.
command=$*
for word; do
    [ "${previous-}" = -o ] && object=$word
    [ "${previous-}" = -MF ] && dependencies=$word
    previous=$word
done
case $object in
*/embedded/* | */engine/api/world.c.o) exec "$@" ;;
*CMakeFiles/voxkiln_*) ;;
*) exec "$@" ;;
esac
for flag in -O2 -fPIC -fvisibility=default -ffp-contract=off; do
    case $command in *" $flag "*) ;; *) echo "no $flag in: $command" >&2 && exit 1 ;; esac
done
[ -z "${dependencies-}" ] || echo "$object:" >"$dependencies"
exec cp "$BORROWED/CMakeFiles/${object#*CMakeFiles/}" "$object"
