// Refuses files that are over a field's limits as they are chosen, and not after their upload.

document.addEventListener(
  "change",
  (event) => {
    const field = event.target;
    if (!field.files) return;
    // The theme would write a chosen file's name into the nearest text field.
    event.stopPropagation();
    const { mostFiles, tooMany, mostBytes, tooLarge } = field.dataset;
    const bytes = [...field.files].reduce((sum, file) => sum + file.size, 0);
    const fault = field.files.length > mostFiles ? tooMany : bytes > mostBytes ? tooLarge : "";
    field.setCustomValidity(fault);
    if (fault) field.reportValidity();
  },
  true,
);
