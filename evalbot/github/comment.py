"""evalbot's one comment on a pull request, its memory, and the label that accepts its errors.

Its first line is hidden, and holds the suite's name and the memory. No other line is ever
interpreted, so nothing that a bot says can pass for either.
"""

import base64
import re
import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic import Field

from evalbot.github.api import Comment, GitHubError, PullRequest, Record
from evalbot.github.job import Job
from evalbot.github.publish import Published
from evalbot.github.runner import Conclusion, warn
from evalbot.messages import Language, say
from evalbot.report.comment import comment
from evalbot.report.view import ACCEPT_LABEL
from evalbot.result import Acceptance, ComparisonContext, Note, Result, note
from evalbot.values import Count
from evalbot.verdict.comparison import ComparedRuns

_FIRST_LINE = re.compile(r"<!-- evalbot(?::(?P<suite>[\w .-]+))? memory:(?P<memory>\S*) -->")
_UNVERIFIED = note("github.label_unverified", label=ACCEPT_LABEL)
ROOM = 20_000
"""Characters of the comment."""
LONGEST_TEXT = 65_536 - ROOM - 200
_LARGEST_UNPACKED = 2**20


class Memory(Record):
    """What the comment carries from run to run. "Re-run all" can lose artifacts."""

    config: str | None = None
    head: str = ""
    """The pull request's commit that the comment is about."""
    base: str = ""
    """The branch that it was compared with."""
    language: Language | None = None
    """The comment's, for a follow-up that has neither a checkout nor a result."""
    conclusion: Conclusion | None = None
    run: tuple[int, int] = (0, 0)
    """The id and the attempt of the run that concluded."""
    artifact: int | None = None
    """The last result that was uploaded."""
    listed: dict[str, datetime | None] = Field(default_factory=dict)
    """The errors that a label would accept, and since when the comment shows each."""
    acceptance: Acceptance | None = None
    counts: dict[str, Count] = Field(default_factory=dict)
    """The most recent first."""

    def but(self, **changes: object) -> "Memory":
        return self.model_copy(update=changes)

    def after(self, review: ComparedRuns) -> "Memory":
        comparison = review.comparison
        items = (*comparison.findings, *comparison.held_out)
        accepted = [each.key for each in items if each.accepted]
        accepted += [each.key for each in comparison.violations if each.accepted]
        counts = dict(reversed(comparison.to_remember.items()))
        return self.but(
            listed={key: self.listed.get(key) for key in (*comparison.blocking_keys, *accepted)},
            counts=counts | {key: each for key, each in self.counts.items() if key not in counts},
        )

    def over(self, unread: "Memory") -> "Memory":
        """What a run learned without its memory adds to it, and is no conclusion to repeat."""
        kept = {
            key: each
            for key, each in unread.counts.items()
            if key not in self.counts or each.seen >= self.counts[key].seen
        }
        return self.but(
            conclusion=None,
            artifact=self.artifact or unread.artifact,
            listed={key: unread.listed.get(key) for key in self.listed},
            acceptance=unread.acceptance,
            counts=self.counts | kept,
        )

    def pack(self) -> str:
        """Too much to hold loses old counts, then errors that a label could have accepted."""
        memory = self
        while len(text := _pack(memory)) > ROOM:
            memory = _smaller(memory)
        return text

    @classmethod
    def unpack(cls, text: str, written: datetime) -> "Memory":
        """`written` dates what was newly listed, by GitHub's clock, which also dates labels."""
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), _LARGEST_UNPACKED)
            memory = cls.model_validate_json(data)
        except (ValueError, zlib.error):
            return cls()
        listed = {key: since or written for key, since in memory.listed.items()}
        return memory.but(listed=listed)


def _pack(memory: Memory) -> str:
    data = memory.model_dump_json(exclude_defaults=True).encode()
    return base64.b64encode(zlib.compress(data, 9)).decode()


