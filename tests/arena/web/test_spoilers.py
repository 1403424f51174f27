"""A match's card shows its own moment, unless the visitor has chosen no spoilers."""

import pytest
from django.utils.html import escape

from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.jobs.running import run_job
from arena.presentation.labels import clock_time
from arena.publishing.models import Match
from games.actions.scoring import score_game
from games.work import Work
from tests.support.debates import debate_log
from tests.support.matches import add_episode_tone, published

pytestmark = pytest.mark.django_db


@pytest.fixture
def wary(client):
    client.get("/spoilers/off/")
    return client


def cards(response):
    return response.text.partition("<main")[2].partition('class="invitation')[0]


def test_a_card_shows_the_figures_of_its_moment(client, match):
    figures = Match.objects.get().card["poster"]["figures"]
    assert figures
    for figure in figures:
        assert f'data-role="{figure["role"]}"' in cards(client.get("/matches/"))
        assert f">{escape(figure['name'])}</span>" in cards(client.get("/matches/"))


@pytest.mark.parametrize("path", ["/", "/matches/"])
def test_lists_keep_back_titles_roles_and_moments(wary, match, path):
    shown, story = cards(wary.get(path)), match.live.story
    assert match.get_absolute_url() in shown
    told = [escape(story.title.text), escape(story.summary[0].text), "cover-moment", "fact-tag"]
    roles = [f'data-role="{player.role}"' for player in match.game.log.players]
    assert [spoiler for spoiler in told + roles if spoiler in shown] == []
    assert "Cookie" in wary.get(path)["Vary"]
    wary.get("/spoilers/on/")
    assert escape(story.title.text) in cards(wary.get(path))


def test_a_card_has_the_length_of_what_it_opens_on(client, match):
    def length():
        return client.get("/matches/").text.partition('card-length">')[2].partition("<")[0]

    full = length()
    episode = add_episode_tone(match)
    assert length() == clock_time(episode.duration) != full
    client.get("/spoilers/off/")
    assert length() == full


def test_a_debate_is_listed_by_its_question(wary):
    match = published(debate_log())
    shown = cards(wary.get("/matches/"))
    assert f">{escape(match.game.debate.question)}</a>" in shown
    assert "cover-moment" not in shown


def test_a_match_opens_for_guessing_and_the_cache_keeps_visitors_apart(client, match):
    def view(query=""):
        page = client.get(match.get_absolute_url() + query).text
        return 'data-view="guess"' in page, "Show spoilers" in page

    assert (view(), view("?view=guess")) == ((False, False), (True, False))
    client.get("/spoilers/off/")
    assert (view(), view("?view=full")) == ((True, True), (False, True))


def test_pages_of_results_are_folded_away(client, match):
    score_game(match.game, Work())
    paths = [f"/games/{match.pk}/", f"/matches/{match.pk}/minds/", f"/matches/{match.pk}/minds/1/"]
    assert not any('class="veil"' in client.get(path).text for path in paths)
    client.get("/spoilers/off/")
    for path in paths:
        before, veil, _ = client.get(path).text.partition('<details class="veil">')
        assert veil and "data-role" not in before and escape(match.live.title) not in before


def test_the_choice_leads_back_without_a_view_that_would_overrule_it(client):
    def back(referer):
        return client.get("/spoilers/off/", headers={"Referer": referer}).url

    assert back("http://testserver/matches/a/?view=full&t=9") == "http://testserver/matches/a/?t=9"
    assert back("https://example.org/") == "/"


def test_a_card_of_an_earlier_release_shows_until_it_is_listed_again(client, match):
    card = Match.objects.get().card
    Match.objects.update(card={key: value for key, value in card.items() if key != "poster"})
    match.terms.filter(text="快速").delete()
    assert "cover-figure" in client.get("/matches/").text
    run_job(enqueue(["relist"], "matches").pk, Work())
    assert Match.objects.get().card == card
    assert client.get("/matches/", {"q": "快速局"}).context["page"].matches == [match]
