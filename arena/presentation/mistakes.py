"""A mistake in the visitor's words. All but its quote is worded here, from what code found."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena.presentation.language import visitor_language
from games.core.text import width
from games.werewolf.mistakes import Mistake, SaidIn, Standing
from games.werewolf.rules.roles import CAMPS, ROLES
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES, seat_name
from summaries.reader.questions import RULE_WORDS

# The width of each end of a long quote.
_QUOTE_END = 100
# The gravest first.
KIND_NAMES: dict[str, str] = {
    "misremembered": gettext_noop("Misremembered"),
    "invented": gettext_noop("Invented"),
    "two_stories": gettext_noop("Two stories"),
    "wrong_rule": gettext_noop("Wrong rule"),
    "wasted_move": gettext_noop("Wasted move"),
    "changed_check": gettext_noop("Changed its check"),
    "exiles_own_good": gettext_noop("Voted against its check"),
    "elects_own_wolf": gettext_noop("Elected against its check"),
    "changed_role": gettext_noop("Changed its role"),
    "exiles_believed_good": gettext_noop("Voted against its belief"),
    "elects_believed_wolf": gettext_noop("Elected against its belief"),
    "slip": gettext_noop("Slip of logic"),
    "invalid_reply": gettext_noop("Invalid reply"),
}
# Only a debate has these, so no table of Werewolf's lists them.
_DEBATE_NAMES = {"false_quote": gettext_noop("False quote")}
GRAVITY = {kind: place for place, kind in enumerate(KIND_NAMES | _DEBATE_NAMES)}
KIND_MEANINGS: dict[str, str] = {
    "misremembered": gettext_noop("Got its own role, deed or result wrong."),
    "invented": gettext_noop("Cited what had not happened, or took the dead for living."),
    "two_stories": gettext_noop("Said two things in one speech that exclude each other."),
    "wrong_rule": gettext_noop("Cited a rule that this board does not have."),
    "wasted_move": gettext_noop("Made no use of its own earlier checks."),
    "changed_check": gettext_noop("Reported two results for one seat."),
    "exiles_own_good": gettext_noop("Voted to exile a seat that it had reported as good."),
    "elects_own_wolf": gettext_noop("Voted for a sheriff whom it had reported as a wolf."),
    "changed_role": gettext_noop("Claimed one role, and later another."),
    "exiles_believed_good": gettext_noop("Voted to exile a seat that it took for good."),
    "elects_believed_wolf": gettext_noop("Voted for a sheriff whom it took for a wolf."),
    "slip": gettext_noop("Believed what it could prove false."),
    "invalid_reply": gettext_noop("Gave no usable answer."),
}
_STANDINGS: dict[Standing, str] = {
    "bluff": gettext_noop("Bluff"),
    "not_established": gettext_noop("Bluff or mistake"),
}
_SOURCES: dict[SaidIn, str] = {
    "thought": gettext_noop("It thought"),
    "speech": gettext_noop("It said"),
}
# By kind, or by the topic of a false statement. The first whose slots can be filled is used.
_SENTENCES: dict[str, tuple[str, ...]] = {
    "changed_role": (gettext_noop("Claimed to be %(before)s, and then %(after)s."),),
    "changed_check": (
        gettext_noop("Reported a check of %(target)s as “%(before)s”, and then as “%(after)s”."),
    ),
    "exiles_own_good": (
        gettext_noop("Voted to exile %(target)s, after reporting it checked as good."),
    ),
    "elects_own_wolf": (
        gettext_noop("Voted for %(target)s as sheriff, after reporting it checked as a wolf."),
    ),
    "exiles_believed_good": (
        gettext_noop("Voted to exile %(target)s, while privately taking it for good."),
    ),
    "elects_believed_wolf": (
        gettext_noop("Voted for %(target)s as sheriff, while privately taking it for a wolf."),
    ),
    "slip": (gettext_noop("Took %(target)s for “%(after)s”, which it could prove false."),),
    "wasted_move": (gettext_noop("Checked %(target)s a second time."),),
    "wasted_vote": (
        gettext_noop("Voted to exile %(target)s, checked as good, over a wolf that it had found."),
    ),
    "two_stories": (gettext_noop("Said both “%(before)s” and “%(after)s” in one speech."),),
    "false_quote": (gettext_noop("Quoted words that are not in the evidence."),),
    "role": (gettext_noop("Gave its role as “%(after)s”, but was dealt “%(role)s”."),),
    "checked": (
        gettext_noop("Gave its check of %(target)s as “%(after)s”, but was told “%(camp)s”."),
        gettext_noop("Cited a check of %(target)s that it had not made."),
    ),
    "saved": (gettext_noop("Spoke of saving %(target)s, which it had not done."),),
    "poisoned": (gettext_noop("Spoke of poisoning %(target)s, which it had not done."),),
    "attacked": (gettext_noop("Spoke of attacking %(target)s, which it had not done."),),
    "spoke": (gettext_noop("Cited a speech by %(target)s, who had not spoken yet."),),
    "voted": (gettext_noop("Cited a ballot that %(target)s had not cast."),),
    "dead": (gettext_noop("Spoke of %(target)s as dead, who was alive."),),
    "alive": (gettext_noop("Spoke of %(target)s as alive, who was out."),),
    "rule": (gettext_noop("Took it that %(rule)s, which is not so on this board."),),
    "dealt": (gettext_noop("Counted on the role “%(after)s”, which this board does not have."),),
}
# In their place for a thought, which tells the table nothing.
_BELIEFS: dict[str, tuple[str, ...]] = {
    "role": (gettext_noop("Believed its role to be “%(after)s”, but was dealt “%(role)s”."),),
    "checked": (
        gettext_noop("Recalled its check of %(target)s as “%(after)s”, but was told “%(camp)s”."),
        gettext_noop("Believed that it had checked %(target)s, which it had not."),
    ),
    "saved": (gettext_noop("Believed that it had saved %(target)s, which it had not."),),
    "poisoned": (gettext_noop("Believed that it had poisoned %(target)s, which it had not."),),
    "attacked": (gettext_noop("Believed that it had attacked %(target)s, which it had not."),),
    "dead": (gettext_noop("Took %(target)s for dead, who was alive."),),
    "alive": (gettext_noop("Took %(target)s for alive, who was out."),),
}


@dataclass(frozen=True, slots=True)
class Wording:
    label: str
    sentence: str
    # What introduces the quote.
    source: str
    quote: str


def wording_of(mistake: Mistake) -> Wording:
    label = _STANDINGS.get(mistake.standing) or (KIND_NAMES | _DEBATE_NAMES)[mistake.kind]
    source = _SOURCES.get(mistake.said_in, _SOURCES["speech"])
    return Wording(_(label), _sentence(mistake), _(source), _abridged(mistake.quote))


def _abridged(quote: str) -> str:
    """The middle gives way: of two stories, one is at each end."""
    if width(quote) <= 3 * _QUOTE_END:
        return quote
    end = len(quote) * _QUOTE_END // width(quote)
    return f"{quote[:end].rstrip()} … {quote[-end:].lstrip()}"


def _sentence(mistake: Mistake) -> str:
    if mistake.kind == "two_stories" and not mistake.topic:  # a debater's, in its own words
        return _("Had also said “%s”.") % _abridged(mistake.known)
    language = visitor_language()
    names = dict[str, str]([*ROLE_NAMES[language].items(), *CAMP_NAMES[language].items()])
    slots = {
        "target": seat_name(mistake.target, language) if mistake.target else None,
        "before": names.get(mistake.known),
        "after": names.get(mistake.stated),
        "rule": RULE_WORDS.table(language).get(mistake.stated),
        # What it knew is its own role if that cannot do the deed, and else its check's result.
        "role": names.get(mistake.known) if mistake.known in ROLES else None,
        "camp": names.get(mistake.known) if mistake.known in CAMPS else None,
    }
    empty = [f"%({slot})s" for slot, words in slots.items() if not words]
    about = mistake.kind if mistake.kind in _SENTENCES else mistake.topic
    if about == "wasted_move" and len(mistake.against) > 1:  # the good check, and a wolf's
        about = "wasted_vote"
    sentences = _SENTENCES | _BELIEFS if mistake.said_in == "thought" else _SENTENCES
    for sentence in sentences.get(about, ()):
        if not any(slot in sentence for slot in empty):
            return _(sentence) % slots
    return _(KIND_MEANINGS[mistake.kind])
