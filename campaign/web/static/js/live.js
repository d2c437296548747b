// Keeping a page current. The stream names the campaign's revision, and a page that shows
// another one fetches itself again.

const live = () => document.getElementById("live");
const offline = document.getElementById("offline");
const stream = document.getElementById("stream");
const crowded = document.getElementById("crowded");
const REST = 15_000;
const underWay = new Set();
let announced = null;
let isResting = false;
let lastCried = Math.max(0, ...entries().map((entry) => entry.dataset.entry));

function entries() {
  return [...document.querySelectorAll("#feed [data-entry]")];
}

// Waits for requests that are under way, since their answers may bring the page up to date.
function catchUp() {
  if (underWay.size || announced === null || !live()) return;
  const isStale = announced !== live().dataset.revision;
  announced = null;
  if (isStale) htmx.trigger(live(), "refresh");
}

function announce(revision) {
  announced = revision;
  catchUp();
}

// A page that is refused its stream fetches itself now and then, and asks again no more often.
function rest() {
  [isResting, crowded.hidden, offline.hidden] = [true, false, true];
  announce("unknown");
  setTimeout(() => (isResting = false), REST);
}

// A screen reader hears each new entry of the chronicle once.
function cry() {
  const news = entries().filter((entry) => entry.dataset.entry > lastCried);
  news.sort((a, b) => a.dataset.entry - b.dataset.entry);
  if (!news.length) return;
  lastCried = Number(news.at(-1).dataset.entry);
  const words = news.map((entry) => `${entry.dataset.of ?? ""} ${entry.querySelector(".line-words").textContent}`);
  document.getElementById("crier").textContent = words.join(" ");
}

document.addEventListener("changed", ({ detail }) => {
  offline.hidden = true;
  if (crowded) crowded.hidden = true;
  announce(detail.data);
});
window.addEventListener("pageshow", () => underWay.clear());
document.addEventListener("stale", () => announce("unknown"));

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.target?.id === "main") underWay.add(ctx);
});

stream?.addEventListener("htmx:before:request", (event) => {
  if (isResting || (document.hidden && !crowded.hidden)) event.preventDefault();
});

// On the element, and stopped there, so that no notice is raised over and over.
stream?.addEventListener("htmx:after:request", (event) => {
  const { status } = event.detail.ctx.response;
  if (![429, 503].includes(status)) return;
  event.preventDefault();
  event.stopPropagation();
  if (status === 429) rest();
  else offline.hidden = false;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  // A page that is being left stays as it is: what it shows may be gone.
  if (ctx.response?.headers.has("HX-Redirect")) return;
  underWay.delete(ctx);
  cry();
  setTimeout(catchUp);
});

// The stream ends when its reader is removed or signed out. The page's own fetch tells which.
document.addEventListener("htmx:sse:error", ({ detail }) => {
  if (detail.status === 429) {
    detail.connection.config.reconnect = false; // The element's own trigger takes over.
    return rest();
  }
  offline.hidden = [401, 404].includes(detail.status);
  if (offline.hidden && !document.querySelector("#notices .notice")) announce("unknown");
});

document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  if (ctx.response.status === 404 && ctx.sourceElement.matches("#live, #stream")) location.reload();
});
