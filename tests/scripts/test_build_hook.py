import pytest

from scripts import build_hook


def test_an_intel_mac_is_told_in_a_line_before_anything_is_built(monkeypatch):
    monkeypatch.setattr(build_hook.sys, "platform", "darwin")
    monkeypatch.setattr(build_hook.platform, "machine", lambda: "x86_64")
    with pytest.raises(SystemExit, match="Intel Mac"):
        build_hook.PageHook.dependencies(None)
