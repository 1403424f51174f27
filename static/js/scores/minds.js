// Moves through a match's steps without leaving the page. Without it, the form does the same.

import "./cells.js";

const form = document.querySelector(".stepper");
if (form) mountStepper(form.elements.step);

function mountStepper(slider) {
  let loading = false;
  for (const button of form.querySelectorAll("button")) button.hidden = !button.hidden;
  slider.addEventListener("input", follow);
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.move) return;
    slider.stepUp(Number(target.dataset.move));
    follow();
  });

  /** One request at a time: a drag skips the steps that it passes meanwhile. */
  async function follow() {
    if (loading) return;
    loading = true;
    try {
      while (shown().dataset.number !== slider.value) await show(slider.value);
      history.replaceState(null, "", `?step=${slider.value}`);
      slider.ariaValueText = shown().querySelector("b").textContent;
    } catch {
      form.submit();
    }
    loading = false;
  }
}

function shown() {
  return document.querySelector(".step");
}

async function show(number) {
  const response = await fetch(`${form.dataset.stepUrl}?step=${number}`);
  const step = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".step");
  if (!step) throw new Error(`step ${number} is not available`);
  shown().replaceWith(step);
  document.querySelector(".cell-detail").textContent = "";
}
