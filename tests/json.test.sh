# shellcheck shell=sh
# The JSON tokenizer, through tests/tools/jsontokens.

PIECES='1 2 7 1000000'

# gives JSON TOKEN...: however the input is cut into pieces.
gives() {
	printf %s "$1" >in.json
	shift
	printf '%s\n' "$@" >tokens
	for piece in $PIECES; do
		jsontokens values "$piece" <in.json | same tokens
		jsontokens streams "$piece" <in.json | same tokens
		jsontokens skip "$piece" <in.json
	done
}

# rejects JSON MESSAGE: whether it is read or skipped.
rejects() {
	printf %s "$1" >in.json
	for piece in $PIECES; do
		refuses "$2" jsontokens values "$piece" <in.json
		refuses "$2" jsontokens skip "$piece" <in.json
	done
}

check 'every type of value is read, in any layout'
run() {
	for json in '{"a":[1,true,null,{}],"":"x","b":[]}' \
		"$(printf ' {\r\n\t"a" : [ 1 , true , null , { } ] ,\n"" :"x" , "b": [\n]\n} ')"; do
		gives "$json" '{' 'key a' '[' 'number 1' 'word true' 'word null' '{' '}' ']' \
			'key ' 'string x' 'key b' '[' ']' '}'
	done
}

check 'numbers keep their digits'
run() {
	gives '[-0,1712195495406752.797,1E+2,0.10e-7,123456789012345678901234567890]' '[' \
		'number -0' 'number 1712195495406752.797' 'number 1E+2' 'number 0.10e-7' \
		'number 123456789012345678901234567890' ']'
}

check 'escapes and surrogate pairs are decoded, and half a pair is replaced'
run() {
	gives '{"\u0061\"":"\\\/\b\f\r\t\u00e9\u20AC\ud83d\ude00 \ud83d \ude00\ud83d\u0041\\"}' '{' \
		'key a"' "$(printf 'string \\/\b\f\r\té€😀 \357\277\275 \357\277\275\357\277\275A\134')" '}'
}

check 'a string ends in the right place at every length'
run() {
	awk 'BEGIN { for (s = ""; length(s) < 200; s = s "x") print "string " s }' >tokens
	sed 's/string \(.*\)/"\1",/; 1s/^/[/; $s/,/]/' tokens | jsontokens values 1000000 |
		grep string | same tokens
}

check 'bad syntax is named, with its line and byte'
run() {
	rejects '[1,
  2 3]' 'input:2: bad JSON at byte 5 of the line: expected a comma or ], found "3]"'
	rejects '{"a":1,}' 'byte 8 of the line: expected a key'
	rejects '{"a" 1}' 'byte 6 of the line: expected a colon'
	rejects '{"a":1]' 'byte 7 of the line: expected a comma or }'
	rejects '{,"a":1}' 'byte 2 of the line: expected a key'
	rejects '[1,]' 'byte 4 of the line: expected a value'
	rejects '["a\x"]' 'byte 4 of the line: expected an escape'
	rejects '["\u12"]' 'byte 3 of the line: expected an escape'
	rejects "[\"a$TAB\"]" 'byte 4 of the line: expected the rest of a string'
	for value in 01 1. .5 +1 - 1e 1e+ 0x10 1.2.3 NaN True nul 1a; do
		rejects "{\"a\":$value}" "byte 6 of the line: expected a value, found \"$value\""
	done
}

check 'a value that is cut anywhere is said to be cut short'
run() {
	json='{"a":[-1.5e3,true,"\ud83d\ude00\n"]}'
	for length in $(seq $((${#json} - 1))); do
		rejects "$(printf %s "$json" | cut -c "1-$length")" 'the JSON is cut short at byte'
	done
}

check 'nesting is refused past its limit'
run() {
	nested() {
		awk -v n="$1" 'BEGIN { for (i = 0; i < 2 * n; i++) printf i < n ? "[" : "]" }'
	}
	nested 256 | jsontokens skip 1000
	rejects "$(nested 257)" 'deeper than the limit of 256'
}

check 'a string of any size is skipped or streamed in bounded memory, but not held'
run() {
	huge() {
		printf '["'
		head -c 80000000 /dev/zero | tr '\0' x
		printf '"]'
	}
	huge | capped 40 60 jsontokens skip 1000000
	equal "$(huge | capped 40 60 jsontokens streams 1000000 | wc -c)" 80000012
	huge | refuses 'limit of 64 MiB' jsontokens values 1000000
	{
		printf '["'
		head -c $(((64 << 20) - 1)) /dev/zero | tr '\0' x
		printf '%s' '\n\n"]'
	} | refuses 'limit of 64 MiB' jsontokens values 1000000
}
