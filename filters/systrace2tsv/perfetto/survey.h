/* A pass over the bundles, in any order and on several threads, for the names in them. */
#ifndef SURVEY_H
#define SURVEY_H

#include "perfetto/bundles.h"
#include "perfetto/names.h"

void survey_names(const struct bundles *bundles, struct names *names);

#endif
