"""Only the operator, or a one-time link of theirs, adds a platform."""

import json
from urllib.parse import urlencode

import pytest

from tests.course_support import app_on, browser_of, text_of
from tests.lti.campus import SITE, lti
from tests.lti.platform import TOOL
from webapp.lti.platform import Platform, is_safe
from webapp.store.lms import platforms


def new_link(campus):
    return lti("link", "--url", SITE, *campus.place.options).output.strip()


def paste(campus, link, token="once"):
    query = {"openid_configuration": f"{campus.lms.url}/configuration", "registration_token": token}
    return browser_of(campus.app).get(
        f"{link}&{urlencode(query)}", headers={"Sec-Fetch-Dest": "iframe"}
    )


def test_pasting_the_link_into_moodle_registers_it_once(unregistered, lms):
    link, lms.registration_tokens = new_link(unregistered), {"once", "again"}
    refused = paste(unregistered, link, "wrong")
    assert refused.status_code == 400 and "the link still works" in text_of(refused)
    assert f"frame-ancestors {lms.url};" in refused.headers["Content-Security-Policy"]
    assert 'id="registered"' in paste(unregistered, link).text
    assert (
        lms.tool["redirect_uris"] == [f"{SITE}/lti/launch"] and len(lms.tool["scope"].split()) == 4
    )
    assert lms.tool[TOOL]["messages"][0]["type"] == "LtiDeepLinkingRequest"
    assert unregistered.launch("t").reply.status_code == 303
    assert paste(unregistered, link, "again").status_code == 403 and lms.registration_tokens


def test_without_a_link_the_lms_is_not_even_asked(unregistered, lms):
    lms.registration_tokens = {"once"}
    for link in ("/lti/register?x=1", "/lti/register?link=guess"):
        reply = paste(unregistered, link)
        assert reply.status_code == 403 and "stepmark lti link" in text_of(reply)
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
    assert lms.registration_tokens and not platforms.listed(unregistered.database)


@pytest.mark.parametrize("flavour", ["canvas"])
def test_a_platform_cannot_register_under_anothers_name_but_canvas_can_by_the_form(
    unregistered, lms
):
    link, lms.registration_tokens = new_link(unregistered), {"once"}
    assert "calls itself" in text_of(paste(unregistered, link))
    browser = browser_of(unregistered.app)
    assert f"{SITE}/lti/canvas.json" in text_of(browser.get(link))
    form = {
        name[2:].replace("-", "_"): value
        for name, value in zip(*[iter(lms.options)] * 2, strict=True)
    }
    form["site"] = "school.example/courses"
    assert browser.post(link, data=form | {"token_url": "http://lms.example/t"}).status_code == 400
    assert browser.post(link, data=form).status_code == 303
    [platform] = platforms.listed(unregistered.database)
    assert platform.origins == ["https://canvas.example", lms.url, "https://school.example"]
    assert "registered already" in text_of(browser.post(new_link(unregistered), data=form))


def test_canvass_json_is_the_same_from_the_command_and_from_its_address(tmp_path):
    printed = json.loads(lti("canvas", "--url", "https://stepmark.example").output)
    app = app_on((tmp_path, None), url="https://stepmark.example")
    assert browser_of(app).get("/lti/canvas.json").json == printed
    assert printed["oidc_initiation_url"] == "https://stepmark.example/lti/login"
    placements = {each["placement"] for each in printed["extensions"][0]["settings"]["placements"]}
    assert placements == {"course_navigation", "assignment_selection", "link_selection"}
    assert lti("canvas", "--url", "http://stepmark.example").exit_code == 2


@pytest.mark.parametrize(
    "address",
    [
        "http://lms.example",
        "http://localhost.example",
        "http://127.0.0.1@lms.example",
        "https://lms.example\\@other.example",
        "https://lms.example; script-src *",
        "https://*.example",
        "https://lms.example/\r\nSet-Cookie: a=b",
        "ftp://lms.example",
        "lms.example",
        "",
    ],
)
def test_an_address_is_https_or_loopback_and_nothing_else(address):
    assert not is_safe(address)
    assert all(
        map(is_safe, ("https://LMS.example:8443/a?b=c", "http://localhost:1", "http://[::1]/"))
    )


def test_only_a_platform_on_loopback_may_name_loopback():
    far = Platform("https://lms.example", "1", "1", *["https://lms.example/x"] * 3)
    assert far.may_name("https://other.example/x") and not far.may_name("https://127.0.0.1/x")
    assert far.with_sites(["http://localhost:5", "https://b.example/x"]).sites == (
        "https://b.example",
    )


def test_the_operator_adds_lists_and_removes_a_platform(campus, lms):
    options = campus.place.options
    unsafe = lti("add", *lms.options, "--keyset-url", "http://lms.example/keys", *options)
    assert unsafe.exit_code == 2 and "no https address" in unsafe.output
    teacher = campus.launch("t")
    assert lti("add", *lms.options, "--site", "https://a.example", *options).exit_code == 0
    [line] = lti("list", *options).output.splitlines()
    assert "courses: 1" in line and "https://a.example" in line
    assert lti("remove", 1, *options, input="n\n").exit_code == 1
    assert lti("remove", 1, "--yes", *options).exit_code == 0
    assert browser_of(campus.app).post("/lti/login", data=lms.login_fields("t")).status_code == 403
    assert teacher.get("/courses/1").status_code == 200


def test_the_key_is_made_on_first_use_and_can_be_rotated(campus):
    def published():
        keys = browser_of(campus.app).get("/lti/jwks").json["keys"]
        assert all("d" not in key for key in keys)
        return [key["kid"] for key in keys]

    [first] = published()
    assert published() == [first]
    lti("rotate-key", *campus.place.options)
    second, kept = published()
    assert kept == first != second and campus.pick()
    lti("rotate-key", "--revoke", *campus.place.options)
    assert len(now := published()) == 1 and now[0] not in (first, second)


def test_a_server_with_no_platform_makes_no_store_and_lets_nobody_frame_it(tmp_path):
    browser = browser_of(app_on((tmp_path, None)))
    for url in ("/", "/lti/login?iss=https://lms.example&login_hint=1", "/lti/register?link=x"):
        reply = browser.get(url, headers={"Sec-Fetch-Dest": "iframe"})
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
    assert not [*tmp_path.iterdir()]
