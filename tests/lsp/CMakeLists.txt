ssf_python_tests(test_lsp.py)

find_program(SSF_NEOVIM nvim)
add_test(NAME lsp/Neovim
    COMMAND "${SSF_NEOVIM}" --headless --clean -n --cmd "set runtimepath+=editors/neovim" -c "luafile tests/lsp/neovim.lua"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(lsp/Neovim PROPERTIES ENVIRONMENT "PATH=${PROJECT_BINARY_DIR}/bin:$ENV{PATH}")
