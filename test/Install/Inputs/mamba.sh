#!/bin/sh
# A package manager that shows its arguments, and makes an empty environment.
echo "mamba: $*"
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/conda-meta"
