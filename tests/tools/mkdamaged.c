/*
 * usage: mkdamaged FILE BYTES
 * Writes into the current directory the file cut at every length, as cut-LENGTH, and with each of
 * its first BYTES bytes changed in several ways, as changed-OFFSET-BITS.
 */
#include <stdio.h>

#include "base/integer.h"
#include "input/file.h"

static void
save(const char *name, struct span bytes)
{
	FILE *file = fopen(name, "wb");

	if (!file || fwrite(bytes.p, 1, bytes.n, file) != bytes.n || fclose(file) != 0)
		diag_fatal(IN_FILE(name), "cannot write");
}

static void
save_changed(struct buffer *bytes, size_t at, unsigned char bits)
{
	char name[64], old = bytes->p[at];

	snprintf(name, sizeof(name), "changed-%zu-%02x", at, bits);
	bytes->p[at] = (char)(old ^ bits);
	save(name, buffer_span(bytes));
	bytes->p[at] = old;
}

int
main(int argc, char **argv)
{
	struct stream *s = argc == 3 ? file_open(argv[1]) : NULL;
	struct buffer bytes = { 0 };
	uint64_t changed;
	char name[64];

	diag.program = "mkdamaged";
	if (!s || !parse_decimal(span_of(argv[2]), &changed))
		diag_fatal(NOWHERE, "usage: mkdamaged FILE BYTES");
	buffer_add(&bytes, stream_peek(s, SIZE_MAX));
	stream_close(s);
	for (size_t i = 0; i < bytes.n; i++) {
		snprintf(name, sizeof(name), "cut-%zu", i);
		save(name, span_head(buffer_span(&bytes), i));
	}
	for (size_t i = 0; i < bytes.n && i < changed; i++) {
		save_changed(&bytes, i, 0x01);
		save_changed(&bytes, i, 0x80);
		save_changed(&bytes, i, 0xff);
	}
	buffer_release(&bytes);
	return (int)diag_status();
}
