"""A stand-in for GitHub on loopback: the REST API, the artifact service and a git remote.

Its state is plain lists of dicts, which a test may read and change. `tests.support.hosted` plays
events against it. To add an endpoint, write a method with `@route`, here or in a subclass.
"""

import base64
import hashlib
import io
import itertools
import json
import os
import re
import subprocess
import threading
import zipfile
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

REPOSITORY, REPOSITORY_ID, FORK_ID = "acme/shop", 1000, 2000
BOT = "github-actions[bot]"
REPO = f"/repos/{REPOSITORY}"
TWIRP = "/twirp/github.actions.results.api.v1.ArtifactService"
USUAL = frozenset({"contents: read", "actions: read", "pull-requests: write"})
READ_ONLY = frozenset({"contents: read", "actions: read", "pull-requests: read"})


@dataclass
class Answer:
    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    data: bytes
    answer: Answer | None = None

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def token(self):
        scheme, _, value = self.headers.get("Authorization", "").partition(" ")
        basic = scheme.lower() == "basic"
        return base64.b64decode(value).decode().partition(":")[2] if basic else value


@dataclass
class Fault:
    request: str
    answer: Answer
    times: float
    after_acting: bool


def route(method, pattern, needs=None):
    def mark(handler):
        handler.route = method, re.compile(pattern), needs
        return handler

    return mark


def refuse(status, message):
    return Answer(status, {"message": message})


