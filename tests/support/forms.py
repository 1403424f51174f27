"""The POST forms of a page, as a browser would send them with each of their buttons."""

from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import urljoin


class _Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.forms, self.values, self.buttons = {}, defaultdict(dict), []
        self._form = self._choosing = self._typing = None
        self._skipping = False
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._skipping |= tag == "template"
        if self._skipping or "disabled" in given:
            return
        form, name, kind = given.get("form", self._form), given.get("name"), given.get("type")
        if tag == "form":
            self._form = given.get("id") or len(self.forms) + 1
            self.forms[self._form] = given
        elif kind == "submit" or (tag == "button" and kind is None):
            self.buttons.append((form, given))
        elif tag == "input" and name and kind != "file":
            if kind not in ("checkbox", "radio") or "checked" in given:
                default = "on" if kind == "checkbox" else ""
                self.values[form].setdefault(name, []).append(given.get("value", default))
        elif tag == "select":
            self._choosing = self.values[form], name, "multiple" in given
        elif tag == "option":
            values, name, several = self._choosing
            if "selected" in given or not (several or name in values):
                values[name] = [*(values.get(name, []) if several else []), given.get("value", "")]
        elif tag == "textarea" and name:
            self._typing = self.values[form], name

    def handle_data(self, text):
        if self._typing:
            values, name = self._typing
            values[name] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self._skipping &= tag != "template"
        self._typing = None
        if tag == "form":
            self._form = None


def fields_of(markup):
    """The values of all the page's forms together."""
    return {name: sent for form in _Page(markup).values.values() for name, sent in form.items()}


def presses(url, markup):
    """The address and the values, for each button that posts."""
    page = _Page(markup)
    for form, button in page.buttons:
        if page.forms.get(form, {}).get("method", "").lower() == "post":
            own = {button["name"]: [button.get("value", "")]} if "name" in button else {}
            action = button.get("formaction") or page.forms[form].get("action", "")
            yield urljoin(url, action), page.values[form] | own


def form_at(client, url, action=None):
    """The values of the first form on this page that posts to `action`, or else to the page."""
    sent = presses(url, client.get(url).text)
    return next(values for address, values in sent if address == (action or url))
