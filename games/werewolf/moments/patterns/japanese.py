from games.werewolf.moments.patterns.phrasing import ROLE, Phrasing

_START = r"(?:^|(?<=[、\s]))(?:実は)?"
_FIRST = r"^\s*(?:(?:はい|では|じゃあ|それでは|実は|皆さん|みなさん)、?)*"
_ME = r"(?:私|わたし|わたくし|あたし|僕|ぼく|ボク|俺|おれ|オレ|わし|ワシ|我)"
_REAL = r"(?:この(?:村|ゲーム)の)?(?:本物の|本当の|真の?)?"
_IS = r"(?:です|でした|だった(?:のだ)?|だ|である|なのだ|なんだ|なんです|じゃ|でございます)"
# Not ね or か, which ask for the listener's word.
_STOP = r"[よわぞぜぅー〜]*(?=$|[。！!…])"
# A bare noun before a comma is an item of a list.
_END = rf"(?:{_IS}?{_STOP}|(?:{_IS}よ?|であり|なので)(?=、))"
_NIGHT = r"(?:(?:昨夜|昨晩|昨日|初日)は?、?\s*)?"
_DECLARE = r"(?:CO|ＣＯ|を?カミングアウト)"
_DIVINED = r"を占(?:ったら|って|った結果|ったところ|いました)、?(?:結果は|彼女?は)?"
_FOUND = r"(?:(?P<wolf>人狼|黒)|人間|白)"
_PROVED = rf"(?:(?:だ|である)(?:と|ことが)判明し(?:まし)?た{_STOP}|{_END})"


def phrasing(names: str) -> Phrasing:
    who = rf"@?(?P<who>{names})\s*(?:さん|ちゃん|くん|君|氏)?"
    divined = rf"{who}{_DIVINED}{_FOUND}{_PROVED}"
    return Phrasing(
        roles=(
            rf"{_START}{_ME}(?:こそが?|[はがも])、?{_REAL}{ROLE}{_END}",
            rf"{_FIRST}(?:{_ME}[はがも]?、?)?(?:対抗で?)?(?:{ROLE}|占い){_DECLARE}"
            rf"(?:します|する|だよ|です){_STOP}",
        ),
        checks=(
            rf"{_START}{_NIGHT}{_ME}[はが]、?{_NIGHT}{divined}",
            rf"{_START}{_ME}(?:が占った|の占いの?)結果、{who}は{_FOUND}{_PROVED}",
        ),
        openers=(rf"{_FIRST}(?:(?:{ROLE}|占い){_DECLARE}|占い師です){_STOP}",),
        results=(
            rf"{_START}{_NIGHT}{divined}",
            rf"{_START}占いの?結果[は、]+{who}[はが]{_FOUND}{_PROVED}",
            # 人狼です is anybody's opinion, but a colour or 人間 is a result.
            rf"{_START}{who}は(?!人狼(?!でした|だった|だと判明)){_FOUND}{_PROVED}",
        ),
    )
