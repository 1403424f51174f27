from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import lxml.html
import pytest

from arena.publishing.actions import withdraw_match
from games.work import Work
from media.actions import draw_covers

SITE = "https://wolfcast.example"


def ask(client, match, query="", **parameters):
    return client.get("/oembed", {"url": f"{SITE}/matches/{match.pk}/{query}", **parameters})


def test_a_link_becomes_a_player_at_its_time(client, episode):
    match = episode('"><script>alert(1)</script>', audio=False)
    draw_covers(match.game, match.live.story, Work())
    answer = ask(client, match, "?t=1m5s&utm_source=x").json()
    frame = lxml.html.fragment_fromstring(answer["html"])
    assert (frame.tag, frame.get("title"), len(frame)) == ("iframe", match.live.title, 0)
    assert frame.get("src") == f"{SITE}/matches/{match.pk}/embed/?t=1m5s"
    assert "X-Frame-Options" not in client.get(frame.get("src"))
    assert client.get(answer["thumbnail_url"])["Content-Type"] == "image/jpeg"

    small = ask(client, match, maxwidth=320, maxheight=400).json()
    assert (small["width"], small["height"], "thumbnail_url" in small) == (320, 400, False)
    guess = ask(client, match, "?view=guess").json()
    assert "script" not in str(guess) and "thumbnail_url" not in guess


def test_a_match_page_leads_to_its_oembed_and_the_podcast(client, episode):
    page = lxml.html.fromstring(client.get(episode(audio=False).get_absolute_url()).text)
    [oembed] = page.xpath("//link[@type='application/json+oembed']/@href")
    assert client.get(oembed).json()["title"] == "A quiet village"
    assert client.get(page.xpath("//link[@type='application/rss+xml']/@href")[0]).status_code == 200


@pytest.mark.parametrize(
    ("parameters", "status"),
    [
        ({"format": "xml"}, 501),
        ({"maxwidth": "wide"}, 400),
        ({"maxheight": "-1"}, 400),
        ({"url": ""}, 400),
        ({"url": "https://[/"}, 404),
        ({"url": f"{SITE}/collections/"}, 404),
    ],
)
def test_oembed_refuses_what_it_cannot_answer(client, episode, parameters, status):
    assert ask(client, episode(audio=False), **parameters).status_code == status


def test_oembed_knows_only_this_sites_published_matches(client, episode):
    match = episode(audio=False)
    assert ask(client, match, url=f"https://other.example/matches/{match.pk}/").status_code == 404
    assert ask(client, match, url=f"{SITE}/matches/{match.pk}").status_code == 200
    withdraw_match(match)
    assert ask(client, match).status_code == 404


def test_a_crawler_finds_every_published_match_and_no_other(client, episode, monkeypatch):
    def locations(url):
        return [
            tag.text
            for tag in ElementTree.fromstring(client.get(url).content).iterfind(".//{*}loc")
        ]

    monkeypatch.setattr("arena.web.feeds.sitemap.Matches.limit", 2)
    *shown, withdrawn = (episode(audio=False) for _ in range(4))
    withdraw_match(withdrawn)
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    found = [url for part in locations(robots.site_maps()[0]) for url in locations(part)]
    assert found[-3:] == [SITE + match.get_absolute_url() for match in shown]
    assert f"{SITE}/" in found and withdrawn.pk not in str(found)
    assert all(client.get(url).status_code == 200 for url in found)
    assert robots.can_fetch("any", found[-1]) and not robots.can_fetch("any", "/admin/")
    assert client.get("/sitemap-matches.xml?p=3").status_code == 404
