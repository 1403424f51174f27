from pathlib import Path
from typing import Any, get_args

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, add_budget, add_number, whole_number
from arena.pipeline.jobs.running import run_now
from arena.presentation.audits.reports import excerpts_sentence, report_json, report_text
from arena.presentation.audits.verdict_files import read_verdicts, verdicts_csv
from games.actions.contestants import require_prices
from games.core.errors import WolfcastError
from games.core.logs import MAX_SEED
from games.core.records import printable
from games.models.calls import dollars
from games.queries.usage import usage_of
from summaries.actions.appointing import contestants_named
from summaries.actions.auditing import plan_audit, plan_own_audit, set_audit_budget
from summaries.audit.analysis import analyse
from summaries.audit.answers import Answer, blinded
from summaries.audit.items import MAX_ITEMS, Item
from summaries.audit.own_items import read_items, without_excerpt
from summaries.audit.plan import CELLS, Analysis, Suite
from summaries.audit.runs import (
    answers_of,
    audit_like,
    calls_of,
    contestants_of,
    get_audit,
    own_audit_like,
    progress_of,
)
from summaries.models.audits import Audit

ITEMS = 192
_FILE = "CSV or JSON Lines with task, report, evidence and truth"


class Command(WolfcastCommand):
    help = "Measure how often checker models confirm what the evidence does not show."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        run = actions.add_parser("run", help="audit models; the same command again resumes it")
        run.add_argument(
            "--models", required=True, metavar="A,B", help="contestants, or LiteLLM names"
        )
        run.add_argument(
            "--suite",
            choices=get_args(Suite),
            help="deployments, invoices and data cleaning (the default), or claims about games",
        )
        add_number(
            run,
            "--items",
            2,
            MAX_ITEMS,
            f"an even number; each takes {len(CELLS)} calls to each model (default: {ITEMS})",
        )
        run.add_argument(
            "--seed", type=whole_number(0, MAX_SEED), help="for the items (default: 1)"
        )
        run.add_argument("--file", type=Path, help=f"your own items instead: {_FILE}")
        add_budget(run, "the most that it may spend in all")
        run.add_argument("--new", action="store_true", help="start afresh instead of resuming")

        items = actions.add_parser("items", help="show how a file of items is read; calls no model")
        items.add_argument("file", type=Path, metavar="FILE", help=_FILE)
        listing = actions.add_parser("list", help="list the audits")
        export = actions.add_parser("export", help="write an audit's verdicts as CSV")
        export.add_argument("run", nargs="?", metavar="RUN", help="its id (default: the latest)")
        export.add_argument(
            "--output", type=Path, metavar="FILE", help="where to (default: standard output)"
        )
        report = actions.add_parser("report", help="give the figures of an audit or of a CSV file")
        report.add_argument(
            "source", nargs="?", metavar="RUN|FILE.csv", help="(default: the latest audit)"
        )
        for action in (run, export, report):
            action.add_argument("--blind", action="store_true", help="rename the models")
        for action in (run, items, listing, report):
            self.add_json_argument(action)

    def handle(self, *, action: str, blind: bool = False, **options: Any) -> None:
        self.blind = blind
        if action == "run":
            self._run(self._audit_for(options))
        elif action == "items":
            self._show_items(self._items_in(options["file"]))
        elif action == "export":
            self._export(get_audit(options["run"]), options["output"])
        elif action == "report":
            self._report_on(options["source"])
        else:
            self._list()

    def _audit_for(self, options: dict[str, Any]) -> Audit:
        given = [name for name in ("suite", "items", "seed") if options[name] is not None]
        if options["file"] and given:
            raise WolfcastError(f"every row of --file is an item, so leave out --{given[0]}")
        items = options["file"] and self._items_in(options["file"])
        contestants = contestants_named(options["models"])
        if not contestants:
            raise WolfcastError("name at least one model with --models")
        if options["budget"] is not None:
            require_prices(contestants)
        if items:
            known = None if options["new"] else own_audit_like(contestants, items)
            audit = known or plan_own_audit(contestants, items)
        else:
            seed = 1 if options["seed"] is None else options["seed"]
            suite: Suite = options["suite"] or "work"
            wanted = contestants, suite, options["items"] or ITEMS, seed
            audit = (None if options["new"] else audit_like(*wanted)) or plan_audit(*wanted)
        if options["budget"] is not None:
            set_audit_budget(audit, options["budget"])
        return audit

    def _items_in(self, path: Path) -> tuple[Item, ...]:
        with path.open("rb") as file:
            return read_items(file, str(path), self.say)

    def _show_items(self, items: tuple[Item, ...]) -> None:
        for item in items:
            truth = "works" if item.works else "broken"
            self.report(
                item.model_dump(exclude={"fault"}) | {"truth": truth},
                f"{item.id}  {item.domain}  {truth}  evidence: {len(item.full)} characters, "
                f"excerpt: {len(item.excerpt) or 'none'}",
            )
        self.say(
            f"Items: {len(items)}. Broken: {sum(not item.works for item in items)}. "
            f"A run takes {len(items) * len(CELLS)} calls to each model."
        )

    def _run(self, audit: Audit) -> None:
        if audit.finished_at:
            self.say(f"Audit {audit} has measured this already. To measure it again, add --new.")
        else:
            given, planned = progress_of(audit)
            self.say(f"Audit {audit}, plan {audit.digest[:12]}: {planned - given} calls to make.")
            try:
                run_now(["audit"], audit.pk, self.progress_bar)
            finally:
                self._account_for(audit)
        self._report_audit(audit)

    def _account_for(self, audit: Audit) -> None:
        usage, (given, planned) = usage_of(calls_of(audit)), progress_of(audit)
        self.say(f"{given} of {planned} asked, in {usage.calls} calls; cost {dollars(usage.cost)}.")
        if given < planned:
            self.say("Nothing is lost. To go on, repeat the command (without --new).")

    def _export(self, audit: Audit, output: Path | None) -> None:
        text = verdicts_csv(self._shown(answers_of(audit)))
        if output:
            # With the mark, Excel reads the names as UTF-8.
            output.write_text(text, "utf-8" if text.isascii() else "utf-8-sig", newline="")
        else:
            self.stdout.write(text, ending="")

    def _report_on(self, source: str | None) -> None:
        if source and not Audit.objects.filter(pk=printable(source)).exists():
            if not Path(source).exists():
                raise WolfcastError(f"{source!r} is neither an audit's id nor a file")
            report = analyse(self._shown(read_verdicts(Path(source), self.say)), Analysis())
            self.report(report_json(report), report_text(report))
        else:
            audit = get_audit(source)
            if not audit.finished_at:
                self.say(f"Audit {audit} is unfinished: what it has not asked counts as missing.")
            self._report_audit(audit)

    def _report_audit(self, audit: Audit) -> None:
        report, items = (
            analyse(self._shown(answers_of(audit)), audit.plan.analysis),
            audit.plan.items,
        )
        about = {"id": audit.pk, "plan": audit.digest, "without_excerpt": without_excerpt(items)}
        text = f"{excerpts_sentence(items)}\n{report_text(report)}".lstrip()
        self.report(report_json(report) | about, text)

    def _shown(self, answers: list[Answer]) -> list[Answer]:
        return blinded(answers) if self.blind else answers

    def _list(self) -> None:
        audits = Audit.objects.defer("document").prefetch_related("contestants")
        if not audits:
            self.say("No audit has been run. See: wolfcast audit_checker run --help")
        for audit in audits:
            names = [contestant.name for contestant in contestants_of(audit)]
            given, planned = progress_of(audit)
            data = {"id": audit.pk, "models": names, "suite": audit.suite, "items": audit.size}
            self.report(
                data | {"seed": audit.seed, "asked": given, "planned": planned},
                f"{audit}  {audit.created_at:%Y-%m-%d}  {audit.suite}  {audit.size} items  "
                f"seed {audit.seed}  {given} of {planned} asked  {','.join(names)}",
            )