class GitHub:
    def __init__(self, folder):
        self.remote = Path(folder) / REPOSITORY
        subprocess.run(["git", "init", "-q", "--bare", "-b", "main", self.remote], check=True)
        self.now = datetime.now(UTC).replace(microsecond=0)
        """The clock. Set it at will; whatever is created moves it by a second."""
        self.retention = timedelta(days=90)
        self.rights = {"maintainer": "write", "triager": "read"}
        self.tokens = {}
        """Each token's permissions."""
        self.logins = {}
        """Whose a token is, if it is a person's."""
        self.pulls, self.runs = {}, {}
        self.comments, self.events, self.issues, self.artifacts = [], [], [], []
        self.requests, self.faults, self.crashes = [], [], []
        self.ids, self.numbers = itertools.count(101), itertools.count(1)
        self._uploads = {}
        self._lock = threading.Lock()
        self._servers = [self._listen(), self._listen()]
        self.url, self.storage_url = (f"http://127.0.0.1:{s.server_port}" for s in self._servers)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self._servers:
            server.shutdown()
            server.server_close()
        assert not self.crashes, self.crashes

    # What a test arranges

    def tick(self):
        self.now += timedelta(seconds=1)
        return self.now

    def fail(self, request, status, *, times=1, message="No", headers=None, after_acting=False):
        """Answer so to requests like `POST .*/comments`. Short waits keep tests quick."""
        usual = {"Retry-After": "0"} if status >= 500 else {}
        answer = Answer(status, {"message": message, "msg": message}, headers or usual)
        self.faults.append(Fault(request, answer, times, after_acting))

    def add_run(self, event, branch, sha, *, fork=False):
        run = {"id": next(self.ids), "event": event, "head_branch": branch, "head_sha": sha}
        run |= {"head_repository": {"id": FORK_ID if fork else REPOSITORY_ID}, "conclusion": None}
        self.runs[run["id"]] = run
        return run

    def add_artifact(self, run, name, data, attempt=1):
        artifact = {"id": next(self.ids), "name": name, "run": run, "attempt": attempt}
        artifact |= {"data": data, "created": self.tick(), "expires": self.now + self.retention}
        self.artifacts.append(artifact)
        return artifact

    def add_comment(self, number, body, author=BOT):
        comment = {"id": next(self.ids), "number": number, "author": author, "body": body.strip()}
        self.comments.append(comment | {"updated": self.tick()})
        return self.comments[-1]

    def named(self, pattern):
        return [each for each in self.artifacts if re.search(pattern, each["name"])]

    # Repository and pull requests

    @route("GET", REPO)
    def repository(self, request):
        return {"id": REPOSITORY_ID, "default_branch": "main"}

    @route("GET", "/user")
    def user(self, request):
        if request.token in self.logins:
            return {"login": self.logins[request.token]}
        return refuse(403, "Resource not accessible by integration")

    @route("GET", REPO + "/collaborators/([^/]+)/permission")
    def permission(self, request, login):
        return {"permission": self.rights.get(login, "none")}

    @route("GET", REPO + r"/compare/(.+)\.\.\.(\w+)", "contents: read")
    def compare(self, request, base, head):
        found = subprocess.check_output(["git", "merge-base", base, head], cwd=self.remote)
        return {"merge_base_commit": {"sha": found.decode().strip()}}

    @route("GET", REPO + "/pulls", "pull-requests: read")
    def list_pulls(self, request):
        return self.page(request, list(self.pulls.values()))

    @route("GET", REPO + r"/pulls/(\d+)", "pull-requests: read")
    def pull(self, request, number):
        return self.pulls[int(number)]

    @route("GET", REPO + r"/issues/(\d+)/events", "pull-requests: read")
    def list_events(self, request, number):
        return self.page(request, [event for n, event in self.events if n == int(number)])

    # Comments and issues

    @route("GET", REPO + r"/issues/(\d+)/comments", "pull-requests: read")
    def list_comments(self, request, number):
        mine = [each for each in self.comments if each["number"] == int(number)]
        return self.page(request, [self._comment(each) for each in mine])

    @route("POST", REPO + r"/issues/(\d+)/comments", "pull-requests: write")
    def create_comment(self, request, number):
        body, author = request.json["body"], self.logins.get(request.token, BOT)
        return _too_long(body) or Answer(
            201, self._comment(self.add_comment(int(number), body, author))
        )

    @route("PATCH", REPO + r"/issues/comments/(\d+)", "pull-requests: write")
    def edit_comment(self, request, comment_id):
        [comment] = [each for each in self.comments if each["id"] == int(comment_id)]
        if refusal := _too_long(request.json["body"]):
            return refusal
        comment.update(body=request.json["body"].strip(), updated=self.tick())
        return self._comment(comment)

    def _comment(self, comment):
        return {
            "id": comment["id"],
            "url": f"{self.url}{REPO}/issues/comments/{comment['id']}",
            "user": {"login": comment["author"]},
            "body": comment["body"],
            "updated_at": stamp(comment["updated"]),
        }

    @route("GET", REPO + "/issues", "issues: read")
    def list_issues(self, request):
        state = request.query.get("state", "open")
        return self.page(request, [each for each in self.issues if each["state"] == state])

    @route("POST", REPO + "/issues", "issues: write")
    def create_issue(self, request):
        number = next(self.numbers)
        issue = {"number": number, "url": f"{self.url}{REPO}/issues/{number}", "state": "open"}
        self.issues.append(issue | {"user": {"login": BOT}} | request.json)
        return Answer(201, self.issues[-1])

    @route("PATCH", REPO + r"/issues/(\d+)", "issues: write")
    def edit_issue(self, request, number):
        [issue] = [each for each in self.issues if each["number"] == int(number)]
        issue.update(request.json)
        return issue

    # Runs and artifacts

    @route("GET", REPO + "/actions/runs", "actions: read")
    def list_runs(self, request):
        wanted = {key: request.query[key] for key in ("event", "head_sha") if key in request.query}
        runs = [self._run(run) for run in self.runs.values() if wanted.items() <= run.items()]
        return self.page(request, runs[::-1], "workflow_runs")

    @route("GET", REPO + r"/actions/runs/(\d+)", "actions: read")
    def run(self, request, run_id):
        return self._run(self.runs[int(run_id)])

    def _run(self, run):
        url = f"{self.url}{REPO}/actions/runs/{run['id']}"
        return run | {"url": url, "artifacts_url": f"{url}/artifacts"}

    @route("GET", REPO + r"/actions(?:/runs/(\d+))?/artifacts", "actions: read")
    def list_artifacts(self, request, run_id):
        found = [
            self._artifact(each)
            for each in reversed(self.artifacts)
            if request.query.get("name") in (None, each["name"])
            and run_id in (None, str(each["run"]["id"]))
        ]
        return self.page(request, found, "artifacts")

    @route("GET", REPO + r"/actions/artifacts/(\d+)", "actions: read")
    def artifact(self, request, artifact_id):
        found = [each for each in self.artifacts if each["id"] == int(artifact_id)]
        return self._artifact(found[0]) if found else refuse(404, "Not Found")

    def _artifact(self, artifact):
        run = artifact["run"]
        return {
            "id": artifact["id"],
            "name": artifact["name"],
            "url": f"{self.url}{REPO}/actions/artifacts/{artifact['id']}",
            "size_in_bytes": len(artifact["data"]),
            "expired": artifact["expires"] <= self.now,
            "created_at": stamp(artifact["created"]),
            "expires_at": stamp(artifact["expires"]),
            "workflow_run": {key: run[key] for key in ("id", "head_branch", "head_sha")}
            | {"repository_id": REPOSITORY_ID, "head_repository_id": run["head_repository"]["id"]},
        }

    @route("GET", REPO + r"/actions/artifacts/(\d+)/zip", "actions: read")
    def download(self, request, artifact_id):
        found = [each for each in self.artifacts if each["id"] == int(artifact_id)]
        if not found or found[0]["expires"] <= self.now:
            return refuse(410, "Artifact has expired")
        return Answer(302, headers={"Location": f"{self.storage_url}/blobs/{artifact_id}?sig=s"})

    @route("GET", r"/blobs/(\d+)")
    def read_blob(self, request, artifact_id):
        assert not request.token, "the token followed a redirection"
        return next(each["data"] for each in self.artifacts if each["id"] == int(artifact_id))

    # The artifact service

    def runtime_token(self, run, attempt):
        scopes = {"scp": f"Actions.Example Actions.Results:{run['id']}:{attempt}"}
        payload = base64.urlsafe_b64encode(json.dumps(scopes).encode()).decode().rstrip("=")
        return f"e30.{payload}.signature"

    def _upload_key(self, request):
        body = request.json
        run = self.runs[int(body["workflow_run_backend_id"])]
        attempt = int(body["workflow_job_run_backend_id"])
        assert request.token == self.runtime_token(run, attempt)
        assert not re.search(r'["\:<>|*?\\/\r\n]', body["name"])
        return run, attempt, f"{run['id']}-{attempt}-{body['name'].encode().hex()}"

    @route("POST", TWIRP + "/CreateArtifact")
    def create_artifact(self, request):
        run, attempt, key = self._upload_key(request)
        wanted = {"run": run, "attempt": attempt, "name": request.json["name"]}
        if any(wanted.items() <= each.items() for each in self.artifacts):
            return Answer(409, {"code": "already_exists", "msg": "this name already exists"})
        self._uploads[key] = {}
        return {"ok": True, "signed_upload_url": f"{self.storage_url}/uploads/{key}?sig=s%2B"}

    @route("PUT", "/uploads/(.+)")
    def write_blob(self, request, key):
        assert request.query["sig"] == "s+" and not request.token
        blocks = self._uploads[key]
        if request.query["comp"] == "block":
            blocks[request.query["blockid"]] = request.data
        else:
            order = re.findall("<Latest>(.+?)</Latest>", request.data.decode())
            blocks["whole"] = b"".join(blocks[block] for block in order)
        return Answer(201)

    @route("POST", TWIRP + "/FinalizeArtifact")
    def finalize_artifact(self, request):
        run, attempt, key = self._upload_key(request)
        body, data = request.json, self._uploads[key]["whole"]
        assert body["size"] == str(len(data))
        assert body["hash"] == f"sha256:{hashlib.sha256(data).hexdigest()}"
        artifact = self.add_artifact(run, body["name"], data, attempt)
        return {"ok": True, "artifact_id": str(artifact["id"])}

    # The git remote, private

    @route("GET|POST", f"/{REPOSITORY}(?:\\.git)?(/.+)")
    def git(self, request, path):
        pushing = "git-receive-pack" in (path[1:], request.query.get("service"))
        if request.token not in self.tokens:
            return Answer(401, b"", {"WWW-Authenticate": 'Basic realm="GitHub"'})
        if not self._allows(request, "contents: write" if pushing else "contents: read"):
            return Answer(403, b"Write access to repository not granted.")
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.remote),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "REQUEST_METHOD": request.method,
            "REMOTE_USER": "x-access-token",
            "PATH_INFO": path,
            "QUERY_STRING": urlencode(request.query),
        }
        command = ["git", "http-backend"]
        done = subprocess.run(command, input=request.data, env=environment, capture_output=True)
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return Answer(int(headers.pop("Status", "200")[:3]), body, headers)

    # HTTP

    def page(self, request, items, key=None):
        size = min(int(request.query.get("per_page", 30)), 100)
        number = int(request.query.get("page", 1))
        part, headers = items[(number - 1) * size : number * size], {}
        if number * size < len(items):
            query = urlencode(request.query | {"page": number + 1})
            headers["Link"] = f'<{self.url}{request.path}?{query}>; rel="next"'
        return Answer(200, {"total_count": len(items), key: part} if key else part, headers)

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            line = f"{request.method} {request.path}"
            fault = next((f for f in self.faults if f.times and re.search(f.request, line)), None)
            if fault is None or fault.after_acting:
                request.answer = self._dispatch(request)
            if fault:
                fault.times -= 1
            return fault.answer if fault else request.answer

    def _dispatch(self, request):
        for name in dir(type(self)):
            method, pattern, needs = getattr(getattr(type(self), name), "route", ("", None, None))
            if request.method in method.split("|") and (found := pattern.fullmatch(request.path)):
                if needs and not self._allows(request, needs):
                    return refuse(403, "Resource not accessible by integration")
                answer = getattr(self, name)(request, *found.groups())
                return answer if isinstance(answer, Answer) else Answer(200, answer)
        raise AssertionError(f"The stand-in has no {request.method} {request.path}")

    def _allows(self, request, needs):
        granted = self.tokens.get(request.token, ())
        return needs in granted or needs.replace("read", "write") in granted

    def _listen(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        server.github = self
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        request = Request(self.command, unquote(address.path), query, self.headers, self._body())
        try:
            answer = self.server.github.answer(request)
        except Exception as error:  # evalbot forgives GitHub much: make sure that the test fails
            self.server.github.crashes.append(f"{self.command} {self.path}: {error!r}")
            answer = refuse(400, "The stand-in crashed")
        body = answer.body or b"" if not isinstance(answer.body, list | dict) else answer.body
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(answer.status)
        for name, value in ({"Content-Type": "application/json"} | answer.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        data = b""
        while size := int(self.rfile.readline(), 16):
            data += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return data

    def log_message(self, *_):
        pass


def stamp(moment):
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def unzip(artifact):
    with zipfile.ZipFile(io.BytesIO(artifact["data"])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(artifact, files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    artifact["data"] = buffer.getvalue()


def _too_long(body):
    return refuse(422, "Validation Failed") if len(body) > 65_536 else None
