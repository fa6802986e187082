"""Selenium's commands in Firefox's own protocol, since Debian has no geckodriver to translate."""

import json

_COMMANDS = {
    "newSession": "WebDriver:NewSession",
    "get": "WebDriver:Navigate",
    "w3cExecuteScript": "WebDriver:ExecuteScript",
    "actions": "WebDriver:PerformActions",
    "setWindowRect": "WebDriver:SetWindowRect",
    "quit": "WebDriver:DeleteSession",
}


class Marionette:
    """A command executor. Each message is its length, a colon and JSON."""

    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._read()

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def execute(self, command, parameters):
        message = json.dumps([0, 0, _COMMANDS[command], parameters or {}]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        if error:
            return {"status": error["error"], "value": {"message": error["message"]}}
        return {"value": (result or {}).get("value", result)}

    def close(self):
        self._stream.close()
