// A filter that is chosen with a pointer applies at once. Arrow keys pass through every choice
// on their way, so whoever uses them gets the button back.

const form = document.querySelector(".filters.instant");
const typing = (on) => form.classList.toggle("typing", on);

form.addEventListener("keydown", () => typing(true));
form.addEventListener("pointerdown", ({ target }) => target.closest("select") && typing(false));
form.addEventListener("change", () => form.classList.contains("typing") || form.submit());
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
// "Back" would restore the choice that led away from this page, above this page's results.
addEventListener("pageshow", ({ persisted }) => persisted && form.reset());
