"""Has real hosts record `tests/fixtures/home`, for the Rust tests and the app's demo.

Run it from `tests/` as `python -m record_fixtures`. It takes three minutes, since replies must
come at a real pace for v0 hosts to store as many rows as they do for users.
"""

import shutil
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from dsh_rig.host import Host, running_host
from dsh_rig.mock import Request, mock_model
from dsh_rig.prose import Prose, tokenize
from dsh_rig.reply import Block, Reply, answer
from dsh_rig.scenarios import SCENARIOS
from dsh_rig.stage import Stage

HOME = Path(__file__).parent / "fixtures" / "home"
TOKENS_A_SECOND = 45


@dataclass(frozen=True)
class Conversation:
    session: str
    title: str
    project: str
    turns: int
    scenario: str


CONVERSATIONS = {
    "0.1.2rc1": [
        Conversation("rows-long", "Fix the checkout race", "shop-api", 13, "compaction"),
        Conversation("rows-fork", "重构订单导出模块", "shop-api", 12, "fork"),
        Conversation("rows-tools", "Rename a config key", "notes-app", 1, "command"),
        Conversation("rows-crash", "Upgrade the test runner", "notes-app", 1, "crash"),
    ],
    "0.1.5rc1": [Conversation("streams-v3", "Tidy the release script", "blog", 3, "retry")],
    "0.2.1rc2": [
        Conversation("streams-long", "Add offline sync", "notes-app", 17, "chat"),
        Conversation("streams-spawn", "排查首页加载缓慢", "blog", 6, "spawn"),
    ],
}


class OwnProse(Prose):
    """Sentences from a small vocabulary, so that the fixtures quote nobody."""

    def english(self) -> str:
        choices = (
            "The cache|This handler|Our test|The queue|That query|The parser|Each worker",
            "reads|drops|retries|locks|rebuilds|skips|validates|batches",
            "the order|every row|a stale token|the last page|its index|both files",
            "before it returns.|on each call.|when the list is empty.|twice.|under load.",
        )
        return " ".join(self.random.choice(words.split("|")) for words in choices)

    def chinese(self, clauses: int = 3) -> str:
        choices = (
            "缓存|这个接口|队列|解析器",
            "会先|总是|不再|偶尔",
            "重试请求|锁住订单|重建索引|跳过空行",
        )
        drawn = ("".join(self.random.choice(w.split("|")) for w in choices) for _ in range(clauses))
        return "，".join(drawn) + "。"

    def text(self, count: int) -> str:
        """Scenarios use it for a subagent's task, which becomes that session's title."""
        return f"Review the failing test cases. {super().text(count)}"

    def code(self) -> str:
        return f"```sh\nmake test SHARD={self.random.randrange(99)}\n```"


def _responder(
    queues: dict[str, deque[Reply]], titles: dict[str, str]
) -> Callable[[Request], Reply]:
    def respond(request: Request) -> Reply:
        if request.purpose == "title":
            return Reply([Block("text", tokenize(titles.get(request.session, "Review the notes")))])
        if request.purpose == "turn" and queues.get(request.session):
            return queues[request.session].popleft()
        return Reply(answer(OwnProse(request.purpose), 650 if request.purpose == "turn" else 150))

    return respond


def _play(host: Host, conversation: Conversation, queue: deque[Reply]) -> None:
    project = Path(tempfile.gettempdir(), "projects", conversation.project)
    project.mkdir(parents=True, exist_ok=True)
    stage = Stage(host, conversation.session, OwnProse(conversation.session), queue)
    stage.do("create", cwd=str(project))
    stage.turn(prompt=conversation.title)
    for _ in range(conversation.turns - 1):
        stage.turn()
    SCENARIOS[conversation.scenario].play(stage)
    if not host.killed:
        stage.do("close")


def _record(version: str, conversation: Conversation, home: Path) -> None:
    queues: dict[str, deque[Reply]] = defaultdict(deque)
    respond = _responder(queues, {conversation.session: conversation.title})
    with mock_model(respond, TOKENS_A_SECOND) as url, running_host(version, home, url) as host:
        _play(host, conversation, queues[conversation.session])


def main() -> None:
    shutil.rmtree(HOME, ignore_errors=True)
    jobs = [(version, it) for version, listed in CONVERSATIONS.items() for it in listed]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(jobs)) as pool:
        homes = [Path(scratch, conversation.session) for _, conversation in jobs]
        list(pool.map(_record, *zip(*jobs, strict=True), homes))
        for home in homes:
            unwanted = shutil.ignore_patterns("session.lock", "workspace.json", "schedule.json")
            shutil.copytree(home, HOME, dirs_exist_ok=True, ignore=unwanted)


if __name__ == "__main__":
    main()
