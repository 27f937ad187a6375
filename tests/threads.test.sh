# shellcheck shell=sh
# Any number of threads gives the same bytes and messages. CI also runs this under ThreadSanitizer.

# alike COMMAND...
alike() {
	TRACETSV_THREADS=1 "$@" >expected 2>messages || echo "exit $?" >>messages
	for count in 2 5; do
		TRACETSV_THREADS=$count "$@" >out 2>err || echo "exit $?" >>err
		cmp expected out
		same messages <err
	done
}

make_inputs() {
	awk -v frames=2500 -f "$ROOT/tests/tools/scroll.awk" | gzip -1 >t.gz
	systrace2tsv -t events t.gz >t.tsv
}

check 'unpacking beside the parser'
run() {
	make_inputs
	alike systrace2tsv t.gz
	equal "$(rows <out)" 20625
	head -c 400000 t.gz >cut.gz
	alike systrace2tsv cut.gz
	says 'cut short' 'exit 2'
	gzip <t.tsv >table.gz
	alike systrace2tsv table.gz
	says 'TSV table'
}

check 'parsing a plain file in blocks'
run() {
	awk -v frames=900 -f "$ROOT/tests/tools/scroll.awk" |
		sed '9000s/$/  <\/script>/; 15000s/^/CPU:0 [LOST 2 EVENTS]\nnoise\n/' >t.html
	alike systrace2tsv -t events -f +line t.html
	equal "$(rows <out)" "$(grep -c ' \[00.\] ' t.html)"
	says 't.html:15001: warning: skipped 1 line' 'lost 2 events'
	alike systrace2tsv -f +line,stack t.html
	head -c 2500000 t.html >cut.html
	alike systrace2tsv -t states cut.html
	says 'cut short'
	yes 'a-1 [0] 1.0: 0: B|1|x' | head -n 90000 >deep.txt
	alike systrace2tsv deep.txt
	says 'deep.txt:65537:'
}

check 'sorting, ranking and selecting'
run() {
	make_inputs
	alike tsvsort -k thread,payload:r t.tsv
	alike tsvsort -u -S 5M -k payload t.tsv
	alike tsvtop -k cpu t.tsv
	alike tsvtop -g payload --mask -k ts_ns:p90 -A ts_ns:mean,payload:distinct -n 0 t.tsv
	alike tsvwhere -e 'payload~Frame' -e 'cpu>0' t.tsv
	equal "$(rows <out)" 2500
}

check 'of several faults, the first is reported'
run() {
	make_inputs
	awk -v OFS='\t' -F '\t' 'NR > 30000 && NR % 1000 == 0 { $2 = NR ",5" } 1' t.tsv >bad.tsv
	alike tsvtop -k cpu bad.tsv
	says 'bad.tsv:31000:'
	alike tsvsort -k cpu bad.tsv
	says 'bad.tsv:31000: warning'
	alike tsvwhere 'cpu>0' bad.tsv
	says 'bad.tsv:31000:'
}
