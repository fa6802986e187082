"""Requests to one model: several at once, within a budget, and none paid for twice."""

import asyncio
import contextvars
import hashlib
import inspect
import json
import os
import threading
from collections.abc import Awaitable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import BudgetError, RequestError
from ...readable import shorten
from ..meter import Budget
from .senders import Sender, is_refusal, text_of
from .writer import Prompt


class Ask(NamedTuple):
    prompt: Prompt
    draw: int = 0
    """How many replies to this prompt come before the one that is wanted."""


class Service:
    """Its threads only wait for replies. Retrying a request is the client's own business."""

    def __init__(
        self, sender: Sender, budget: Budget, workers: int, folder: str | os.PathLike[str] | None
    ) -> None:
        self._sender, self._budget, self.workers = sender, budget, workers
        self._disk = None if folder is None else _opened(folder)
        self._replies: dict[str, Future[str]] = {}
        """Requests that are under way are here too, so that an interrupt loses none."""
        # Pyodide has no threads, and not every function is safe on one.
        self._pool = ThreadPoolExecutor(workers, "ipylime") if workers > 1 else None

    def key(self, ask: Ask) -> str:
        whole = json.dumps([self._sender.identity, *ask], default=repr, sort_keys=True)
        return hashlib.sha256(whole.encode()).hexdigest()

    def replies(self, asks: Sequence[Ask]) -> list[str]:
        """If one fails, the others are kept for the next time that they are asked for."""
        futures: list[Future[str]] = []
        try:
            futures.extend(map(self._future, asks))
            wait(futures)
        finally:
            for future in futures:
                future.cancel()
            self._budget.announce()
        errors = [error for future in dict.fromkeys(futures) if (error := future.exception())]
        if failed := [error for error in errors if not isinstance(error, BudgetError)]:
            vars(failed[0])["requests"] = len(failed)
            raise failed[0]
        return [future.result() for future in futures]

    def _future(self, ask: Ask) -> Future[str]:
        future = self._replies.get(key := self.key(ask))
        if future and not (future.done() and (future.cancelled() or future.exception())):
            return future
        if self._pool:
            future = self._pool.submit(contextvars.copy_context().run, self._reply, ask, key)
        else:
            future = Future()
            future.set_result(self._reply(ask, key))
        self._replies[key] = future
        return future

    def _reply(self, ask: Ask, key: str) -> str:
        if self._disk is None:
            return self._request(ask.prompt)
        with self._disk as disk:
            if (kept := disk.get(key)) is None:
                disk.set(key, kept := json.dumps(self._request(ask.prompt)), retry=True)
        return str(json.loads(kept))

    def _request(self, prompt: Prompt) -> str:
        self._budget.spend()
        try:
            # The source may add to a list of messages.
            reply = self._sender.send(prompt if isinstance(prompt, str) else [*map(dict, prompt)])
            if inspect.isawaitable(reply):
                reply = asyncio.run_coroutine_threadsafe(_awaited(reply), _loop()).result()
            return text_of(reply)
        except Exception as error:
            if is_refusal(error):
                return ""
            raise RequestError(
                f"The model failed on {shorten(repr(prompt), 120)}: {type(error).__name__}: "
                f"{shorten(str(error), 600)}",
                "This LanguageModel keeps the replies so far, so asking again goes on from there.",
            ) from error


def _opened(folder: str | os.PathLike[str]) -> Any:
    import diskcache

    if (path := Path(folder).expanduser().resolve()).is_file():
        raise ValueError(f"cache={str(folder)!r} is a file.\nGive a folder, which may be new.")
    with diskcache.Cache(path, eviction_policy="none") as disk:
        return disk


async def _awaited(reply: Awaitable[Any]) -> Any:
    return await reply


_STARTING = threading.Lock()


def _loop() -> asyncio.AbstractEventLoop:
    with _STARTING:
        return _loop_of(os.getpid())


@cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """A notebook's own loop is busy with the cell, and a client's connections suit only one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="ipylime-loop", daemon=True).start()
    return loop
