add_library(clpad_facts_objects OBJECT facts.c)
