// A field takes typed text or a file, whichever came last. After Back, a browser still holds the file.

for (const file of document.querySelectorAll(".entry [type=file]")) {
  const entry = file.closest(".entry");
  entry.querySelector("textarea").addEventListener("input", () => (file.value = ""));
  file.addEventListener("change", () => (entry.querySelector("[name$=_replaces]").value = "anything"));
}
