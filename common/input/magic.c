/* Signatures of the files that people hand to these programs. */
#include "input/magic.h"

#include "base/integer.h"

#define TEXT(literal)                                                                              \
	{                                                                                          \
		literal, sizeof(literal) - 1                                                       \
	}

#define SYSTRACE "an Android or ftrace trace; read it with systrace2tsv"
#define CALLTREE "a Callgrind profile; read it with calltree2tsv"
#define STACKS "a profile of sampled stacks; read it with stacks2tsv"
#define OLD_PPROF "a pprof profile of addresses alone; run: pprof -proto PROGRAM FILE | stacks2tsv"
#define ART "an ART method trace; read it with dmtracedump or Android Studio"
#define ART_VERSION "*version\n" /* then a number, and lines of key=value */
#define OPROFILE "an OProfile sample file; read it with opdhdr2tsv"
#define ZSTD "zstd data; unpack it with zstd -dc"

enum {
	TAR_CHECKSUM_AT = 148,
	TAR_CHECKSUM_SIZE = 8,
	TAR_MAGIC_AT = 257,
	BZIP2_SNIFF = 10,
	WORD_SNIFF = 16
};

struct signature {
	struct span text;
	const char *description;
};

/* A table may start with these too, but has no NUL in its first WORD_SNIFF bytes. */
static const struct signature words[] = {
	{ TEXT("SLOW"), ART },
	{ TEXT("DAE\n"), OPROFILE },
	{ TEXT("PERFILE2"), "a perf.data file; run: perf script -i FILE | stacks2tsv" },
};

static const struct signature at_start[] = {
	{ TEXT("\x17\x08\x44tracing"),
	  "a binary trace.dat; run: trace-cmd report -t FILE | systrace2tsv" },
	{ TEXT("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0"), OLD_PPROF },
	{ TEXT("\177ELF"), "an ELF program or library" },
	{ TEXT("\3757zXZ"), "xz data; unpack it with xz -dc" },
	{ TEXT("\x28\xb5\x2f\xfd"), ZSTD },
	{ TEXT("PK\3\4"),
	  "a zip archive or a workbook; unpack it, or save it as tab-separated text" },
	{ TEXT("7z\xbc\xaf"), "a 7-Zip archive; unpack it with 7z" },
	{ TEXT("\x04\x22\x4d\x18"), "lz4 data; unpack it with lz4 -dc" },
};

static const struct signature at_line[] = {
	{ TEXT("# callgrind format"), CALLTREE },
	{ TEXT("events: "), CALLTREE },
	{ TEXT("creator: "), CALLTREE },
	{ TEXT("# tracer:"), SYSTRACE },
	{ TEXT("# captured on"), STACKS },
	{ TEXT("{\"nodes\":[{\"id\":"), STACKS },
	{ TEXT("CPU     ID  "), STACKS },
	{ TEXT("heap profile: "), OLD_PPROF },
	{ TEXT("<profile "), "opreport XML; read it with opdhdr2tsv" },
	{ TEXT("{\"traceEvents\""), "a JSON trace; read it with systrace2tsv" },
};

bool
magic_is_ascii(struct span head)
{
	for (size_t i = 0; i < head.n; i++)
		if ((head.p[i] < ' ' || head.p[i] > '~') && !is_one_of(head.p[i], "\t\n\r"))
			return false;
	return true;
}

bool
magic_is_skippable_frame(struct span head)
{
	return head.n >= 4 && load_le32(head.p) >> 4 == 0x184d2a5;
}

/* The checksum is octal, and counts its own field as blanks. */
bool
magic_is_tar_header(struct span head)
{
	struct span field;
	uint32_t stated = 0, sum = ' ' * TAR_CHECKSUM_SIZE;
	size_t digits = 0;

	if (head.n < TAR_BLOCK)
		return false;
	field = span_trim_left(span_head(span_from(head, TAR_CHECKSUM_AT), TAR_CHECKSUM_SIZE));
	for (; digits < field.n && is_digit(field.p[digits]); digits++)
		stated = stated * 8 + hex_value(field.p[digits]);
	if (stated < sum || digits == field.n || (field.p[digits] && field.p[digits] != ' '))
		return false;
	for (size_t i = 0; i < TAR_BLOCK; i++)
		if (i < TAR_CHECKSUM_AT || i >= TAR_CHECKSUM_AT + TAR_CHECKSUM_SIZE)
			sum += (unsigned char)head.p[i];
	return sum == stated;
}

