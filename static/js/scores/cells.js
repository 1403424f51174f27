// A touch screen has no tooltips, so a tap on a cell spells it out.

const detail = document.querySelector(".cell-detail");

document.addEventListener("click", ({ target }) => {
  const cell = target.closest(".grid .cell");
  document.querySelector(".cell.chosen")?.classList.remove("chosen");
  cell?.classList.add("chosen");
  if (detail) detail.textContent = cell?.title ?? "";
});
