-- Starts `ssfc lsp` for SSF's files, and adds :SsfPlay.

local client
local function attach(event)
  local config = { name = "ssf", cmd = { "ssfc", "lsp" }, root_dir = vim.fn.getcwd() }
  if vim.lsp.start then
    client = vim.lsp.start(config)
  else -- Neovim 0.7
    client = client or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(event.buf, client)
  end
end

local function attach_script(event)
  vim.bo[event.buf].commentstring = "// %s"
  vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  attach(event)
end

local function attach_translation(event)
  local story = vim.fn.fnamemodify(event.file, ":p:h:h")
  for _, name in ipairs(vim.fn.readdir(story)) do
    if name == "manifest.smf" or name:match("%.ssf$") then return attach(event) end
  end
end

vim.api.nvim_create_autocmd("BufRead", { pattern = "*/lang/*.po", callback = attach_translation })
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "*.ssf", command = "setfiletype ssf" })
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "manifest.smf", command = "setfiletype smf" })
vim.api.nvim_create_autocmd("FileType", { pattern = { "ssf", "smf" }, callback = attach_script })

local function play_from_cursor()
  vim.cmd("wall")
  local at = vim.fn.expand("%:p") .. ":" .. vim.fn.line(".")
  local document = { textDocument = { uri = vim.uri_from_bufnr(0) } }
  local story = vim.lsp.buf_request_sync(0, "ssf/story", document)[client].result
  vim.cmd("new")
  vim.fn.termopen({ "ssfc", "run", story, "--at", at })
end

vim.api.nvim_create_user_command("SsfPlay", play_from_cursor, {})
