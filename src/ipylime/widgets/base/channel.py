"""The line between a screen and the front end: commands, receipts, steps and interrupts."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib.resources import files
from typing import Any, Generic, TypeVar

import traitlets
from anywidget import AnyWidget

from .screen import Payload, Screen
from .still import Still, in_kernel

_S = TypeVar("_S", bound=Screen)
_VIEW = "application/vnd.jupyter.widget-view+json"
_MOST_VIEWS = 16


def bundle(name: str) -> str:
    # Given a path, anywidget would keep every widget, and so the user's model, alive for good.
    return files("ipylime.widgets").joinpath(f"static/{name}.js").read_text("utf-8")


def synced() -> Any:
    """A trait that carries one payload."""
    return traitlets.Any().tag(sync=True)


class Setting(traitlets.Any):
    """A public trait that mirrors the screen. It is checked and applied at once, even when held.

    traitlets' own validators would skip None, and would check held changes in the wrong state.
    """

    def __set__(self, face: Any, value: Any) -> None:
        if self.read_only:
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')
        with face._changing() as screen:
            screen.assign(self.name, value)

    def set(self, face: Any, value: Any) -> None:
        # When a hold ends, traitlets sets each changed trait once more.
        if value is not self.get(face):
            self.__set__(face, value)

    def mirror(self, face: Any, value: Any) -> None:
        if value is not self.get(face):
            super().set(face, value)


class Channel(AnyWidget, Generic[_S]):
    """Sends a screen's payloads, obeys the front end, and keeps the public traits in step."""

    _status = synced()
    _still_name = synced()
    _open: _S | None = None
    # In ipywidgets 7 this would take precedence over the mime bundle.
    _ipython_display_ = None

    def __init__(
        self,
        screen: _S,
        lock: AbstractContextManager[Any] | None = None,
        face: Any = None,
    ) -> None:
        """`face` has the public traits, if those are on another widget."""
        # Handlers can run on another thread, beside a cell that uses the same objects.
        self._lock = lock or threading.RLock()
        self._open, self._face = screen, face
        self._depth, self._tick, self._version = 0, 0, 0
        self._receipts: dict[str, int] = {}
        self._still = Still(screen, self._lock)
        self._still_name = self._still.name
        self._publish()
        self._mirror()
        super().__init__()
        # A bound method would tie the widget into a cycle, and keep the model for longer.
        self.on_msg(type(self)._receive)

    @property
    def _screen(self) -> _S:
        if self._open is None:
            raise RuntimeError(
                "This widget is closed, and no longer holds the model.\n"
                "Read its results before close(), or make a new one."
            )
        return self._open

    @contextmanager
    def _changing(self, *, obeying: bool = False) -> Iterator[_S]:
        """Make changes to the screen, and show them once at the end, whatever happens."""
        with self._lock:
            screen = self._screen
            outermost, self._depth = not self._depth, self._depth + 1
            try:
                if outermost and not obeying:
                    screen.forget()
                yield screen
                if outermost:
                    screen.answer()
            except KeyboardInterrupt:
                screen.stop()
                raise
            finally:
                self._depth -= 1
                if outermost and self._open:
                    self._still.hurry()
                    self._publish()
                    # With no front end, as under nbconvert, no step will come.
                    if not (self._tick or self._receipts):
                        self._still.catch_up()
                self._mirror()

    def _receive(self, message: dict[str, Any], _buffers: Any = None) -> None:
        with self._lock:
            # The widget may have been closed while this message waited for the lock.
            if (screen := self._open) is None:
                return
            try:
                self._handle(screen, message)
                return
            except KeyboardInterrupt:
                screen.stop()
            except (Exception, SystemExit) as error:
                # Raised from a handler, it would never reach the notebook. Steps would repeat it.
                screen.problem, screen.stopped = error, screen.stopped or "step" in message
            with suppress(KeyboardInterrupt):
                self._publish()
                # The interrupt may have come between a trait's change and its sending.
                self.send_state()

    def _handle(self, screen: _S, message: dict[str, Any]) -> None:
        if "commands" in message:
            view, count = message["receipt"]
            others = [pair for pair in self._receipts.items() if pair[0] != view]
            self._receipts = dict([*others[-_MOST_VIEWS:], (view, count)])
            with self._changing(obeying=True):
                screen.obey(*message["commands"])
            while screen.outbox:
                name, content = screen.outbox.pop(0)
                self.send({"view": view, "name": name}, buffers=[content])
        # Colab drops updates sent from threads, so the front end asks for each step. Steps are
        # numbered, so that two views which ask for the same one get it once.
        elif message["step"] > self._tick:
            self._tick = message["step"]
            self._still.catch_up()
            screen.work()
            self._publish()
            self._mirror()

    def _publish(self) -> None:
        assert self._open
        try:
            payloads = self._open.payloads()
        except Exception as error:
            if self._status is None:
                raise
            payloads, self._open.problem = {}, error
        changed = {name: new for name, new in payloads.items() if new != getattr(self, name)}
        # The front end listens to the status alone. The receipts travel in it, since a message of
        # their own could overtake the state.
        self._version += bool(changed)
        own = {"version": self._version, "tick": self._tick, "receipts": self._receipts}
        status: Payload = self._open.status() | own
        # A failure can change the still and no payload.
        self._still.follow((self._version, status["error"]))
        status["idle"] |= self._still.outdated and status["state"] != "running"
        with self.hold_sync():
            for name, payload in (changed | {"_status": status}).items():
                setattr(self, name, payload)

    def _enclose(self, inner: "Channel[Any] | None") -> None:
        """Have this widget's still go on with that of another, which is shown beneath it."""
        self._still.enclose(inner._still if inner else None)

    def _mirror(self) -> None:
        """Observers are told once every trait is set."""
        face = self._face or self
        with face.hold_trait_notifications():
            for name, value in self._open.settings().items() if self._open else ():
                getattr(type(face), name).mirror(face, value)

    def close(self) -> None:
        """Take the widget off the screen, and let go of the model and its samples."""
        # Python also closes a widget whose constructor failed, when it collects it.
        if getattr(self, "comm", None) is not None:
            with self._lock:
                self._open = self._face = None
                self._still.close()
                super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The view, and forms that need no kernel. In a notebook those go ahead, as the still."""
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm else None
        if bundle is None:
            return None
        forms, metadata = bundle
        forms[_VIEW]["model_id"] = (self._face or self).model_id
        with self._lock:
            # IPython passes `include` when it is about to display.
            if "include" not in kwargs or not in_kernel():
                return forms | self._screen.static(), metadata
            self._still.show()
        return forms | {"text/html": "", "text/plain": ""}, metadata