def _smaller(memory: Memory) -> Memory:
    for name in ("counts", "listed"):
        if entries := list(getattr(memory, name).items()):
            return memory.but(**{name: dict(entries[: len(entries) * 3 // 4])})
    return Memory(config=memory.config)


@dataclass(frozen=True)
class Found:
    comment: Comment
    suite: str | None
    memory: Memory

    @property
    def text(self) -> str:
        return self.comment.body.partition("\n")[2]


@dataclass(frozen=True)
class StickyComment:
    """Failing to read or write it only warns: the job summary holds the report too."""

    job: Job
    pull: PullRequest
    suite: str | None
    config: str | None
    """By which a suite that was renamed finds its comment again."""

    @cached_property
    def _first_read(self) -> Found | GitHubError | None:
        try:
            return self._find()
        except GitHubError as error:
            warn(say("github.comments_unread", why=error.advice("pull-requests: write")))
            return error

    @property
    def is_unread(self) -> bool:
        return isinstance(self._first_read, GitHubError)

    @property
    def found(self) -> Found | None:
        """The comment as this job first saw it."""
        return self._first_read if isinstance(self._first_read, Found) else None

    @cached_property
    def memory(self) -> Memory:
        return self._trusted(self.found.memory) if self.found else Memory()

    def _trusted(self, memory: Memory) -> Memory:
        # A fork's counts come from its artifact, which a commit since pushed over may have forged.
        forgeable = self.pull.is_fork and memory.head != self.pull.head.sha
        return memory.but(counts={}) if forgeable else memory

    @property
    def conclusion(self) -> Conclusion | None:
        """What the comment concluded, if it is about the pull request's present commit."""
        return self.memory.conclusion if self.memory.head == self.pull.head.sha else None

    def write_review(
        self, review: ComparedRuns, published: Published, label: "AcceptLabel", run: tuple[int, int]
    ) -> None:
        in_doubt = label.refusal == _UNVERIFIED
        memory = self.memory.after(review).but(
            conclusion=None if in_doubt else published.conclusion,
            run=run,
            artifact=published.artifact or self.memory.artifact,
            acceptance=self.memory.acceptance if in_doubt else label.acceptance,
        )
        self._write(comment(review, published.report_context, LONGEST_TEXT), memory)

    def write_notice(self, text: str, conclusion: Conclusion | None) -> None:
        """Replace the report by one that lists no error. What was counted or accepted stays."""
        run = self.job.run_id, self.job.attempt
        self._write(text, self.memory.but(conclusion=conclusion, run=run, listed={}))

    def _write(self, text: str, memory: Memory) -> None:
        pull, api = self.pull, self.job.api
        try:
            found = self._find()
            if found and not self.found:
                memory = memory.over(self._trusted(found.memory))
            memory = memory.but(config=self.config, language=say.language)
            packed = memory.but(head=pull.head.sha, base=pull.base.ref).pack()
            body = f"<!-- {marker(self.suite)} memory:{packed} -->\n{text}"
            if self._is_outdated(found):
                warn(say("github.moved_on"))
            elif found:
                api.edit_comment(pull.number, found.comment, body)
            else:
                api.add_comment(pull.number, body)
        except GitHubError as error:
            why = error.advice("pull-requests: write")
            if pull.is_fork and self.job.event == "pull_request":
                why += " " + say("github.fork_cannot_post")
            warn(say("github.not_posted", why=why))

    def _is_outdated(self, found: Found | None) -> bool:
        pull = self.pull
        try:
            now = self.job.api.pull_request(pull.number)
        except GitHubError:  # then yield only to a run that wrote while this one worked
            return found is not None and found.memory.head not in (self.memory.head, pull.head.sha)
        return (now.head.sha, now.base.ref) != (pull.head.sha, pull.base.ref)

    def _find(self) -> Found | None:
        ours = _ours(self.job, self.pull)
        same_name = [each for each in ours if each.suite == self.suite]
        renamed = [
            each
            for each in ours
            if self.config and each.memory.config == self.config
            if each.memory.head != self.pull.head.sha
        ]
        return next(iter(same_name + renamed), None)


def marker(suite: str | None) -> str:
    return f"evalbot:{suite}" if suite else "evalbot"


def sticky_comments(job: Job, pull: PullRequest) -> list[StickyComment]:
    """One for each suite that has commented."""
    return [StickyComment(job, pull, each.suite, each.memory.config) for each in _ours(job, pull)]


def _ours(job: Job, pull: PullRequest) -> list[Found]:
    return [
        Found(each, line["suite"], Memory.unpack(line["memory"], each.updated_at))
        for each in job.api.comments(pull.number)
        if (line := _FIRST_LINE.match(each.body)) and job.is_ours(each.user)
    ]


@dataclass(frozen=True)
class AcceptLabel:
    """What the label covers, or why it counts for nothing."""

    acceptance: Acceptance | None = None
    refusal: Note | None = None

    def given(self, context: ComparisonContext) -> ComparisonContext:
        """In place of whatever the label meant to an earlier run."""
        notes = (each for each in context.notes if not each.key.startswith("github.label_"))
        acceptances = (self.acceptance,) if self.acceptance else ()
        return context.model_copy(update={"notes": tuple(notes), "acceptances": acceptances})

    def applied_to(self, result: Result) -> Result:
        return result.with_context(self.given(result.circumstances))

    def remarks(self, review: ComparedRuns) -> list[Note]:
        """Why the check is red in spite of the label."""
        if review.comparison.verdict != "blocked":
            return []
        if self.acceptance:
            return [note("github.label_outdated", label=ACCEPT_LABEL)]
        return [self.refusal] if self.refusal else []


def read_accept_label(job: Job, sticky: StickyComment) -> AcceptLabel:
    number, memory = sticky.pull.number, sticky.memory
    try:
        # The event's own labels may be old, as in a re-run.
        if not _is_labelled(job.api.pull_request(number)):
            return AcceptLabel()
        is_on = True
    except GitHubError:
        is_on = False  # unless the events show it
    doubt = AcceptLabel(memory.acceptance if is_on else None, _UNVERIFIED)
    if not (is_on or memory.acceptance or _is_labelled(sticky.pull)):
        doubt = AcceptLabel()
    try:
        labelling = job.api.last_labelling(number, ACCEPT_LABEL)
        if not labelling or not labelling.actor:
            return doubt
        if labelling.event == "unlabeled":
            return AcceptLabel()
        who, when = labelling.actor, labelling.created_at
        if memory.acceptance and memory.acceptance.date == when:
            return AcceptLabel(memory.acceptance)
        if not job.api.can_write(who):
            return AcceptLabel(
                refusal=note("github.label_refused", label=ACCEPT_LABEL, who=who.login)
            )
    except GitHubError:
        return doubt
    seen = tuple(key for key, since in memory.listed.items() if since and since <= when)
    return AcceptLabel(Acceptance(by=who.login, date=when, keys=seen))


def _is_labelled(pull: PullRequest) -> bool:
    return any(label.name.lower() == ACCEPT_LABEL for label in pull.labels)
