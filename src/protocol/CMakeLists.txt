add_library(clpad_facts_objects OBJECT facts.c)

if(CLPAD_TOOLS)
  add_library(clpad_protocol STATIC capture.c orders.c replies.c routes.c twin_plan.c)
  target_link_libraries(clpad_protocol PUBLIC clpad_json)
endif()