/* A volume label and the oldest headers have no magic, and a damaged one has nothing else. */
static bool
is_tar(struct span head)
{
	return head.n > TAR_MAGIC_AT &&
	       span_index(span_head(head, TAR_MAGIC_AT), '\0') != NOT_FOUND &&
	       (span_starts(span_from(head, TAR_MAGIC_AT), SPAN("ustar")) ||
	        magic_is_tar_header(head));
}

/* A line of text rules out a tar header sooner than its length does, which suits live input. */
static bool
at_tar(struct stream *s)
{
	struct span head = stream_peek(s, 1);

	while (head.n < TAR_BLOCK && !s->ended && span_index(head, '\n') >= span_index(head, '\0'))
		head = stream_peek(s, head.n + 1);
	return is_tar(head);
}

/* "BZh", a level, and as much as there is of the mark of a block or of the end. */
static bool
is_bzip2(struct span head)
{
	struct span mark;

	if (head.n <= 4 || !span_starts(head, SPAN("BZh")) || !is_digit(head.p[3]))
		return false;
	mark = span_from(span_head(head, BZIP2_SNIFF), 4);
	return span_starts(SPAN("1AY&SY"), mark) || span_starts(SPAN("\x17rE8P\x90"), mark);
}

enum packing
magic_packing(struct stream *s)
{
	struct span head = stream_peek(s, 6);

	if (span_starts(head, SPAN("\3757zXZ\0")))
		return PACKING_XZ;
	if (span_starts(head, SPAN("\x28\xb5\x2f\xfd")) || magic_is_skippable_frame(head))
		return PACKING_ZSTD;
	if (span_starts(head, SPAN("PK\3\4")))
		return PACKING_ZIP;
	if (is_bzip2(head) && is_bzip2(stream_peek(s, BZIP2_SNIFF)))
		return PACKING_BZIP2;
	return at_tar(s) ? PACKING_TAR : PACKING_NONE;
}

/* It starts with the tag of a packet, which is also LF; text has no other low control bytes. */
static bool
is_perfetto(struct span head)
{
	head = span_head(head, 256);
	if (!span_take(&head, SPAN("\n")))
		return false;
	for (size_t i = 0; i < head.n; i++)
		if ((unsigned char)head.p[i] < ' ' && !is_one_of(head.p[i], "\t\n\r\f\033"))
			return true;
	return false;
}

/*
 * It starts with its step, a power of two in either byte order. So do a .DS_Store, a font and a
 * film, but a tag of four characters comes next, which as a counter would be over 500 million ticks
 * in the first bytes of the kernel.
 */
bool
magic_is_kernel_profile(struct span head)
{
	uint32_t step = head.n >= 4 ? load_le32(head.p) : 0;

	head = span_head(head, PROFILE_SNIFF);
	for (size_t at = 4; at + 4 <= head.n; at += 4)
		if (is_letter(head.p[at]) && magic_is_ascii(span_head(span_from(head, at), 4)))
			return false;
	return step && (step & (step - 1)) == 0;
}

static bool
is_symbol_map(struct span head)
{
	struct span rest = head;
	uint64_t address;

	return take_hex(&rest, &address) && head.n - rest.n >= 8 && rest.n > 3 &&
	       rest.p[0] == ' ' && is_letter(rest.p[1]) && rest.p[2] == ' ';
}

/* Go starts it with the time or a sample type: two small numbers in field 1 or 11. */
static bool
is_pprof(struct span head)
{
	if (head.n > 10 && head.p[0] == 'H' && (head.p[1] & head.p[8] & 0x80))
		return span_contains(span_head(head, 32), SPAN("\4\b"));
	return head.n > 6 && is_one_of(head.p[0], "\nZ") && head.p[1] == 4 && head.p[2] == '\b' &&
	       head.p[4] == 0x10;
}

