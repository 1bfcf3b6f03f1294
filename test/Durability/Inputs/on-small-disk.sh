#!/bin/sh
# on-small-disk.sh FOLDER SCRIPT: runs the script with an empty disk of 256 KiB at
# the folder. Nobody else sees that disk, and it ends with the script.
mkdir -p "$1"
# shellcheck disable=SC2016 # The inner shell expands them.
exec unshare --map-root-user --mount \
  sh -c 'mount -t tmpfs -o size=256k small "$1" && sh -eux "$2"' - "$@"
