# Pure arithmetic and the compiled file, which the front end shares.
add_library(clpad_plan_objects OBJECT plan/formula.c plan/layout.c plan/manifest.c plan/reals.c)
target_link_libraries(clpad_plan_objects PUBLIC m)

add_library(clpad_library_objects OBJECT arguments.c compiled.c error.c explain.c fit.c kernel.c launch.c life.c
                                         outside.c placement.c signature.c source.c svm.c table.c tune.c variant.c)
target_link_libraries(clpad_library_objects PUBLIC clpad_cl_objects)
target_include_directories(clpad_library_objects PUBLIC ${PROJECT_SOURCE_DIR}/include)
clpad_embed(clpad_library_objects clpad_macros_source macros.cl)
clpad_embed(clpad_library_objects clpad_compiled_source compiled.cl)
clpad_embed(clpad_library_objects clpad_slots_source slots.cl)

add_library(clpad_shared SHARED)
add_library(clpad_static STATIC)
foreach(library clpad_shared clpad_static)
  foreach(part base facts cl plan library)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:clpad_${part}_objects>)
  endforeach()
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads m)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME clpad LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                                              ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endforeach()
set_target_properties(clpad_shared PROPERTIES EXPORT_NAME clpad VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(clpad::clpad ALIAS clpad_shared)
add_library(clpad::clpad_static ALIAS clpad_static)
include(${PROJECT_SOURCE_DIR}/cmake/Package.cmake)
