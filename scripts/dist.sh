#!/usr/bin/env bash
# Makes the Linux tarball, the Windows zip and the Python wheel.
source "$(dirname "$0")/common.sh"

dist=$BUILD_DIR/dist
linux=clBLAS-$version-linux-$(uname -m)
windows=clBLAS-$version-windows
have zip || die "zip is needed"
"$python" -c 'import build.env, setuptools, wheel' 2>/dev/null ||
  die "Python's build tools are needed (Debian: python3-build python3-setuptools python3-wheel)"
rm -rf "$dist"
mkdir -p "$dist"
enter_scratch

DESTDIR='' "$root/scripts/install.sh" "$linux" >/dev/null
# shellcheck disable=SC2016 # pkg-config expands this, wherever the tarball is unpacked
sed -i 's|^prefix=.*|prefix=${pcfiledir}/../..|' "$linux/lib/pkgconfig/clBLAS.pc"
cp "$root/docs/install.md" "$linux"
tar --owner=0 --group=0 -czf "$dist/$linux.tar.gz" "$linux"

"$root/scripts/windows.sh"
mkdir "$windows"
cp -r "$root/include" "$BUILD_DIR"/win{64,32} "$root/docs/windows.md" "$windows"
zip -qr "$dist/$windows.zip" "$windows"

"$python" -m build --wheel --no-isolation --outdir "$dist" "$root/bindings/python" >wheel.log 2>&1 ||
  die "the wheel did not build: $(<wheel.log)"

ls -1 "$dist"/*
