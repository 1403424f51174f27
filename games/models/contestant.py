import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from games.core.errors import WolfcastError
from games.core.players import PERSON, is_agent, is_bot, split_name
from games.llm.limits import TOKEN_LIMITS
from games.llm.messages import Endpoint, Prices

_SECRET = re.compile(r"(key|secret|password|credentials?|authorization|token|cookie)$", re.I)
# Wolfcast sets these itself, or could not account for the call if they were set.
_RESERVED = re.compile(
    r"model|messages|response_format|stream|n|api_base|base_url|\w*retries|\w*fallbacks|mock_\w+"
)
_OWN_SECRETS = ("WOLFCAST_SECRET_KEY", "DATABASE_URL", "CELERY_BROKER_URL")


def validate_name(name: str) -> None:
    if "," in name or not name.isprintable():
        raise ValidationError(_("A name is one line without commas."))
    if is_bot(name.lower()) or name.lower() == PERSON:
        raise ValidationError(_("This name is kept for bots and people."))
    if split_name(name):
        raise ValidationError(_("An ending such as +playbook or +v2 is kept for playbooks."))


def validate_base_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValidationError(_("Give an address that starts with http:// or https://."))
    if "@" in parts.netloc or parts.query:
        raise ValidationError(_("The address is stored, so it may hold no login and no query."))


def validate_parameters(parameters: Any) -> None:
    if not isinstance(parameters, dict):
        raise ValidationError(_("Parameters are a JSON object."))
    for name, value in parameters.items():
        if _RESERVED.fullmatch(name):
            raise ValidationError(_("%(name)s cannot be set here."), params={"name": name})
        if name in TOKEN_LIMITS and not (type(value) is int and value > 0):
            raise ValidationError(_("%(name)s is a whole number above 0."), params={"name": name})
    if _names_a_secret(parameters):
        raise ValidationError(_("Keys are never stored. Name the variable that holds the key."))


def _names_a_secret(value: Any) -> bool:
    if isinstance(value, dict):
        return any(_SECRET.search(name) or _names_a_secret(part) for name, part in value.items())
    return isinstance(value, list) and any(map(_names_a_secret, value))


def _price_field(label: Any) -> Any:
    return models.DecimalField(
        label,
        max_digits=12,
        decimal_places=6,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("US dollars for a million tokens. Empty takes LiteLLM's price, if it has one."),
    )


class Contestant(models.Model):
    """A model that can be called to play, write, check or judge, or an outside agent."""

    name = models.CharField(_("name"), max_length=190, validators=[validate_name])
    model = models.CharField(
        _("LiteLLM name"), max_length=190, validators=[validate_name], db_index=True
    )
    base_url = models.CharField(
        _("base URL"), max_length=500, blank=True, validators=[validate_base_url]
    )
    key_variable = models.CharField(
        _("key variable"),
        max_length=100,
        blank=True,
        validators=[
            RegexValidator(
                rf"\A(?!({'|'.join(_OWN_SECRETS)})\Z)[A-Z_][A-Z0-9_]*\Z",
                _("Give the name of the key's variable, such as MY_API_KEY, and not the key."),
            )
        ],
    )
    parameters = models.JSONField(
        _("parameters"), default=dict, blank=True, validators=[validate_parameters]
    )
    input_price = _price_field(_("input price"))
    output_price = _price_field(_("output price"))
    max_parallel = models.PositiveSmallIntegerField(
        _("limit on parallel calls"), null=True, blank=True, validators=[MinValueValidator(1)]
    )
    learned_limit = models.PositiveIntegerField(
        null=True, editable=False, help_text="The tokens that its replies were found to need."
    )
    secret_digest = models.CharField(
        max_length=64, blank=True, db_default="", editable=False, help_text="An outside agent's."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("contestant")
        verbose_name_plural = _("contestants")
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="contestant_name_once",
                violation_error_message=_("Another contestant has this name."),
            )
        ]

    def __str__(self) -> str:
        return self.display_name

    def clean(self) -> None:
        if (self.input_price is None) != (self.output_price is None):
            raise ValidationError(_("Give both prices, or neither."))

    @property
    def display_name(self) -> str:
        """A contestant that goes by its LiteLLM name is shown without the provider."""
        short = self.name.rpartition("/")[2]
        return short if short and self.name == self.model else self.name

    @property
    def is_agent(self) -> bool:
        return is_agent(self.model)

    def require_model(self) -> None:
        if self.is_agent:
            raise WolfcastError(f"{self.name} is an outside agent, which Wolfcast cannot call")

    @property
    def endpoint(self) -> Endpoint:
        self.require_model()
        priced = self.input_price is not None and self.output_price is not None
        return Endpoint(
            model=self.model,
            base_url=self.base_url,
            key_variable=self.key_variable,
            parameters=self.parameters or {},
            prices=Prices(self.input_price, self.output_price) if priced else None,
            learned_limit=self.learned_limit,
        )
