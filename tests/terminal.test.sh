# shellcheck shell=sh
# The table that tsvtop and tsvdiff draw for people: what is cut, dropped and escaped.

# drawn WIDTH COMMAND...: its table, with one blank between columns and without bars.
drawn() {
	columns=$1
	shift
	COLUMNS=$columns "$@" --format table | sed 's/  *#*$//; s/^  *//; s/   */ /g'
}

lay_profile() {
	table 'function|file|calls|self_Ir|incl_Ir' \
		'HIDL::ISensors::a_rather_long_interface::poll::client|/usr/src/a/deep/tree/of/sources/client.cc|1|30|70' \
		'HIDL::ISensors::a_rather_long_interface::poll::server|/usr/src/a/deep/tree/of/sources/server.cc|2|10|20' >t.tsv
}

check 'a name is cut in its middle, and a path from its left'
run() {
	lay_profile
	drawn 60 tsvtop -g function,file t.tsv | sed -n 2,3p |
		is 'HIDL::ISen~oll::client ~/client.cc 1 30 75.00%' \
			'HIDL::ISen~oll::server ~/server.cc 1 10 25.00%'
	table 'where|ticks' '/usr/src/a/deep/tree/main.c|1' | drawn 20 tsvtop | sed -n 2p | is \~'/tree/main.c 1'
}

check 'a cut falls between characters, and keeps the columns aligned'
run() {
	accented=$(printf 'e\314\201')
	table 'name|ticks' '日本語日本語日本語|2' "abcdefghijkl${accented}mnopq|1" >t.tsv
	COLUMNS=18 tsvtop --format table t.tsv | sed -n 2,3p | is '日本~日本語      2' 'abcde~mnopq      1'
}

check 'paths are dropped before figures'
run() {
	lay_profile
	drawn 80 tsvtop t.tsv | sed -n '1p; $p' | is 'function self_Ir incl_Ir percent' \
		'no room for file, calls, cum_percent; --format tsv has all columns'
}

check 'the key, the weight and the status are never dropped'
run() {
	table 'pid|file|name|ticks' '1|/usr/src/main.c|a name of some length|1' >old.tsv
	table 'pid|file|name|ticks' '1|/usr/src/main.c|a name of some length|3' >new.tsv
	drawn 10 tsvtop -g pid,file,name new.tsv | sed -n 2p | is '1 ~.c a ~gth 3'
	drawn 10 tsvdiff -g pid,file,name old.tsv new.tsv | sed -n 2p | is '1 ~.c a ~gth 2 changed'
}

check 'into a pipe, with no COLUMNS, nothing is cut or dropped'
run() {
	name=$(printf 'n%0300d' 0)
	table 'name|file|pid|ticks' "$name|/$name|7|1" >t.tsv
	drawn '' tsvtop t.tsv | is 'name file pid ticks percent cum_percent' \
		"$name /$name 7 1 100.00% 100.00%"
}

check 'what turns text or breaks a line is escaped in tables and messages, but not in TSV'
run() {
	name=$(printf 'a\342\200\250\342\200\251\342\200\252\342\200\256\342\201\246\342\201\251b')
	escaped='a\xe2\x80\xa8\xe2\x80\xa9\xe2\x80\xaa\xe2\x80\xae\xe2\x81\xa6\xe2\x81\xa9b'
	neighbours=$(printf '\342\200\247\342\200\257\342\201\260')
	table 'name|ticks' "$name|3" "$neighbours|1" >t.tsv
	drawn '' tsvtop t.tsv | sed '1d; s/ .*//' | is "$escaped" "$neighbours"
	tsvtop --mask=b -g name t.tsv | cells name | is "${name%b}#" "$neighbours"
	refuses "$escaped" tsvtop -k name t.tsv
}
