// What the pages between an LMS and Stepmark do by themselves.

if (document.getElementById("registered")) {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

// The LMS waits for a teacher's choice in its own frame. If that frame had to open this window,
// the choice goes back through it.
function relay() {
  try {
    return opener?.document.getElementById("relay");
  } catch {
    return null; // the LMS has opened this window itself
  }
}

const choice = document.getElementById("choice");
if (choice) {
  const form = relay() ?? choice;
  [form.action, form.elements.JWT.value] = [choice.action, choice.elements.JWT.value];
  form.submit();
  if (form !== choice) setTimeout(close, 500);
}
