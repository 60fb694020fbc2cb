/* The source that was run, as a page for the teacher. A browser would download the files
 * themselves, or run a page among them. */
#ifndef SERVT_MARK_SOURCE_PAGE_H
#define SERVT_MARK_SOURCE_PAGE_H

#include "servt/mark/assessment.h"

/* Writes it unless it is there. `address` gets its path from the output folder, or "" if there is
 * no source to show. */
bool source_page_make(const Assessment *assessment, char address[PATH_MAX], Error *error);

#endif
