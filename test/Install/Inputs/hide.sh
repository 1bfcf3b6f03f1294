#!/bin/sh
# hide.sh FOLDER... -- COMMAND...: runs a command to which the folders look empty.
# shellcheck disable=SC2016 # The inner shell expands them.
exec unshare --user --map-root-user --mount sh -ec '
  cd /
  while [ "$1" != -- ]; do
    [ ! -d "$1" ] || mount -t tmpfs none "$1"
    shift
  done
  shift
  exec "$@"' hide "$@"
