/* The list of tables. A new one is a file in this folder, and a name here and in tables.h. */
#include "tables/tables.h"

const struct table *const tables[] = {
	&slices_table, &events_table, &marks_table,   &counters_table, &async_table,
	&sched_table,  &states_table, &threads_table, &info_table,     &frames_table,
	&power_table,  &binder_table, NULL,
};
