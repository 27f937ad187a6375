/* Feeding an input to the parser, and summing up at its end. */
#include "reader.h"

#include "body.h"
#include "header.h"

/* Files made by hand may lack the last LF. Where an ending is due, such a line is half a line. */
static bool
is_half_a_line(const struct parser *r, struct span line)
{
	return r->part.in_body && part_lacks_ending(&r->part) &&
	       !span_starts(line, SPAN("totals:")) && !span_starts(line, SPAN("summary:"));
}

static void
read_blocks(struct parser *r, struct stream *s)
{
	struct span block;

	while (!r->stopped && stream_block(s, &block)) {
		if (s->unterminated && is_half_a_line(r, block)) {
			r->at.line++;
			diag_damage(r->at,
			            "the profile is cut short inside this line; wait until it "
			            "is written, or record it again");
			r->stopped = true;
		} else {
			parse_block(r, block);
		}
		s->line = r->at.line;
	}
	r->stopped |= s->fault != FAULT_NONE;
}

static void
finish(struct parser *r, bool any_part)
{
	struct place file = IN_FILE(r->at.name);

	if (!r->stopped && !r->part.in_body && (r->part.has_header || !any_part))
		open_part(r);
	if (r->part.in_body) {
		part_keep_late_desc(&r->part);
		close_part(r);
	}
	diag_count_rest(file, r->bad_lines, "bad lines");
	diag_count_rest(file, r->negative_lines, "line numbers below 0");
	diag_count_rest(file, r->unknown_keys, "unknown keys");
	bindings_finish(&r->bindings, file);
	part_release(&r->part);
}

void
read_profile(const struct input *input, struct model *model, const struct consumer *consumer,
             void *context)
{
	uint32_t parts_before = model->part_count;
	struct parser r = {
		.model = model,
		.consumer = consumer,
		.context = context,
		.source = input->source,
		.at = IN_FILE(input->stream->name),
		.bindings.names = &model->names,
		.callee_file = NO_ID,
		.callee_object = NO_ID,
		.jump_name = NO_ID,
		.jump_file = NO_ID,
	};

	read_blocks(&r, input->stream);
	finish(&r, model->part_count != parts_before);
}
