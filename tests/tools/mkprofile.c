/*
 * usage: mkprofile little|big WORD...
 * Writes a kernel profile: its step, then its counters. VALUExCOUNT repeats a word.
 */
#include <stdio.h>

#include "base/diag.h"
#include "base/integer.h"

static void
put_word(uint64_t value, bool big_endian)
{
	for (unsigned i = 0; i < 4; i++)
		putchar((unsigned char)(value >> 8 * (big_endian ? 3 - i : i)));
}

int
main(int argc, char **argv)
{
	diag.program = "mkprofile";
	for (int i = 2; i < argc; i++) {
		struct span word = span_of(argv[i]);
		uint64_t value, count = 1;

		if (!take_decimal(&word, &value) ||
		    (word.n && !(span_take(&word, SPAN("x")) && parse_decimal(word, &count))))
			diag_fatal(NOWHERE, "%s is not VALUE or VALUExCOUNT", argv[i]);
		while (count--)
			put_word(value, strcmp(argv[1], "big") == 0);
	}
	return fclose(stdout) != 0;
}
