"""The plain statements that the rules can read, in English and Chinese.

In a pattern, `<actor>` and `<target>` stand for a player, with or without a role before the name.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from games.rules.roles import Role
from games.wording import ROLE_NAMES, Language

Act = Literal[
    "knife", "killed", "poison", "exile", "shot", "self_destruct", "save", "check", "guard"
]

# Before a line is read, each name becomes one character of this range.
FIRST_MARK = 0xE000
MARK = "[\ue000-\ue0ff]"
ROLE_WORDS: dict[Language, dict[str, Role]] = {
    "en": {word: role for role, word in ROLE_NAMES["en"].items()} | {"wolf": "werewolf"},
    "zh": {word: role for role, word in ROLE_NAMES["zh"].items()} | {"平民": "villager"},
}
NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine",
        "first second third fourth fifth sixth seventh eighth ninth",
        "一 二 三 四 五 六 七 八 九",
    )
    for number, word in enumerate(words.split(), 1)
} | {"opening": 1, "首": 1}

_IS = r" (?:is|was|gets|got) (?:then |finally |wrongly )?"
# What makes a figure of speech of a deed: "knifes Claude in the back", "shoots Claude a look".
_FIGURE = r"(?:down|a look|full of|in the (?:back|eyes|minds?|foot))\b"
# Not "Claude's partner", and not "the wolf Claude found".
_WHOLE = rf"(?!['’]s| (?:\w+ed|found|caught|had|has)\b| {_FIGURE})"
# Verbs and prepositions: unlike an adjective, they cast no doubt on the role that follows.
_BEFORE_A_NAME = r"\w+s(?<!\bas)(?<![us]s)|real|true|out|off|down|up|on|to|by|of|for|from|with|\d+"
_EN_ACTS: dict[Act, tuple[str, ...]] = {
    "knife": (
        rf"<target>{_IS}knifed(?! {_FIGURE})",
        r"<target> (?:falls|fell) to the knife",
        rf"\b(?:(?:wolves|pack|they) knife|knife[sd]) <target>{_WHOLE}",
    ),
    "killed": (
        rf"<target>{_IS}killed by the (?:wolves|pack)",
        rf"(?:wolves|pack) kill(?:s|ed)? <target>{_WHOLE}",
    ),
    "poison": (
        rf"<target>{_IS}poisoned(?: by <actor>)?",
        rf"(?:<actor> )?\bpoison(?:s|ed) <target>{_WHOLE}",
    ),
    "exile": (
        rf"<target>{_IS}(?:voted out|exiled|lynched)",
        rf"\b(?:vote[sd] out|exile[sd]|lynche[sd]) <target>{_WHOLE}",
    ),
    "shot": (
        rf"<target>{_IS}shot(?! {_FIGURE})(?: dead)?(?: by <actor>)?",
        rf"<actor> (?:shoots|shot) <target>{_WHOLE}",
    ),
    "self_destruct": (r"<actor> self-destruct(?:s|ed)(?= *$| to | on day )",),
    "save": (r"<actor> (?:uses|used|spends|spent) the antidote (?:on|to save) <target>",),
    "check": (
        rf"<actor> check(?:s|ed) <target>{_WHOLE}"
        r"(?: and (?:finds|found) (?:(?P<wolf>a (?:were)?wolf)|(?P<good>(?:him|her|them) good)))?",
    ),
    "guard": (rf"<actor> guard(?:s|ed) <target>{_WHOLE}",),
}
_BY = r"(?:被|遭|惨遭)"
_SCORE = r"(?:以?[\d.]+比[\d.]+)?"
_ZH_ACTS: dict[Act, tuple[str, ...]] = {
    "knife": (rf"<target>(?:中刀|吃刀|{_BY}(?:狼人?队?)?刀(?!子))", r"狼[人队]刀了?<target>(?!的)"),
    "killed": (r"<target>倒在狼刀", r"(?:刀走|刀死|刀杀)了?<target>(?!的)"),
    "poison": (
        rf"<target>{_BY}(?:<actor>|女巫)?毒[死杀走]",
        r"(?:<actor>)?(?:毒[死杀走翻]|误毒)了?<target>(?!的)",
    ),
    "exile": (
        rf"<target>{_SCORE}{_BY}{_SCORE}(?:放逐|投票?出局|抗推出局|票出)",
        r"(?:放逐了|投出了|票出了)<target>(?!的)",
    ),
    "shot": (r"<actor>(?:开枪|一枪)(?:带走|打死|射杀)了?<target>", rf"<target>{_BY}(?:猎人)?开枪"),
    "self_destruct": (r"<actor>(?:当场|选择)?自爆(?!身份|底牌|式|卡车)",),
    "save": (r"<actor>用解药救[下了活回起]<target>",),
    "check": (
        r"<actor>(?:查验|验出|验)了?<target>(?:[是为](?:(?P<wolf>狼)|(?P<good>好人|金水)))?",
    ),
    "guard": (r"<actor>守护了?<target>(?!的)",),
}


@dataclass(frozen=True)
class Grammar:
    acts: list[tuple[Act, re.Pattern[str]]]
    roles: list[re.Pattern[str]]
    # Groups are named for a camp or a type of win.
    results: re.Pattern[str]
    bluff: re.Pattern[str]
    time: re.Pattern[str]
    # A clause that dates the next one to the day with which some games open.
    prologue: re.Pattern[str]
    # All that may stand beside a time in a clause that only dates the next one.
    dating: re.Pattern[str]
    score: re.Pattern[str]
    # After these words, a sentence may report or suppose.
    reporting: re.Pattern[str]
    # A sentence that ends so was somebody's word.
    attribution: re.Pattern[str]
    # After these, a clause may not mean what it says.
    hedge: re.Pattern[str]
    # A clause with these speaks of more than one time.
    other_time: re.Pattern[str]
    # A player of such a name cannot be told from the word.
    common_word: re.Pattern[str]


@cache
def grammar(language: Language) -> Grammar:
    role = "|".join(sorted(ROLE_WORDS[language], key=len, reverse=True))
    return _chinese(role) if language == "zh" else _english(role)


def _english(role: str) -> Grammar:
    number = "|".join([r"\d+", *NUMBER_WORDS])
    the_role = rf"(?:the|an?) (?:real |true |last |lone )?(?P<role>{role})"
    end = r"(?= *$| and | who | all along)"
    # After other words, "Claude is a wolf" may be anybody's tale: "GPT-4 shouts Claude is a wolf".
    start = r"(?:^|(?<=\band )|(?<=\bbut )|(?<=\bwhile ))"
    win = r"(?:(?:wins?|won)(?: the (?:match|game))?|(?:takes?|took) the (?:match|game))"
    win += r"(?= *$| by \w+ing| on (?:day|night))"
    return Grammar(
        acts=_acts(_EN_ACTS, rf"(?:(?:the )?(?:{role}) )?"),
        roles=_compiled(
            # Not "bogus seer Claude", "wolf hunter Claude" or "the wolf Claude found".
            rf"(?:{start}|\b(?:{_BEFORE_A_NAME}) )(?P<role>{role}) (?P<target>{MARK})",
            rf"(?<!as )\bthe (?P<role>{role}) (?P<target>{MARK})(?=$| is | was | and )",
            rf"{start}(?P<target>{MARK}) (?:is|was) {the_role}{end}",
            rf"(?P<target>{MARK}) \((?:the )?(?P<role>{role})\)",
        ),
        results=re.compile(
            rf"\b(?:(?P<village>village|villagers|town)|(?P<wolves>(?:were)?wolves|pack)) {win}"
        ),
        bluff=re.compile(rf"(?:fake|false) seer (?P<target>{MARK})"),
        time=re.compile(
            rf"\b(?P<phase>night|day) (?P<n>{number})\b|\b(?P<nth>{number}) (?P<of>night|day)\b"
        ),
        prologue=re.compile("before the first night"),
        dating=re.compile(r"(?:and|but|on|come|during|in|early|late|the|falls|dawns| )*"),
        score=re.compile(r"(?P<n>\d+(?:\.5)?)(?:[–-]| to )(?P<m>\d+(?:\.5)?)"),
        reporting=re.compile(
            r"\b(?:claim|say|said|tell|told|insist|announc|declar|accus|believ|think|thought"
            r"|convinc|suspect|pretend|lie[sd]?\b|lying|bluff|pos(?:e[sd]|ing)\b|fak(?:e[sd]|ing)"
            r"|accord|report|swear|swore|argu|assum|fear|hop(?:e|ing)|plan|if\b|unless|whether|had\b"
            r"|alleg|warn|shout|story|tale\b|pitch|version)"
        ),
        attribution=re.compile(
            r", (?:or so )?(?:\S+ )?(?:claim|say|said|insist|accord)\w*[^,]{0,9}$"
        ),
        hedge=re.compile(
            r"n['’]t\b|\b(?:not?|never|nobody|neither|nor|without|almost|nearly|would|could|might"
            r"|should|to|fake|false|supposed|alleged|so-called|self-\w+ed|before|until|instead)\b"
        ),
        other_time=re.compile(
            r"\b(?:after|before|earlier|later|next|since|until|then|who|by \w+ \d)"
        ),
        common_word=re.compile(
            rf"(?:the )?(?:{role}|{number}|(?:were)?wolves|pack|village|night|day|nobody|an?)s?"
        ),
    )


def _chinese(role: str) -> Grammar:
    number = "|".join([r"\d+", *NUMBER_WORDS])
    win = r"(?:阵营)?(?:最终)?(?:[获取]胜|胜[利出]|赢了$|赢下比赛|拿下本局|笑到最后)了?$"
    return Grammar(
        acts=_acts(_ZH_ACTS, rf"(?:{role})?"),
        roles=_compiled(
            # A role that is the object of a verb says nothing of the name that follows it.
            rf"(?:^|(?<=[真走死杀了出下被与和、]))(?P<role>{role})(?P<target>{MARK})",
            rf"(?:^|(?<=[而但实来]))(?P<target>{MARK})[才就]?是真?(?P<role>{role})$",
            rf"(?P<target>{MARK})\((?P<role>{role})\)",
        ),
        results=re.compile(
            rf"(?P<village>好人){win}|(?P<wolves>狼[人队]){win}"
            r"|(?:狼[人队]|完成)(?:(?P<all_out>屠城)|(?P<gods_out>屠神)|(?P<villagers_out>屠民))"
            r"(?:$|成功|获胜|取胜)"
        ),
        bluff=re.compile(rf"(?:^|(?<=狼人))(?P<target>{MARK})悍跳(?!狼|的)"),
        time=re.compile(rf"(?:第|(?=首))(?P<n>{number})个?(?P<phase>天?[夜晚]|白?天|日)"),
        prologue=re.compile("(?:首|第[1一])夜之?前"),
        dating=re.compile("(?:[而但在]|开局|到了|决胜的|白天|[晚早]上|[里间])*"),
        score=re.compile(r"(?P<n>\d+(?:\.5)?)[比:](?P<m>\d+(?:\.5)?)"),
        reporting=re.compile(
            "称|说|谎|报|认为|以为|相信|怀疑|认定|咬定|指认|宣布|编|假装|冒充|伪装|悍跳|如果|要是|若|一旦"
            "|表示|强调|高喊|诬|污蔑|反咬|指控|发言"
        ),
        attribution=re.compile("(?:如是|这样|这么)说|的说法$"),
        hedge=re.compile(
            "[不没未非假想欲险差跳让]|避免|[试企]图|打算|准备|计划|可能|当[成作]|阻止"
        ),
        other_time=re.compile("[前后曾已的]|次日|翌日|天亮"),
        common_word=re.compile(f"{role}|{number}|狼队?|好人"),
    )


def _acts(acts: dict[Act, tuple[str, ...]], role: str) -> list[tuple[Act, re.Pattern[str]]]:
    return [
        (act, re.compile(re.sub("(?<!P)<(actor|target)>", rf"{role}(?P<\1>{MARK})", pattern)))
        for act, patterns in acts.items()
        for pattern in patterns
    ]


def _compiled(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in patterns]
