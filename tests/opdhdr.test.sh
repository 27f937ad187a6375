# shellcheck shell=sh
# opdhdr2tsv on sample files and sessions.

ARCHIVE=$FIXTURES/opdhdr2tsv/oprofile_data.tar.gz
EVENTS=$FIXTURES/opdhdr2tsv/events
SPEC=CYCLES.100000.0.all.all.all
APP='s/samples/current/{root}/bin/app/{dep}'
unset OPROFILE_EVENTS_DIR

# sample PATH ARGUMENT...: a file of release 1.4.0 and a Core 2.
sample() {
	sample_path=$1
	shift
	mkdir -p "${sample_path%/*}"
	mksample 1.4.0 x86_64 cpu_type=32 period=100000 "$@" >"$sample_path"
}

# shown COLUMNS ARGUMENT...: those columns, without the header.
shown() {
	opdhdr2tsv --no-header -f "$@"
}

check 'every release on every machine gives the same fields'
run() {
	for release in 0.9.2 0.9.3 0.9.7 0.9.8 1.4.0; do
		for machine in x86_64 i386 arm ppc32 s390x; do
			for pair in 1300000014:0 1300000014:1 0:1 0:0; do
				mksample "$release" "$machine" cpu_type=3 event_code=0x76 unit_mask=0x81c00100 \
					period=5000 is_kernel=1 speed=2210.125 mtime="${pair%:*}" \
					cg_to_is_kernel="${pair#*:}" anon_start=0x7f12a4000000 \
					cg_to_anon_start=0xb7f00000 0x10:5 0x20:7 >"$release-$machine-$pair"
			done
		done
	done
	shown cpu_name,event_code,unit_mask,period,is_kernel,mhz,anon_start,cg_to_anon_start,samples . |
		uniq | is 'i386/athlon|0x76|0x81c00100|5000|1|2210.125|0x7f12a4000000|0xb7f00000|12'
	shown path,mtime,cg_to_is_kernel . >got
	equal "$(wc -l <got)" 100
	awk -F '[-:\t]' '$3 != $5 + 0 || $4 != $6' got | same /dev/null
	shown byte_order,version 0.9.7-*-0:0 |
		is 'little|0x11' 'little|0x11' 'big|0x11' 'big|0x11' 'little|0x11'
	shown header_size "$FIXTURES/opdhdr2tsv/layouts" | is 72 64 80 76 88 88 80 88 64 72
}

check 'a session gives the same rows as a directory, an archive and a pipe'
run() {
	tar -xzf "$ARCHIVE"
	exits 0 opdhdr2tsv oprofile_data
	silent
	cut -f 1-5,11-13,17 out | is 'session|app|image|callee|event|samples|arcs|is_kernel|mtime' \
		'current|/usr/bin/render|[vdso] (tgid:4711 range:0x7ffc1000-0x7ffc2fff)||CYCLES|15||0|' \
		'current|/usr/bin/render|/no-vmlinux||CYCLES|95||1|' \
		'current|/usr/bin/render|/lib/libm.so.6||CYCLES|250||0|1690000000' \
		'current|/usr/bin/render|/usr/bin/render||CYCLES|640||0|1700000000' \
		'current|/usr/bin/render|/usr/bin/render|/lib/libm.so.6|CYCLES||230|0|1700000000'
	opdhdr2tsv "$ARCHIVE" | same out
	gzip -dc "$ARCHIVE" | xz | opdhdr2tsv | same out
	cut -f 1-20 out >expected
	gzip -r oprofile_data
	opdhdr2tsv oprofile_data | cut -f 1-20 | same expected
}

check 'samples and arcs stay apart, in key order, with repeated keys added in 64 bits'
run() {
	sample "$APP/{root}/a/E.1.0.7.8.0" 0x20:4294967295 0xffffffff81000000:1 0x10:3 0x20:2
	sample "$APP/{root}/a/{cg}/{kern}/k/E.1.0.7.8.0" 0x1000000020:6
	opdhdr2tsv -t samples s | is 'app|image|event|tgid|tid|cpu|offset|samples' \
		'/bin/app|/a|E|7|8|0|0x10|3' '/bin/app|/a|E|7|8|0|0x20|4294967297' \
		'/bin/app|/a|E|7|8|0|0xffffffff81000000|1'
	opdhdr2tsv -t arcs s | is 'app|image|callee|event|from_offset|to_offset|arcs' \
		'/bin/app|/a|/k|E|0x10|0x20|6'
	shown keys,samples,arcs s | is '3|4294967301|' '1||6'
}

check 'a table larger than the read buffer is read whole'
run() {
	# shellcheck disable=SC2046 # a list of words
	mksample 0.9.7 i386 $(seq 30000 | sed 's/$/:2/') | shown keys,samples | is '30000|60000'
}

