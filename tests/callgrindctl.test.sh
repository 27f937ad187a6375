# shellcheck shell=sh
# callgrindctl against real Valgrind. Each case has a TMPDIR of its own, and names its runs by pid.

started=

# start [VALGRIND OPTION...] ./server [spin]: sets pid. Writing to descriptor 3 makes a request.
start() {
	command -v valgrind >/dev/null || skip 'no valgrind'
	[ -e server ] || cc -O0 "$FIXTURES/callgrindctl/server.c" -o server
	rm -f ready requests
	mkfifo requests
	exec 3<>requests
	valgrind -q --tool=callgrind --vgdb-prefix="$TMPDIR/p" "$@" <requests 2>>valgrind.log &
	pid=$!
	end_with_case "$pid"
	eventually test -e ready
}

end_with_case() {
	started="$started $1"
	trap 'kill -KILL $started 2>/dev/null || :' EXIT
}

ctl() {
	callgrindctl --vgdb-prefix="$TMPDIR/p" "$@"
}

# fake_vgdb SCRIPT: for the failures that real Valgrind cannot be brought to at will.
fake_vgdb() {
	mkdir -p bin
	printf '#!/bin/sh\n%s\n' "$1" >bin/vgdb
	chmod +x bin/vgdb
	PATH=$PWD/bin:$PATH
}

check 'a run is listed, and chosen by pid or by the start of its command'
run() {
	mine=server$$
	cc "$FIXTURES/callgrindctl/server.c" -o "$mine"
	start -- "./$mine" spin
	ctl | grep -e '^pid' -e "^$pid$TAB" | is 'pid|protocol|cmd' "$pid|vgdb|./$mine spin"
	ctl -l "$pid" "./$mine s" | is 'pid|protocol|cmd|cwd' "$pid|vgdb|./$mine spin|$(pwd -P)"
	refuses 'no run has a command that starts with' ctl "$mine spin"
	refuses 'a target is empty' ctl ''
	refuses "give --vgdb-prefix=$TMPDIR/p" callgrindctl "$pid"
	mv "$TMPDIR/p-from-vgdb-to-$pid-"* "$TMPDIR/vgdb-pipe-from-vgdb-to-$pid-by-a-on-b"
	equal "$(callgrindctl "$pid" | cells pid)" "$pid"
}

check 'a computing run gives its status, counters and stack'
run() {
	start --cache-sim=yes ./server spin
	exits 0 ctl -s "$pid"
	silent
	cut -f 1-4 out | is 'pid|instrumentation|threads|events' \
		"$pid|on|1|Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw"
	[ "$(cells executed_blocks <out)" -gt 50000 ] || fail 'too few blocks'
	exits 0 ctl -e "$pid"
	[ "$(cells Ir <out)" -gt "$(cells Dr <out)" ] || fail 'fewer instructions than reads'
	exits 0 ctl -b -e Dr,Ir "$pid"
	head -n 1 out | is 'pid|thread|depth|function|calls|Dr|Ir'
	grep "${TAB}main$TAB" out | cut -f 2,4,5 | is '1|main|1'
	refuses 'no event "Cycles"; choose from Ir, Dr' ctl -e Cycles "$pid"
}

check 'zero and dump isolate one phase of a sleeping run, and the text meets no shell'
run() {
	start ./server
	ctl -z "$pid" | is 'pid|action|result' "$pid|zero|ok"
	echo >&3
	eventually test -e served
	text="a -c v.kill \$(touch x); b"
	ctl --dump "$text" "$pid" | is 'pid|action|result' "$pid|dump|ok"
	exits 0 calltree2tsv -f function,calls "callgrind.out.$pid.1"
	grep -e ^handle_request -e ^start_up out | is 'handle_request|1'
	grep -qF "Trigger: dump $text" "callgrind.out.$pid.1"
	[ ! -e x ] || fail 'a shell ran the text'
	ctl -d "$pid" | is 'pid|action|result' "$pid|dump|ok"
}

check '-k ends the run, and its profile is on disk'
run() {
	start ./server spin
	ctl -k "$pid" | is 'pid|action|result' "$pid|kill|ok"
	calltree2tsv -f function,calls "callgrind.out.$pid.1" | grep ^start_up | is 'start_up|1'
	refuses 'no such process' ctl -s "$pid"
}

check 'with instrumentation off the cells are empty, and a warning says why'
run() {
	start --instr-atstart=no ./server spin
	exits 0 ctl -s "$pid"
	tail -n 1 out | is "$pid|off||||||||"
	says 'instrumentation is off' '-i on'
	ctl -b -e Ir "$pid" | is 'pid|thread|depth|function|calls|Ir' "$pid|||||"
	ctl -i on "$pid" | is 'pid|action|result' "$pid|instr|ok"
	equal "$(ctl -s "$pid" | cells instrumentation)" on
	exits 0 ctl --instr=off "$pid"
	equal "$(ctl -s "$pid" | cells instrumentation)" off
}

