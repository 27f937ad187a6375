# shellcheck shell=sh
# The example needs no file.
