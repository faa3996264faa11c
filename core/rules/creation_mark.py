"""The field by which a sheet records that its character is still being made."""

from core.model.forms.fields import Toggle
from core.model.text import tr


def creation_mark(in_creation: bool) -> Toggle:
    """Hidden, since the guide sets it. It is described so that History and imports can word it."""
    return Toggle(
        path=("in_creation",),
        told=(tr("Back in creation"), tr("Creation finished")),
        label=tr("In creation"),
        hint=tr("The guide is offered until creation is finished."),
        value=in_creation,
        screen_only=True,
        hidden=True,
    )