check 'a run that was started under another user name and host name is reached'
run() {
	export LOGNAME=some-on-one HOST=far-off
	start ./server spin
	export LOGNAME=me HOST=here
	equal "$(ctl -s "$pid" | cells instrumentation)" on
}

check 'a stopped run is explained, the others answer, and it answers once resumed'
run() {
	start ./server spin
	first=$pid
	kill -STOP "$first"
	eventually grep -q ') T ' "/proc/$first/stat"
	start ./server
	refuses "resume it with kill -CONT $first" ctl -z "$first" "$pid"
	is 'pid|action|result' "$pid|zero|ok" <out
	kill -CONT "$first"
	exits 0 ctl -z "$first"
}

check 'stale FIFOs are no run, even when their pid is in use again'
run() {
	start ./server
	kill -KILL "$pid"
	wait "$pid" || :
	refuses 'no such process; FIFOs that it left are stale' ctl -s "$pid"
	sleep 60 &
	end_with_case $!
	mkfifo "$TMPDIR/p-from-vgdb-to-$!-by-a-on-b"
	refuses 'not a run of Callgrind' ctl -s $!
	refuses 'no process can have the pid' ctl 99999999999
}

check 'another tool, and --vgdb=no, are told apart'
run() {
	start --tool=none ./server
	refuses 'runs the tool none; start it with valgrind --tool=callgrind' ctl -s "$pid"
	start --vgdb=no ./server
	refuses 'if it has --vgdb=no, start it again without' ctl -s "$pid"
}

check 'a second client is told of the first, and a lost shared file is named'
run() {
	start ./server
	mkfifo hold
	exec 4<>hold
	vgdb --vgdb-prefix="$TMPDIR/p" --pid="$pid" --max-invoke-ms=0 <hold >first.log 2>&1 &
	end_with_case $!
	eventually grep -q " $! " /proc/locks
	refuses 'another vgdb or gdb is connected' ctl -s "$pid"
	rm "$TMPDIR/p-shared-mem-"*
	refuses "cannot open the shared file" ctl -s "$pid"
}

check 'a run that is not woken times out, and answers a later request'
run() {
	start ./server
	eventually grep -q ') S ' "/proc/$pid/stat"
	sleep 0.3
	fake_vgdb "exec $(command -v vgdb) --max-invoke-ms=0 \"\$@\""
	refuses 'no answer in time' capped 4096 5 callgrindctl --vgdb-prefix="$TMPDIR/p" \
		--timeout 0.3 -z "$pid"
	rm bin/vgdb
	exits 0 ctl -z "$pid"
}

check 'each other way in which vgdb fails says what to do'
run() {
	start ./server
	fake_vgdb 'echo "error attach main pid 1" >&2; exit 1'
	refuses 'may not wake it through ptrace' ctl -s "$pid"
	fake_vgdb 'echo "vgdb error: no FIFO found matching pid 1" >&2; exit 1'
	refuses 'its FIFOs are gone' ctl -s "$pid"
	fake_vgdb "echo \"command 'zero' not recognised\""
	refuses "does not know Callgrind's commands" ctl -z "$pid"
	fake_vgdb 'echo "something new" >&2; exit 1'
	refuses 'vgdb failed with "something new"' ctl -z "$pid"
	fake_vgdb 'exit 0'
	refuses 'no answer in time' ctl --timeout 0.1 -k "$pid"
	# shellcheck disable=SC2016 # for the script
	fake_vgdb 'echo $$ >vgdb.pid; trap "" TERM; exec sleep 60'
	refuses 'no answer in time' ctl --timeout 0.3 -z "$pid"
	[ ! -e "/proc/$(cat vgdb.pid)" ] || fail 'vgdb was left behind'
	refuses "put Valgrind's programs on PATH" \
		env PATH="$BUILD/bin" callgrindctl --vgdb-prefix="$TMPDIR/p" -s "$pid"
}

check 'a run is named by its program, but not by a part of that or by an argument'
run() {
	mine=server$$
	mkdir 'my bin'
	cc "$FIXTURES/callgrindctl/server.c" -o "my bin/$mine"
	start "./my bin/$mine" spin
	for name in "$mine" "my bin/$mine" 'serv.*[0-9]'; do
		ctl "$name" | cells pid | is "$pid"
	done
	for name in "erver$$" server spin; do
		refuses 'no run has' ctl "$name"
	done
}

check 'a run that is just starting is waited for, but only up to the timeout'
run() {
	command -v valgrind >/dev/null || skip 'no valgrind'
	(sleep 0.5 && exec valgrind -q --tool=callgrind --vgdb-prefix="$TMPDIR/p" sleep 60) &
	pid=$!
	end_with_case "$pid"
	exits 2 ctl --timeout 0.01 -z "$pid"
	ctl --timeout 60 -z "$pid" | is 'pid|action|result' "$pid|zero|ok"
}