check 'paths may hold odd names, old anonymous regions and negative masks'
run() {
	sample "$APP/{anon}/1.0x10.0x20/E.1.-2147483648.all.all.all"
	sample "$APP/{anon:/dev/zero (deleted)}/1.0x10.0x20/$SPEC"
	sample "$APP/{root}/a${TAB}b.1/{root}/c/$SPEC"
	shown image s 2>err | is '/dev/zero (deleted) (tgid:1 range:0x10-0x20)' \
		'anon (tgid:1 range:0x10-0x20)' '/a\tb.1/{root}/c'
}

check 'a file with a plain path, or standard input, still gives its header'
run() {
	sample ./plain 1:2
	sample "$APP/{what}/$SPEC" 1:3
	cp plain piped
	shown session,app,event,period,samples,path plain - <piped |
		is '|||100000|2|plain' '|||100000|2|\-'
	shown image,event,samples s | is '|CYCLES|3'
}

check 'only the current session is walked, unless another is asked for or entered'
run() {
	tar -xzf "$ARCHIVE"
	equal "$(opdhdr2tsv oprofile_data/samples/ | total samples)" 1000
	equal "$(opdhdr2tsv --session all "$ARCHIVE" | total samples)" 1900
	shown session,samples --session previous "$ARCHIVE" | is 'previous|900'
	shown session,samples oprofile_data/samples/previous | is 'previous|900'
	for inside in . '{root}' '{root}/usr/bin/render/{dep}/{root}'; do
		(cd "oprofile_data/samples/previous/$inside" && shown session,image .) |
			is 'previous|/usr/bin/render'
	done
	refuses 'choose from current, previous' opdhdr2tsv --session old "$ARCHIVE"
	rm -r oprofile_data/samples/current
	refuses 'has no session "current"' opdhdr2tsv oprofile_data
}

check 'a walk opens no FIFO, follows no link loop and skips what is no sample file'
run() {
	sample "$APP/{root}/a/$SPEC" 1:2
	mkfifo s/opd_pipe "$APP/{root}/a/FIFO.1.0.all.all.all"
	ln -s .. s/samples/up
	ln -s self s/self
	: >s/lock
	mkdir "$APP/{anon:anon}"
	printf '\177ELF' >"$APP/{anon:anon}/77.jo"
	exits 0 capped 256 10 opdhdr2tsv -f samples s
	is samples 2 <out
}

check 'several events get a warning, and -e chooses'
run() {
	sample "$APP/{root}/a/$SPEC" 1:2
	sample "$APP/{root}/a/MISSES.5.0.all.all.all" 1:3
	exits 0 opdhdr2tsv s
	says 'several events (CYCLES, MISSES)'
	exits 0 opdhdr2tsv -e misses -f samples s
	silent
	is samples 3 <out
	exits 0 opdhdr2tsv -e NONE s
	says 'no event "NONE"; the input has CYCLES, MISSES'
}

check 'an empty table says why'
run() {
	sample "$APP/{root}/a/$SPEC"
	exits 0 opdhdr2tsv -t samples s
	says 'hold no samples'
	exits 0 opdhdr2tsv -t arcs s
	says 'no arcs'
	sample "$APP/{root}/b/{cg}/{root}/b/$SPEC" 1:1
	exits 0 opdhdr2tsv -t samples "$APP/{root}/b"
	says 'try -t arcs'
}

check 'a processor is looked up by version and number, and its speed is always MHz'
run() {
	mksample 0.9.8 x86_64 cpu_type=69 speed=3501000 >a
	mksample 1.4.0 x86_64 cpu_type=69 speed=2445.414 >b
	mksample 1.4.0 x86_64 cpu_type=83 >c
	mksample 1.4.0 x86_64 cpu_type=500 speed=nan >d
	exits 0 shown cpu_name,mhz,cpu_text a b c d
	silent
	tr '|' '!' <out | is \
		'i386/sandybridge|3501|CPU: Intel Sandy Bridge microarchitecture, speed 3501 MHz (estimated)' \
		'x86-64/generic|2445.414|CPU: AMD64 generic, speed 2445.41 MHz (estimated)' \
		'arm/armv7-ca17!s390/z13||CPU: ARM Cortex-A17!IBM z13' '||'
}

# described NAME CODE MASK TEXT
described() {
	sample "./$1.1.0.all.all.all" event_code="$2" unit_mask="$3"
	shown event_text --events-dir "$EVENTS" "$1.1.0.all.all.all" | is "$4"
}

