"""What the three widgets share. js/shared/channel.ts is the other end."""

from .channel import Channel, Setting, bundle, synced
from .screen import Payload, Screen, command

__all__ = ["Channel", "Payload", "Screen", "Setting", "bundle", "command", "synced"]
