/* Joining frames. */
#include "tsv/stack.h"

void
stack_add(struct buffer *stack, size_t depth, struct span name)
{
	struct span piece;

	if (depth > 0)
		buffer_add_char(stack, STACK_SEPARATOR);
	while (span_cut(&name, STACK_SEPARATOR, &piece)) {
		buffer_add(stack, piece);
		buffer_add_char(stack, ':');
	}
	buffer_add(stack, piece);
}
