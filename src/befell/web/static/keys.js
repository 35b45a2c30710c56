// A key presses the button that names it in aria-keyshortcuts.
document.addEventListener("keydown", (event) => {
  const busy = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (busy || event.target.matches("input, select, textarea")) return;
  for (const button of document.querySelectorAll("button[aria-keyshortcuts]")) {
    if (button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase()) button.click();
  }
});
