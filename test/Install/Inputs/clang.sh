#!/bin/sh
# A clang that tells its version and compiles nothing.
[ "$1" = --version ] && echo "clang version 20.1.0"
