/* usage: properties NAME. Checks one property of the common library on seeded random input. */
#include <stdio.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/integer.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "number/fraction.h"
#include "number/quotient.h"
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
	struct decimal a = { .unscaled = random_integer() }, b, sum = a;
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

/* The same number twice. Runs of 0 and 9 make the carries and borrows that are otherwise rare. */
static void
random_number(struct decimal *n, struct fraction *f)
{
	size_t whole = 1 + random_below(random_below(2) ? 6 : 30);
	size_t decimals = random_below(random_below(2) ? 4 : DECIMAL_PLACES + 1);
	const char *digits = random_below(2) ? "0123456789" : random_below(2) ? "09999" : "00001";
	struct buffer text = { 0 };
	struct literal literal;

	buffer_add(&text, random_below(3) ? SPAN("") : SPAN("-"));
	for (size_t i = 0; i < whole + decimals; i++) {
		buffer_add(&text, i == whole ? SPAN(".") : SPAN(""));
		buffer_add_char(&text, digits[random_below(strlen(digits))]);
	}
	REQUIRE(decimal_parse(buffer_span(&text), n) == DECIMAL_OK);
	REQUIRE(literal_parse(buffer_span(&text), &literal));
	REQUIRE(fraction_set_literal(f, &literal, &decimals));
	buffer_release(&text);
}

static void
move_point(struct fraction *f, unsigned places, int64_t above, int64_t below)
{
	while (places--)
		fraction_multiply(f, f, &(struct fraction) { above, below, NULL });
}

/* The text is a number, and the fraction rounded to so many decimals. */
static void
require_rounded(struct buffer *text, const struct fraction *f, size_t decimals)
{
	struct buffer expected = { 0 };
	struct literal ours, theirs;

	fraction_append(&expected, f, decimals);
	REQUIRE(literal_parse(buffer_span(text), &ours));
	REQUIRE(literal_parse(buffer_span(&expected), &theirs));
	REQUIRE(literal_compare(&ours, &theirs) == 0 && (ours.sign || text->p[0] != '-'));
	buffer_release(&expected);
	buffer_release(text);
}

static void
require_quotient(const struct decimal *a, const struct decimal *b, struct fraction *exact)
{
	unsigned shift = (unsigned)random_below(4), shown = 1 + (unsigned)random_below(9);
	unsigned decimals = (unsigned)random_below(DECIMAL_PLACES + 1);
	bool negative = fraction_sign(exact) < 0;
	struct buffer text = { 0 };
	struct decimal quotient;

	move_point(exact, shift, 10, 1);
	quotient_append(&text, a, b, shift, shown);
	REQUIRE(text.n > shown && text.p[text.n - shown - 1] == '.');
	require_rounded(&text, exact, shown);
	REQUIRE(quotient_of(a, b, shift, decimals, &quotient));
	move_point(exact, decimals, 10, 1);
	move_point(exact, negative, -1, 1);
	fraction_floor(exact);
	move_point(exact, negative, -1, 1);
	move_point(exact, decimals, 1, 10);
	decimal_append(&text, &quotient);
	require_rounded(&text, exact, DECIMAL_PLACES);
}

/* Decimals compare, add and divide as GMP's fractions do. */
static void
arithmetic(void)
{
	struct fraction x = { 0 }, y = { 0 }, exact = { 0 };
	struct buffer text = { 0 };
	struct decimal a, b;

	random_number(&a, &x);
	random_number(&b, &y);
	REQUIRE(decimal_compare(&a, &b) == fraction_compare(&x, &y));
	if (fraction_sign(&y)) {
		fraction_divide(&exact, &x, &y);
		require_quotient(&a, &b, &exact);
	}
	decimal_add(&a, &b);
	decimal_append(&text, &a);
	fraction_add(&exact, &x, &y);
	require_rounded(&text, &exact, DECIMAL_PLACES);
	fraction_release(&x);
	fraction_release(&y);
	fraction_release(&exact);
}

int
main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*check)(void);
	} properties[] = { { "escaping", escaping },
		           { "scans", scans },
		           { "digits", digits },
		           { "sums", sums },
		           { "arithmetic", arithmetic } };

	for (size_t i = 0; argc == 2 && i < COUNT_OF(properties); i++) {
		if (strcmp(argv[1], properties[i].name) != 0)
			continue;
		for (int round = 0; round < ROUNDS; round++)
			properties[i].check();
		return EXIT_DONE;
	}
	return EXIT_TROUBLE;
}
