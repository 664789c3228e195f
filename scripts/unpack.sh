#!/usr/bin/env bash
# Unpacks packages of any Debian release into a new folder, with all that they need down to libc, for
# within.sh to run. Nothing is installed, so the machine gains no OpenCL driver.
# usage: unpack.sh FOLDER RELEASE PACKAGE...
source "$(dirname "$0")/common.sh"
(($# >= 3)) || die "usage: unpack.sh FOLDER RELEASE PACKAGE..."
folder=$(realpath -m "$1") release=$2
[[ ! -e $folder ]] || die "$folder exists already"
enter_scratch

# The machine's own mirror serves the other releases too. Backports need the release that they add to.
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | awk '/\/debian\/$/ && !found++')
[[ $mirror ]] || die "apt has no mirror of Debian among its sources"
for suite in "${release%-backports}" "$release"; do
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
done | uniq >sources.list

# This apt has its own lists and locks, and takes no package to be installed.
mkdir -p lists/partial archives/partial
touch status
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$scratch/lists" -o Dir::State::Status="$scratch/status" -o Dir::Cache="$scratch" \
    -o APT::Architectures="$(dpkg --print-architecture)" -o APT::Sandbox::User=root -o Acquire::Retries=3 "$@"
}
private_apt update --error-on=any
private_apt install --download-only --no-install-recommends --target-release "$release" "${@:3}"

# Older packages still have files outside /usr.
mkdir -p "$folder"/usr/{bin,lib,lib64,sbin}
ln -s usr/{bin,lib,lib64,sbin} "$folder"
for package in archives/*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --no-same-owner --directory "$folder"
done
