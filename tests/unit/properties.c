/* usage: properties NAME. Checks one property of the common library on seeded random input. */
#include <stdio.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/integer.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "number/decimal.h"
#include "tsv/escape.h"

enum {
	ROUNDS = 30000,
	TEXT_MAX = 300
};

#define REQUIRE(condition)                                                                         \
	((condition) ? (void)0                                                                     \
	             : diag_fatal((struct place) { __FILE__, __LINE__ }, "%s", #condition))

static uint64_t
random_bits(void)
{
	static uint64_t state = 88172645463325252;

	state ^= state << 13;
	state ^= state >> 7;
	return state ^= state << 17;
}

static size_t
random_below(size_t n)
{
	return (size_t)(random_bits() % n);
}

/* Of every magnitude. */
static int64_t
random_integer(void)
{
	uint64_t size = random_bits() >> 1 >> random_below(64);

	return random_below(2) ? (int64_t)size : -(int64_t)size - 1;
}

/* In a block of just its size, so that a sanitizer sees any read beyond. The caller frees it. */
static char *
random_text(size_t *n)
{
	static const char *const awkward[] = {
		"\t", "\n", "\r",       "\\",       ",",      ";",           " ",    "=",
		"\"", "+",  "-",        "@",        "'",      "\x7f",        "\x1b", "x",
		"é",  "＝", "\xc2\x85", "\xc2\xa0", UTF8_BOM, "\xed\xa0\x80"
	};
	size_t length = random_below(random_below(2) ? 20 : TEXT_MAX),
	       rarity = 1 + random_below(60);
	char *text = malloc(length ? length : 1);

	REQUIRE(text != NULL);
	for (*n = 0; *n < length;) {
		const char *piece = awkward[random_below(COUNT_OF(awkward))];

		if (random_below(rarity))
			text[(*n)++] = (char)('a' + random_below(26));
		else if (random_below(4) == 0)
			text[(*n)++] = (char)random_bits();
		else
			while (*piece && *n < length)
				text[(*n)++] = *piece++;
	}
	return text;
}

static void
require_harmless(struct span cell)
{
	bool after_separator = false;
	uint32_t code = 0;

	REQUIRE(cell.n == 0 || !is_one_of(cell.p[0], "=+-@\"' "));
	REQUIRE(!span_starts(cell, SPAN("＝")) && !span_starts(cell, SPAN("\xc2\xa0")));
	for (size_t length; cell.n; cell = span_from(cell, length)) {
		length = utf8_decode(cell, &code);
		REQUIRE(length > 0 && code >= ' ' && (code < 0x7f || code > 0x9f) &&
		        code != 0xfeff);
		REQUIRE(!after_separator || (code != '=' && code != '"'));
		after_separator = code == ',' || code == ';' || (after_separator && code == ' ');
	}
}

static void
escaping(void)
{
	struct buffer cell = { 0 }, scratch = { 0 };
	size_t n;
	char *text = random_text(&n);

	escape_append(&cell, (struct span) { text, n });
	require_harmless(buffer_span(&cell));
	REQUIRE(span_equal(unescape(buffer_span(&cell), &scratch), (struct span) { text, n }));
	buffer_release(&cell);
	buffer_release(&scratch);
	free(text);
}

static void
require_string_stops(const struct scanner *set, const char *text, size_t n)
{
	unsigned char bits[TEXT_MAX / 8 + 1];

	set->string_stops(text, n, bits);
	for (size_t i = 0; i < n; i++)
		REQUIRE((bits[i / 8] >> i % 8 & 1) ==
		        (text[i] == '"' || text[i] == '\\' || (unsigned char)text[i] < ' '));
}

static void
require_scans(const struct scanner *set, const char *text, size_t n, char other)
{
	uint32_t found[TEXT_MAX + SCAN_SPARE];
	char copy[TEXT_MAX];
	size_t count = set->positions(text, n, '\n', other, 7, found), seen = 0, lines = 0,
	       plain = 0;

	for (size_t i = 0; i < n; i++) {
		lines += text[i] == '\n';
		if (text[i] == '\n' || text[i] == other)
			REQUIRE(seen < count && found[seen++] == 7 + i);
	}
	REQUIRE(seen == count);
	REQUIRE(set->count(text, n, '\n') == lines);
	while (plain < n && text[plain] >= ' ' && text[plain] <= '~' &&
	       !is_one_of(text[plain], "\\,;"))
		plain++;
	REQUIRE(set->copy_plain(copy, text, n) == plain && memcmp(copy, text, plain) == 0);
	require_string_stops(set, text, n);
}

static void
scans(void)
{
	size_t n;
	char *text = random_text(&n), other = "\n\te"[random_below(3)];

	require_scans(&scan_portable, text, n, other);
	for (size_t i = 0; scan_vector(i); i++)
		require_scans(scan_vector(i), text, n, other);
	free(text);
}

static void
digits(void)
{
	int64_t value = random_integer(), back = 0;
	char ours[DIGITS_MAX] = "", theirs[DIGITS_MAX] = "";
	uint64_t bits = 0;

	*put_signed(ours, value) = '\0';
	snprintf(theirs, sizeof(theirs), "%" PRId64, value);
	REQUIRE(strcmp(ours, theirs) == 0 && parse_signed(span_of(ours), &back) && back == value);
	if (strlen(ours) <= 8)
		REQUIRE(digits_short(ours, strlen(ours), &bits) ? bits == (uint64_t)value
		                                                : value < 0);
	*put_hex(ours, (uint64_t)value) = '\0';
	snprintf(theirs, sizeof(theirs), "0x%" PRIx64, (uint64_t)value);
	REQUIRE(strcmp(ours, theirs) == 0 && parse_unsigned(span_of(ours), &bits) &&
	        bits == (uint64_t)value);
}

/* (a + b) - b is a, also when the sum is wide, and also after it was written and read again. */
static void
sums(void)
{
	struct decimal a = { .small = random_integer() }, b, sum = a;
	struct buffer text = { 0 };

	buffer_printf(&text, "%" PRId64 "e%d", random_integer(), (int)random_below(40) - 20);
	REQUIRE(decimal_parse(buffer_span(&text), &b) == DECIMAL_OK);
	decimal_add(&sum, &b);
	REQUIRE(decimal_compare(&sum, &a) == decimal_sign(&b));
	text.n = 0;
	decimal_append(&text, &sum);
	REQUIRE(decimal_parse(buffer_span(&text), &sum) == DECIMAL_OK);
	b = decimal_negated(&b);
	decimal_add(&sum, &b);
	REQUIRE(decimal_compare(&sum, &a) == 0);
	buffer_release(&text);
}

int
main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*check)(void);
	} properties[] = {
		{ "escaping", escaping }, { "scans", scans }, { "digits", digits }, { "sums", sums }
	};

	for (size_t i = 0; argc == 2 && i < COUNT_OF(properties); i++) {
		if (strcmp(argv[1], properties[i].name) != 0)
			continue;
		for (int round = 0; round < ROUNDS; round++)
			properties[i].check();
		return EXIT_DONE;
	}
	return EXIT_TROUBLE;
}
