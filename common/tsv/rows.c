/* Cutting blocks of lines into rows and cells. */
#include "tsv/rows.h"

#include "base/utf8.h"
#include "number/literal.h"
#include "os/workers.h"

static bool
ends_in_total(struct span block)
{
	while (block.n && is_one_of(block.p[block.n - 1], "\r\n"))
		block.n--;
	block = span_after_last(block, '\n');
	span_take(&block, SPAN("Grand "));
	return span_starts(block, SPAN("Total\t")) || span_starts(block, SPAN("TOTAL\t"));
}

/* Takes the table's next block. Only one thread may call it at a time. False at the end. */
static bool
take_block(struct rows *r, struct tsv *t)
{
	while (!t->stream || !stream_block(t->stream, &r->block)) {
		if (t->stream && t->ends_in_total) {
			workers_await_turn();
			diag_warn(IN_FILE(t->stream->name),
			          "the last row looks like a total, but counts as data; remove it");
		}
		t->ends_in_total = false;
		if (!tsv_next_file(t))
			return false;
	}
	t->ends_in_total = t->file->header.p && ends_in_total(r->block);
	stream_trade_buffer(t->stream, &r->memory);
	if (!r->marks) {
		r->marks = mem_resize(NULL, t->width + SCAN_WINDOW + SCAN_SPARE, sizeof(*r->marks));
		/* realign() needs a second row. The padding keeps other threads' data away. */
		r->cells =
		    mem_zeroed(2 * t->width + CACHE_LINE / sizeof(*r->cells), sizeof(*r->cells));
	}
	r->tsv = t;
	r->file = t->file;
	r->width = t->united.count ? t->file->width : t->width;
	r->place = stream_place(t->stream);
	r->ordinal = t->lines;
	r->at = r->scanned = r->next_mark = r->mark_count = 0;
	r->line_count = scan.count(r->block.p, r->block.n, '\n');
	t->stream->line += r->line_count;
	t->lines += r->line_count;
	return true;
}

/* Scans until there are marks for a whole row. Past the block's end, its last LF is repeated. */
static void
find_marks(struct rows *r)
{
	r->mark_count -= r->next_mark;
	memmove(r->marks, r->marks + r->next_mark, r->mark_count * sizeof(*r->marks));
	r->next_mark = 0;
	while (r->mark_count < r->width) {
		struct span window = span_head(span_from(r->block, r->scanned), SCAN_WINDOW);

		if (window.n == 0)
			r->marks[r->mark_count++] = (uint32_t)r->block.n - 1;
		r->mark_count += scan.positions(window.p, window.n, '\t', '\n',
		                                (uint32_t)r->scanned, r->marks + r->mark_count);
		r->scanned += window.n;
	}
}

static const char *
likely_cause(const struct rows *r, struct span line, size_t width)
{
	size_t wanted = r->width;

	if (wanted == 1)
		return "if a title stands above the header, remove it; "
		       "a trace or profile needs its converter first";
	if (scan.count(line.p, line.n, '"') % 2)
		return "a quoted cell seems to hold a line break; read such a file with tsvconv --from csv";
	if (width == 1 && scan.count(line.p, line.n, ',') >= wanted - 1)
		return "it has commas where tabs are needed; read CSV with tsvconv --from csv";
	if (width == 1 && scan.count(line.p, line.n, ';') >= wanted - 1)
		return "it has semicolons where tabs are needed; read CSV with tsvconv --from csv";
	if (width > wanted)
		return "a cell may hold a tab, to be written \\t, or a title may stand above the header";
	return "the line may be cut short or be a note, or its last tabs were trimmed";
}

/* Skips a blank line. Any other line with the wrong number of cells is fatal. */
static void
skip_blank_line(struct rows *r)
{
	struct span rest = span_from(r->block, r->at), line;
	size_t width;

	span_cut(&rest, '\n', &line);
	width = tsv_split(line, NULL, 0);
	if (span_trim(without_cr(line)).n)
		WORKERS_FATAL(r->place, "%zu cell%s where the %s has %zu; %s", width, plural(width),
		              r->tsv->headerless ? "first row" : "header", r->width,
		              likely_cause(r, line, width));
	r->at += line.n + 1;
	if (width <= r->mark_count - r->next_mark) {
		r->next_mark += width;
	} else {
		r->next_mark = r->mark_count;
		r->scanned = r->at;
	}
}

static void
warn_of_header(struct rows *r, const char *message)
{
	workers_await_turn();
	if (!r->tsv->warned_of_header)
		diag_warn(r->place, "%s", message);
	r->tsv->warned_of_header = true;
}

/* True if the row contains the column names. Only 16 are checked, to keep wide tables fast. */
static bool
has_every_name(const struct rows *r)
{
	const struct tsv *t = r->tsv;

	for (size_t name = 0; name < size_min(t->width, 16); name++) {
		size_t cell = 0;

		while (cell < r->width && !span_equal(r->cells[cell], t->names[name]))
			cell++;
		if (cell == r->width)
			return false;
	}
	return true;
}

/* True if the row repeats the header, as in the output of cat a.tsv b.tsv. */
static bool
repeats_header(struct rows *r)
{
	struct span line = r->line;

	span_take(&line, SPAN(UTF8_BOM));
	if (!r->file->header.p || line.n != r->file->header.n)
		return false;
	if (!span_equal(line, r->file->header)) {
		if (has_every_name(r))
			warn_of_header(
			    r, "this row looks like a header in another order; "
			       "name the files instead of joining them, to have them realigned");
		return false;
	}
	if (r->width == 1 || r->tsv->header_may_be_data)
		warn_of_header(r, "skipped: this line is taken for the header again");
	return true;
}

