add_library(clpad_twin STATIC bind.c decode.c draft.c evaluate.c explain_group.c explain_memory.c explain_warp.c explain_waste.c layout.c model.c
                              profile.c prove.c recipe.c)
target_link_libraries(clpad_twin PUBLIC clpad_json)
