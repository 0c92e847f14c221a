// The address alone decides what is shown, so that reloading, Back and a pasted link all work.

const [overview, page, title, view, back] = ["overview", "page", "title", "view", "back"].map((id) => document.getElementById(id));
const data = JSON.parse(document.getElementById("relays").textContent);
const loading = unpack(data.trips).then((trips) => data.relays.map((relay, index) => ({ ...relay, trips: trips[index] })));
const reportTitle = document.title;
// The overview and the lists are kept as they were left, with the link that was followed and how far they were scrolled.
const visited = new Map([["overview", { isOverview: true }]]);
let shown = visited.get("overview");
let lastList = null;

async function viewAt(hash) {
  const [, name, query] = hash.match(/^#(relays?)(?:\?(.*))?$/) ?? [];
  if (!name) return visited.get("overview");
  const [relays, choices] = [await loading, new URLSearchParams(query)];
  if (name === "relays") {
    if (!visited.has(hash)) visited.set(hash, { ...listView(relays, choices), address: hash });
    return visited.get(hash);
  }
  const at = relays.findIndex((relay) => ["system", "seed", "repeat"].every((key) => `${relay[key]}` === choices.get(key)));
  if (at < 0) return { title: "No such relay", content: note("No relay in this report fits this address.") };
  const relay = relays[at];
  const next = shown.relay === relay ? shown : { ...relayView(relay, data.steps[at] ? await unpack(data.steps[at]) : { steps: {} }), relay };
  next.move(choices);
  return next;
}

async function route() {
  const hash = location.hash;
  const next = await viewAt(hash);
  if (hash !== location.hash || next === shown) return;
  shown = next;
  overview.hidden = !next.isOverview;
  page.hidden = !overview.hidden;
  document.title = next.isOverview ? reportTitle : `${next.title} · ${reportTitle}`;
  if (!next.relay) lastList = next.address;
  if (!next.isOverview) {
    back.hidden = !next.relay;
    back.href = lastList ?? address("relays", { system: next.relay?.system ?? null });
    fill(title, [next.title]);
    fill(view, [next.content]);
  }
  if (next.followed) {
    next.followed.focus({ preventScroll: true });
    scrollTo(0, next.scrolled);
  } else {
    scrollTo(0, 0);
    (next.isOverview ? overview.querySelector("h1") : title).focus({ preventScroll: true });
    if (next.isOverview) document.getElementById(hash.slice(1))?.scrollIntoView();
  }
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link && !link.closest(".crumbs")) Object.assign(shown, { followed: link, scrolled: scrollY });
  if (target.classList.contains("unfold")) {
    const isFolded = target.parentElement.querySelector("table").classList.toggle("folded");
    target.ariaExpanded = `${!isFolded}`;
    if (isFolded) target.scrollIntoView({ block: "nearest" });
  }
});

addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details.listing:not([open])")];
  closed.forEach((each) => (each.open = true));
  addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
});

addEventListener("hashchange", route);
route();
