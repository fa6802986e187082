"""What a widget shows and does, as a plain object that needs no notebook."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias, TypeVar

from ...errors import complaint
from ...export.payloads import sendable

Payload: TypeAlias = dict[str, Any]
Order: TypeAlias = tuple[str, Any, int]
"""A command's name, its value, and the revision that was on screen."""
_Method = TypeVar("_Method", bound=Callable[..., Any])


def command(method: _Method) -> _Method:
    """Let the front end call this method by name. It takes one value, or none."""
    vars(method)["command"] = True
    return method


class Screen(ABC):
    """Only commands, `assign`, `answer` and `work` may call the model."""

    commands: ClassVar[frozenset[str]]
    controls: ClassVar[tuple[str, ...]] = ()
    """The settings that the front end assigns as they are, by a command of the same name."""
    positional: ClassVar[tuple[str, ...]] = ()
    """The commands that count things on screen, and so are void once `revision` has moved on."""

    def __init_subclass__(cls) -> None:
        members = (pair for base in cls.__mro__ for pair in vars(base).items())
        marked = {name for name, member in members if hasattr(member, "command")}
        cls.commands = frozenset({*marked, *cls.controls})

    def __init__(self) -> None:
        self.revision = 0
        self.stopped = False
        self.problem: BaseException | None = None
        """What went wrong with the latest change."""
        self.outbox: list[tuple[str, bytes]] = []
        """Named files for the view that sent the latest commands."""
        self._unfinished: Order | None = None
        """A command that was cut short through no fault of its own."""

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The public traits. A value that has not changed is the same object as before."""

    @abstractmethod
    def assign(self, name: str, value: Any) -> None:
        """Change one of the settings whole, or raise and change nothing."""

    @abstractmethod
    def payloads(self) -> dict[str, Any]:
        """What the front end draws, by trait. One that is left out stays as it was."""

    @abstractmethod
    def static(self) -> dict[str, str]:
        """What a notebook keeps when there is no kernel, by MIME type."""

    def answer(self) -> None:  # noqa: B027
        """Do the little work that should reach the screen together with a change."""

    def work(self) -> None:  # noqa: B027
        """Do a moment's worth of what is `pending`, or else of what is `idle`."""

    @property
    def pending(self) -> bool:
        """Whether there is work that the user is waiting for, and that no failure holds up."""
        return False

    @property
    def idle(self) -> bool:
        """Whether there is work that can wait until the user pauses."""
        return False

    @property
    def busy(self) -> bool:
        """Whether a step would find work of either sort."""
        return (self.pending and not self.stopped) or self.idle

    @property
    def failures(self) -> list[BaseException]:
        """What holds work up until the user tries again."""
        return []

    def progress(self) -> Payload:
        """What the status holds for this widget alone."""
        return {}

    @command
    def stop(self) -> None:
        self.stopped = True

    @command
    def resume(self) -> None:
        """Continue, and Try again. Subclasses forget their failures."""
        self.stopped = False

    def forget(self) -> None:
        """A change is coming, so what went wrong with the last one is old news."""
        self.problem = self._unfinished = None

    def obey(self, *orders: Order) -> None:
        """Carry out commands. An error is kept for the screen, and an interrupt is passed on."""
        again = self._unfinished
        self.forget()
        for order in orders:
            self._carry_out(order)
            if again and order[0] == "resume":
                self._carry_out(again)

    def _carry_out(self, order: Order) -> None:
        name, value, revision = order
        if name in self.positional and revision != self.revision:
            return
        earlier, self._unfinished = self._unfinished, order
        try:
            if name in self.controls:
                self.assign(name, value)
            elif name in self.commands:
                getattr(self, name)(*(() if value is None else (value,)))
        except (ValueError, TypeError) as refusal:
            self.problem = refusal
        except (Exception, SystemExit) as error:
            self.problem = error
            return
        self._unfinished = earlier

    def status(self) -> Payload:
        if self.pending:
            state = "stopped" if self.stopped else "running"
        elif self.failures or (self._unfinished and self.problem):
            state = "failed"
        else:
            state = "stopped" if self._unfinished and self.stopped else "done"
        errors = dict.fromkeys(map(complaint, filter(None, [self.problem, *self.failures])))
        return self.progress() | {
            "state": state,
            "idle": state != "running" and self.idle,
            "error": sendable("\n".join(errors)) or None,
            "revision": self.revision,
        }
