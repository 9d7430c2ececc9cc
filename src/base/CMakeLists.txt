find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# An object library, so that the static libclpad is complete in itself.
add_library(clpad_base_objects OBJECT arena.c cache.c files.c hash.c map.c text.c words.c)
target_include_directories(clpad_base_objects SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
add_library(clpad_base STATIC $<TARGET_OBJECTS:clpad_base_objects>)

if(CLPAD_TOOLS)
  add_library(clpad_json STATIC json.c json_load.c schema.c)
  target_link_libraries(clpad_json PUBLIC clpad_base clpad_jansson)
endif()