/* perf script's "\t    17f7 fib (/bin/demo)", or its whole sample that ends in a frame. */
static bool
is_perf_line(struct span line)
{
	struct span rest = span_trim_left(line);
	uint64_t address;

	if (!span_ends(line, SPAN(")")) ||
	    !(span_contains(line, SPAN(" (/")) || span_contains(line, SPAN(" (["))))
		return false;
	if (line.p[0] == '\t')
		return take_hex(&rest, &address) && span_starts(rest, SPAN(" "));
	return line.p[0] == ' ' && span_contains(line, SPAN(":  ")) &&
	       !span_contains(line, SPAN("\t"));
}

/* Folded, as in "main;fib 3"; the start of bpftrace's map; or the process under bcc's frames. */
static bool
is_stack_line(struct span line)
{
	size_t blank = span_last_index(line, ' ');

	if (span_starts(line, SPAN("@")) && span_ends(line, SPAN("[")))
		return true;
	if (span_starts(line, SPAN("    -    ")) && span_ends(line, SPAN(")")))
		return true;
	return blank != NOT_FOUND && blank > 0 && blank + 1 < line.n && line.p[blank - 1] != ';' &&
	       !is_one_of(line.p[0], "# ") && span_all_digits(span_from(line, blank + 1)) &&
	       span_contains(line, SPAN(";")) && !span_contains(line, SPAN("\t"));
}

static const char *
describe_start(struct span head)
{
	for (size_t i = 0; i < COUNT_OF(at_start); i++)
		if (span_starts(head, at_start[i].text))
			return at_start[i].description;
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (span_starts(head, words[i].text) &&
		    span_index(span_head(head, WORD_SNIFF), '\0') != NOT_FOUND)
			return words[i].description;
	if (span_starts(head, SPAN(ART_VERSION)))
		return ART;
	if (is_bzip2(head))
		return "bzip2 data; unpack it with bzip2 -dc";
	if (magic_is_skippable_frame(head))
		return ZSTD;
	if (is_tar(head))
		return "a tar archive; unpack it with tar -xf";
	if (is_pprof(head))
		return STACKS;
	if (is_perfetto(head))
		return "protobuf data; if it is a Perfetto trace with a sound start, read it with systrace2tsv";
	if (head.n >= 8 && magic_is_kernel_profile(head))
		return "a kernel profile; read it with profile2tsv";
	if (is_symbol_map(head))
		return "a kernel symbol map; give it to profile2tsv with -m";
	return NULL;
}

static const char *
describe_line(struct span line)
{
	struct span doctype = SPAN("<!DOCTYPE html");

	if (span_is(line, "TRACE:"))
		return SYSTRACE;
	if (span_equal_fold(span_head(line, doctype.n), doctype))
		return "an HTML page; if it is a trace, read it with systrace2tsv";
	for (size_t i = 0; i < COUNT_OF(at_line); i++)
		if (span_starts(line, at_line[i].text))
			return at_line[i].description;
	return is_perf_line(line) || is_stack_line(line) ? STACKS : NULL;
}

const char *
magic_describe(struct span head)
{
	const char *description = describe_start(head);

	for (struct span line; !description && head.n;) {
		span_cut(&head, '\n', &line);
		description = describe_line(without_cr(line));
	}
	return description;
}

/* A table of one column may have the header DAE or *version. */
const char *
magic_describe_stream(struct stream *s, size_t n)
{
	struct span head = span_head(stream_peek(s, n), n);

	if (span_is(head, "DAE\n") || span_is(head, ART_VERSION)) {
		n = head.n + 2 * (size_t)WORD_SNIFF;
		head = span_head(stream_peek(s, n), n);
		if (span_index(head, '\0') == NOT_FOUND && !span_contains(head, SPAN("=")))
			return NULL;
	}
	return magic_describe(head);
}
