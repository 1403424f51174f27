import pytest

from summaries.story import Highlight, Line
from tests.support.matches import published
from tests.support.voices import excerpt, plain_story


@pytest.fixture(autouse=True)
def site(db, settings, tmp_path):
    settings.WOLFCAST_HOME = tmp_path
    settings.MEDIA_ROOT = tmp_path / "files"
    settings.WOLFCAST_SITE_URL = "https://wolfcast.example"


@pytest.fixture
def episode():
    """Publishes a match of about half a minute, with one highlight."""
    made = []

    def publish(title="A quiet village", language="en", *, audio=True, text="", **options):
        made.append(title)
        speeches = (f"I am villager number {len(made)}.", text or "I checked Seat 1: a wolf.")
        moment = Highlight(kind="finale", seq=3, last_seq=4, caption=Line(text=text or "The end"))
        story = plain_story(language, title).model_copy(
            update={"summary": (Line(text=text or "It was short."),), "highlights": (moment,)}
        )
        return published(excerpt(*speeches, language=language, **options), story, audio=audio)

    return publish
