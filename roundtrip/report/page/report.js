"use strict";
// From a cell to its relays, and from a relay to the step where it broke. Text only ever enters as text nodes.

const MOST_LISTED = 200;
const LOST_AT = { forward: "lost going forward", back: "lost coming back", unknown: "lost at an unknown step" };
const relays = JSON.parse(document.getElementById("relays").textContent);
const dialog = document.querySelector("dialog");
const [title, view, back] = ["title", "view", "back"].map((id) => document.getElementById(id));

function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const text = (name, ...children) => element(name, {}, ...children);
const points = (score) => (score === undefined ? "–" : score.toFixed(1));
const earned = (relay) => relay.earned ?? relay.scores;
const at = (scores, k) => (k === null ? scores.at(-1) : scores[k / 2 - 1]);
const nameOf = (relay) => relay.seed + (relay.repeat ? `, repeat ${relay.repeat}` : "");
const bar = (score, isEarned) => element(isEarned ? "i" : "i.unearned", { style: `height:${score}%` });

function show(heading, goBack, ...content) {
  title.textContent = heading;
  back.hidden = !goBack;
  back.onclick = goBack;
  view.replaceChildren(...content.filter(Boolean));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function showCell([system, domain, k], most = MOST_LISTED) {
  const rank = (relay) => (at(earned(relay), k) ?? 101) + (at(relay.scores, k) ?? 0) / 1e6;
  const chosen = relays
    .filter((relay) => (system ?? relay.system) === relay.system && (domain ?? relay.domain) === relay.domain)
    .sort((a, b) => rank(a) - rank(b));
  const reopen = (shown) => {
    const scrolled = dialog.scrollTop;
    return () => {
      showCell([system, domain, k], shown);
      dialog.scrollTop = scrolled;
    };
  };
  const row = (relay) =>
    text(
      "tr",
      text(
        "td",
        element("button.link", { onclick: () => showRelay(relay, reopen(most)) }, nameOf(relay)),
        text("span.note", ` ${system === null ? relay.system : domain === null && !relay.text ? relay.domain : ""}`),
        !relay.counted && text("span.problem", " incomplete: not in the score"),
        relay.text && element("div.words", { dir: "auto" }, relay.text),
      ),
      text("td.n", points(at(earned(relay), k))),
      text("td.n", points(at(relay.scores, k))),
      text("td", text("div.spark", relay.scores.map((score, index) => bar(score, earned(relay)[index] === score)))),
      text("td.n", relay.broke ? `step ${relay.broke}` : "–"),
    );
  const headers = [["th", "seed"], ["th.n", "earned"], ["th.n", `RS@${k ?? "k"}`], ["th", "by step"], ["th.n", "worst drop"]];
  show(
    system === null ? "Every relay" : `${system}${domain === null ? "" : ` on ${domain}`}, after ${k} steps`,
    null,
    text(
      "p.note",
      `${chosen.length} ${chosen.length === 1 ? "relay" : "relays, worst first"}.`,
      chosen.some((relay) => relay.earned) && " Grey bars follow an edit that was not done in full.",
    ),
    text(
      "table.plain",
      text("thead", text("tr", headers.map((header) => text(...header)))),
      text("tbody", chosen.slice(0, most).map(row)),
    ),
    chosen.length > most && element("button.link", { onclick: () => reopen(Infinity)() }, `Show all ${chosen.length}`),
  );
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function showRelay(relay, goBack) {
  const steps = relay.steps ? await unpack(relay.steps) : {};
  const trip = text("div");
  const buttons = Array.from({ length: Math.ceil(relay.taken / 2) }, (_, index) => {
    const k = 2 * index + 2;
    const name = k === relay.broke ? "button.broke" : "button";
    return element(name, { onclick: () => choose(k) }, text("small", `k = ${k}`), points(at(relay.scores, k)));
  });
  function choose(k) {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", 2 * index + 2 === k));
    trip.replaceChildren(...roundTrip(relay, steps, k).filter(Boolean));
  }
  const forfeited = earned(relay).findIndex((score, index) => score !== relay.scores[index]);
  show(
    `${relay.system} on ${nameOf(relay)}`,
    goBack,
    text("p.note", "RS@k after each round trip. ", relay.broke ? `It lost most at step ${relay.broke}.` : relay.scores.length > 0 && "It lost nothing."),
    forfeited >= 0 && text("p.problem", `It earns 0 from step ${2 * forfeited + 2}, since a forward edit was not done.`),
    "stopped" in relay && text("p.problem", `Incomplete or unscored. ${relay.stopped}`),
    relay.text && element("p.words", { dir: "auto" }, relay.text),
    text("div.trips", buttons),
    trip,
  );
  if (buttons.length) choose(relay.broke || 2 * buttons.length);
}

function roundTrip(relay, steps, k) {
  const [forward, inverse] = [steps[k - 1], steps[k]];
  const command = text("pre", `${relay.command} --step ${Math.min(k, relay.taken)}`);
  if (!forward) return [text("p.note", "This round trip was left out to keep the file small. To see it, run:"), command];
  const change = `${points(k === 2 ? 100 : at(relay.scores, k - 2))} → ${points(at(relay.scores, k))}`;
  return [
    text("h3", `${forward.edit}: ${change}`),
    text("div.pair.steps", step(forward, k - 1, "forward"), inverse && step(inverse, k, "inverse")),
    ...(forward.collateral ? collateral(forward.collateral, k - 1) : []),
    ...(inverse ? changes(inverse) : []),
    text("p.note", relay.whole ? "In a terminal:" : "The replies were left out to keep the file small. To see them, run:"),
    command,
  ];
}

function step(taken, k, direction) {
  const problems = [
    taken.outcome === "skipped" ? "Skipped: nothing was left of the document." : taken.outcome !== "ok" && `Outcome: ${taken.outcome}.`,
    ...(taken.failures ?? []).map((failure) => `Check failed: ${failure}`),
    ...(taken.undone ?? []),
    ...taken.rules.map(([rule, reason]) => `Rule failed: ${rule} (${reason})`),
  ];
  return text(
    "div",
    text("h4", `Step ${k}, ${direction}`),
    text("p.instruction", taken.instruction),
    problems.filter(Boolean).map((problem) => text("p.problem", problem)),
    taken.notes.map((note) => text("p.note", note)),
    taken.reply && element("pre.reply", { tabIndex: 0, dir: "auto" }, taken.reply),
  );
}

function collateral({ loss, changes: listed }, k) {
  return [
    text("h3", `Collateral damage at step ${k}: ${Math.max(100 * loss, 0.01).toFixed(2)}`),
    text("div.pair", text("h4", "Expected"), text("h4", "Returned")),
    ...listed.map(difference),
  ];
}

function changes({ changes: listed, count, error }) {
  const [fresh, old] = [false, true].map((wanted) => listed.filter((each) => each.old === wanted));
  const none = count > listed.length ? "None of those listed is new." : "None in this round trip.";
  return [
    text("h3", "Records that changed"),
    error && text("p.problem", error),
    fresh.length ? text("div.pair", text("h4", "In the seed"), text("h4", "Now")) : text("p.note", none),
    ...fresh.map(difference),
    old.length > 0 && text("details", text("summary", `${old.length} from earlier round trips`), old.map(difference)),
    count > listed.length && text("p.note", `${count - listed.length} more differences from the seed are not listed.`),
  ];
}

function difference({ change, loss, kind, label, file, line, before, after, lost }) {
  const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
  const altered = change === "altered";
  const named = label && !Object.values(before ?? after ?? {}).some((value) => value.startsWith(label.replace(/…$/, "")));
  return text(
    "div.change",
    text("b", `${change} ${kind}`),
    text("span.note", ` −${Math.max(100 * loss, 0.01).toFixed(2)}`, named && ` · ${label}`, place && ` · ${place}`, lost && ` · ${LOST_AT[lost]}`),
    text("div.pair", record("before", before, altered && after), record("after", after, altered && before)),
  );
}

function record(side, fields, other) {
  const lines = Object.entries(fields ?? {}).map(([name, value]) =>
    text("div", text("span", `${name}: `), other ? marked(value, other[name] ?? "") : value),
  );
  return text(`div.record.${side}`, lines.length ? lines : text("span", "(none)"));
}

// Marks the words between the start and the end that both sides share.
function marked(value, other) {
  const [ours, theirs] = [value, other].map((each) => each.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? []);
  const shortest = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shortest && ours[start] === theirs[start]) start++;
  while (start + end < shortest && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from, to) => ours.slice(from, to).join("");
  return [part(0, start), text("mark", part(start, ours.length - end)), part(ours.length - end)];
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.cell) showCell(JSON.parse(target.dataset.cell));
  else if (target === dialog || target.id === "close") dialog.close();
  else if (target.classList.contains("unfold")) {
    target.parentElement.querySelector("table").classList.remove("folded");
    target.remove();
  }
});
