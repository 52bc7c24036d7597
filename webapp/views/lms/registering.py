"""An LMS's administrator registers it here, with a one-time link of the operator's."""

from typing import Any

from flask import Blueprint, make_response, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.lti import registration
from webapp.lti.platform import Platform, is_safe, origin_of
from webapp.store.database import Missing
from webapp.store.lms import platforms
from webapp.views.access import open_to
from webapp.views.exchange import go_to
from webapp.views.fields import LineField, Required
from webapp.views.forms import Form
from webapp.views.security_policy import allow_frame_of
from webapp.views.site import database, has_database, origin

blueprint = Blueprint("registering", __name__, url_prefix="/lti")

_VERBATIM = {"spellcheck": "false", "autocapitalize": "off"}


class PlatformForm(Form):
    site = LineField("The address at which you open the LMS", [Required()], render_kw=_VERBATIM)
    client_id = LineField("Client id", [Required()], render_kw=_VERBATIM)
    deployment = LineField("Deployment id", [Required()], render_kw=_VERBATIM)
    issuer = LineField("Issuer", [Required()], render_kw=_VERBATIM)
    auth_url = LineField("Address for authentication requests", [Required()], render_kw=_VERBATIM)
    token_url = LineField("Address for access tokens", [Required()], render_kw=_VERBATIM)
    keyset_url = LineField("Address of its public keys", [Required()], render_kw=_VERBATIM)

    def platform(self) -> Platform:
        typed = dict(self.data)
        site = typed.pop("site")
        return Platform(sites=(site if "://" in site else f"https://{site}",), **typed).checked()


@blueprint.errorhandler(Missing)
def _spent(_: Missing) -> Response:
    message = (
        "This link is not valid, or it has been used. Ask the person who runs Stepmark for a new "
        "one, from “stepmark lti link”."
    )
    return make_response(render_template("lms/refused.html", message=message), 403)


@blueprint.get("/canvas.json")
@open_to("anyone")
def canvas() -> dict[str, Any]:
    return registration.canvas_configuration(origin())


@blueprint.route("/register", methods=["GET", "POST"])
@open_to("anyone")
def register() -> Response | str:
    link = request.args.get("link", "")
    if not (has_database() and platforms.is_invited(database(), link)):
        raise Missing
    if request.method == "POST":
        with platforms.using_invitation(database(), link):
            platforms.add(database(), PlatformForm.posted().platform(), replacing=False)
        return go_to(url_for(".registered"))
    if configuration_url := request.args.get("openid_configuration"):
        return _register_dynamically(link, configuration_url)
    form = PlatformForm(data=registration.HOSTED_CANVAS)
    return render_template("lms/register.html", site=origin(), link=link, platform=form)


@blueprint.get("/registered")
@open_to("anyone")
def registered() -> str:
    return render_template("lms/registered.html")


def _register_dynamically(link: str, configuration_url: str) -> Response | str:
    if is_safe(configuration_url):
        allow_frame_of(origin_of(configuration_url))
    token = request.args.get("registration_token", "")
    try:
        with platforms.using_invitation(database(), link):
            platform = registration.register(origin(), configuration_url, token)
            platforms.add(database(), platform, replacing=False)
    except BadInput as error:
        message = f"Nothing was registered, and the link still works. {error}"
        return make_response(render_template("lms/refused.html", message=message), 400)
    return render_template("lms/registered.html", closes=True)
