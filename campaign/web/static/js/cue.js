// Keeping my next move in sight. Whatever waits for me is marked [data-turn].

const cue = document.getElementById("cue");
const top = (element) => element.getBoundingClientRect().top;
// In the order on screen, which on a phone is not the order in the page.
const turns = () => [...document.querySelectorAll("[data-turn]")].sort((a, b) => top(a) - top(b));

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 40 && top < innerHeight - 120;
}

function review() {
  const isBusy = document.activeElement?.matches("textarea") || document.querySelector("#desk > *");
  cue.hidden = Boolean(isBusy) || !turns().length || turns().some(isInSight);
}

function show(element) {
  const whole = element?.closest(".banner, .quest") ?? element;
  const fits = whole?.offsetHeight < innerHeight;
  (fits ? whole : element)?.scrollIntoView({ block: "nearest" });
}

// After my own move: the dice that I rolled, or else the next thing to do, in that quest if any.
function follow(quest) {
  const dice = [...document.querySelectorAll(".quest.is-fresh .result")].at(-1);
  const next = turns().find((turn) => turn.closest(".quest")?.id === quest) ?? turns()[0];
  if (dice) dice.scrollIntoView({ block: "nearest" });
  else if (!document.getElementById("hunt")) show(next);
  if (document.activeElement === document.body) {
    const places = [".beside .destinations:not(.flights) button", "#turn", "#main"];
    const place = (dice ?? next)?.closest(".quest") ?? places.map((each) => document.querySelector(each)).find(Boolean);
    place.focus({ preventScroll: true });
  }
}

// Noted beforehand, since htmx forgets a request's source if the answer removes it.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.isMove = ctx.sourceElement.matches(".move");
  ctx.quest = ctx.sourceElement.closest(".quest")?.id;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  // In the next frame, once the browser has done its own anchoring of the scroll position.
  requestAnimationFrame(() => {
    if (ctx.isMove && ctx.response?.status === 200) follow(ctx.quest);
    review();
  });
});

cue.addEventListener("click", () => show(turns()[0]));
for (const name of ["scroll", "focusin", "click"]) document.addEventListener(name, review);
review();
