/*
 * usage: jsontokens values|skip|streams PIECE <JSON
 * Prints the tokens of one JSON value on a line each, or skips it, or prints them with each string
 * read as a stream. The tokenizer is given PIECE bytes at a time.
 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "input/json.h"

static size_t piece;
static bool as_streams;

static size_t
pull_piece(struct stream *s, char *to, size_t n)
{
	ssize_t got = read(STDIN_FILENO, to, size_min(n, piece));

	return got < 0 ? stream_fail(s, FAULT_ERROR, "cannot read") : (size_t)got;
}

static void
put(struct span text)
{
	if (text.n)
		fwrite(text.p, 1, text.n, stdout);
}

static void
print_token(const char *type, struct span text)
{
	printf("%s ", type);
	put(text);
	putchar('\n');
}

static void
print_stream(struct json *j)
{
	struct stream *s = json_begin_string(j);

	fputs("string ", stdout);
	for (struct span text; (text = stream_peek(s, 1)).n; stream_skip(s, text.n))
		put(text);
	putchar('\n');
	stream_close(s);
	json_end_string(j);
}

static void
print_value(struct json *j)
{
	static const char *const types[] = { "none", "string", "number", "word" };
	char first = json_peek(j);
	struct span text;

	if (first == '{' || first == '[') {
		puts(first == '{' ? "{" : "[");
		json_enter(j);
		while (first == '{' ? json_member(j, &text) : json_element(j)) {
			if (first == '{')
				print_token("key", text);
			print_value(j);
		}
		puts(first == '{' ? "}" : "]");
	} else if (first == '"' && as_streams) {
		print_stream(j);
	} else {
		enum json_type type = json_value(j, &text);

		print_token(types[type], text);
	}
}

int
main(int argc, char **argv)
{
	static const struct source source = { pull_piece, NULL, 0 };
	struct stream *s;
	struct json j;

	diag.program = "jsontokens";
	if (argc != 3)
		diag_fatal(NOWHERE, "usage: jsontokens values|skip|streams PIECE");
	piece = strtoul(argv[2], NULL, 10);
	as_streams = strcmp(argv[1], "streams") == 0;
	s = stream_new(&source, "input");
	json_init(&j, s);
	if (strcmp(argv[1], "skip") == 0)
		json_skip(&j);
	else
		print_value(&j);
	if (j.fault)
		diag_error(j.fault_place, "%s", j.fault_text);
	else if (!json_at_end(&j))
		diag_error(stream_place(s), "more follows the value");
	json_release(&j);
	stream_close(s);
	return (int)diag_status();
}
