add_library(clpad_report STATIC causes.c document.c escape.c hints.c html.c html_pictures.c html_source.c journal.c
                                kernels.c kinds.c report.c suppress.c trail.c wire.c
                                write_json.c write_sarif.c write_html.c write_text.c)
clpad_embed(clpad_report clpad_page_style page.css)
target_link_libraries(clpad_report PUBLIC clpad_json)
