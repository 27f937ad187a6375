# shellcheck shell=sh
cp "$FIXTURES"/profile2tsv/System.map "$FIXTURES"/profile2tsv/*.raw .
bzip2 -k profile.raw
