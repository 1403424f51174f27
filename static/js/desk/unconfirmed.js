// If the connection breaks under a form, the browser's error page takes the form's place. So the
// tab keeps what was typed until the server has answered, and the next screen offers to send it.

const template = document.getElementById("unconfirmed");
const KEY = `unconfirmed:${template.dataset.user}`;

addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const isWork = form.closest("[data-unsaved]") && !form.querySelector("[type=password]");
  if (defaultPrevented || !isWork || form.getAttribute("method") !== "post") return;
  const sent = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  const kept = {
    action: new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location).href,
    title: document.title,
    token: form.csrfmiddlewaretoken.value.slice(0, 16),
    values: sent.map(([name, value]) => [name, value instanceof File ? "" : value]),
  };
  sessionStorage.setItem(KEY, JSON.stringify(kept));
});

addEventListener("pageshow", () => {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  document.querySelector(".unconfirmed")?.remove();
  if (!kept || document.cookie.includes(`answered=${kept.token}`)) return sessionStorage.removeItem(KEY);
  const offer = template.content.firstElementChild.cloneNode(true);
  offer.action = kept.action;
  offer.querySelector("b").textContent = kept.title;
  offer.onreset = () => {
    sessionStorage.removeItem(KEY);
    offer.remove();
  };
  for (const [name, value] of kept.values) {
    offer.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.getElementById("content").before(offer);
});
