# Each check has a half in the front end, and a half on the host, for the layer and the command.
add_library(clpad_check_parts STATIC ../protocol/device_code.c)
add_library(clpad_check_hooks STATIC)
add_library(clpad_checks STATIC bind.c binding.c decode.c draft.c layout.c read.c recall.c table.c)
target_link_libraries(clpad_check_parts PUBLIC clpad_protocol)
target_link_libraries(clpad_check_hooks PUBLIC clpad_check_parts)
target_link_libraries(clpad_checks PUBLIC clpad_check_parts clpad_report)

set(base_code base.cl extents.cl lookup.cl warp.cl step.cl)
list(TRANSFORM base_code PREPEND ../frontend/emit/)
clpad_embed(clpad_check_parts base_device_code ../protocol/log.h ${base_code})

# Each folder has a check.cmake, which calls this:
#   FRONTEND, HOST, BOTH   the C files of each half
#   DEVICE                 OpenCL C that every twin gets, in order
#   MEMBERS                OpenCL C that goes inside each work-item's context
macro(clpad_check)
  cmake_parse_arguments(its "" "" "FRONTEND;HOST;BOTH;DEVICE;MEMBERS" ${ARGN})
  foreach(part FRONTEND HOST BOTH DEVICE MEMBERS)
    list(TRANSFORM its_${part} PREPEND ${folder}/)
  endforeach()
  target_sources(clpad_check_hooks PRIVATE ${its_FRONTEND})
  target_sources(clpad_checks PRIVATE ${its_HOST})
  target_sources(clpad_check_parts PRIVATE ${its_BOTH})
  clpad_embed(clpad_check_parts ${folder}_device_code ${its_DEVICE})
  clpad_embed(clpad_check_parts ${folder}_members ${its_MEMBERS})
endmacro()

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */check.cmake)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  include(${list})
endforeach()
