"""The messages that the model sees, with the token counts that a compaction must report."""

from collections import deque
from dataclasses import dataclass

from dsh_rig import Json


def _estimate(content: list[Json]) -> int:
    """As DSH counts: four UTF-16 units to a token, and four tokens for each block."""
    keys = ("text", "name", "arguments")
    units = [len(it[key].encode("utf-16-le")) // 2 for it in content for key in keys if key in it]
    nested = sum(_estimate(block.get("content", [])) for block in content)
    return sum((count + 3) // 4 for count in units) + nested + 4 * len(content)


@dataclass(frozen=True)
class _Message:
    seq: int
    tokens: int
    is_result: bool


class ModelContext:
    """Every message but the system's, oldest first."""

    def __init__(self) -> None:
        self._messages: deque[_Message] = deque()
        self.tokens = 0

    def add(self, seq: int, content: list[Json], is_result: bool) -> None:
        self._messages.append(self._counted(seq, content, is_result))

    def add_summary(self, seq: int, content: list[Json]) -> None:
        self._messages.appendleft(self._counted(seq, content, is_result=False))

    def remove_oldest(self, keep_tokens: int) -> list[int]:
        """Returns their seqs. It never parts a tool call from its result."""
        seqs = []
        while self._messages and (self.tokens > keep_tokens or self._messages[0].is_result):
            message = self._messages.popleft()
            self.tokens -= message.tokens
            seqs.append(message.seq)
        return seqs

    def _counted(self, seq: int, content: list[Json], is_result: bool) -> _Message:
        message = _Message(seq, _estimate(content) + 4, is_result)
        self.tokens += message.tokens
        return message
