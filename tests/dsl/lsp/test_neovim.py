"""The set-up that the docs give, in a real Neovim."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

NEOVIM = shutil.which("nvim")
VERSION = NEOVIM and re.search(r"v(\d+)\.(\d+)", subprocess.check_output([NEOVIM, "--version"], text=True))
SCRIPT = """
vim.cmd.edit("mine.game")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local fault = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, fault.lnum, fault.col, fault.end_lnum, fault.end_col, {})[1]
vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
vim.lsp.buf.code_action({ apply = true })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end))
assert(vim.wait(60000, function() return #(vim.lsp.semantic_tokens.get_at_pos(0, 0, 0) or {}) > 0 end))
local colour = vim.lsp.semantic_tokens.get_at_pos(0, 0, 0)[1].type
io.stdout:write(vim.json.encode({ marked, vim.api.nvim_get_current_line(), colour }))
"""


@pytest.mark.skipif(not VERSION or tuple(map(int, VERSION.groups())) < (0, 11), reason="It needs Neovim 0.11")
def test_a_fault_is_shown_and_mended(tmp_path):
    page = (ROOT / "docs/authors/editors.md").read_text(encoding="utf-8")
    (tmp_path / "init.lua").write_text(
        re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1] + "vim.cmd('filetype on')" + SCRIPT
    )
    (tmp_path / "mine.game").write_text(
        'variant "好" of hearts\nafter play:\n  say "🎴 好牌 {targit}"\n', encoding="utf-8"
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "XDG_STATE_HOME": str(tmp_path)}
    ran = subprocess.run(
        [NEOVIM, "--clean", "-l", "init.lua"], cwd=tmp_path, env=environment, capture_output=True, timeout=200
    )
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == ["targit", '  say "🎴 好牌 {target}"', "keyword"]