check 'an event is described by its name, and a mask by its value and flags'
run() {
	mask='with a unit mask of'
	misses="Counted MISSES events (Cache misses: all (see #2)) $mask"
	described MISSES 0x2e 0x40 "$misses 0x40 (Last level) count 100000"
	described MISSES 0x2e 0 "$misses 0x00 (multiple flags) count 100000"
	described RENAMED 0x2e 2 "$misses 0x02 (Stores) count 100000"
	described GONE 0x99 0 'Unknown event'
	for case in '0x01:All of them' 0x02:fused '0x1c00100:Cycles with none' '0x1c00000:Cycles with none' \
		'0x6c0800:Starts of lulls' '0x6c0000:multiple flags' '0x04:Starts of bursts'; do
		described uops 0xe "${case%:*}" "Counted uops events () $mask ${case%:*} (${case#*:}) count 100000"
	done
}

check 'timer and rtc have their own wording, and missing event files get a warning'
run() {
	mkdir rtc
	echo 'event:0 um:zero name:RTC_INTERRUPTS : Interrupts' >rtc/events
	: >rtc/unit_masks
	mksample 0.9.7 arm cpu_type=4 >a
	mksample 0.9.7 arm cpu_type=5 period=1024 >b
	sample ./c
	export OPROFILE_EVENTS_DIR=.
	exits 0 shown event_text a b c c
	is 'Profiling through timer interrupt' 'Counted RTC_INTERRUPTS events (Interrupts) count 1024' '' '' <out
	equal "$(grep -c 'no event files for i386/core_2' err)" 1
	refuses 'takes a directory' opdhdr2tsv --events-dir absent a
}

check 'event files that loop, nest too deep or hold bad lines do no harm'
run() {
	cp -R "$EVENTS" events
	sample ./file event_code=0x3c
	echo include:i386/core_2 >>events/demo/base/events
	exits 0 capped 256 10 opdhdr2tsv -f event_text --events-dir events file
	grep -q 'Counted CYCLES' out
	printf '%s\n' 'event:zz name:BAD' include:absent include:1 >>events/demo/base/events
	for level in 1 2 3 4 5 6 7 8 9; do
		mkdir "events/$level"
		echo include:$((level + 1)) >"events/$level/events"
	done
	refuses 'events:5: "event:zz name:BAD"' opdhdr2tsv -f event_text --events-dir events file
	says 'absent/events' 'limit of 8'
}

check '--xml writes the processor and each event once'
run() {
	sample "$APP/{root}/a/M&M.7.3.all.all.3" speed=2400 period=7 unit_mask=3
	sample "$APP/{root}/b/$SPEC"
	sample "$APP/{root}/c/$SPEC"
	sample ./nameless event_code=0x3c
	opdhdr2tsv --xml --events-dir "$EVENTS" s nameless | is '<?xml version="1.0" encoding="UTF-8"?>' \
		'<profile cputype="i386" processor="core_2" separatedcpus="4" mhz="2400.00">' ' <setup>' \
		'  <eventsetup id="0" eventname="CYCLES" unitmask="0" setupcount="100000"/>' \
		'  <eventsetup id="1" eventname="M&amp;M" unitmask="3" setupcount="7"/>' ' </setup>' '</profile>'
	mksample 0.9.7 arm cpu_type=4 >timer
	opdhdr2tsv --xml timer | sed -n '2p;4p' |
		is '<profile cputype="timer" mhz="0.00">' '  <timersetup rtcinterrupts="0"/>'
	mksample 1.4.0 arm cpu_type=500 | exits 0 opdhdr2tsv --xml
	says 'has no known name'
	refuses 'another processor' opdhdr2tsv --xml s timer
	refuses 'writes no table' opdhdr2tsv --xml -t samples s
}

check '--check compares each image with the file under the root'
run() {
	mkdir -p root/proc
	touch -d @1000 root/same root/newer root/undated root/7.jo root/proc/kallsyms
	for image in same:1000 gone:1000 undated:0 7.jo:0 proc/kallsyms:5; do
		sample "$APP/{root}/${image%:*}/$SPEC" mtime="${image#*:}"
	done
	sample "$APP/{anon:anon}/7.0x1.0x2/$SPEC"
	exits 0 opdhdr2tsv --check=root/ -f image s
	is 'image|mtime_check' 'anon (tgid:7 range:0x1-0x2)|unknown' '/7.jo|unknown' '/gone|missing' \
		'/proc/kallsyms|unknown' '/same|ok' '/undated|unknown' <out
	says 'root/gone: ' 'root/undated: '
	equal "$(wc -l <err)" 2
	sample "$APP/{root}/newer/$SPEC" mtime=999 1:1
	sample "$APP/{root}/newer/CYCLES.1.0.all.all.1" mtime=999
	exits 1 opdhdr2tsv --check=root -t samples s
	equal "$(grep -c 'root/newer: .*has changed' err)" 1
	sample "t/current/{root}/a/{dep}/{root}$PWD/root/newer/$SPEC" mtime=999
	exits 1 opdhdr2tsv --check t
	exits 0 opdhdr2tsv -f mtime_check t
	is mtime_check changed <out
}

