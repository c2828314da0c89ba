add_test(NAME editors/keywords COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/scripts/editor_keywords.py")
