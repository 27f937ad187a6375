/* What a program says of the tables that it writes. */
#ifndef SCHEMA_H
#define SCHEMA_H

enum {
	COLUMN_LIMIT = 16384
};

enum column_use {
	BY_DEFAULT,
	ON_REQUEST
};

struct column {
	const char *name;
	enum column_use use;
	const char *help;
};

struct table_ops;

struct table {
	const char *name;
	const char *row; /* what a row is */
	const struct column *columns;
	const struct table_ops *ops; /* how it is made, as each program defines that; may be NULL */
};

#endif
