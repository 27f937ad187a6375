#!/bin/sh
# Runs the tests on a build made with --coverage, and prints the share of each file's lines that
# ran. $BUILD/unreached lists the other lines.
set -eu
find "$BUILD" -name '*.gcda' -exec rm {} +
sh tests/run
find "$BUILD/obj/common" "$BUILD/obj/filters" -name '*.gcno' -exec gcov -t {} + 2>/dev/null |
	awk -F : -v list="sort -V >$BUILD/unreached" '
		$3 == "Source" { file = $4 }
		$1 ~ /[0-9#]/ && $2 + 0 > 0 && file ~ /^(common|filters)/ {
			at = file ":" $2 + 0
			ran[at] += $1 !~ /#/
			text[at] = $0
		}
		END {
			for (at in ran) {
				split(at, part)
				lines[part[1]]++
				lines["total"]++
				hit[part[1]] += ran[at] > 0
				hit["total"] += ran[at] > 0
				if (!ran[at])
					print at, substr(text[at], 17) | list
			}
			for (file in lines)
				printf "%s\t%d\t%.1f\n", file, lines[file], 100 * hit[file] / lines[file]
		}' | sort
