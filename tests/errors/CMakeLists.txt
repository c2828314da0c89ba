add_test(NAME errors
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/check_errors.py" $<TARGET_FILE:ssfc>)
