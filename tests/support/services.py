"""Real servers of a test's own, on loopback. A test skips where the program is not installed."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import boto3
import pytest
from botocore.exceptions import BotoCoreError, ClientError

from arena.management.processes import is_listening
from tests.support.processes import eventually, free_port

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def program(name, product, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or pytest.skip(f"needs {product}: {name} is not on PATH")


@contextmanager
def server(command, port, **options):
    process = subprocess.Popen(list(map(str, command)), **QUIET, **options)
    try:
        eventually(lambda: process.poll() is not None or is_listening("127.0.0.1", port), command)
        assert process.poll() is None, f"{command[0]} did not start"
        yield process
    finally:
        process.kill()
        process.wait()


class Postgres:
    def __init__(self, folder):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._pg_ctl = program("pg_ctl", "PostgreSQL", *installed)
        self._folder, self._port = folder, free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self.url = f"postgres://postgres@127.0.0.1:{self._port}/postgres"
        self._control("initdb", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")

    def start(self):
        self._control("start", "-w", "-o", f"-p {self._port} -h 127.0.0.1 -k {self._folder} -F")

    def stop(self):
        self._control("stop", "-m", "immediate")

    def _control(self, *arguments):
        command = [self._pg_ctl, "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, **QUIET)


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Postgres(folder)
        cluster.start()
        yield cluster
        cluster.stop()


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmp_path]
    with server([program("redis-server", "Redis"), *options], port):
        yield f"redis://127.0.0.1:{port}/0"


@pytest.fixture
def bucket_env():
    """The variables that put generated files into a bucket of a SeaweedFS server."""
    weed, port = program("weed", "SeaweedFS"), free_port()
    env = {
        "WOLFCAST_STORAGE_URL": "s3://wolfcast/generated",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test-secret",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    ports = [f"-{part}.port={free_port()}" for part in ("master", "volume", "filer")]
    ports += [f"-{part}.port.grpc={free_port()}" for part in ("master", "volume", "filer", "s3")]
    with tempfile.TemporaryDirectory() as folder:
        command = [weed, "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", *ports]
        command += ["-s3", f"-s3.port={port}", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=64"]
        command += [f"-{part}.localSocket={folder}/{part}.sock" for part in ("filer", "s3")]
        with server(command, port, cwd=folder, env=os.environ | env):
            eventually(lambda: _make_bucket(env), "the object store")
            yield env


def _make_bucket(env):
    client = boto3.client(
        "s3",
        endpoint_url=env["AWS_ENDPOINT_URL"],
        aws_access_key_id=env["AWS_ACCESS_KEY_ID"],
        aws_secret_access_key=env["AWS_SECRET_ACCESS_KEY"],
        region_name=env["AWS_DEFAULT_REGION"],
    )
    try:
        return client.create_bucket(Bucket="wolfcast")
    except (BotoCoreError, ClientError):
        return None
