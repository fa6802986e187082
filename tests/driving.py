"""Playing the front end's part, with no browser."""


def command(widget, name, value=None):
    order = [name, value, widget._status["revision"]]
    widget._receive({"receipt": ["test", 1], "commands": [order]})


def step(widget):
    """Take a step if the front end would ask for one, and say whether it did."""
    status = widget._status
    if wanted := status["state"] == "running" or status["idle"]:
        widget._receive({"step": status["tick"] + 1})
    return wanted


def settle(widget):
    while step(widget):
        pass
    return widget
