"""A log entry as a chat message."""

from core.model.markdown.escaping import escaped
from core.model.text import excerpt
from core.public.log import PublicEntry

CHAT_LIMIT = 2000


def as_chat_text(text: str) -> str:
    """In Discord, it is neither markup nor a mention."""
    return escaped(text).replace("](", "]\\(").replace("@", "@\u200b")


def for_chat(entry: PublicEntry) -> str:
    """Fits a Discord message."""
    text = as_chat_text("\n".join(excerpt(line, 400) for line in entry.lines()))
    # Discord counts UTF-16 units.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * CHAT_LIMIT:
        return text
    return units[: 2 * (CHAT_LIMIT - 1)].decode("utf-16-le", errors="ignore").rstrip("\\") + "…"
