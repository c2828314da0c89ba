globals = { "vim" }
