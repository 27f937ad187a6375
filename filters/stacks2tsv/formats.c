/* Telling the format of an input from its content. */
#include "formats.h"

enum {
	COMMENTS_SIZE = 4 << 20 /* perf's header lists every CPU and cache */
};

static const struct format pprof = { "pprof", read_pprof, true },
                           cpuprofile = { "cpuprofile", read_cpuprofile, true },
                           perf = { "perf", read_perf, false },
                           bpftrace = { "bpftrace", read_bpftrace, false },
                           dtrace = { "dtrace", read_dtrace, false },
                           bcc = { "bcc", read_bcc, false },
                           folded = { "folded", read_folded, false };

static const struct format *
format_shown(struct span previous, struct span line)
{
	if (shows_bpftrace(line))
		return &bpftrace;
	if (shows_perf(previous, line))
		return &perf;
	if (shows_dtrace(previous, line))
		return &dtrace;
	return shows_bcc(previous, line) ? &bcc : NULL;
}

/* Looks no further than it must, which suits live input. */
static const struct format *
format_by_lines(struct stream *s)
{
	const struct format *format = NULL;
	struct buffer previous = { 0 };
	size_t offset = 0, seen = 0;
	struct span line;

	while (!format && seen < SNIFF_SIZE && stream_peek_line(s, &offset, COMMENTS_SIZE, &line)) {
		line = without_cr(line);
		if (is_comment(line))
			continue;
		format = format_shown(buffer_span(&previous), line);
		buffer_set(&previous, line);
		seen += line.n + 1;
	}
	buffer_release(&previous);
	return format;
}

const struct format *
format_of(struct stream *s)
{
	const struct format *format;

	if (is_pprof(s))
		return &pprof;
	if (is_cpuprofile(s))
		return &cpuprofile;
	if (span_index(span_head(stream_peek(s, 1), 16), '\0') != NOT_FOUND)
		return NULL;
	if ((format = format_by_lines(s)))
		return format;
	return is_folded(s) ? &folded : NULL;
}
