/* Scans all bundles, in any order and on several threads, for thread names and pids. */
#ifndef PRESCAN_H
#define PRESCAN_H

#include "model/names.h"
#include "perfetto/ftrace/bundles.h"

/* It reads the packets that are left as it goes, and scans the bundles that they add. */
void prescan_names(struct dispatch *dispatch, struct bundles *bundles, struct names *names);

#endif
