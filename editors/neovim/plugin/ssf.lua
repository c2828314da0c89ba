-- Starts `ssfc lsp` for SSF's files, and adds :SsfPlay.

local client
local function attach(event)
  vim.bo[event.buf].commentstring = "// %s"
  vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  local config = { name = "ssf", cmd = { "ssfc", "lsp" }, root_dir = vim.fn.getcwd() }
  if vim.lsp.start then
    client = vim.lsp.start(config)
  else -- Neovim 0.7
    client = client or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(event.buf, client)
  end
end

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "*.ssf", command = "setfiletype ssf" })
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "manifest.smf", command = "setfiletype smf" })
vim.api.nvim_create_autocmd("FileType", { pattern = { "ssf", "smf" }, callback = attach })

local function play_from_cursor()
  vim.cmd("wall")
  local at = vim.fn.expand("%:p") .. ":" .. vim.fn.line(".")
  local document = { textDocument = { uri = vim.uri_from_bufnr(0) } }
  local story = vim.lsp.buf_request_sync(0, "ssf/story", document)[client].result
  vim.cmd("new")
  vim.fn.termopen({ "ssfc", "run", story, "--at", at })
end

vim.api.nvim_create_user_command("SsfPlay", play_from_cursor, {})
