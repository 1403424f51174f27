from collections.abc import Sequence
from pathlib import Path

from mutagen import MutagenError, id3

from games.core.errors import WolfcastError
from games.core.languages import TRAITS, Language
from media.chapters import Chapter
from media.word_files import NARRATOR

_UTF16 = 1  # Version 2.3, which more players read than 2.4, has no UTF-8.


def write_tags(
    path: Path, title: str, language: Language, chapters: Sequence[Chapter], cover: bytes
) -> None:
    code = TRAITS[language].iso_639_2
    # mutagen writes frames by size, and some players list chapters as written. So the ids are
    # padded to make every chapter's frame as large as the others.
    sizes = [len(chapter.title.encode("utf-16")) for chapter in chapters]
    ids = [f"ch{number:03}" + "_" * (max(sizes) - size) for number, size in enumerate(sizes)]
    frames = [
        id3.TIT2(encoding=_UTF16, text=title),
        id3.TPE1(encoding=_UTF16, text="Wolfcast"),
        id3.TLAN(encoding=_UTF16, text=code),
        id3.COMM(encoding=_UTF16, lang=code, text=NARRATOR.say("disclosure", language)),
        id3.TXXX(encoding=_UTF16, desc="AI_GENERATED", text="synthetic voices"),
        id3.APIC(encoding=0, mime="image/jpeg", type=3, desc="Cover", data=cover),
        id3.CTOC(element_id="toc", flags=3, child_element_ids=ids),  # 3: top level, and ordered
    ]
    frames += [
        id3.CHAP(
            element_id=element,
            start_time=round(chapter.start * 1000),
            end_time=round(chapter.end * 1000),
            sub_frames=[id3.TIT2(encoding=_UTF16, text=chapter.title)],
        )
        for element, chapter in zip(ids, chapters, strict=True)
    ]
    tags = id3.ID3()
    for frame in frames:
        tags.add(frame)
    try:
        tags.save(path, v2_version=3)
    except MutagenError as error:
        raise WolfcastError(f"the audio's tags could not be written: {error}", "disk") from error
