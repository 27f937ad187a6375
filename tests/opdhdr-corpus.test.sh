# shellcheck shell=sh
# opdhdr2tsv on files that OProfile itself wrote.

CORPUS=$SHARED/corpus/oprofile

unpack_corpus() {
	needs_corpus
	for archive in "$CORPUS"/*.tar.gz; do
		tar -xzf "$archive"
	done
}

# headers OPERAND...: in the form of EXPECTED.tsv.
headers() {
	opdhdr2tsv -q --no-header --session all -f path,version,byte_order,header_size,cpu_type \
		-f event_code,unit_mask,period,is_kernel,mhz,mtime,cg_to_is_kernel,anon_start \
		-f cg_to_anon_start,samples,keys,arcs "$@" |
		awk -F '\t' -v OFS='\t' '{
			sub(/^\.\//, "")
			if ($10 == "") $10 = 0
			if ($11 == "") $11 = 0
			if ($15 == "") $15 = "arcs"; else { $17 = $15; $15 = "samples" }
			print }' | sort
}

check 'every sample file gives its expected header, from archives and from trees'
run() {
	unpack_corpus
	awk -F '\t' -v OFS='\t' 'NR > 1 { if ($10 >= 100000) $10 /= 1000; print }' "$CORPUS/EXPECTED.tsv" |
		cut -f 1-17 | sort >"$TMPDIR/expected"
	headers "$CORPUS"/*.tar.gz | same "$TMPDIR/expected"
	headers . | same "$TMPDIR/expected"
}

check 'offsets and arcs are those that OProfile reads'
run() {
	unpack_corpus
	sed 1d "$CORPUS/OFFSETS.tsv" | sort >expected
	cut -f 1 expected | uniq | tr '\n' '\0' >files
	{
		xargs -0 opdhdr2tsv -qH --no-header -t samples -f offset,samples <files | sed "s/${TAB}[0-9]*\$/$TAB&/"
		xargs -0 opdhdr2tsv -qH --no-header -t arcs -f from_offset,to_offset,arcs <files
	} | sort | same expected
}

check "the line on the processor is opreport's, but for kHz and an ambiguous number"
run() {
	unpack_corpus
	sed 1d "$CORPUS/DESCRIBE.tsv" | cut -f 3 |
		sed 's/3\.\(.01\)e+06/3\1/; s/2\.6e+06/2600/; s/IBM z13/ARM Cortex-A17|&/' >expected
	sed 1d "$CORPUS/DESCRIBE.tsv" | cut -f 1 | tr '\n' '\0' |
		xargs -0 opdhdr2tsv -q --no-header -f cpu_text | same expected
}

check "the line on the event is opreport's, but where that names the wrong event or mask"
run() {
	unpack_corpus
	grep ^lib-1.4.0-lookup "$CORPUS/DESCRIBE.tsv" | cut -f 1,4 | sort | sed \
		-e '/named-extra/s/multiple flags/Cycles with no slot used/' \
		-e '/named-plain/s/Cycles with no slot used/Every slot/' \
		-e '/shadowed/s/SHADOWED events ([^)]*)/LOSER events (Same code and mask as SHADOWED)/' \
		-e '/split-neither/s/SPLIT_LOW events (First/SPLIT_HIGH events (Second/' >expected
	opdhdr2tsv -q --no-header --events-dir "$CORPUS/events-demo" -f path,event_text lib-1.4.0-lookup |
		sort | same expected
}

check 'the images of an oparchive tree pass --check'
run() {
	unpack_corpus
	exits 0 opdhdr2tsv --check=oparchive-1.4.0 oparchive-1.4.0
	cells mtime_check <out | sort -u | is missing ok unknown
}

check 'reports add up to their symbols, and --xml agrees with their setup'
run() {
	needs_corpus
	for case in 1.4.0-basic:722 1.4.0-percpu:860 0.9.8-basic:242 1.4.0-callgraph.callgraph:200; do
		equal "$(opdhdr2tsv "$CORPUS/opreport/operf-${case%:*}.xml" | total samples)" "${case#*:}"
	done
	attributes='(cputype|processor|separatedcpus|mhz|eventname|unitmask|setupcount)="[^"]*"'
	for name in operf-1.4.0-percpu operf-1.4.0-twoevents operf-0.9.8-basic; do
		grep -Eo "$attributes" "$CORPUS/opreport/$name.xml" >expected
		opdhdr2tsv --xml "$CORPUS/$name.tar.gz" | grep -Eo "$attributes" | same expected
	done
}
