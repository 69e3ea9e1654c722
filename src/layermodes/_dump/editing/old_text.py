"""Tells what a file says about an entry beyond its value, which an edit must not lose."""

from functools import cached_property

from ..._findings.display import show_path
from ..._formats.documents import entries
from ..._formats.parsed_file import ParsedFile
from ..draft import Target
from ..drafted import DraftedPart
from ..refusals import BY_HAND, Reason, Refusal, not_editable
from ..text import editor_for
from ..text.edits import Editor
from .unread import unread_in


class OldText:
    """Holds the file that one round edits."""

    def __init__(self, config: ParsedFile, target: Target) -> None:
        self.config = config
        self.outline = target.model.outline
        self._tags = target.tags

    @cached_property
    def editor(self) -> Editor:
        return editor_for(self.config)

    def extras_of(self, item: DraftedPart) -> object:
        """Return what tells an item from another that has the same value."""
        unread = repr(item.data) if unread_in(self.outline, item) else None
        return self.editor.marks_of(item.path), unread

    def check_is_all_read(self, old: DraftedPart, change: str, remedy: str = BY_HAND) -> None:
        """Refuse to hand what the model does not read on to something else, or to drop it."""
        if unread := unread_in(self.outline, old):
            raise not_editable(old.path, f"{change}, but has {unread}", remedy)

    def check_has_no_secret_tag(self, old: DraftedPart) -> None:
        """Refuse to replace or delete what a tag's function reads. Its result may be a secret."""
        if not (self._tags and self.config.has_tags):
            return
        inner = [(*old.path, *parent, key) for parent, key, _ in entries(old.data)]
        for path in (old.path, *inner):
            tag = self.config.tag_at(path)
            if tag and tag.name in self._tags:
                message = f"{show_path(path)} has the tag {tag.name}, whose value may be a secret"
                raise Refusal(Reason.SECRET, message, path, BY_HAND)
