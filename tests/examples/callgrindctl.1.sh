# shellcheck shell=sh
# The run has its FIFOs in this case's own TMPDIR.
command -v valgrind >/dev/null || skip 'no valgrind'
cc -O0 "$FIXTURES/callgrindctl/server.c" -o server
mkfifo requests
exec 3<>requests
valgrind -q --tool=callgrind ./server <requests 2>valgrind.log &
pid=$!
trap 'kill -KILL "$pid" 2>/dev/null || :' EXIT
eventually test -e ready
