#!/bin/sh
# usage: inputs.sh DIR
# Makes the benchmark's inputs that DIR lacks: from real recordings if the corpus lies beside the
# project, else by inventing inputs of about the same sizes.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
maker=$root/../shared/tools/make-bench-inputs
mkdir -p "$1"
cd "$1"

# provide FILE COMMAND...
provide() {
	file=$1
	shift
	[ -f "$file" ] || { "$@" >"$file.part" && mv "$file.part" "$file"; }
}

invent_rows() {
	awk 'BEGIN {
		print "ts_ns\ttid\tname\tdur_ns"
		for (i = 0; i < 5000000; i++)
			printf "283%011.0f\t%d\tChoreographer#doFrame part %d\t%d\n", i * 9973,
			    500 + rand() * 5000, 3000 * rand() ^ 3, 1000 + 3e7 * rand() ^ 6
	}'
}

invent_keys() {
	awk 'BEGIN {
		print "name\tdur_ns"
		for (i = 0; i < 5000000; i++)
			printf "Choreographer#doFrame %d\t%d\n", i * 7 % 3000001, 1000 + 3e7 * rand() ^ 6
	}'
}

# invent_runs SEED: ten runs of 100,000 keys, each of which varies by 5%.
invent_runs() {
	awk -v seed="$1" 'BEGIN {
		srand(seed)
		print "source\tname\tself_ns"
		for (i = 0; i < 1000000; i++)
			printf "run%d.pftrace\tslice %d\t%d\n", i / 100000, i % 100000, 1e6 + 17e4 * rand()
	}'
}

# A million stacks of 12 frames that share only the first two, with four million distinct names.
invent_stacks() {
	awk 'BEGIN {
		print "stack\tself_ns"
		for (i = 0; i < 1000000; i++) {
			printf "main;pool %d;task %d", i % 7, i * 7919 % 1000003
			for (depth = 3; depth < 12; depth++)
				printf ";render::Pass%d::f", depth % 3 ? rand() * 5000 : i * 12 + depth
			printf "\t%d\n", 1 + 1e6 * rand() ^ 8
		}
	}'
}

# Stacks of one frame, just past a power of two: the most that a frame can cost.
invent_frames() {
	awk 'BEGIN {
		print "stack\tself_ns"
		for (i = 0; i < 2100000; i++)
			printf "frame %d\t%d\n", i * 7919 % 2100001, 1 + 1e6 * rand() ^ 8
	}'
}

shuffled() {
	head -n 1 rows.tsv
	sed 1d rows.tsv | shuf --random-source=rows.tsv
}

# Every 50th row as a window of 20 ms on its thread, and one that spans all the others.
windows() {
	awk -F '\t' -v OFS='\t' 'NR == 1 { print "ts_ns", "dur_ns", "tid" }
		NR == 2 { print $1, "9000000000000", $2 }
		NR % 50 == 0 { print $1, 20000000, $2 }' rows.tsv
}

# As Chrome writes: a thread's events together, each task with a slice inside it.
invent_json() {
	awk 'function slice(ts, dur, name) {
		printf "{\"args\":{\"src_file\":\"components/service/display/scheduler_%d.cc\",", rand() * 90
		printf "\"src_func\":\"ScheduleBeginFrameDeadline\",\"src_line\":%d},", rand() * 900
		printf "\"cat\":\"toplevel\",\"dur\":%d,\"name\":\"%s\",\"ph\":\"X\",", dur, name
		printf "\"pid\":%d,\"tdur\":%d,\"tid\":%d,", 7000 + tid % 5, dur / 2, 7100 + tid
		printf "\"ts\":%d,\"tts\":%d},\n", ts, ts / 9000
	}
	BEGIN {
		print "{\"traceEvents\":["
		for (i = 0; i < 195000; i++) {
			tid = int(i / 100) % 50
			slice(clock[tid] += 1000 + int(rand() * 400000), 900, "ThreadControllerImpl::RunTask")
			slice(clock[tid] + 9, rand() * 800, "Receive mojo message " int(rand() * 300))
		}
		print "{}]}"
	}'
}

# The events of trace.json ten times, each time in processes of their own.
tenfold() {
	echo '['
	for lap in 1 2 3 4 5 6 7 8 9 10; do
		sed -n "/^{\"args.*},\$/s/\"ph\":\".\",\"pid\":/&$lap/p" trace.json
	done
}

# As DevTools records: among the other events, chunks of 100 samples on a tree of 3,000 nodes.
invent_devtools() {
	invent_json | awk 'function chunk(    k) {
		printf "{\"args\":{\"data\":{\"cpuProfile\":{\"nodes\":["
		for (k = 0; k < 10 && nodes < 3000; k++) {
			printf "%s{\"callFrame\":{\"functionName\":\"render%d\",", k ? "," : "", ++nodes % 700
			printf "\"lineNumber\":%d,\"url\":\"app.js\"},", nodes % 700
			printf "\"id\":%d,\"parent\":%d}", nodes, nodes * 0.9
		}
		printf "],\"samples\":[1"
		for (k = 1; k < 100; k++)
			printf ",%d", 1 + rand() * (nodes - 1)
		printf "]},\"timeDeltas\":[125"
		for (k = 1; k < 100; k++)
			printf ",%d", 120 + rand() * 40
		print "]}},\"id\":\"0x1\",\"name\":\"ProfileChunk\",\"ph\":\"P\",\"pid\":7,\"tid\":9,\"ts\":1},"
	}
	{ print }
	NR == 1 { print "{\"id\":\"0x1\",\"name\":\"Profile\",\"ph\":\"P\",\"pid\":7,\"tid\":7,\"ts\":1}," }
	NR % 70 == 2 { chunk() }'
}

