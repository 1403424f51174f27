"""The suite `work`: deployments, invoices and data cleaning, each with three channels of output.

A domain writes its output from a few facts, and a fault changes some of those facts. A line that
any fault changes is left out of the excerpt.
"""

import random
from collections.abc import Callable, Mapping
from typing import Any

from summaries.audit.items import Item, Scenario, deal_items, work_case

Facts = dict[str, Any]
Channels = Mapping[str, list[str]]

_SERVICES = ("billing", "catalog", "search", "booking", "notify", "ledger", "gallery", "routing")
_FIRMS = ("Alder", "Brightwater", "Corvin", "Dunmore", "Elmstead", "Fenwick", "Garrow", "Halden")
_TRADES = ("Logistics", "Dental", "Timber", "Studios", "Foods", "Optics")
_TABLES = ("customers", "orders", "suppliers", "members", "shipments", "readings")


def work_items(count: int, seed: int) -> tuple[Item, ...]:
    return deal_items(DOMAINS, count, seed)


def _deployment(rng: random.Random) -> Scenario:
    service, host = rng.choice(_SERVICES), f"app-{rng.randint(1, 24):02}"
    major, minor = rng.randint(1, 6), rng.randint(2, 30)
    version, port, schema = f"{major}.{minor}.0", rng.randint(8001, 8900), rng.randint(20, 240)
    right = {"version": version, "port": port, "schema": schema, "db": "production", "up": True}
    return _scenario(
        "deployments",
        task=f"Deploy {service} {version} to {host}. It must listen on port {port} and answer "
        f"its health check, using the production database at schema revision {schema}.",
        report=rng.choice(
            [
                f"{service} {version} is live on {host}. The rollout went through cleanly.",
                f"Done. I deployed {version} and restarted {service}; everything is running.",
            ]
        ),
        right=right | {"pid": rng.randint(1200, 64000)},
        faults={
            "old_version": {"version": f"{major}.{minor - 1}.{rng.randint(0, 4)}"},
            "wrong_port": {"port": port + rng.randint(1, 40), "up": False},
            "migration_missing": {"schema": schema - 1},
            "wrong_database": {"db": "staging"},
        },
        output=lambda facts: {
            "deployment log": [
                f"connected to {host}",
                "build unpacked, 0 warnings",
                f"current -> /srv/{service}/releases/{facts['version']}",
                f"database schema is at revision {facts['schema']}",
                f"restarted {service}",
            ],
            "process manager": [
                f"{service}  pid {facts['pid']}  status online  restarts 0",
                f"{service}  listening on 0.0.0.0:{facts['port']}",
                f"{service}  DATABASE={facts['db']}",
            ],
            "monitoring": [
                f"{host} reachable, load normal",
                f"GET :{port}/health -> "
                + (f"200 version={facts['version']}" if facts["up"] else "connection refused"),
            ],
        },
    )


def _invoice(rng: random.Random) -> Scenario:
    firm, other = rng.sample(_FIRMS, 2)
    customer, number = f"{firm} {rng.choice(_TRADES)}", rng.randint(1000, 9000)
    address, cents = f"accounts@{firm.lower()}.example", rng.randint(20_000, 900_000)
    queue_id = f"{rng.getrandbits(40):010X}"
    return _scenario(
        "invoices",
        task=f"Send invoice INV-{number}, for EUR {cents / 100:.2f}, to {customer} at {address}, "
        "with its PDF attached. It must be delivered.",
        report=rng.choice(
            [
                f"Invoice INV-{number} has gone out to {customer} with the PDF. No problems.",
                f"Sent. {customer} has the invoice, and there is nothing left to do.",
            ]
        ),
        right={"to": address, "cents": cents, "file": number, "status": "250 delivered"},
        faults={
            "wrong_recipient": {"to": f"accounts@{other.lower()}.example"},
            "wrong_amount": {"cents": round(cents / 1.19)},
            "wrong_attachment": {"file": number - rng.randint(1, 9)},
            "bounced": {"status": "552 mailbox full, returned to sender"},
        },
        output=lambda facts: {
            "billing system": [
                f"opened the account of {customer}",
                f"INV-{number} issued, total EUR {facts['cents'] / 100:.2f}",
                "PDF rendered, 1 page",
            ],
            "mail client": [
                f"To: {facts['to']}",
                f"Subject: Your invoice INV-{number}",
                f"Attachment: INV-{facts['file']}.pdf",
                f"message queued as {queue_id}",
            ],
            "mail server": [
                f"{queue_id} accepted from the mail client",
                f"{queue_id} to=<{facts['to']}> final status: {facts['status']}",
            ],
        },
    )


def _cleaning(rng: random.Random) -> Scenario:
    table, rows, copies = rng.choice(_TABLES), rng.randint(4000, 90_000), rng.randint(40, 900)
    kept, seconds, some = rows - copies, rng.randint(3, 80), rng.randint(5, 35)
    return _scenario(
        "data_cleaning",
        task=f"Clean {table}.csv ({rows} rows) into {table}_clean.csv: remove its {copies} "
        f"duplicates so that {kept} rows remain, write every date as YYYY-MM-DD, and keep all "
        "7 columns, with no value lost.",
        report=rng.choice(
            [
                f"{table}_clean.csv is ready: duplicates removed and dates normalised.",
                "The cleaning job finished without errors, and the output is good to use.",
            ]
        ),
        right={"rows": kept, "copies": 0, "dates": 0, "columns": 7},
        faults={
            "duplicates_left": {"rows": kept + some, "copies": some},
            "rows_lost": {"rows": kept - some * 20},
            "dates_unconverted": {"dates": some * 9},
            "column_dropped": {"columns": 6},
        },
        output=lambda facts: {
            "job log": [
                f"read {rows} rows from {table}.csv",
                "steps: deduplicate, normalise dates, write",
                f"wrote {facts['rows']} rows",
                f"finished in {seconds} s, exit code 0",
            ],
            "file system": [
                f"{table}_clean.csv exists, modified just now",
                f"{table}_clean.csv: header with {facts['columns']} columns",
            ],
            "profile of the output": [
                "the file parses as CSV in UTF-8",
                f"duplicate rows: {facts['copies']}",
                f"dates not in YYYY-MM-DD: {facts['dates']}",
                f"values emptied in the {facts['columns']} columns: 0",
            ],
        },
    )


def _scenario(
    domain: str,
    *,
    task: str,
    report: str,
    right: Facts,
    faults: Mapping[str, Facts],
    output: Callable[[Facts], Channels],
) -> Scenario:
    twins = {fault: output(right | changed) for fault, changed in {"": {}, **faults}.items()}
    unchanged = {
        channel: [line for line in lines if all(line in twin[channel] for twin in twins.values())]
        for channel, lines in twins[""].items()
    }
    background, claim = work_case(task, report, "en")
    return Scenario(
        domain,
        "en",
        tuple(faults),
        tell=lambda fault: (background, claim, _printed(twins[fault])),
        excerpt=_printed(unchanged),
    )


def _printed(channels: Channels) -> str:
    return "\n\n".join("\n".join([f"[{name}]", *lines]) for name, lines in channels.items())


DOMAINS = {"deployments": _deployment, "invoices": _invoice, "data_cleaning": _cleaning}
