#!/usr/bin/env bash
# Builds, and installs under $DESTDIR/PREFIX.
source "$(dirname "$0")/common.sh"

[[ $# == 1 && -n $1 ]] || die "usage: ./build.sh install PREFIX"
prefix=$(realpath -ms "$1")
target=${DESTDIR:-}$prefix

# fill TEMPLATE FOLDER installs a file of packaging/, less its .in.
fill() {
  local text
  text=$(<"$root/packaging/$1")
  text=${text//@VERSION@/$version}
  text=${text//@MAJOR@/${version%%.*}}
  echo "${text//@PREFIX@/"${prefix// /\\ }"}" | install -D -m 644 /dev/stdin "$target/$2/${1%.in}"
}

"$root/build.sh"

install -D -t "$target/lib" "$BUILD_DIR/lib/libclBLAS.so.$version" "$BUILD_DIR/lib/libclBLAS-host.so"
cp -Pf "$BUILD_DIR/lib/libclBLAS.so" "$BUILD_DIR/lib/libclBLAS.so.${version%%.*}" "$target/lib"
install -D -m 644 -t "$target/include" "$root"/include/*.h
install -D -t "$target/bin" "$BUILD_DIR/bin/clblas"
ln -sf clblas "$target/bin/clBLAS-client"
fill clBLAS.pc.in lib/pkgconfig
for file in clBLAS{Config,ConfigVersion,Targets}.cmake.in; do
  fill "$file" lib/cmake/clBLAS
done
echo "Installed clBLAS $version in $target"