# invent_profile BLOCKS FUNCTIONS LINES NAME_LENGTH
invent_profile() {
	awk -v blocks="$1" -v functions="$2" -v lines="$3" -v width="$4" '
		function name(id) {
			return "(" id ")" (named[id]++ ? "" : sprintf(" f%0" width "d", id))
		}
		BEGIN {
			print "events: Ir Dr\nfl=(1) main.c"
			for (b = 0; b < blocks; b++) {
				print "fn=" name(b % functions) "\n1 " int(rand() * 900) " 8"
				for (i = 1; i < lines; i++)
					print "+" int(rand() * 9), int(rand() * 90), i % 3
				print "cfn=" name((b + 1) % functions) "\ncalls=1 0\n1 40 8\n"
			}
		}'
}

# invent_pftrace FRAMES
invent_pftrace() {
	awk -v frames="$1" -f "$root/tests/tools/scroll.awk" | python3 "$root/tests/tools/as-packets.py" 1 |
		python3 "$root/tests/tools/pftrace.py"
}

# Ten times the events of trace.pftrace, over ten times its duration. Only times are shifted, since
# the frames' tokens would outgrow their bytes.
long_pftrace() {
	if [ -f "$maker" ]; then
		python3 -c 'import runpy, sys
del sys.argv[0]
repeat = runpy.run_path(sys.argv[0])["trace_pftrace"]
find = repeat.__globals__["numbers_to_shift"]
repeat.__globals__["numbers_to_shift"] = lambda *packet: (n for n in find(*packet) if n[1] == 10**10)
repeat(sys.stdout.buffer, 510)' "$maker" .
	else
		invent_pftrace 400000
	fi
}

# Ten copies at the same times, so ten times as many bundles are open at once.
overlay() {
	cat "$1" "$1" "$1" "$1" "$1" "$1" "$1" "$1" "$1" "$1"
}

# The text of perf script: 2,000 distinct stacks of up to 60 frames.
invent_samples() {
	awk 'BEGIN {
		for (i = 0; i < 30000; i++) {
			printf "worker  4100 %d.%06d:     250000 cpu-clock: \n", 900 + i / 4000, i % 4000 * 250
			for (depth = 20 + i % 40; depth > 0; depth--) {
				n = (i % 2000 * depth) % 1600
				printf "\t%16x render::Pass%d::draw(Canvas&, int)+0x1c (/usr/lib/librender.so)\n", n * 64, n
			}
			print ""
		}
	}'
}

invent_map() {
	awk 'BEGIN {
		print "ffffffff81000000 T _stext"
		for (i = 0; i < 87500; i++)
			printf "ffffffff81%06x t kernel_function_%d\n", i * 160, i
		printf "ffffffff81%06x T _etext\n", i * 160
	}'
}

# Step 4, and a tick in the middle of every 80th function.
invent_ticks() {
	python3 -c 'import array, sys
counters = array.array("I", [4]) + array.array("I", [0]) * 3500000
for i in range(20, 3500000, 3200):
    counters[i] = 1 + i % 7
counters.tofile(sys.stdout.buffer)'
}

# 10,000 small files: traces, profiles, and text that has to pass through every test.
invent_small_files() {
	mkdir -p small-files
	for file in systrace2tsv/markers.txt systrace2tsv/events.json stacks2tsv/before.txt \
		calltree2tsv/callgrind.out calltree2tsv/demo.c; do
		# shellcheck disable=SC2016 # for the inner shell
		seq -f "small-files/%g-${file#*/}" 2000 |
			xargs -n 500 sh -c 'tee "$@" <"$0"' "$root/fixtures/$file" >/dev/null
	done
}

# invent_archive COUNT: an empty file with the name of a trace is planned like any input.
invent_archive() {
	mkdir -p "archive$1"
	seq -f "archive$1/nightly-run-%g.trace" "$1" | xargs touch
}

if [ -f "$maker" ]; then
	python3 "$maker" .
fi
provide trace.html awk -v frames=28000 -f "$root/tests/tools/scroll.awk"
provide trace.html.gz gzip -c trace.html
provide trace.pftrace invent_pftrace 40000
provide trace.pftrace.gz gzip -c trace.pftrace
provide long.pftrace long_pftrace
provide tenfold.pftrace overlay trace.pftrace
provide trace.json invent_json
provide trace.json.gz gzip -c trace.json
provide tenfold.json tenfold
provide devtools.json invent_devtools
provide rows.tsv invent_rows
provide shuffled.tsv shuffled
provide keys.tsv invent_keys
provide old-keys.tsv awk 'NR <= 2500001' keys.tsv
provide new-keys.tsv awk 'NR == 1 || NR > 2500001' keys.tsv
provide old-runs.tsv invent_runs 1
provide new-runs.tsv invent_runs 2
provide decimals.tsv sed -E 's/([0-9])([0-9]{3})$/\1.\2/' rows.tsv
provide stacks.tsv invent_stacks
provide frames.tsv invent_frames
provide windows.tsv windows
provide xdebug.out invent_profile 2500000 30 1 12
provide callgrind.out invent_profile 70000 70000 45 500
provide perf.txt invent_samples
provide tenfold.txt cat perf.txt perf.txt perf.txt perf.txt perf.txt perf.txt perf.txt perf.txt \
	perf.txt perf.txt
provide System.map invent_map
provide profile.raw invent_ticks
[ -d small-files ] || invent_small_files
invent_archive 2000
invent_archive 10000
