#!/usr/bin/env bash
# complete.sh FOLDER PROGRAM WORD...: prints what bash offers for the last word.
set -e

# shellcheck disable=SC1090 # It is the file under test.
source "$1/$2"
COMP_WORDS=("${@:2}")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
"_$2" || true
printf '%s\n' "${COMPREPLY[@]}" | sort | paste -s -d' '
