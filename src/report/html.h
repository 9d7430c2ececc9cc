/* The parts of the web page that other files than write_html.c draw. */
#ifndef CLPAD_REPORT_HTML_H
#define CLPAD_REPORT_HTML_H

#include "report/report.h"

#include <jansson.h>

/* Appends `before`, which is markup, then the user's text, which never is. `string` may be NULL. */
void clpad_html_put(clpad_text *text, const char *before, const char *string);

/* html_pictures.c */
void clpad_html_banks(clpad_text *text, const clpad_finding *conflict);
void clpad_html_local_memory(clpad_text *text, const json_t *kernel);

/* html_source.c: each file that has a finding or a kernel, with the findings under their lines. */
void clpad_html_sources(clpad_text *text, const clpad_report *report);

/* The name of a line's anchor. */
void clpad_html_anchor(clpad_text *text, clpad_location place);

#endif
