from games.werewolf.moments.patterns.phrasing import ROLE, Phrasing

NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二", "十三"]

_FILLER = r"(?:[啊呃嗯那]|其实|因为|但是|反正|首先|没错){0,6}"
_START = rf"(?:^|(?<=[，,；;：:\s])){_FILLER}"
_FIRST = rf"^\s*(?:(?:大家好|各位好?|好的?|[啊呃嗯])[，,]?){{0,4}}{_FILLER}"
_END = r"牌?(?=[啊呀哈哦]*(?:$|[，,。！!；;、\s]))"
_ONE = (
    r"(?:一?[张个名位头匹])?(?:(?:全场|场上|本局|这[局把])(?:唯一)?的?|唯一的?)?"
    r"(?:(?:很|非常)?(?:干净|阳光|货真价实|如假包换)的)?(?:真正?的?|铁)?"
)
_NIGHT = r"(?:昨天?晚上?|昨夜|首夜|第[一二三四1-4]个?[天晚夜](?:晚上)?)?"
_SEAT = r"\d{1,2}|十[一二三]?|[一二三四五六七八九]"
_WHO = rf"(?P<who>{_SEAT})号?(?:玩家)?"
_CHECKED = (
    rf"(?:查验|验|查|摸)[了的]?是?{_WHO}[，,]?(?:结果显示|结果是?|发现)?[他她]?(?:的身份|底牌)?"
    rf"(?:一定|确实)?[是为]?{_ONE}(?:我的)?(?:(?P<wolf>狼人?|查杀)|好人|金水){_END}"
)
# Only a seer's own words for a result: "2号是狼" is anybody's opinion.
_RESULT = r"(?:(?P<wolf>查杀)|金水)"
_REPORTING = (
    rf"{_NIGHT}(?:(?:查验|验|摸|查杀|金水)[了的]?是?(?:{_SEAT})|(?:{_SEAT})号?(?:金水|查杀))"
)
# Without 我, a role may as well be the one who is spoken to.
_TO_NOBODY = r"(?!.*[你您请吗吧？?])"


def phrasing(seat: int) -> Phrasing:
    """Players at a Chinese table also speak of themselves by their seat."""
    own = f"(?:{'|'.join([str(seat), *NUMERALS[seat - 1 : seat]])})"
    me = rf"(?:我(?:{own}号)?|{own}号(?=这[里边]|起跳))(?:的?底牌|的?身份|这[里边]|这张牌)?"
    result = rf"(?:{_SEAT})(?:金水?|查杀)"
    return Phrasing(
        roles=(
            rf"{_START}{me}(?:[才就]|拿到?的|确实)?是(?:{own}号(?:玩家)?)?{_ONE}{ROLE}{_END}",
            rf"{_START}{me}(?:直接|现在)?[起明]?跳{_ONE}{ROLE}{_END}",
            rf"{_START}我是{own}号(?:玩家)?[，,](?:也|身份)?是?{_ONE}{ROLE}{_END}(?![，,]?[你请])",
            rf"{_START}{own}号(?:玩家)?底牌是?{_ONE}{ROLE}",
            rf"{_FIRST}(?:这里是?)?{own}号(?:玩家)?是?{_ONE}{ROLE}(?:发言)?{_END}",
            rf"{_START}作为{_ONE}{ROLE}[，,]?我(?!会|觉得|认为|不)",
            # The shorthand of a seer's opening: 二预三金 is "2 is the seer, and 3 is good".
            rf"(?<![\d十])(?:{own}预{result}|{result}{own}预){_END}",
        ),
        checks=(rf"{_START}{_NIGHT}我{_NIGHT}{_CHECKED}",),
        openers=(rf"{_FIRST}预言家(?=[，,]{_REPORTING}){_TO_NOBODY}",),
        results=(
            rf"{_START}{_NIGHT}{_CHECKED}",
            rf"{_START}{_NIGHT}{_WHO}是?(?:我的)?{_RESULT}{_END}",
            rf"{_START}{_NIGHT}我?{_RESULT}是?{_WHO}{_END}",
            rf"{_START}我?给{_WHO}发一?[张个]?{_RESULT}{_END}",
        ),
    )
