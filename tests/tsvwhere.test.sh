# shellcheck shell=sh

make_table() {
	table 'id|name|dur_ns' '1|\-[a b]|16000000' '2|Draw|15999999' '3|a=b~c|' "4|x$(printf '\377')y\\xff|0x10" \
		'5|10|9007199254740993' >t.tsv
}

# keeps IDS ARGUMENT...
keeps() {
	ids=$1
	shift
	exits 0 tsvwhere "$@" t.tsv
	equal "$(cells id <out | xargs)" "$ids"
}

check 'patterns and = see the decoded text, valid or not'
run() {
	make_table
	keeps 1 -e 'name~^-\[' -e 'dur_ns>=16ms'
	keeps 1 'name=-[a b]'
	keeps 3 'name=a=b~c'
	keeps 4 'name~y'
	keeps '2 4 5' 'name!~b'
	keeps '' name~draw
	keeps 2 -i name~draw
	keeps 2 -i 'name = draw'
	keeps '3 4' 'name>=a'
}

check 'numbers compare by exact value, and an empty cell fails every order'
run() {
	make_table
	keeps 4 dur_ns=1.6e1
	keeps 5 'dur_ns>9007199254740992'
	keeps '2 4' 'dur_ns<0.016s'
	keeps '2 4' 'dur_ns<=15999.999us'
	keeps 3 dur_ns=
	keeps '1 2 3 5' dur_ns!=16
	keeps 5 'name>2'
	says 'is not a number, so it fails'
	refuses 'add us, ms or s' tsvwhere 'dur_ns>16msec' t.tsv
	refuses '"1,000" is not a number' tsvwhere 'id<1,000' t.tsv
}

check '--any, -v, -f and the first operand'
run() {
	make_table
	keeps '1 5' --any -e id=1 -e id=5
	keeps '2 3 4' -v --any -e id=1 -e id=5
	keeps '1 3 4 5' -v -e 'id>1' -e 'id<3'
	cp t.tsv a=b
	tsvwhere -f dur_ns,id -e id=2 a=b | is 'dur_ns|id' '15999999|2'
	tsvwhere t.tsv | same t.tsv
	refuses 'put -e before each' tsvwhere id=1 id=2
	refuses 'no condition' tsvwhere -e id t.tsv
}

check 'a bad pattern is pointed at, and one that gives up is no quiet non-match'
run() {
	refuses 'at offset 5, after "ab(cd"' tsvwhere 'a~ab(cd' /dev/null
	table a aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab | refuses ':2: pattern' tsvwhere 'a~^(a|aa)+$'
	says 'limit'
}

check 'a condition that cannot mean what it says gets a warning'
run() {
	make_table
	for condition in dur_ns=16,000,000 dur_ns=16MS 'dur_ns=>5'; do
		keeps '' "$condition"
		says 'compared as text'
	done
	keeps '' name==Draw
	says 'the value is "=Draw"'
	table name '"f(a, b)"' | exits 0 tsvwhere 'name~^f'
	says 'is in quotes'
}

check 'fractions and signs compare by value'
run() {
	table 'id|x' '1|-1.5' '2|-1.25' '3|0.0' '4|1.25' '5|+125e-2' '6|1.251' '7|0xg' '8|1e' >t.tsv
	keeps '2 3 4 5 6' 'x>-1.3'
	keeps '4 5' x=1.250
	keeps '1 2 3' 'x<1.25'
}

check 'a mistyped number is an error where it meets a number'
run() {
	table 'id|n|day' '1|"x"|2026-01-05' '2|"30"|2026-03-01' >t.tsv
	for value in 2k -2k .5M 1_000 0x 1.2.3; do
		refuses "\"$value\" is not a number" tsvwhere "n<=$value" t.tsv
	done
	keeps 2 'day>2026-02'
	silent
}

check 'two conditions in one are refused, but a value may hold && or "and"'
run() {
	table 'id|cmd|dur_ns' '1|make && CC=cc make|5' '2|this and that|6' >t.tsv
	for condition in 'id>1 && dur_ns>5' 'cmd=x||id=2' 'cmd~^m AND id!=2' 'dur_ns>1ms or id = 1' 'id>0,dur_ns>5' 'id>0 && <9'; do
		refuses 'its own -e' tsvwhere "$condition" t.tsv
	done
	keeps 1 'cmd=make && CC=cc make'
	keeps 2 'cmd~this and that'
	silent
}

check 'a cell with an escape that we never make is taken as it stands'
run() {
	for cell in 'D:\new\Games' "D:\\temp\\" 'a\x41\n' '\xFF' 'a\-b' 'a\=b' '\d+\t' '\x09'; do
		table 'id|path|ticks' "1|$cell|1" >t.tsv
		keeps 1 "path=$cell"
		silent
		tsvtop --format table t.tsv | grep -qF " $cell "
		tsvflame --folded -s path t.tsv | is "$cell 1"
	done
	table 'id|path' '1|\ a,  \=b;\"c\\d' >t.tsv
	keeps 1 "path= a,  =b;\"c\\d"
}

check 'a cell that matches only as written gets one warning, whose advice works'
run() {
	table 'id|path' '1|D:\tools\run' '2|D:\tools\new' >t.tsv
	for condition in 'path~tools' 'path=D:\tools\run'; do
		keeps '' "$condition"
		says t.tsv:2: backslash
		equal "$(wc -l <err)" 1
	done
	keeps '1 2' 'path!~tools'
	says backslash 'tsvconv --from plain'
	keeps '' 'path~games'
	silent
	tsvconv --from plain t.tsv | tsvwhere 'path=D:\tools\run' | cells id | is 1
}

check 'words in patterns have the letters of every script'
run() {
	table 'id|name' '1|café' '2|caf e' '3|日本' "4|caf$(printf '\351')" >t.tsv
	keeps '1 3' 'name~^\w{2}(\w\w)?$'
	keeps 1 'name~\bcafé\b'
	keeps 1 'name~^[[:alpha:]]{4}$'
	keeps 2 -e 'name~caf\b' -e 'id<4'
}

check 'what is no digit or no blank may lie beyond ASCII'
run() {
	table 'id|name' '1|€uro' '2|1 2' >t.tsv
	keeps 1 'name~^\S+$'
	keeps 1 'name~^\D+$'
}
