# clpad as users get it. clone.sh, deb.sh and wheel.sh each build it anew, so only `scripts/test.sh package` runs them.

add_test(NAME package_fetch COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/fetch.sh ${CMAKE_COMMAND})
add_test(NAME package_relocate COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/relocate.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
add_test(NAME package_examples COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
add_test(NAME package_manual COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py
                                     $<TARGET_FILE:clpad_command> ${PROJECT_BINARY_DIR}/packaging/clpad.1)
set_tests_properties(package_examples package_fetch package_relocate package_manual PROPERTIES LABELS package)
