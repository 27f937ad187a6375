# shellcheck shell=sh
# opdhdr2tsv on opreport -X.

REPORT=$FIXTURES/opdhdr2tsv/report.xml

is_report() {
	is 'app|image|symbol|file|line|event|tgid|tid|cpu|samples' \
		'/usr/bin/render|/usr/bin/render|trace_ray|ray.cc|41|CYCLES|||0|500' \
		'/usr/bin/render|/usr/bin/render|trace_ray|ray.cc|41|CYCLES|||1|100' \
		'/usr/bin/render|/usr/bin/render|shade<float>|shade.h|7|CYCLES|||1|40' \
		'/usr/bin/render|/lib/libm.so.6|sqrt|||CYCLES|||0|250'
}

# report ELEMENT...: a document with one symbol, f.
report() {
	printf '%s\n' '<profile schemaversion="3.0">' "$@" \
		'<symboltable><symboldata id="0" name="f"/></symboltable></profile>'
}

check "only a symbol's own counts are rows, not those of binaries, modules or arcs"
run() {
	exits 0 opdhdr2tsv "$REPORT"
	silent
	is_report <out
}

check 'a report may be compressed, in UTF-16, with CRLF or after remarks'
run() {
	gzip <"$REPORT" | opdhdr2tsv | is_report
	sed 's/$/\r/;1s/?>/encoding="UTF-16"?>/' "$REPORT" | iconv -t UTF-16 | opdhdr2tsv | is_report
	{ echo 'Using /var/lib/oprofile/samples/' && cat "$REPORT"; } | exits 0 opdhdr2tsv
	says 'skipped 1 line before'
	is_report <out
}

check 'processes, threads and classes give tgid, tid and event'
run() {
	report '<setup><eventsetup id="0" eventname="A"/><eventsetup id="1" eventname="B"/></setup>' \
		'<classes><class name="c0" event="0"/><class name="c1" event="1" cpu="all"/></classes>' \
		'<process pid="7" name="/p"><count>9</count><thread tid="8"><module name="/m">' \
		'<symbol idref="0"><count class="c0">4</count><count class="c1">5</count></symbol>' \
		'</module></thread></process>' >in.xml
	exits 0 opdhdr2tsv --no-header in.xml
	says 'several events'
	is '/p|/m|f|||A|7|8||4' '/p|/m|f|||B|7|8||5' <out
	opdhdr2tsv -e B -f samples in.xml | is samples 5
	report '<setup><timersetup rtcinterrupts="0"/></setup>' \
		'<binary name="/b"><symbol idref="0"><count class="">3</count></symbol></binary>' |
		opdhdr2tsv -f event,samples | is 'event|samples' 'TIMER|3'
}

check 'bytes that XML forbids, which opreport copies into names, survive'
run() {
	name=$(printf 'caf\351\001 \303\251\364\217\270\201\364\200\200\200')
	sed "s/sqrt/$name\\&#233;/" "$REPORT" | exits 0 opdhdr2tsv -f symbol
	tail -n 1 out | is "$(printf 'caf\\xe9\\x01 \303\251\364\217\270\201\364\200\200\200\303\251')"
}

check 'in a walk, sample files come before reports'
run() {
	mkdir dir
	cp "$REPORT" dir/a.xml
	echo '<project><profile id="other"/></project>' >dir/pom.xml
	opdhdr2tsv dir | is_report
	refuses 'is not an OProfile' opdhdr2tsv dir/pom.xml
	cp "$FIXTURES/opdhdr2tsv/layouts/1.4.0-i386" dir/b
	exits 0 opdhdr2tsv -f samples dir
	is samples 42 <out
	says 'dir/a.xml: ' '-t symbols'
	opdhdr2tsv -t symbols dir | is_report
	refuses 'holds no symbols' opdhdr2tsv dir/a.xml dir/b
	refuses 'only the table symbols' opdhdr2tsv -t samples dir/a.xml
	refuses 'holds no symbols' opdhdr2tsv -t symbols "$FIXTURES/opdhdr2tsv/layouts"
	refuses 'needs sample files' opdhdr2tsv --check -t symbols dir
}

check 'a report without symbols says so'
run() {
	report '<setup><eventsetup id="0" eventname="A"/></setup>' | exits 0 opdhdr2tsv
	says 'no symbol with samples'
}

check 'a bad count or a dangling reference is damage'
run() {
	sed 's/^40</4O</' "$REPORT" >in.xml
	refuses 'in.xml:39: the count "4O"' opdhdr2tsv in.xml
	equal "$(total samples <out)" 850
	sed 's/line="7"/line="x"/;/"sqrt"/d;/name="c1"/d' "$REPORT" >in.xml
	refuses 'the line "x"' opdhdr2tsv in.xml
	says 'the symbol "2" has counts but no definition' 'the class "c1"'
}

check 'no cut of a report passes in silence, and no changed byte does harm'
run() {
	size=$(wc -c <"$REPORT")
	mkdamaged "$REPORT" 500
	rm "cut-$((size - 1))" # which lacks only the last LF
	exits 2 capped 256 20 opdhdr2tsv cut-*
	equal "$(cut -d : -f 2 err | sort -u | wc -l)" $((size - 1))
	exits 2 capped 256 20 opdhdr2tsv changed-*
	gzip <"$REPORT" | head -c 400 | exits 2 opdhdr2tsv
	equal "$(wc -l <err)" 1
}

# Opening the FIFO would block.
check 'an external entity or DTD opens no file, and no entity is expanded'
run() {
	mkfifo other
	for doctype in "SYSTEM '$PWD/other'" "[<!ENTITY e SYSTEM '$PWD/other'>]" \
		"[<!ENTITY % p SYSTEM '$PWD/other'> %p;]" "[<!ENTITY a '77'><!ENTITY e '&a;&a;'>]"; do
		{
			echo "<!DOCTYPE profile $doctype>"
			report '<binary name="/b"><symbol idref="0"><count>&e;</count></symbol></binary>'
		} >in.xml
		exits 2 capped 256 10 opdhdr2tsv in.xml
		same /dev/null <out
	done
	says 'has a DOCTYPE'
}

# nested DEPTH: a document whose elements go that deep.
nested() {
	report "$(seq 2 "$1" | sed 's/.*/<a>/')" "$(seq 2 "$1" | sed 's|.*|</a>|')"
}

check 'XML nests 256 deep and no deeper'
run() {
	nested 256 | exits 0 opdhdr2tsv
	for depth in 257 100000; do
		nested $depth >in.xml
		refuses 'limit of 256' capped 256 10 opdhdr2tsv --lenient in.xml
	done
}
