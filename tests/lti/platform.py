"""An LMS on loopback, with Moodle's quirks or with Canvas's. Everybody in it is made up.

It follows the LTI 1.3 messages and services, and checks what a real platform checks. It shares no
code with `webapp.lti`.
"""

import json
import logging
import secrets
import threading
import time
import urllib.request
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from itertools import count

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, jsonify, make_response, request
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/"
LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/"
SUBMISSION = "https://canvas.instructure.com/lti/submission"

ROLES = {
    "teacher": [f"{ROLE}membership#Instructor"],
    "assistant": [f"{ROLE}membership#Instructor", f"{ROLE}membership/Instructor#TeachingAssistant"],
    "student": [f"{ROLE}membership#Learner"],
    "observer": [f"{ROLE}membership#Mentor"],
    "non-editing": [f"{ROLE}membership#Instructor"],
}
_ON_MOODLES_ROSTER = {"teacher": "Instructor", "student": "Learner", "non-editing": "Learner"}
# Canvas adds the roles that somebody has anywhere in the institution.
_ELSEWHERE = [f"{ROLE}institution/person#Instructor", f"{ROLE}system/person#User"]


@cache
def private_key(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass
class User:
    id: str
    role: str = "student"
    name: str = ""
    number: str = ""
    email: str = ""
    status: str = "Active"


@dataclass
class Column:
    course: str
    label: str
    maximum: float
    tag: str = ""
    link: str = ""
    published: bool = True
    grades: dict = field(default_factory=dict)  # by user, each with its time


@dataclass
class Link:
    course: str = "c1"
    custom: dict = field(default_factory=dict)
    column: int | None = None
    title: str = ""


def _over_http(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return json.load(reply)


class Lms:
    """`trouble` may answer a service's request in its place: it gets the route's name."""

    def __init__(self, flavour="moodle", host="127.0.0.1"):
        self.flavour, self.is_canvas = flavour, flavour == "canvas"
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._server = make_server("127.0.0.1", 0, self._app(), threaded=True)
        self.url = f"http://{host}:{self._server.port}"
        # Hosted Canvas sites share an issuer, which is not their address. Nothing calls it.
        self.issuer = "https://canvas.example" if self.is_canvas else self.url
        self.client_id, self.deployment, self.key_id = "client-1", "1", "first"
        self.tool, self.fetch = {}, _over_http
        self.courses, self.columns, self.links = {"c1": []}, {}, {"plain": Link()}
        self._numbers = count(1)
        self.scores, self.requests, self.picked = [], [], []
        self.trouble, self.over = lambda name: None, threading.Event()
        self.registration_tokens, self._hints, self._tokens = set(), {}, {}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.over.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def options(self):
        given = {"issuer": self.issuer, "client-id": self.client_id, "deployment": self.deployment}
        given |= {f"{name}-url": f"{self.url}/{name}" for name in ("auth", "token", "keyset")}
        return [part for name, value in given.items() for part in (f"--{name}", value)]

    def knows_tool_at(self, site):
        self.tool = {"initiate_login_uri": f"{site}/lti/login", "jwks_uri": f"{site}/lti/jwks"}
        self.tool["redirect_uris"] = [f"{site}/lti/launch"]

    def enrol(self, user_id, role="student", course="c1", **details):
        usual = {"name": f"Sample {user_id}", "email": f"{user_id}@example.org"}
        self.courses.setdefault(course, []).append(user := User(user_id, role, **usual | details))
        return user

    def grades(self, label):
        [column] = [each for each in self.columns.values() if each.label == label]
        return {user: round(points, 2) for user, (points, _) in column.grades.items()}

    def login_fields(self, user_id, link="plain", course="c1"):
        """`link` is a link's id, or "pick" for a request to choose what one opens."""
        self._hints[hint := secrets.token_hex(8)] = user_id, link, course
        fields = {"iss": self.issuer, "login_hint": user_id, "lti_message_hint": hint}
        fields |= {"client_id": self.client_id, "target_link_uri": self.tool["redirect_uris"][0]}
        return fields | {
            "deployment_id" if self.is_canvas else "lti_deployment_id": self.deployment
        }

    def claims(self, query):
        """Answer an authentication request. Moodle answers each only once."""
        user_id, link_id, course = self._hints.pop(query["lti_message_hint"])
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        fixed |= {"prompt": "none", "client_id": self.client_id, "login_hint": user_id}
        assert {name: query[name] for name in fixed} == fixed
        assert query["redirect_uri"] in self.tool["redirect_uris"]
        link = Link(course) if link_id in ("pick", "plain") else self.links[link_id]
        [user] = [each for each in self.courses[link.course] if each.id == user_id]
        now, own = int(time.time()), f"{self.url}/courses/{link.course}"
        scopes = [f"{GRADES}scope/{each}" for each in ("lineitem", "result.readonly", "score")]
        grades = {"scope": scopes, "lineitems": f"{own}/columns{self._query}"}
        claims = {
            "iss": self.issuer,
            "aud": self.client_id,
            "sub": user.id,
            "nonce": query["nonce"],
            "iat": now,
            "exp": now + (3600 if self.is_canvas else 60),
            "name": user.name,
            "email": user.email,
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": self.deployment,
            f"{CLAIM}roles": ROLES[user.role] + (_ELSEWHERE if self.is_canvas else []),
            f"{CLAIM}context": {"id": link.course, "title": f"Course {link.course}"},
            f"{CLAIM}lis": {
                "person_sourcedid": user.number or "$Person.sourcedId" * self.is_canvas
            },
            f"{CLAIM}custom": {"zone": "Europe/Berlin" if self.is_canvas else "99", **link.custom},
            f"{ROSTER}claim/namesroleservice": {"context_memberships_url": f"{own}/members"},
            f"{GRADES}claim/endpoint": grades,
        }
        if link.column is not None:
            grades["lineitem"] = self._column_url(link.column)
        if link_id != "pick":
            kind = {f"{CLAIM}message_type": "LtiResourceLinkRequest"}
            return claims | kind | {f"{CLAIM}resource_link": {"id": link_id}}
        settings = {"deep_link_return_url": f"{own}/picked", "accept_types": ["ltiResourceLink"]}
        settings |= {"accept_presentation_document_targets": ["iframe"], "data": "opaque"}
        kind = {f"{CLAIM}message_type": "LtiDeepLinkingRequest"}
        return claims | kind | {f"{LINKING}deep_linking_settings": settings}

    def signed(self, claims, key=None):
        return jwt.encode(claims, key or private_key(self.key_id), "RS256", {"kid": self.key_id})

    def take_pick(self, course, message):
        """Return the ids of the new links."""
        claims = self._from_the_tool(message, self.issuer)
        assert claims[f"{CLAIM}message_type"] == "LtiDeepLinkingResponse"
        assert claims[f"{CLAIM}deployment_id"] == self.deployment
        assert claims[f"{LINKING}data"] == "opaque"
        new = []
        for item in claims[f"{LINKING}content_items"]:
            assert (item["type"], item["url"]) == ("ltiResourceLink", self.tool["redirect_uris"][0])
            link_id = f"link-{len(self.links)}"
            self.links[link_id] = link = Link(course, item.get("custom", {}), title=item["title"])
            if wanted := item.get("lineItem"):
                link.column = self._add_column(course, wanted, link_id)
            new.append(link_id)
        self.picked += new
        return new

    @property
    def _query(self):
        return "" if self.is_canvas else "?type_id=1"

    def _column_url(self, number):
        return f"{self.url}/courses/{self.columns[number].course}/columns/{number}{self._query}"

    def _add_column(self, course, wanted, link=""):
        number = next(self._numbers)
        self.columns[number] = Column(
            course, wanted["label"], wanted["scoreMaximum"], wanted["tag"], link
        )
        return number

    def _from_the_tool(self, message, audience):
        keys = jwt.PyJWKSet.from_dict(self.fetch(self.tool["jwks_uri"]))
        key = keys[jwt.get_unverified_header(message)["kid"]].key
        return jwt.decode(message, key, ["RS256"], audience=audience, issuer=self.client_id)

    def _allow(self, scope, kind):
        self.requests.append(request.endpoint)
        if status := self.trouble(request.endpoint):
            abort(make_response("The sample LMS is in trouble.", status))
        if scope not in self._tokens.get(request.headers.get("Authorization"), ()):
            abort(401)
        if kind not in (request.content_type, request.headers["Accept"]):
            abort(415)
        if self._query and "columns" in request.path and "type_id" not in request.args:
            abort(404)

    def _page(self, rows, wrap=lambda rows: rows):
        size, start = 50 if self.is_canvas else len(rows) + 1, request.args.get("from", 0, int)
        response = jsonify(wrap(rows[start : start + size]))
        if rows[start + size :]:
            first, following = request.base_url, f"{request.base_url}?from={start + size}"
            response.headers["Link"] = f'<{first}>; rel="first",<{following}>; rel="next"'
        return response

    def _member(self, user):
        roles = ROLES[user.role] if self.is_canvas else [_ON_MOODLES_ROSTER[user.role]]
        details = {"name": user.name, "email": user.email, "lis_person_sourcedid": user.number}
        return {"user_id": user.id, "status": user.status, "roles": roles, **details}

    def _score(self, column, score):
        users = [each.id for each in self.courses[column.course] if each.role == "student"]
        if score["userId"] not in users:
            return "User not found in course or is not a student", 422 if self.is_canvas else 400
        if not column.published:
            return "This assignment is still unpublished", 422
        stamp = datetime.fromisoformat(score["timestamp"]).timestamp()
        _, last = column.grades.get(score["userId"], (None, 0))
        if self.is_canvas and stamp < last:
            return "Provided timestamp before last updated timestamp", 400
        if not self.is_canvas and int(stamp) <= int(last):
            return "Refusing score with an earlier timestamp", 409
        self.scores.append(score)
        if score["gradingProgress"] == "FullyGraded" and "scoreGiven" in score:
            points = score["scoreGiven"] * column.maximum / score["scoreMaximum"]
            column.grades[score["userId"]] = points, stamp
        else:
            column.grades.pop(score["userId"], None)
        return "", 200

    def _app(self):
        app = Flask(__name__)
        self._add_pages(app)
        self._add_registration(app)
        self._add_services(app)
        return app

    def _add_pages(self, app):
        def posting(url, fields, target="_self"):
            inputs = "".join(
                f'<input type="hidden" name="{n}" value="{escape(v)}">' for n, v in fields.items()
            )
            form = f'<form method="post" action="{url}" target="{target}">{inputs}</form>'
            return f"{form}<script>document.forms[0].submit()</script>"

        @app.get("/open/<user_id>/<link>")
        def open_link(user_id, link):
            target = "tool" if "frame" in request.args else "_self"
            frame = '<iframe name="tool" title="Tool" width="1100" height="650"></iframe>'
            return frame + posting(
                self.tool["initiate_login_uri"], self.login_fields(user_id, link), target
            )

        @app.get("/auth")
        def auth():
            fields = {
                "id_token": self.signed(self.claims(request.args)),
                "state": request.args["state"],
            }
            return posting(request.args["redirect_uri"], fields)

        @app.post("/courses/<course>/picked")
        def picked(course):
            return f"<h1>Links added: {len(self.take_pick(course, request.form['JWT']))}</h1>"

        @app.get("/keyset")
        def keyset():
            if status := self.trouble("keyset"):
                return "", status
            key = jwt.algorithms.RSAAlgorithm.to_jwk(private_key(self.key_id).public_key(), True)
            return {"keys": [key | {"kid": self.key_id, "alg": "RS256", "use": "sig"}]}

    def _add_registration(self, app):
        @app.get("/configuration")
        def configuration():
            names = {"authorization": "auth", "token": "token", "registration": "register"}
            found = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in names.items()}
            return found | {"issuer": self.issuer, "jwks_uri": f"{self.url}/keyset"}

        @app.post("/register")
        def register():
            token, tool = request.headers["Authorization"].removeprefix("Bearer "), request.json
            if token not in self.registration_tokens:
                return {"error": "invalid_registration_token"}, 401
            self.registration_tokens.remove(token)
            assert tool[TOOL]["target_link_uri"].split("/")[2] == tool[TOOL]["domain"]
            assert tool["token_endpoint_auth_method"] == "private_key_jwt"
            self.tool, own = tool, tool[TOOL] | {"deployment_id": self.deployment}
            return tool | {"client_id": self.client_id, TOOL: own}

    def _add_services(self, app):
        column_kind = "application/vnd.ims.lis.v2.lineitem"

        @app.post("/token")
        def token():
            if status := self.trouble("token"):
                return {"error": "invalid_client"}, status
            assert request.form["grant_type"] == "client_credentials"
            claims = self._from_the_tool(request.form["client_assertion"], f"{self.url}/token")
            assert claims["sub"] == self.client_id and claims["jti"]
            self._tokens[f"Bearer {(made := secrets.token_hex())}"] = request.form["scope"].split()
            return {"access_token": made, "token_type": "Bearer", "expires_in": 3600}

        @app.get("/courses/<course>/members")
        def members(course):
            kind = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
            self._allow(f"{ROSTER}scope/contextmembership.readonly", kind)
            return self._page(
                [*map(self._member, self.courses[course])], lambda rows: {"members": rows}
            )

        @app.get("/courses/<course>/columns")
        def columns(course):
            self._allow(f"{GRADES}scope/lineitem", f"{column_kind}container+json")
            return self._page(
                [
                    {"id": self._column_url(n), "tag": each.tag, "resourceLinkId": each.link}
                    for n, each in self.columns.items()
                    if each.course == course
                ]
            )

        @app.post("/courses/<course>/columns")
        def new_column(course):
            self._allow(f"{GRADES}scope/lineitem", f"{column_kind}+json")
            return {"id": self._column_url(self._add_column(course, request.get_json(True)))}, 201

        @app.get("/courses/<course>/columns/<int:number>/results")
        def results(course, number):
            self._allow(
                f"{GRADES}scope/result.readonly", "application/vnd.ims.lis.v2.resultcontainer+json"
            )
            column = self.columns.get(number) or abort(404)
            return self._page(
                [
                    {"userId": user, "resultScore": points, "resultMaximum": column.maximum}
                    for user, (points, _) in column.grades.items()
                    if request.args.get("user_id", user) == user
                ]
            )

        @app.post("/courses/<course>/columns/<int:number>/scores")
        def scores(course, number):
            score = request.get_json(True)
            self._allow(f"{GRADES}scope/score", "application/vnd.ims.lis.v1.score+json")
            said, status = self._score(self.columns.get(number) or abort(404), score)
            return said, status, {"Content-Type": "text/plain"}
