"""The open documents, and the one path by which they are changed."""

from core.workspace.writer import ChangeNotice, Workspace

__all__ = ["ChangeNotice", "Workspace"]
