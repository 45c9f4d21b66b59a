"""The Dockerfile's steps and the Caddyfile, with compose.yaml's settings, outside a container."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import HTTPSHandler

import pytest

from tests.support import ROOT, leave_out
from tests.visitor import Visitor

pytestmark = pytest.mark.installs

# Those that would change this machine only check their arguments, or what is installed here.
SYSTEM_COMMANDS = {
    "apt-get": 'if [ "$1" = install ]; then /usr/bin/apt-get --simulate "$@"; fi',
    "rm": "true",
    "useradd": '/usr/sbin/useradd "$@" --help >/dev/null',
}


def instructions():
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
    return re.findall(r"^([A-Z]+) (.*)", text, flags=re.MULTILINE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Image:
    """A folder that stands for the image's root. Only root can act as the image's user."""

    def __init__(self, root, port):
        self.root, self.folder, self.port, self.user = root, root, port, {}
        self.kept = {}
        subprocess.run(["/usr/bin/python3", "-m", "venv", root / "python"], check=True)
        for name, body in SYSTEM_COMMANDS.items():
            (root / "python/bin" / name).write_text(f"#!/bin/sh\n{body}\n")
            (root / "python/bin" / name).chmod(0o755)
        self.variables = {"PATH": f"{root}/python/bin:/usr/bin:/bin", "HOME": f"{root}/data"}
        for name, argument in instructions():
            self.follow(name, self.moved(argument))

    def moved(self, text):
        text = re.sub(r"(?<![\w/])/(data|source)\b", rf"{self.root}/\1", text)
        text = text if os.geteuid() == 0 else text.replace("--owner 10001", "")
        return text.replace("8000", str(self.port)).replace("0.0.0.0", "127.0.0.1")

    def follow(self, name, argument):
        if name == "RUN":
            variables = os.environ | {"PATH": self.variables["PATH"]}
            variables.pop("PYTHONPATH", None)
            subprocess.run(argument, shell=True, cwd=self.folder, env=variables, check=True)
        elif name == "WORKDIR":
            self.folder = Path(argument)
            self.folder.mkdir(exist_ok=True)
        elif name == "COPY":
            self.copy(shlex.split(argument)[0])
        elif name == "ENV":
            self.variables |= dict(pair.split("=") for pair in argument.split())
        elif name == "USER" and os.geteuid() == 0:
            self.user = {"user": int(argument), "group": int(argument), "extra_groups": []}
        self.kept[name] = argument

    def copy(self, source):
        admitted = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), flags=re.MULTILINE)
        assert source == "." or source in admitted
        for name in admitted if source == "." else [source]:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, self.folder / name)

    def start(self, instruction, **variables):
        command = json.loads(self.kept[instruction][self.kept[instruction].index("[") :])
        return subprocess.Popen(
            command, cwd=self.folder, env=self.variables | variables, **self.user
        )

    def is_healthy(self):
        return self.start("HEALTHCHECK").wait() == 0


@contextmanager
def running(process):
    with process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(check):
    for _ in range(120):
        with suppress(OSError):
            if result := check():
                return result
        time.sleep(1)
    raise AssertionError(f"{check} never held")


def services(*files, **variables):
    if not (shutil.which("docker-compose") and shutil.which("caddy")):
        leave_out("Caddy or docker-compose is not installed, so the container was not tried")
    command = ["docker-compose", *(f"--file={name}" for name in files), "config", "--format=json"]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | variables)
    return json.loads(printed)["services"]


def start_caddy(folder, variables):
    """Run the Caddyfile on loopback, with no admin port, and leave this machine's trust alone."""
    options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\nimport {ROOT / 'Caddyfile'}\n")
    variables |= dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    return subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | variables)


@pytest.fixture
def image():
    # Not in pytest's own folder, which the image's user could not enter.
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        yield Image(Path(root), free_port())


def test_the_images_steps_serve_a_pdf_over_https_through_caddy(pango, tmp_path, image):
    domain = f"localhost:{free_port()}"
    composed = services("compose.yaml", DOMAIN=domain)
    for_site, for_caddy = composed["site"]["environment"], composed["caddy"]["environment"]
    assert for_caddy["SITE"] == f"site:{dict(instructions())['EXPOSE']}"
    assert [each["target"] for each in composed["site"]["volumes"]] == ["/data"]
    assert dict(instructions())["VOLUME"] == "/data"
    assert "ports" not in composed["site"]
    # Loopback stands in for Docker's network.
    for_site["SHADOWFATE_TRUSTED_PROXIES"] += ",127.0.0.1"
    for_caddy["SITE"] = f"127.0.0.1:{image.port}"
    assert not image.is_healthy()

    with running(image.start("CMD", **for_site)) as site, running(start_caddy(tmp_path, for_caddy)):
        eventually(image.is_healthy)
        authority = tmp_path / "caddy/pki/authorities/local/root.crt"
        eventually(authority.exists)
        visitor = Visitor(HTTPSHandler(context=ssl.create_default_context(cafile=authority)))
        home = eventually(lambda: visitor.open(f"https://{domain}/"))
        sheet = visitor.start_a_runner(f"https://{domain}")

        assert home.headers["Strict-Transport-Security"]
        assert b"%%EOF" in visitor.pdf(f"https://{domain}{sheet}sheet.pdf")

    assert site.returncode == 0
    assert (image.root / "data" / "shadowfate.sqlite3").stat().st_uid != 0
    subprocess.run([image.root / "python/bin/python", "-c", "import psycopg"], check=True)


def test_postgresql_is_one_more_file_and_any_password_will_do():
    files, password = ["compose.yaml", "compose.postgresql.yaml"], "a/b#c@d"
    composed = services(*files, DOMAIN="fate.example.org", POSTGRES_PASSWORD=password)
    site, database = (composed[name]["environment"] for name in ("site", "postgresql"))

    user = database["POSTGRES_USER"]  # Which is also the name of the database that it makes.
    assert site["DATABASE_URL"] == f"postgresql://{user}@postgresql/{user}"
    assert site["PGPASSWORD"] == database["POSTGRES_PASSWORD"] == password
    assert site["SHADOWFATE_PUBLIC_URL"] == "https://fate.example.org"
