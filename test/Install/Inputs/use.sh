#!/bin/sh
# use.sh PREFIX: uses an installation as a newcomer would, in an empty home.
set -eu

prefix=$1
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
PATH=$prefix/bin:/usr/bin:/bin
unset TB_CACHE_DIR XDG_CACHE_HOME

# shows PATTERN COMMAND...: the command must succeed and print a match.
shows() {
  pattern=$1
  shift
  echo "\$ $*"
  "$@" >output
  grep -E -e "$pattern" output || { cat output && exit 1; }
}

tbc "$prefix/share/doc/tbc/examples/tutorial.tb"
shows 'sink.t = .10, 20, 30, 40.' tbrun plan.bin
shows 'ring allreduce' tbrun --preset=allreduce -DMIN=4K -DMAX=4K
shows 'Aggregate' tbbench cmdline 4K '1 1 (C0->C0->C0)'

# The simulator is found as the plugins are, and the model in share/tbc.
if find "$prefix" -name libtbsim.so | grep -q .; then
  shows 'G0 -> D0 -> G7' tbrun --machine=mi300x --simulate --size=4K \
    -e '1 1 (G0->D0->G7)'
fi
