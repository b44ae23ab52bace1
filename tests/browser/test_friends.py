"""Friends on other devices: over the Wi-Fi, and behind nginx."""

import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.support import cloudflared
from tests.support.browser.clicking import button
from tests.support.browser.harness import PHONE

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@pytest.fixture
def behind_nginx(site, tmp_path):
    """The public address, with the very lines that the manual gives."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        pytest.skip("no nginx: install it to test the table behind a proxy")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site.start(flags=["--public-url", f"http://ice.test:{port}/"])
    location = re.search("```nginx(.*?)```", HOSTING.read_text(encoding="utf-8"), re.S)[1]
    location = location.replace("4230", str(site.server.port))
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    command = [program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        yield f"http://ice.test:{port}/"
        nginx.terminate()


def host_a_table(page, title):
    button(page, f"Play {title}").click()
    page.get_by_label("Name of player 1").fill("Ada")
    page.get_by_label("Who is player 2").select_option("friend")
    page.get_by_label("Who starts").select_option("0")
    button(page, "Start").click()
    expect(page.get_by_role("heading", name="Invite your friends")).to_be_visible()


def link_on(page):
    return page.get_by_role("textbox", name="Link").input_value()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()


def take_a_turn(page):
    """In Black ICE, by doing nothing."""
    expect(page).to_have_title(re.compile("Your move"))
    button(page, "End turn").click()


def test_friends_on_the_wifi_play_to_the_end_through_a_reload_and_a_restart(site):
    site.start(program="tests.support.browser.on_wifi")
    ada = site.visit(site.server.owners_link)
    host_a_table(ada, "Black ICE")
    expect(ada.get_by_role("textbox", name="Link")).to_have_count(0)
    button(ada, "Open it to this Wi-Fi").click()
    invitation = link_on(ada)
    assert invitation.startswith(f"http://wifi.test:{site.server.port}/#join/")

    bo, watcher = site.visit(invitation, PHONE), site.visit(invitation)
    sit(bo, "ada")
    expect(bo.locator(".refusal")).to_contain_text("is taken")
    sit(bo, "<b>Bo</b>")
    take_a_turn(ada)
    bo.reload()
    take_a_turn(bo)
    expect(watcher.locator(".status")).to_contain_text("You are watching")

    site.server.stop(signal.SIGKILL)
    expect(bo.locator(".status")).to_contain_text("The connection was lost")
    site.start(port=site.server.port, program="tests.support.browser.on_wifi", flags=["--lan"])
    take_a_turn(ada)
    expect(bo.locator(".status.mine")).to_be_visible()
    button(bo, "Players").click()
    button(bo, "Hands off my code!").click()
    expect(ada.locator(".bubble")).to_have_text("<b>Bo</b>: Hands off my code!")
    button(bo, "Menu").click()
    button(bo, "Resign").click()
    button(bo, "Resign").click()
    for page, headline in ((ada, "You won!"), (bo, "Ada won!"), (watcher, "Ada won!")):
        expect(page.get_by_role("dialog", name=headline)).to_be_visible()
    endings = [page.locator(".log p").last.inner_text().strip() for page in (ada, bo, watcher)]
    assert endings == ["<b>Bo</b> resigned.", "You resigned.", "<b>Bo</b> resigned."]
    assert len({page.locator(".log p").count() for page in (ada, bo, watcher)}) == 1

    button(bo, "Another game").click()
    button(bo, "IceDice").click()
    button(bo, "Start").click()
    ada.get_by_role("link", name="Join the next game").click()
    expect(ada.locator(".side .roster .aside")).to_contain_text(["you · 1 win"])
    watcher.goto(invitation)
    expect(watcher.get_by_role("heading", name="IceDice")).to_be_visible()


def test_behind_nginx_a_link_is_copied_and_a_player_moves_to_a_phone(site, behind_nginx, tmp_path):
    ada = site.visit(behind_nginx)
    assert ada.evaluate("() => navigator.clipboard") is None
    host_a_table(ada, "Black ICE")
    button(ada, "Copy").click()
    ada.get_by_text("Seat someone at this screen").click()
    ada.get_by_label("Their name").evaluate("field => field.removeAttribute('maxlength')")
    ada.get_by_label("Their name").press("Control+V")
    invitation = ada.get_by_label("Their name").input_value()
    assert invitation.startswith(f"{behind_nginx}#join/")

    bo = site.visit(invitation)
    sit(bo, "Bo")
    take_a_turn(ada)
    button(bo, "Menu").click()
    button(bo, "Switch device").click()
    private = link_on(bo)
    phone = site.visit(private, PHONE)
    button(phone, "Play here as Bo").click()
    phone.get_by_role("link", name="Your move: Black ICE").click()
    take_a_turn(phone)
    take_a_turn(ada)
    assert private.rpartition("/")[2] not in (tmp_path / "access.log").read_text()


def test_the_owner_gets_a_link_that_works_anywhere_and_sees_its_tunnel_die(site, tmp_path):
    site.start(env=cloudflared.install(tmp_path))
    ada = site.visit(site.server.owners_link)
    host_a_table(ada, "IceDice")
    button(ada, "Get a link that works anywhere").click()
    assert link_on(ada).startswith("https://ice.test/#join/")
    expect(ada.locator(".qr path:not([d=''])")).to_be_visible()
    psutil.Process(int((tmp_path / "pid").read_text())).kill()
    expect(ada.get_by_role("alert")).to_contain_text("The tunnel has stopped")
    expect(ada.get_by_role("textbox", name="Link")).to_have_count(0)
    assert "The tunnel has stopped" in site.server.process.stderr.readline()
