# run.sh has the tests, which need other drivers than the system's.
add_executable(usm_host usm_host.c)
target_link_libraries(usm_host PRIVATE OpenCL::OpenCL)
