"""Who writes, checks, reads and judges. A model in a setting is registered at its first use."""

from dataclasses import asdict

from django.conf import settings

from games.actions.contestants import contestant_for
from games.core.errors import WolfcastError
from games.core.players import is_bot, is_same_model
from games.models import Contestant
from summaries.factcheck.checker import Checker, Remedies
from summaries.models.judging import Appointment, CheckerSetting

Duty = Appointment.Duty


def appointed_writer() -> Contestant | None:
    return next(iter(_appointed(Duty.WRITER)), None)


def appointed_checker(writer: Contestant | None) -> Checker | None:
    """The checker of this writer's text: the writer's own model if no other is set."""
    contestant = next(iter(_appointed(Duty.CHECKER)), writer)
    if contestant is None:
        return None
    self_check = writer is not None and is_same_model(contestant.model, writer.model)
    return Checker(contestant, remedies_of(contestant), self_check)


def appointed_reader() -> Contestant | None:
    return next(iter(_appointed(Duty.READER)), None)


def appointed_judges() -> list[Contestant]:
    return _appointed(Duty.JUDGE)


def remedies_of(contestant: Contestant) -> Remedies:
    stored = CheckerSetting.objects.filter(contestant=contestant).first()
    return Remedies(stored.evidence_norm, stored.third_answer) if stored else Remedies()


def set_remedies(contestant: Contestant, remedies: Remedies) -> CheckerSetting:
    fields = asdict(remedies)
    return CheckerSetting.objects.update_or_create(contestant=contestant, defaults=fields)[0]


def contestants_named(names: str) -> list[Contestant]:
    """The contestants of a comma-separated list, each once."""
    listed = filter(None, map(str.strip, names.replace("，", ",").split(",")))
    return list(dict.fromkeys(map(_model_named, listed)))


def _model_named(name: str) -> Contestant:
    if is_bot(name.lower()) or name.lower() == "human":
        raise WolfcastError(
            f"{name!r} is no language model, so it cannot write, check or judge", "server_setting"
        )
    return contestant_for(name)


def _appointed(duty: Duty) -> list[Contestant]:
    if stored := Appointment.objects.filter(duty=duty).select_related("contestant"):
        return [appointment.contestant for appointment in stored]
    variable = f"WOLFCAST_{duty.upper()}_MODEL"
    try:
        contestants = contestants_named(getattr(settings, variable))
    except WolfcastError as error:
        raise WolfcastError(f"{variable}: {error}", error.code) from None
    if len(contestants) > 1 and duty != Duty.JUDGE:
        raise WolfcastError(
            f"{variable} names one model; only judges make a panel", "server_setting"
        )
    return contestants
