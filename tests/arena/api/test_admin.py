import re

from django.contrib.auth.models import Permission
from django.urls import reverse

from arena.partners.changes import record_change
from arena.partners.models import ApiKey, Delivery, Partner, Submission, Webhook
from tests.support.partners import Api


def screen(name, *arguments):
    return reverse(f"admin:arena_{name}", args=arguments)


def test_a_key_is_shown_once_and_can_be_revoked(admin_client):
    partner = Partner.objects.create(name="Acme")
    form = {"partner": partner.pk, "name": "site", "can_read": "on", "rate_limit": 5}
    shown = admin_client.post(screen("apikey_add"), form)
    [secret] = re.findall(r"wolfcast_\w{48}", shown.text)
    assert "no-store" in shown["Cache-Control"]
    assert Api(secret).get("matches/")["X-RateLimit-Limit"] == "5"

    key = ApiKey.objects.get()
    admin_client.post(screen("apikey_change", key.pk), form | {"rate_limit": 9})
    assert Api(secret).get("matches/")["X-RateLimit-Limit"] == "9"
    for page in (screen("apikey_changelist"), screen("apikey_change", key.pk)):
        assert key.hint in (text := admin_client.get(page).text)
        assert secret not in text
    admin_client.post(screen("apikey_changelist"), {"action": "revoke", "_selected_action": key.pk})
    assert Api(secret).get("matches/").status_code == 401


def test_a_webhook_is_added_its_log_read_and_a_delivery_resent(admin_client, receiver, settings):
    partner = Partner.objects.create(name="Acme")
    form = {"partner": partner.pk, "url": receiver.url, "enabled": "on", "on_withdrawn": "on"}
    settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = False
    assert "is an internal address" in admin_client.post(screen("webhook_add"), form).text
    settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = True
    added = admin_client.post(screen("webhook_add"), form, follow=True)
    receiver.webhook = Webhook.objects.get()
    assert receiver.webhook.secret in added.text

    receiver.answers = [202]
    record_change("a", "withdrawn")
    receiver.events()
    delivery = Delivery.objects.get()
    log = admin_client.get(
        screen("delivery_changelist"), {"webhook__id__exact": delivery.webhook_id}
    )
    assert "HTTP 202" in log.text
    assert (
        delivery.change.public_id in admin_client.get(screen("delivery_change", delivery.pk)).text
    )
    again = {"action": "send_again", "_selected_action": delivery.pk}
    admin_client.post(screen("delivery_changelist"), again)
    assert len(receiver.events()) == 2

    admin_client.post(screen("webhook_delete", delivery.webhook_id), {"post": "yes"})
    assert not Webhook.objects.exists()


def test_looking_is_not_enough_to_resend_or_see_a_secret(client, django_user_model, receiver):
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__regex="view_(webhook|delivery)"))
    client.force_login(user)
    webhook = receiver.subscribe()
    record_change("a", "withdrawn")
    receiver.events()

    page = client.get(screen("webhook_change", webhook.pk)).text
    assert webhook.url in page
    assert webhook.secret not in page
    again = {"action": "send_again", "_selected_action": Delivery.objects.get().pk}
    client.post(screen("delivery_changelist"), again)
    assert len(receiver.events()) == 1
    assert client.get(screen("apikey_changelist")).status_code == 403


def test_submissions_say_who_sent_which_game(admin_client, api, game_log):
    api.submit(game_log())
    sent = Submission.objects.get()
    for page in (screen("submission_changelist"), screen("submission_change", sent.pk)):
        assert sent.game_id in admin_client.get(page).text
