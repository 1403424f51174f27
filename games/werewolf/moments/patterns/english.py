from games.werewolf.moments.patterns.phrasing import ROLE, Phrasing

_FILLER = r"[\s*]*(?:(?:and|but|yes|well|so|because|actually|last night)\s+)*"
_START = rf"(?:^|(?<=[,;:—–])|(?<= -)){_FILLER}"
_FIRST = r"^[\s*]*(?:(?:hi|hello|ok|okay|alright|well|yes)(?: all| everyone)?,? )?"
_END = r"(?=[\s*]*(?:$|[,.!;:—–]|- |(?:and|here|last night)\b))"
_REAL = r"(?:real |true |actual |one true |only |town |town['’]s |village )?"
_I_AM = r"I(?: am|['’]m) (?:actually |really |indeed )?"
# "I am a doctor" is as likely to be a persona's trade.
_THE = r"(?:the|your|a(?! (?:real |true )?(?:doctor|detective)))"
_CAMP = (
    r"(?:an? |the )?"
    rf"(?:(?P<wolf>(?:were)?wolf|mafia|guilty)|human|good|villager|innocent|town|clean){_END}"
)
_CHECKED = r"(?:checked|divined|investigated|peeked|unmasked)"
_CAME_BACK = r" came (?:back|up)(?: as)?"


def phrasing(seat: int, names: str) -> Phrasing:
    who = rf"@?(?P<who>{names})"
    when = r"(?: last night| on night \w+)?"
    they = r"(?:he|she|they|it|(?P=who))"
    are = rf"(?: is| are| was| were|['’]s|['’]re|{_CAME_BACK})"
    return Phrasing(
        roles=(
            rf"{_START}{_I_AM}{_THE} {_REAL}{ROLE}{_END}",
            rf"{_START}{_I_AM}(?:seat|player) {seat}, the {_REAL}{ROLE}{_END}",
            rf"{_START}as (?:the|your) {_REAL}{ROLE},? I (?!would|could|think)",
            rf"{_START}(?:{_I_AM}(?:claiming|coming out as)|I claim(?: to be)?|I(?:['’]ll)? CO as)"
            rf" (?:the )?{ROLE}{_END}",
            rf"{_FIRST}{_REAL}{ROLE} here{_END}",
        ),
        checks=(
            rf"{_START}I (?:have )?{_CHECKED} {who}{when}"
            rf"(?:,? as|(?:,? and (?:found (?:that )?)?|\s*[,:;—–]\s*){they}{are}|:) {_CAMP}",
            rf"{_START}I {_CHECKED}{when} and (?:found|discovered) that {who} (?:is|was) {_CAMP}",
            rf"{_START}my (?:check|divination|investigation){when} (?:revealed|showed|shows)"
            rf"(?: that)? {who} (?:is|was|as|to be) {_CAMP}",
            rf"{_START}my (?:check|divination|investigation) o[nf] {who}{when}{_CAME_BACK} {_CAMP}",
        ),
        openers=(rf"{_FIRST}{ROLE} CO(?=[.!:]|$)",),
        results=(rf"{_START}{who}{_CAME_BACK} {_CAMP}",),
    )
