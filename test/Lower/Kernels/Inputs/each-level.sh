#!/bin/sh
# Runs a plan once for each instruction-set level that this host has, in each walk.
set -e

has() { grep -qw "$1" /proc/cpuinfo; }

if [ "$(uname -m)" = x86_64 ]; then
  levels=x86-64
  if has avx2 && has f16c; then levels="$levels x86-64-v3"; fi
  if has avx512vl && has avx512bw; then levels="$levels x86-64-v4"; fi
else
  levels=aarch64
fi

for level in $levels; do
  for walk in straight near turns; do
    tbrun --cpu-level="$level" --cpu-walk=$walk --iterations=1 --warmups=0 "$@"
  done
done