check 'files of one image and session that disagree get a warning, and fail --check'
run() {
	for field in mtime is_kernel; do
		sample "$APP/{kern}/k/CYCLES.1.0.all.all.0"
		sample "$APP/{kern}/k/CYCLES.1.0.all.all.1" "$field=1"
		exits 0 opdhdr2tsv s
		says "disagree on $field"
		exits 1 opdhdr2tsv --check=. s
	done
	exits 0 opdhdr2tsv --session all "$ARCHIVE"
	silent
}

check 'a cut file gives what is sound, and --lenient forgives it'
run() {
	sample ./whole 1:5 2:6 3:7
	head -c 160 whole >in-nodes
	head -c 200 whole >after-nodes
	cat whole whole >long
	refuses 'cut short: 160 bytes' opdhdr2tsv -f samples,period in-nodes after-nodes long whole
	says 'long: is too long'
	is 'samples|period' '|100000' '18|100000' '18|100000' '18|100000' <out
	exits 0 opdhdr2tsv --lenient -t samples -f samples in-nodes
	is samples 5 6 <out
	head -c 500 "$ARCHIVE" >cut.tgz
	refuses 'cut.tgz' opdhdr2tsv cut.tgz
}

check 'an empty or zeroed file in a session is not skipped in silence'
run() {
	sample "$APP/{root}/a/$SPEC" 1:2
	: >"$APP/{root}/a/EMPTY.1.0.all.all.all"
	head -c 2664 /dev/zero >"$APP/{root}/a/ZERO.1.0.all.all.all"
	tar -cf s.tar s
	for operand in s s.tar; do
		refuses 'is an empty sample file' opdhdr2tsv "$operand"
		says 'ZERO.1.0.all.all.all: byte 0'
		equal "$(total samples <out)" 2
	done
}

check 'every cut gets an error, and every changed header byte a row or an error'
run() {
	for layout in 0.9.7-ppc32 1.4.0-i386; do
		mkdir "$layout"
		(cd "$layout" && mkdamaged "$FIXTURES/opdhdr2tsv/layouts/$layout" 120)
		exits 2 capped 256 20 opdhdr2tsv -t samples "$layout"/cut-*
		equal "$(cut -d : -f 2 err | sort -u | wc -l)" "$(wc -c <"$FIXTURES/opdhdr2tsv/layouts/$layout")"
		exits 2 capped 256 20 opdhdr2tsv -f +keys,cpu_text "$layout"/changed-*
		says 'unknown version' 'no table follows'
		equal "$({ cells path <out && cut -d : -f 2 err; } | tr -d ' ' | sort -u | wc -l)" 360
	done
}

check 'a descriptor that claims 2^31 nodes allocates nothing for them'
run() {
	{ mksample 1.4.0 x86_64 | head -c 72 && mkprofile little 2147483648 2147483648 0x100; } >huge
	refuses 'cut short' capped 256 10 opdhdr2tsv -t samples huge
}

check 'archives nest 8 deep and no deeper'
run() {
	sample ./0 1:2
	for level in 1 2 3 4 5 6 7 8 9; do
		tar -cf "$level" $((level - 1))
	done
	shown samples 8 | is 2
	refuses 'limit of 8' capped 256 10 opdhdr2tsv 9
}

check 'another kind of file is refused with what reads it'
run() {
	refuses 'read it with profile2tsv' opdhdr2tsv "$FIXTURES/profile2tsv/profile.raw"
	refuses 'holds nothing' opdhdr2tsv "$FIXTURES/profile2tsv"
}

check 'samples that a chosen session lost are mentioned, but not lost frames'
run() {
	sample "$APP/{root}/bin/app/$SPEC" 0x10:5
	mkdir -p s/samples/current/stats/cpu0 s/samples/previous/stats
	printf 7 >s/samples/current/stats/lost_bt_no_mapping
	printf 0 >s/samples/current/stats/lost_no_mapping
	printf 99 >s/samples/previous/stats/lost_kernel
	exits 0 opdhdr2tsv s
	silent
	printf 2153 >s/samples/current/stats/lost_records_by_kernel
	echo 12 >s/samples/current/stats/cpu0/sample_lost_overflow
	tar -czf s.tgz s
	for operand in s s/samples/current/ s.tgz; do
		exits 0 opdhdr2tsv -f samples "$operand"
		is samples 5 <out
		says 'lost_records_by_kernel: warning: the profiler lost 2153 samples' 'lost 12 samples'
		equal "$(wc -l <err)" 2
	done
	exits 0 opdhdr2tsv --session all s
	says 'lost 99 samples'
}
