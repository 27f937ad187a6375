/* Signatures of the files that people hand to these programs. */
#include "kind.h"

#include "digits.h"

#define TEXT(literal)                                                                              \
	{                                                                                          \
		literal, sizeof(literal) - 1                                                       \
	}

#define SYSTRACE "an Android or ftrace trace; read it with systrace2tsv"
#define CALLTREE "a Callgrind profile; read it with calltree2tsv"

enum {
	TAR_MAGIC_AT = 257,
	TAR_SNIFF = TAR_MAGIC_AT + 5
};

struct signature {
	struct span text;
	const char *description;
};

static const struct signature at_start[] = {
	{ TEXT("\x17\x08\x44tracing"),
	  "a binary trace.dat; run: trace-cmd report -t FILE | systrace2tsv" },
	{ TEXT("SLOW"), "an ART method trace; read it with dmtracedump or Android Studio" },
	{ TEXT("*version\n"), "an ART method trace; read it with dmtracedump or Android Studio" },
	{ TEXT("DAE\n"), "an OProfile sample file; read it with opdhdr2tsv" },
	{ TEXT("PERFILE2"), "a perf.data file; read it with perf script" },
	{ TEXT("\177ELF"), "an ELF program or library" },
	{ TEXT("BZh"), "bzip2 data; unpack it with bzip2 -dc" },
	{ TEXT("\3757zXZ"), "xz data; unpack it with xz -dc" },
	{ TEXT("\x28\xb5\x2f\xfd"), "zstd data; unpack it with zstd -dc" },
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
	{ TEXT("TRACE:"), SYSTRACE },
	{ TEXT("<profile "), "opreport XML; read it with opdhdr2tsv" },
	{ TEXT("<!DOCTYPE html"), "an HTML page; if it is a trace, read it with systrace2tsv" },
	{ TEXT("{\"traceEvents\""), "a JSON trace; read it with systrace2tsv" },
};

/* A line of text rules out a tar header sooner than its length does, which suits live input. */
static bool
is_tar(struct stream *s)
{
	struct span head = stream_peek(s, 1);

	while (head.n < TAR_SNIFF && !s->ended && span_index(head, '\n') >= span_index(head, '\0'))
		head = stream_peek(s, head.n + 1);
	return head.n >= TAR_SNIFF && span_starts(span_from(head, TAR_MAGIC_AT), SPAN("ustar")) &&
	       span_index(span_head(head, TAR_MAGIC_AT), '\0') != NOT_FOUND;
}

enum packing
kind_packing(struct stream *s)
{
	struct span head = stream_peek(s, 6);

	if (span_starts(head, SPAN("BZh")) && head.n > 3 && is_digit(head.p[3]))
		return PACKING_BZIP2;
	if (span_starts(head, SPAN("\3757zXZ\0")))
		return PACKING_XZ;
	if (span_starts(head, SPAN("\x28\xb5\x2f\xfd")) ||
	    span_starts(head, SPAN("\x50\x2a\x4d\x18")))
		return PACKING_ZSTD; /* the second is the frame that pzstd puts first */
	if (span_starts(head, SPAN("PK\3\4")))
		return PACKING_ZIP;
	return is_tar(s) ? PACKING_TAR : PACKING_NONE;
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

static bool
is_kernel_profile(struct span head)
{
	uint32_t step = head.n >= 8 ? load_le32(head.p) : 0;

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

const char *
kind_describe(struct span head)
{
	struct span rest = head, line;

	for (size_t i = 0; i < COUNT_OF(at_start); i++)
		if (span_starts(head, at_start[i].text))
			return at_start[i].description;
	if (is_perfetto(head))
		return "a Perfetto protobuf trace; run: traceconv systrace FILE | systrace2tsv";
	if (is_kernel_profile(head))
		return "a kernel profile; read it with profile2tsv";
	if (is_symbol_map(head))
		return "a kernel symbol map; give it to profile2tsv with -m";
	while (rest.n) {
		span_cut(&rest, '\n', &line);
		for (size_t i = 0; i < COUNT_OF(at_line); i++)
			if (span_equal_fold(span_head(line, at_line[i].text.n), at_line[i].text))
				return at_line[i].description;
	}
	return NULL;
}
