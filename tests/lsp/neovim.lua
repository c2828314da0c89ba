-- Neovim's own client, set up by editors/neovim, edits a story of two files through `ssfc lsp`.

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), vim.inspect(actual) .. " is not " .. vim.inspect(wanted))
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true)
end

local function move_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  assert(not answer.error, vim.inspect(answer.error))
  return answer.result
end

local function wait_for_diagnostics(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local function open_story()
  local folder = vim.fn.tempname() .. "/моя story"
  vim.fn.mkdir(folder .. "/graphics/anna", "p")
  vim.fn.writefile({ "GIF89a" }, folder .. "/graphics/anna/sad.png")
  vim.fn.writefile({ "init_scene = pier;" }, folder .. "/manifest.smf")
  vim.fn.writefile({ "// How far she believes you.", "var trust = 0", 'character anna "Anna"' }, folder .. "/cast.ssf")
  vim.fn.writefile({ "scene pier {", '  anna "😀 桟橋 ${trsut}"', "}" }, folder .. "/pier.ssf")
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/pier.ssf"))
  return folder
end

local function fix_a_misspelt_name()
  local found = wait_for_diagnostics(1)[1]
  expect(lines()[found.lnum + 1]:sub(found.col + 1, found.end_col), "trsut")
  move_to("trsut")
  local here = vim.lsp.util.make_position_params(0, "utf-16").position
  local actions = ask("codeAction", { range = { start = here, ["end"] = here }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  expect(lines()[2], '  anna "😀 桟橋 ${trust}"')
  wait_for_diagnostics(0)
end

local function look_around(folder)
  move_to("trust")
  expect(ask("hover").contents.value, "```ssf\nvar trust: int = 0\n```\n\nHow far she believes you.")
  expect(vim.uri_to_fname(ask("definition")[1].uri), folder .. "/cast.ssf")
  expect(#ask("references", { context = { includeDeclaration = true } }), 2)
  expect(ask("documentSymbol")[1].name, "pier")
  expect(vim.fn.synIDattr(vim.fn.synID(2, vim.fn.col("."), 1), "name"), "ssfHole")
  expect(vim.fn.synIDattr(vim.fn.synID(1, 1, 1), "name"), "ssfDeclaration")
end

local function type_a_line()
  vim.api.nvim_buf_set_lines(0, 2, 2, true, { "anna s " })
  wait_for_diagnostics(1)
  vim.fn.cursor(3, 7)
  expect(ask("signatureHelp").activeParameter, 0)
  local item = ask("completion").items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd('normal! A"Oh."')
  expect(lines()[3], 'anna sad "Oh."')
  wait_for_diagnostics(0)
end

local function rename_and_format(folder)
  move_to("trust")
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "信頼" }), "utf-16")
  expect(lines(vim.fn.bufnr(folder .. "/cast.ssf"))[2], "var 信頼 was trust = 0")
  local edits = ask("formatting", { options = { tabSize = 4, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
  expect(lines(), { "scene pier {", '    anna "😀 桟橋 ${信頼}"', '    anna sad "Oh."', "}" })
end

local function play_from_the_cursor(folder)
  local started
  vim.fn.termopen = function(command) started = command end
  vim.fn.cursor(3, 1)
  vim.cmd("SsfPlay")
  expect(started, { "ssfc", "run", folder, "--at", folder .. "/pier.ssf:3" })
  expect(vim.fn.system({ "ssfc", "check", folder }), "")
end

-- Neovim leaves `!` as it is, and the server escapes it.
local function open_files_that_were_reported()
  local folder = vim.fn.tempname() .. "/Hello! (it's 1+1)"
  vim.fn.mkdir(folder .. "/lang", "p")
  vim.fn.writefile({ "init_scene = a;" }, folder .. "/manifest.smf")
  vim.fn.writefile({ 'scene a { "Hi ${1}." }' }, folder .. "/a.ssf")
  vim.fn.writefile({ "scene b { jump nowhere }" }, folder .. "/b.ssf")
  vim.fn.writefile({ 'msgid "Hi ${1}."', 'msgstr "Salut ${2}."' }, folder .. "/lang/fr.po")
  vim.cmd("edit! " .. vim.fn.fnameescape(folder .. "/a.ssf"))
  ask("hover")
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/b.ssf"))
  ask("hover")
  expect(#vim.diagnostic.get(0), 1)
  vim.api.nvim_buf_set_lines(0, 0, 1, true, { "scene b { }" })
  wait_for_diagnostics(0)

  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/lang/fr.po"))
  ask("hover")
  expect(vim.diagnostic.get(0)[1].code, "unknown-placeholder")
  vim.api.nvim_buf_set_lines(0, 1, 2, true, { 'msgstr "Salut ${1}."' })
  wait_for_diagnostics(0)
end

local passed, problem = xpcall(function()
  local folder = open_story()
  fix_a_misspelt_name()
  look_around(folder)
  type_a_line()
  rename_and_format(folder)
  play_from_the_cursor(folder)
  open_files_that_were_reported()
end, debug.traceback)
if not passed then
  io.stderr:write(problem, "\n")
end
vim.cmd(passed and "qall!" or "cquit!")
