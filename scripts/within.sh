#!/usr/bin/env bash
# Runs a command with the /usr of a folder that unpack.sh made, in place of the machine's. No other
# process sees the change. usage: within.sh FOLDER COMMAND...
# shellcheck disable=SC2016
exec unshare --map-root-user --mount sh -c 'mount --no-mtab --bind "$0/usr" /usr && exec "$@"' "$@"
