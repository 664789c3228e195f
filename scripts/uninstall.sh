#!/usr/bin/env bash
# Removes what install.sh put under $DESTDIR/PREFIX. Folders that other software may share are kept.
source "$(dirname "$0")/common.sh"

[[ $# == 1 && -n $1 ]] || die "usage: ./build.sh uninstall PREFIX"
target=${DESTDIR:-}$(realpath -ms "$1")
# AMD's library has the same file names, but not this header.
[[ -f $target/include/clBLAS-ext.h ]] || die "this library is not installed in $target"

for header in "$root"/include/*.h; do
  rm -f "$target/include/${header##*/}"
done
rm -f "$target"/lib/libclBLAS.so{,".${version%%.*}",".$version"} "$target/lib/libclBLAS-host.so" "$target"/bin/{clblas,clBLAS-client} \
  "$target/lib/pkgconfig/clBLAS.pc" "$target"/lib/cmake/clBLAS/clBLAS{Config,ConfigVersion,Targets}.cmake
[[ ! -d $target/lib/cmake/clBLAS ]] || rmdir --ignore-fail-on-non-empty "$target/lib/cmake/clBLAS"
echo "Removed clBLAS $version from $target"
