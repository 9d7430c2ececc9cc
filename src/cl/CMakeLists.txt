# The objects leave the OpenCL functions undefined: libclpad takes them from the loader, and the layer has its own.
file(GLOB drivers CONFIGURE_DEPENDS drivers/*.c)
add_library(clpad_cl_objects OBJECT driver.c opencl.c pool.c probe.c ${drivers})
target_include_directories(clpad_cl_objects SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
clpad_embed(clpad_cl_objects clpad_probe_source probe.cl)

if(CLPAD_TOOLS)
  add_library(clpad_compiler STATIC binaries.c compiler/includes.c compiler/macros.c compiler/quoting.c)
  clpad_embed(clpad_compiler clpad_macro_probe compiler/macros.cl)
  target_include_directories(clpad_compiler SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
  target_link_libraries(clpad_compiler PUBLIC clpad_json)
endif()
