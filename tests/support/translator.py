"""A stand-in translator for the stand-in provider. It knows a phrase book, and no language."""

import json
import re

_PASSAGE = re.compile(r'^\[(\d+)\] [^"\n]*: (".*")$', re.M)


def passages_in(request):
    return {int(number): json.loads(text) for number, text in _PASSAGE.findall(request.prompt)}


class Translator:
    """Replaces the phrases that it knows. As a writer it is of no use, so the facts stand in."""

    def __init__(self, phrases):
        self.phrases, self.requests = phrases, []

    def __call__(self, request):
        if "translations" not in request.schema["required"]:
            return "I only translate."
        self.requests.append(request)
        found = passages_in(request).items()
        return {"translations": [{"id": n, "text": self.translate(text)} for n, text in found]}

    def translate(self, text):
        for phrase, translation in self.phrases.items():
            text = text.replace(phrase, translation)
        return text
