#!/bin/sh
# usage: fuzz.sh FUZZER SECONDS
# Runs PROGRAM-what on the seeds in fixtures/PROGRAM. Its corpus, log and findings stay beside it.
set -eu
name=${1##*/}
mkdir -p "$1.corpus"
# A fatal error abandons what was allocated, so leaks are left to the tests to find.
if ! ASAN_OPTIONS=detect_leaks=0 "$1" -max_total_time="$2" -max_len=8192 -timeout=20 \
	-close_fd_mask=2 -rss_limit_mb=8192 -malloc_limit_mb=1024 -artifact_prefix="$1." \
	"$1.corpus" "fixtures/${name%%-*}" >"$1.log" 2>&1; then
	tail -n 60 "$1.log"
	exit 1
fi
echo "$name: $(grep '^Done' "$1.log")"
