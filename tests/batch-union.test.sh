# shellcheck shell=sh
# tsvtop --union, with which tracetsv.mk ranks tables that differ in their columns.

lay_tables() {
	table 'name|ticks' 'a|1' 'name|ticks' >a.tsv
	printf '\357\273\277\r\nsource\tticks\tname\r\nx\t4\tb\r\n' | gzip >b.tsv
	table ticks 2 >c.tsv
	: >empty.tsv
}

check 'a union has every column, and a file leaves empty those that it lacks'
run() {
	lay_tables
	exits 0 tsvtop --union empty.tsv a.tsv b.tsv c.tsv
	cut -f 1-3 out | is 'name|ticks|source' 'b|4|x' '|2|' 'a|1|'
	mv out expected
	table b.tsv c.tsv | tsvtop --union=- a.tsv | same expected
	refuses 'are not those of a.tsv' tsvtop a.tsv b.tsv
	refuses 'are not those of a.tsv' tsvtop a.tsv c.tsv
}

check 'a union refuses a pipe, a missing file, a repeated name and a row of the wrong width'
run() {
	lay_tables
	table ticks 1 | refuses 'reads each table twice' tsvtop --union a.tsv /dev/stdin
	echo gone.tsv | refuses 'gone.tsv: cannot open' tsvtop --union=-
	table 'ticks|ticks' '1|2' >twice.tsv
	refuses twice.tsv:1 tsvtop --union a.tsv twice.tsv
	table 'name|ticks' 'a|1|x' >wide.tsv
	refuses 'wide.tsv:2: 3 cells where the header has 2' tsvtop --union b.tsv wide.tsv
}
