"""Serving: Flask on a pool of threads, and the event streams on the event loop."""

import contextlib
import errno
import gc
import socket
import sys
from collections.abc import Callable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from campaign.config import Config, SetupError
from campaign.services.instance import Instance
from campaign.services.runner import Runner
from campaign.web.queues import Queues
from campaign.web.stream import Streams

THREADS = 64
"""Enough that writers who wait for the database's lock leave threads for readers."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use: choose another with --port.") from error
        raise SetupError(f"Can't listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit it.
    return listener


def on_threads(app: Any) -> Queues:
    pages: Any = WSGIMiddleware(app, workers=THREADS)
    return Queues(pages)


def settings(app: Any, config: Config) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # Addresses hold tokens.
        forwarded_allow_ips=list(config.trusted_proxies),
        workers=1,  # Whatever WEB_CONCURRENCY says.
        server_header=False,
        timeout_keep_alive=75,  # So that a phone needn't connect anew for each move.
        timeout_graceful_shutdown=5,
    )


class Server(uvicorn.Server):
    def __init__(self, app: Flask, instance: Instance, on_ready: Callable[[], object]) -> None:
        self.streams = Streams(app, instance, on_threads(app))
        self.runner, self.on_ready = Runner(instance), on_ready
        super().__init__(settings(self.streams, instance.config))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        allow_many_open_files()
        await super().startup(sockets)
        self.runner.start()
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.streams.close()  # Or uvicorn would wait for every open page to go away.
        await super().shutdown(sockets)
        self.runner.stop()


def collect_garbage_seldom() -> None:
    """For a process that only serves. A full collection stops every page while it looks at every
    object, so those of the modules are set aside."""
    gc.freeze()
    gc.set_threshold(20_000)


def allow_many_open_files() -> None:
    """Each open page holds a socket, and some systems start a process with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 10_240)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
