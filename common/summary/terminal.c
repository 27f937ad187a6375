/*
 * name        count   self_ns  percent  cum_percent
 * draw           43  137.9 ms   56.00%       56.00%  ############
 * DrawFrame      43  108.3 ms   44.00%      100.00%  #########
 */
#include "summary/terminal.h"

#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "base/integer.h"
#include "base/utf8.h"
#include "number/decimal.h"
#include "number/duration.h"
#include "output/output.h"
#include "tsv/escape.h"
#include "tsv/header.h"

enum {
	GAP = 2,
	DEFAULT_WIDTH = 100,
	BAR_LEAST = 6,
	BAR_MOST = 20,
	TEXT_COMFORTABLE = 24,
	TEXT_READABLE = 12,
	TEXT_LEAST = 3
};

struct layout_column {
	struct span name;
	enum column_role role;
	bool has_text, has_value, hidden;
	size_t width;
};

struct layout {
	const struct result *result;
	struct layout_column *columns;
	struct span *cells;
	size_t room, bar_width;
	double bar_full;
	bool unicode, colour;
	struct buffer shown, decoded, hidden_names;
};

static size_t
terminal_width(void)
{
	const char *columns = getenv("COLUMNS");
	struct winsize size;
	uint64_t width;

	if (columns && parse_decimal(span_of(columns), &width) && width > 0 && width <= UINT16_MAX)
		return (size_t)width;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
		return size.ws_col;
	return DEFAULT_WIDTH;
}

/* Cuts valid UTF-8 to at most that many screen columns, and returns how many it takes. */
static size_t
clip(struct span *text, size_t most)
{
	size_t width = 0, at = 0;

	while (at < text->n) {
		uint32_t code;
		size_t length = utf8_decode(span_from(*text, at), &code);
		int known = wcwidth((wchar_t)code);
		size_t columns = known < 0 ? 1 : (size_t)known;

		if (width + columns > most)
			break;
		width += columns;
		at += length;
	}
	text->n = at;
	return width;
}

static void
append_grouped(struct buffer *to, struct span number)
{
	size_t whole = size_min(span_index(number, '.'), number.n);

	for (size_t i = 0; i < number.n; i++) {
		if (i > 0 && i < whole && (whole - i) % 3 == 0 && is_digit(number.p[i - 1]))
			buffer_add_char(to, ',');
		buffer_add_char(to, number.p[i]);
	}
}

static bool
value_of(struct span cell, double *value)
{
	struct decimal n;

	*value = 0;
	if (decimal_parse(cell, &n) != DECIMAL_OK)
		return false;
	*value = decimal_approximate(&n);
	return true;
}

/* A cell as people read it, valid until the next call. */
static struct span
shown(struct layout *l, const struct layout_column *c, struct span cell, bool is_header)
{
	struct buffer *to = &l->shown;
	double value;

	to->n = 0;
	if (is_header || !value_of(cell, &value)) {
		cell = unescape(cell, &l->decoded);
		buffer_add_printable(to, cell);
	} else if (c->role == ROLE_INPUT &&
	           (span_is(c->name, "ts_ns") || span_is(c->name, "end_ns"))) {
		buffer_printf(to, "%.6f s",
		              value / 1e9); /* a moment must be found again in the trace */
	} else if (c->role == ROLE_TIME || (c->role == ROLE_INPUT && duration_column(c->name))) {
		duration_append(to, value);
	} else if (c->role == ROLE_INPUT) {
		buffer_add(to, span_trim(cell));
	} else {
		append_grouped(to, cell);
		buffer_add(to, c->role == ROLE_PERCENT ? SPAN("%") : SPAN(""));
	}
	return buffer_span(to);
}

static void
aggregate_row(struct layout *l, bool is_header)
{
	for (size_t i = 0; i < l->result->width; i++) {
		struct layout_column *c = &l->columns[i];
		struct span text;
		double value;

		if (is_header) {
			*c = (struct layout_column) { .name = l->cells[i],
				                      .role = l->result->roles[i] };
		} else if (l->cells[i].n) {
			c->has_value = true;
			c->has_text |= !value_of(l->cells[i], &value);
			if (i == l->result->bar_column && value * value > l->bar_full * l->bar_full)
				l->bar_full = value < 0 ? -value : value;
		}
		text = shown(l, c, l->cells[i], is_header);
		c->width = size_max(c->width, clip(&text, l->room));
	}
}

/* The width of the table if no text column were wider than `cap`. */
static size_t
width_at(const struct layout *l, size_t cap)
{
	size_t total = l->bar_width ? l->bar_width + GAP : 0;

	for (size_t i = 0; i < l->result->width; i++) {
		const struct layout_column *c = &l->columns[i];

		if (!c->hidden)
			total += (c->has_text ? size_min(c->width, cap) : c->width) + GAP;
	}
	return total - size_min(total, GAP);
}

/* Higher goes first: the input's numbers, then added figures, then names; never the bar's. */
static int
dispensability(const struct layout *l, size_t i)
{
	const struct layout_column *c = &l->columns[i];

	if (c->hidden || i == l->result->bar_column)
		return 0;
	if (c->role == ROLE_INPUT && !c->has_text)
		return span_is(c->name, "ts_ns") || span_is(c->name, "tid") ? 3 : 5;
	if (span_is(c->name, "cum_percent") || span_is(c->name, "status") ||
	    span_ends(c->name, SPAN("_count")))
		return 4;
	return span_is(c->name, "name") || span_is(c->name, "function") ? 1 : 2;
}

