"""Scripts: orders, forced dice, the referee's acts and expectations, a line each. See docs/scripts.md."""

from game.control.script.export import script_of
from game.control.script.runner import Failure, Script

__all__ = ["Failure", "Script", "script_of"]