static void
realign(struct rows *r)
{
	size_t width = r->tsv->width;
	struct span *theirs = memcpy(r->cells + width, r->cells, r->width * sizeof(*r->cells));
	char *to;

	r->realigned.n = 0;
	r->line.n += width - r->width;
	to = buffer_reserve(&r->realigned, r->line.n + 1);
	r->line.p = to;
	for (size_t i = 0; i < width; i++) {
		size_t from = r->file->order[i];
		struct span cell = from == NOT_FOUND ? SPAN("") : theirs[from];

		r->cells[i] = (struct span) { memcpy(to, cell.p, cell.n), cell.n };
		to += cell.n;
		*to++ = '\t';
	}
}

/* Splits the next line into cells. False if it does not have the expected number of cells. */
static inline bool
split_row(struct rows *r)
{
	const char *const text = r->block.p;
	const uint32_t *mark = r->marks + r->next_mark, *last = mark + r->width - 1;
	const char *start = text + r->at;
	struct span *restrict cell = r->cells;

	for (; mark < last; mark++, cell++) {
		const char *end = text + *mark;

		if (*end != '\t')
			return false;
		*cell = span_between(start, end);
		start = end + 1;
	}
	if (text[*last] != '\n')
		return false;
	*cell = without_cr(span_between(start, text + *last));
	r->line = span_between(text + r->at, start + cell->n);
	r->at = *last + 1;
	r->next_mark += r->width;
	return true;
}

static inline void
count_line(struct rows *r)
{
	r->place.line++;
	r->ordinal++;
}

static inline bool
needs_slow_path(const struct rows *r)
{
	return r->line.n == r->file->header.n || r->line.p[0] == UTF8_BOM[0] || r->file->order;
}

/* The slow path of rows_next(). It is not inlined, so that the fast path saves no registers. */
__attribute__((noinline)) static bool
next_slowly(struct rows *r, bool is_split)
{
	for (; is_split || r->at < r->block.n; is_split = false) {
		if (!is_split) {
			if (r->mark_count - r->next_mark < r->width)
				find_marks(r);
			count_line(r);
		}
		if (!is_split && !split_row(r)) {
			skip_blank_line(r);
		} else if (!repeats_header(r)) {
			if (r->file->order)
				realign(r);
			return true;
		}
	}
	return false;
}

bool
rows_next(struct rows *r)
{
	if (r->mark_count - r->next_mark < r->width || r->at == r->block.n || !split_row(r))
		return next_slowly(r, false);
	count_line(r);
	return !needs_slow_path(r) || next_slowly(r, true);
}

bool
rows_read(struct rows *r, struct tsv *t)
{
	while (!r->tsv || !rows_next(r))
		if (!take_block(r, t))
			return false;
	return true;
}

void
rows_release(struct rows *r)
{
	free(r->marks);
	free(r->cells);
	buffer_release(&r->memory);
	buffer_release(&r->realigned);
	*r = (struct rows) { 0 };
}

struct reading {
	struct tsv *tsv;
	const struct rows_job *job;
	struct {
		_Alignas(CACHE_LINE) struct rows rows;
	} workers[WORKERS_MAX];
};

static bool
take(void *context, size_t worker)
{
	struct reading *reading = context;
	struct rows *r = &reading->workers[worker].rows;

	if (!take_block(r, reading->tsv))
		return false;
	if (reading->job->claim)
		reading->job->claim(reading->job->context, worker, r);
	return true;
}

static void
work(void *context, size_t worker)
{
	struct reading *reading = context;

	reading->job->work(reading->job->context, worker, &reading->workers[worker].rows);
}

void
rows_in_parallel(struct tsv *t, const struct rows_job *job)
{
	struct reading reading = { .tsv = t, .job = job };

	workers_run(&(struct workers_job) { take, work, &reading }, workers_count());
	for (size_t i = 0; i < WORKERS_MAX; i++)
		rows_release(&reading.workers[i].rows);
}

void
rows_not_a_number(const struct rows *r, size_t column)
{
	struct span cell = r->cells[column];

	WORKERS_FATAL(r->place, "%s in column %s is not a number; %s", QUOTE(cell),
	              QUOTE(r->tsv->names[column]),
	              literal_lookalike(cell) ? LOOKALIKE_ADVICE
	                                      : "leave such cells empty, or use another column");
}

bool
rows_other_number(const struct rows *r, size_t column, struct decimal *n)
{
	struct span cell = cell_unquoted(r->cells[column]);
	enum decimal_status status;

	if (span_trim(cell).n == 0)
		return false;
	status = decimal_parse(cell, n);
	if (status == DECIMAL_IS_TEXT)
		rows_not_a_number(r, column);
	if (status == DECIMAL_OUT_OF_RANGE)
		WORKERS_FATAL(r->place,
		              "%s in column %s is beyond the limit of exact sums: "
		              "%d digits before the point and %d after it",
		              QUOTE(cell), QUOTE(r->tsv->names[column]), DECIMAL_WHOLE_DIGITS,
		              DECIMAL_PLACES);
	return true;
}
