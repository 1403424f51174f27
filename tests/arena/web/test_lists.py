"""The home page, search, collections, the language and error pages."""

import gzip

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from arena.publishing.models import Collection, CollectionEntry, Match
from arena.publishing.names import board_name, model_labels
from tests.support.bots import bot_game
from tests.support.matches import drafted, published

pytestmark = pytest.mark.django_db

CHINESE = {"Accept-Language": "zh-CN"}


def collect(slug, *matches):
    collection = Collection.objects.create(slug=slug, title=slug)
    for position, match in enumerate(matches):
        CollectionEntry.objects.create(collection=collection, match=match, position=position)
    return collection


def test_an_empty_site_says_so(client):
    assert "wolfcast play --publish" in client.get("/").text
    assert "No matches here" in client.get("/matches/").text
    assert "No collections yet" in client.get("/collections/").text


def test_the_home_page_features_an_editors_pick_or_the_visitors_language(client, match):
    chinese = published(bot_game("quick-6", 2, "zh"))
    assert client.get("/").context["featured"] == match
    assert client.get("/", headers=CHINESE).context["featured"] == chinese
    assert client.get("/guess/", headers=CHINESE).url == f"{chinese.get_absolute_url()}?view=guess"

    Match.objects.filter(pk=chinese.pk).update(featured=True)
    context = client.get("/").context
    assert (context["featured"], context["matches"]) == (chinese, [match])


def test_the_tag_menu_offers_an_mvp_only_once_it_is_chosen(client, match):
    def offered(**query):
        menus = client.get("/matches/", query).context["menus"]
        return dict(next(menu.choices for menu in menus if menu.name == "tag"))

    tags = {tag["kind"]: tag for tag in Match.objects.get().card["tags"]["en"]}
    mvp = tags["mvp"]
    assert tags["winner"]["slug"] in offered()
    assert mvp["slug"] not in offered()
    assert offered(tag=mvp["slug"])[mvp["slug"]] == mvp["label"]


def test_a_board_is_shown_by_the_name_that_players_use(client, match):
    for path in ("/matches/", match.get_absolute_url()):
        assert "6人快速局" in client.get(path, headers=CHINESE).text


def test_a_collection_keeps_its_order_and_hides_drafts(client, match):
    newer, draft = published(bot_game("quick-6", 2)), drafted(bot_game("quick-6", 3))
    collect("best", draft, match, newer)
    collect("unready", draft)

    assert list(client.get("/collections/best/").context["page"]) == [match, newer]
    assert client.get("/collections/unready/").status_code == 404
    [listed] = client.get("/collections/").context["collections"]
    assert (listed.size, listed.lead[0].match) == (2, match)


def test_lists_take_as_many_queries_for_many_matches_as_for_two(client, match):
    def queries():
        counts = []
        for path in ["/", "/matches/", "/matches/?q=bot", "/collections/", "/collections/all/"]:
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            counts.append(len(captured))
        return counts

    everything = collect("all", match, published(bot_game("quick-6", 2)))
    few = queries()
    for seed in range(3, 7):
        another = published(bot_game("quick-6", seed))
        everything.entries.create(match=another)
        collect(f"one-{seed}", another)
    assert queries() == few


def test_odd_queries_find_nothing_and_break_nothing(client, match):
    for query in ["q=%25", "q=%00zz", "q=" + "狼" * 900, "tag=gone", "model=%00x", "result=%ff"]:
        assert "No matches here" in client.get(f"/matches/?{query}").text, query
    assert "&lt;b&gt;zz" in client.get("/matches/?q=<b>zz").text
    refused = client.get("/matches/?after=yesterday")
    assert refused.status_code == 400
    assert "This address cannot be read" in refused.text


def test_the_language_is_remembered_and_leads_back_within_the_site(client):
    chosen = client.get("/language/zh-hans/", headers={"Referer": "http://testserver/matches/?q=a"})
    assert chosen.url == "http://testserver/matches/?q=a"
    assert '<html lang="zh-hans">' in client.get("/", headers={"Accept-Language": "en"}).text
    assert client.get("/language/en/", headers={"Referer": "https://example.org/"}).url == "/"
    assert client.get("/language/xx/").status_code == 404


def test_error_pages_wear_the_sites_look(client):
    missing = client.get("/nowhere/", headers=CHINESE)
    assert missing.status_code == 404
    assert "对局" in missing.text
    # Django renders this one without a request.
    assert 'class="site-header' in render_to_string("500.html")


def test_search_finds_the_pages_own_words_and_the_models_chinese_names(client, match):
    log = bot_game("standard-9", 2)
    models = ["Baichuan4", "tencent/hunyuan-large", "qwen-max-2025-01-25"] * 3
    players = [p.model_copy(update={"model": m}) for p, m in zip(log.players, models, strict=True)]
    other = published(log.model_copy(update={"players": tuple(players)}))
    result = {"village": "好人获胜", "wolves": "狼人获胜"}[log.outcome.winner]
    for words in ["9人标准局", "Standard 9", "百川", "混元", "通义千问", f"{result} 千问"]:
        assert client.get("/matches/", {"q": words}).context["page"].matches == [other], words
    assert client.get("/matches/", {"q": "豆包"}).context["page"].matches == []
    assert ">Hunyuan Large</option>" in client.get("/matches/").text


def test_filters_show_names_and_tell_snapshots_apart():
    labels = model_labels(["openai/gpt-4o-2024-08-06", "openai/gpt-4o", "qwen-max-2025-01-25"])
    assert list(labels.values()) == ["openai/gpt-4o-2024-08-06", "openai/gpt-4o", "Qwen Max"]
    others = model_labels(["bot/casual", "aiwolf/unnamed", "kaggle/unnamed"])
    assert list(others.values()) == ["bot/casual", "Unnamed (AIWolf)", "Unnamed (Kaggle)"]
    assert [board_name(board) for board in ("llm-mafia-10", "fanlang-9-9", "mine-7")] == [
        "LLM-Mafia, 10 seats",
        "FanLang, 9 seats",
        "mine-7",
    ]


def test_a_new_search_keeps_the_filters(client, match):
    page = client.get("/matches/", {"q": "seer", "board": "quick-6"}).text
    form = page.partition('class="site-search"')[2].partition("</form>")[0]
    assert '<input type="hidden" name="board" value="quick-6">' in form
    assert form.count('name="q"') == 1


def test_static_text_is_compressed_for_those_who_take_it(client):
    path, takes = "/static/css/base.css", {"Accept-Encoding": "gzip, br"}
    plain, packed = client.get(path), client.get(path, headers=takes)
    assert gzip.decompress(packed.content) == plain.getvalue()
    assert (packed["Content-Encoding"], packed["Content-Type"]) == ("gzip", plain["Content-Type"])
    assert "Accept-Encoding" in plain["Vary"] and "Content-Encoding" not in plain
    assert client.get(path, headers={**takes, "If-None-Match": packed["ETag"]}).status_code == 304
    assert client.get(path, headers={**takes, "Range": "bytes=0-1"}).getvalue() == b"/*"
