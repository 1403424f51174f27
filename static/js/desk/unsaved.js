// Guards what is typed into any form of the desk. The browser asks before a page with
// `data-unsaved` is left, and a form is sent only while the server can be reached.

const PATIENCE = 15_000;
const POSTED = "form[method=post]:not(#login-form)";
// These only choose rows of a list, and what to do with them.
const NOT_WORK = "[name=action], [name=_selected_action], [name=select_across]";
let asking = false;
let leaving = false;

for (const form of document.querySelectorAll(`${POSTED}:has(.errorlist, .errornote)`)) {
  form.dataset.unsaved = "";
}

function noteChange({ target, type }) {
  leaving = false;
  const form = target.form ?? target.closest("form");
  const isWork = type === "sort" || (target.name && !target.matches(NOT_WORK));
  if (isWork && form?.matches(POSTED)) form.dataset.unsaved = "";
}

addEventListener("input", noteChange, true);
addEventListener("sort", noteChange, true);
// The theme's searchable lists tell only jQuery.
window.django?.jQuery?.(document).on("select2:select select2:unselect", noteChange);
// Django's calendar and clock fill their field, and only give it the focus.
addEventListener("focusin", (event) => {
  const { target } = event;
  if (target.matches(".vDateField, .vTimeField") && target.value !== target.defaultValue) noteChange(event);
});

addEventListener("beforeunload", (event) => {
  if (!leaving && document.querySelector("[data-unsaved]")) event.preventDefault();
});

async function canBeSent(form) {
  const { tokenFrom } = form.dataset;
  try {
    const signal = AbortSignal.timeout?.(PATIENCE);
    const response = await fetch(tokenFrom ?? "/healthz", { signal });
    if (response.ok && tokenFrom) {
      // A login changes the token.
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      form.csrfmiddlewaretoken.value = page.querySelector("[name=csrfmiddlewaretoken]").value;
      delete form.dataset.tokenFrom;
    }
    return response.status < 500;
  } catch {
    return false;
  }
}

// Safari 15 has no `requestSubmit`.
function pressAgain(button) {
  const { confirm } = button.dataset;
  delete button.dataset.confirm;
  button.click();
  if (confirm) button.dataset.confirm = confirm;
}

async function send(event) {
  const { target: form, submitter } = event;
  if (!form.matches(POSTED) || !form.closest("[data-unsaved]")) return;
  leaving ||= !submitter; // An early Safari does not say which button to press again.
  if (leaving) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (asking) return;
  asking = true;
  const reachable = await canBeSent(form);
  asking = false;
  if (!reachable) return alert(document.getElementById("unreachable").content.textContent);
  leaving = true;
  pressAgain(submitter);
}

addEventListener("submit", send, true);
addEventListener("pageshow", () => (leaving = false));
