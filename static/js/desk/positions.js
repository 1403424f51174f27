// The order of collections, and of the entries in one.

// A form that comes back with a fault lists its entries as they are stored, not as they were dragged.
const entries = [...document.querySelectorAll("#entries-data > tbody:not(.template)")];
const placeOf = (entry) => entry.querySelector("[name$=-position]")?.valueAsNumber;
const placed = entries.filter((entry) => placeOf(entry) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
document.querySelector("#entries-data > thead")?.after(...placed);

// Enter would press the form's first button, which runs an action.
document.getElementById("result_list")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[name$=-position]")) return;
  event.preventDefault();
  document.querySelector("[name=_save]").click();
});