static bool
hide_one(struct layout *l, int at_least)
{
	size_t worst = 0;

	for (size_t i = 0; i < l->result->width; i++)
		if (dispensability(l, i) >= dispensability(l, worst))
			worst = i;
	if (dispensability(l, worst) < at_least)
		return false;
	l->columns[worst].hidden = true;
	buffer_add_listed(&l->hidden_names,
	                  shown(l, &l->columns[worst], l->columns[worst].name, true));
	return true;
}

static void
fit(struct layout *l, bool has_rows)
{
	size_t cap = l->room;

	for (size_t i = 0; i < l->result->width; i++)
		l->columns[i].hidden = has_rows && !l->columns[i].has_value;
	l->bar_width = l->bar_full > 0 ? BAR_LEAST : 0;
	while (width_at(l, TEXT_COMFORTABLE) > l->room && hide_one(l, 4))
		;
	if (width_at(l, TEXT_READABLE) > l->room)
		l->bar_width = 0;
	while (width_at(l, TEXT_READABLE) > l->room && hide_one(l, 2))
		;
	while (cap > TEXT_LEAST && width_at(l, cap) > l->room)
		cap--;
	while (l->bar_width && l->bar_width < BAR_MOST && width_at(l, cap) < l->room)
		l->bar_width++;
	for (size_t i = 0; i < l->result->width; i++)
		if (l->columns[i].has_text)
			l->columns[i].width = size_min(l->columns[i].width, cap);
}

static void
pad(struct buffer *to, size_t count)
{
	buffer_printf(to, "%*s", (int)count, "");
}

static void
draw_cell(const struct layout *l, const struct layout_column *c, struct span text,
          struct buffer *to)
{
	struct span fitting = text;
	size_t width = clip(&fitting, c->width);
	bool cut = fitting.n < text.n;

	if (cut)
		width = clip(&fitting, c->width - 1) + 1;
	pad(to, c->has_text ? 0 : c->width - width);
	buffer_add(to, fitting);
	if (cut)
		buffer_add(to, l->unicode ? SPAN("…") : SPAN("~"));
	pad(to, (c->has_text ? c->width - width : 0) + GAP);
}

static void
draw_bar(const struct layout *l, struct buffer *to)
{
	static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
	double value;
	size_t length;

	value_of(l->cells[l->result->bar_column], &value);
	length = (size_t)((value < 0 ? -value : value) / l->bar_full * 8 * (double)l->bar_width);
	if (length == 0)
		return;
	if (l->colour)
		buffer_printf(to, "\033[%dm", !l->result->bar_is_change ? 36 : value > 0 ? 31 : 32);
	for (size_t i = 0; i < length / 8; i++)
		buffer_add(to, l->unicode ? SPAN("█") : SPAN("#"));
	buffer_printf(to, "%s%s", l->unicode ? eighths[length % 8] : "", l->colour ? "\033[m" : "");
}

static void
draw_row(struct layout *l, bool is_header)
{
	struct buffer *to = output_buffer();
	bool bold = is_header && l->colour;

	if (is_header && output.no_header)
		return;
	buffer_add(to, bold ? SPAN("\033[1m") : SPAN(""));
	for (size_t i = 0; i < l->result->width; i++)
		if (!l->columns[i].hidden)
			draw_cell(l, &l->columns[i],
			          shown(l, &l->columns[i], l->cells[i], is_header), to);
	if (!is_header && l->bar_width)
		draw_bar(l, to);
	while (to->n && to->p[to->n - 1] == ' ')
		to->n--;
	buffer_add(to, bold ? SPAN("\033[m\n") : SPAN("\n"));
	output_added();
}

/* Returns the number of lines. */
static size_t
each_row(struct layout *l, void (*visit)(struct layout *l, bool is_header))
{
	struct span rest = buffer_span(&l->result->lines), line;
	size_t count = 0;

	while (span_cut(&rest, '\n', &line)) {
		tsv_split(line, l->cells, l->result->width);
		visit(l, count++ == 0);
	}
	return count;
}

/* Breaks at blanks. */
static void
draw_note(const struct layout *l, struct span text)
{
	while (text.n) {
		struct span line = utf8_head(text, size_max(l->room, 4));

		if (line.n < text.n && span_last_index(line, ' ') != NOT_FOUND)
			line.n = span_last_index(line, ' ');
		buffer_printf(output_buffer(), "%s%.*s%s\n", l->colour ? "\033[2m" : "",
		              (int)line.n, line.p, l->colour ? "\033[m" : "");
		text = span_trim_left(span_from(text, line.n));
	}
}

static bool
wants_colour(void)
{
	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return output_is_terminal() && !(no_colour && *no_colour) &&
	       !(terminal && strcmp(terminal, "dumb") == 0);
}

void
terminal_draw(const struct result *r, const char *footer)
{
	struct layout l = { .result = r, .room = terminal_width(), .colour = wants_colour() };

	l.unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
	if (!l.unicode)
		setlocale(LC_CTYPE, "C.UTF-8"); /* the cells are UTF-8 all the same */
	l.columns = mem_zeroed(r->width, sizeof(*l.columns));
	l.cells = mem_zeroed(r->width, sizeof(*l.cells));
	fit(&l, each_row(&l, aggregate_row) > 1);
	each_row(&l, draw_row);
	if (footer)
		draw_note(&l, span_of(footer));
	if (l.hidden_names.n) {
		l.shown.n = 0;
		buffer_printf(&l.shown, "no room for %s; --format tsv has all columns",
		              buffer_string(&l.hidden_names));
		draw_note(&l, buffer_span(&l.shown));
	}
	free(l.columns);
	free(l.cells);
	buffer_release(&l.shown);
	buffer_release(&l.decoded);
	buffer_release(&l.hidden_names);
}
