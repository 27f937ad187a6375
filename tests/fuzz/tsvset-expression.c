/* The parser of assignments, and the working out of each on one row. */
#include "evaluate.h"
#include "harness.h"

/* These outlast a fatal error, so that the next input can free them. */
static struct expression expression;
static struct evaluator evaluator;

void
fuzz_one(struct span input, unsigned choice)
{
	static const char cells[][BUFFER_SLACK] = { "7", "-0.25", "9223372036854775807", "",
		                                    "\\=a b" };
	struct span row[COUNT_OF(cells)];

	for (size_t i = 0; i < COUNT_OF(cells); i++)
		row[i] = span_of(cells[i]);
	evaluator_release(&evaluator);
	expression_release(&expression);
	expression_parse(&expression, input);
	for (size_t i = 0; i < expression.count; i++)
		expression.nodes[i].column = (choice + i) % COUNT_OF(cells);
	evaluator_init(&evaluator, &expression);
	evaluate(&evaluator, row, NOWHERE);
}
