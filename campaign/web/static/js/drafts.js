// Whatever is typed into a [data-draft] field stays in this browser until the server has it.
// A draft also keeps the base that it was written against, so that a stale one can't pass as fresh.

const prefix = `draft:${document.body.dataset.person}:`;
const strays = document.getElementById("strays");
const fields = (root = document) => [...root.querySelectorAll("[data-draft]")];
const baseOf = (field) => field.form?.elements[`base-${field.name}`];
const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const seen = new WeakSet();
let writing = null;

function keep(field) {
  const draft = { text: field.value, base: baseOf(field)?.value };
  localStorage.setItem(prefix + field.dataset.draft, JSON.stringify(draft));
}

function forget(field) {
  localStorage.removeItem(prefix + field.dataset.draft);
}

function restore(field) {
  const draft = JSON.parse(localStorage.getItem(prefix + field.dataset.draft));
  if (!draft) return;
  if (draft.text.trim() === field.value.trim() || !draft.text) return keep(field);
  field.value = draft.text;
  const base = baseOf(field);
  if (base) [base.dataset.fresh, base.value] = [base.value, draft.base ?? (field.defaultValue ? "" : base.value)];
  field.closest("details")?.setAttribute("open", "");
  if (!strays.contains(field)) field.after(fromTemplate("restored"));
}

// A step's setup is written on its card, and the step may move on without it.
function gatherStrays() {
  const steps = `${prefix}${location.pathname}#step-`;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(steps))) {
    const name = key.slice(prefix.length);
    const [first, second] = fields().filter((field) => field.dataset.draft === name);
    second?.closest(".stray").remove();
    if (first || !JSON.parse(localStorage.getItem(key)).text.trim()) continue;
    const stray = strays.appendChild(fromTemplate("stray"));
    stray.querySelector("textarea").dataset.draft = name;
  }
}

// The link that opens the editor for the setup that a stray was meant to be, if it is still blank.
function homeOf(stray) {
  const step = stray.querySelector("textarea").dataset.draft.split("#step-")[1];
  return document.querySelector(`[data-setup-of="${step}"]`);
}

function adopt(stray) {
  const [field, home] = [stray.querySelector("textarea"), homeOf(stray)];
  forget(field);
  field.dataset.draft = `${home.pathname}#text`;
  keep(field);
  stray.remove();
  home.click();
}

function review() {
  gatherStrays();
  for (const stray of strays.children) stray.querySelector("[data-adopt]").hidden = !homeOf(stray);
  for (const field of fields().filter((field) => !seen.has(field))) {
    seen.add(field);
    restore(field);
    if (writing && !writing.isConnected && writing.dataset.draft === field.dataset.draft) {
      field.focus({ preventScroll: true });
      field.setSelectionRange(writing.selectionStart, writing.selectionEnd);
    }
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) keep(target);
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { method, form, submitter } = ctx.request;
  const isSaved = method === "POST" && ctx.response.status < 300;
  const changesNothing = (submitter ?? ctx.sourceElement).matches("[data-changes-nothing]");
  if (isSaved && form && !changesNothing) fields(form).forEach(forget);
  writing = document.activeElement?.dataset.draft ? document.activeElement : null;
});

document.addEventListener("htmx:finally:request", review);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-adopt]")) adopt(target.closest(".stray"));
  if (!target.closest("[data-discard]")) return;
  const field = target.closest(".field, .stray").querySelector("[data-draft]");
  const base = baseOf(field);
  forget(field);
  field.value = field.defaultValue;
  if (base) base.value = base.dataset.fresh;
  target.closest(".restored, .stray").remove();
});

// The page after an account is deleted.
const departed = document.querySelector("[data-departed]")?.dataset.departed;
for (const key of departed ? Object.keys(localStorage) : []) {
  if (key.startsWith(`draft:${departed}:`)) localStorage.removeItem(key);
}

review();
