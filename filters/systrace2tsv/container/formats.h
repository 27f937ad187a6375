/* Containers to lines: the first stage. Each reader reports the damage that it meets. */
#ifndef CONTAINER_H
#define CONTAINER_H

#include "ftrace/text.h"

#define LEGACY_OPENER "var linuxPerfData = \"\\"

enum container {
	CONTAINER_NONE,
	CONTAINER_TEXT,
	CONTAINER_ESCAPED, /* the text of a legacy page, with no page round it */
	CONTAINER_ATRACE,
	CONTAINER_HTML,
	CONTAINER_JSON
};

/* Looks at the head of the stream, and consumes nothing. */
enum container container_sniff(struct text *text, struct stream *s);

void container_read(struct text *text, struct stream *s, enum container container);

/* Reads whatever a decoder holds, through any compression, and closes it. */
void container_read_nested(struct text *text, struct stream *decoder);

/* Names the trace's container, unless an outer one has. */
void container_name(struct text *text, const char *name);

/* Reports that the container is cut short, unless the stream has a fault that says why. */
void container_cut_short(struct text *text, const struct stream *s, const char *what);

void html_read(struct text *text, struct stream *s);
void json_read(struct text *text, struct stream *s);

/* Lines that end in \n\ . False if the stream ends before they do. */
bool legacy_read(struct text *text, struct stream *s);

/* Decodes base64 up to the next '<'. */
struct stream *decode_base64(struct stream *from);

/* Start from all zero. */
struct process_dump {
	bool in_threads;
};

void process_dump_line(struct process_dump *dump, struct trace *trace, struct span line);

#endif
