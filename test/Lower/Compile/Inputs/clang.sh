#!/bin/sh
# Stands in for clang. It notes each run in $LOG, answers --version with
# $VERSION if that is set, and meets other requests as $MODE says.
echo "run $*" >>"${LOG:-/dev/null}"
if [ "$1" = --version ]; then
  [ -z "$VERSION" ] && exec clang "$@"
  echo "$VERSION"
  exit 0
fi
case $MODE in
fail) echo "error: invalid linker name" >&2; exit 1 ;;
mute) exit 7 ;;
idle) exit 0 ;;
crash) kill -KILL $$ ;;
hang) exec sleep 100 ;;
pair) # Goes on only once a second compilation has begun.
  for _ in $(seq 600); do
    [ "$(grep -c -e -std= "$LOG")" -gt 1 ] || [ "$(nproc)" = 1 ] && exec clang "$@"
    sleep 0.1
  done
  echo "error: this compilation ran alone" >&2; exit 1 ;;
*) exec clang "$@" ;;
esac
