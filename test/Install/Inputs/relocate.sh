#!/usr/bin/env bash
# relocate.sh [FOLDER...] PREFIX: moves an installation far away, and uses it with
# the folders out of reach.
set -eu

inputs=$(dirname "$0")
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
mv "${!#}" "$outside/a new place"
cp "$inputs/use.sh" "$outside"

hide=()
(($# == 1)) || hide=("$inputs/hide.sh" "${@:1:$#-1}" --)
"${hide[@]}" "$outside/use.sh" "$outside/a new place"
