ssf_catch_test(property USES ssf_test_support)
target_compile_definitions(property_test PRIVATE SSFC="$<TARGET_FILE:ssfc>")
add_dependencies(property_test ssfc)
