"""A static host that sends no special headers, and a stand-in for the hub."""

import contextlib
import gzip
import hashlib
import mimetypes
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build/web"
FIXTURES = ROOT / "tests/fixtures"
COMMIT = "c0ffee" * 6 + "c0de"


def tiny_model(name, folder):
    """Fills the folder with one of the tests' tiny checkpoints and its family's tokenizer."""
    shutil.copytree(FIXTURES / "models" / name, folder)
    return shutil.copytree(FIXTURES / "tokenizers" / name.partition("-")[0], folder, dirs_exist_ok=True)


class Server:
    """Listens on this computer alone. `answer` gives a status, headers, and bytes or a file."""

    def __init__(self):
        self.requests = []
        self.reachable = True
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if not server.reachable:
                    return
                server.requests.append((self.command, self.path))
                status, headers, body = server.answer(self.path.split("?")[0])
                size = body.stat().st_size if isinstance(body, Path) else len(body)
                self.send_response(status)
                for name, value in {"Content-Length": size, **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                if self.command == "GET" and isinstance(body, Path):
                    with body.open("rb") as file:
                        shutil.copyfileobj(file, self.wfile)
                elif self.command == "GET":
                    self.wfile.write(body)

            do_HEAD = do_GET

            def handle(self):
                with contextlib.suppress(ConnectionError):  # a browser may hang up at any time
                    super().handle()

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://localhost:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=(0.02,), daemon=True).start()

    def fetched(self, ending):
        return [path for method, path in self.requests if method == "GET" and path.endswith(ending)]

    def close(self):
        self.http.shutdown()
        self.http.server_close()


class Storage(Server):
    """The second origin, to which the hub sends requests for large files."""

    def __init__(self):
        super().__init__()
        self.files = {}
        self.claimed_size = None

    def answer(self, path):
        claim = {"Content-Length": self.claimed_size} if self.claimed_size else {}
        return 200, {"Access-Control-Allow-Origin": "*", **claim}, self.files[path]


class Hub(Server):
    """`folders` has a folder for each model's name."""

    def __init__(self, folders):
        super().__init__()
        self.storage = Storage()
        self.folders = folders

    def answer(self, path):
        name, _, rest = path[1:].partition("/resolve/")
        headers = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "X-Repo-Commit,X-Error-Code"}
        if name not in self.folders:
            return 401, {**headers, "X-Error-Code": "RepoNotFound"}, b""
        headers["X-Repo-Commit"] = COMMIT
        file = self.folders[name] / rest.partition("/")[2]
        if not file.is_file():
            return 404, {**headers, "X-Error-Code": "EntryNotFound"}, b""
        if file.name == "tokenizer.json":
            return 200, {**headers, "Content-Encoding": "gzip"}, gzip.compress(file.read_bytes())
        if file.suffix != ".safetensors":
            return 200, headers, file
        signed = "/" + hashlib.sha256(bytes(file)).hexdigest()
        self.storage.files[signed] = file
        return 302, {**headers, "Location": self.storage.origin + signed}, b""

    def close(self):
        self.storage.close()
        super().close()


class Host(Server):
    """Serves the site from a subfolder. `version` stands for a later build, whose folder has another name."""

    FOLDER = "/our%20school/lab/"

    def __init__(self, hub):
        super().__init__()
        self.hub = hub
        self.address = self.origin + self.FOLDER
        self.built = self.version = next(SITE.glob("version-*")).name
        self.pages = {}

    def answer(self, path):
        if path in self.pages:
            return 200, {"Content-Type": "text/html"}, self.pages[path].encode()
        name = path.removeprefix(self.FOLDER) or "index.html"
        file = SITE / name.replace(self.version, self.built)
        if not path.startswith(self.FOLDER) or ".." in name or not file.is_file():
            return 404, {}, b""
        headers = {"Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream"}
        if name != "index.html":
            return 200, headers, file
        page = file.read_text().replace("https://huggingface.co", self.hub.origin).replace(self.built, self.version)
        return 200, headers, page.encode()
