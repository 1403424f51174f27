// A touch screen has no tooltips, so a tap on a cell spells it out.

const detail = document.querySelector(".cell-detail");

document.addEventListener("click", ({ target }) => {
  if (detail) detail.textContent = target.closest(".cell")?.title ?? "";
});
