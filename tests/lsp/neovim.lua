-- Uses Neovim's own commands as a user would. The Rust test checks the file that this saves.

local function wait_until(what, holds)
  assert(vim.wait(60000, holds, 10), "waited in vain for " .. what)
end

local function messages()
  return table.concat(vim.tbl_map(function(it) return it.message end, vim.diagnostic.get(0)), "\n")
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(text, "c") > 0, text)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

vim.cmd("filetype on")
vim.cmd.edit("a.mlir")
local buffer = vim.api.nvim_get_current_buf()
wait_until("a diagnostic", function() return messages():find("did you mean `%size`?", 1, true) end)
local client = vim.lsp.get_clients({ name = "mlirkit" })[1]

go_to("%sise")
vim.lsp.buf.code_action({ apply = true })
wait_until("the quick fix", function() return messages() == "" end)

go_to("%more :")
vim.lsp.buf.definition()
wait_until("the definition", function() return vim.fn.line(".") == 3 end)

vim.lsp.buf.hover()
wait_until("a hover", function() return vim.b[buffer].lsp_floating_preview end)
local hover = vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview)
assert(vim.list_contains(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "%more : i32"))
vim.cmd.fclose()

go_to("%size")
vim.lsp.buf.rename("count")
wait_until("the new name", function() return vim.fn.search("%size", "n") == 0 end)

vim.lsp.inlay_hint.enable(true)
wait_until("a hint", function()
  local hint = vim.lsp.inlay_hint.get({ bufnr = buffer })[1]
  return hint and hint.inlay_hint.label == ": i1"
end)

-- An unfinished line is an error, and is completed with a snippet that Neovim can expand.
go_to("%less =")
press("o%both = arith.and<Esc>")
wait_until("a warning", function() return messages():find("has no operation `and`", 1, true) end)
local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
local items = client:request_sync("textDocument/completion", params, 60000, buffer).result.items
local item = vim.iter(items):find(function(it) return it.label == "arith.andi" end)
press("0fa\"_C<Cmd>lua vim.snippet.expand([[" .. item.textEdit.newText .. "]])<CR><Esc>")
vim.snippet.stop()
assert(vim.endswith(vim.fn.getline("."), "%both = arith.andi %lhs, %rhs : result_type"), vim.fn.getline("."))
vim.cmd([[s/%[lr]hs/%less/g | s/result_type/i1/]])
wait_until("no diagnostics", function() return messages() == "" end)

-- This column is past a character of four bytes.
go_to("i32 loc")
local column = vim.fn.col(".") - 1
wait_until("colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(buffer, 2, column) or {})[1]
  return token and token.type == "type" and token.start_col == column
end)

vim.lsp.buf.format({ timeout_ms = 60000 })
vim.cmd.write()

go_to("model.py")
vim.lsp.buf.definition()
wait_until("the Python source", function() return vim.fn.expand("%:t") == "model.py" end)
assert(vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 2 }))

vim.cmd.edit("shop.ops")
wait_until("a fault in the grammar", function() return messages():find("`operands`", 1, true) end)
