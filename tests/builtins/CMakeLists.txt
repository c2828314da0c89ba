add_test(NAME builtins/editors COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/scripts/editor_keywords.py")
ssf_python_tests(test_builtins.py)
