// One relay: a round trip's instructions, differences and replies, or the document as it then stood.

const VIEWS = { trip: "Round trip", document: "Document" };

// `move` shows another round trip or view and leaves the controls in place, so that they keep the focus.
function relayView(relay, stored) {
  const last = 2 * Math.ceil(relay.taken / 2);
  const depths = Array.from({ length: last / 2 }, (_, index) => 2 * index + 2);
  const tripAt = (k) => relay.trips[k / 2 - 1];
  const trips = depths.map((k) => text(k === relay.broke ? "a.broke" : "a", text("small", `k = ${k}`), tripAt(k)?.earned ?? "–"));
  const tabs = Object.values(VIEWS).map((name) => text("a", name));
  const slider = element("input", { type: "range", min: 2, max: last, step: 2, ariaLabel: "Step", disabled: last <= 2 });
  const [reading, body] = [text("output"), text("div")];

  function move(choices) {
    const k = depths.find((each) => each === Number(choices.get("k"))) ?? (relay.broke || last);
    const view = choices.get("view") === "document" ? "document" : "trip";
    const trip = tripAt(k);
    const link = (anchor, isCurrent, ...to) => Object.assign(anchor, { href: relayAddress(relay, ...to), ariaCurrent: `${isCurrent}` });
    trips.forEach((anchor, index) => link(anchor, depths[index] === k, depths[index], view));
    Object.keys(VIEWS).forEach((name, index) => link(tabs[index], name === view, k, name));
    slider.value = k;
    slider.oninput = () => location.replace(relayAddress(relay, slider.value, view));
    fill(reading, [`Step ${k}`, trip && `: earned ${trip.earned}, RS@${k} ${trip.score}`]);
    const edit = trip?.edit ?? stored.steps[k - 1]?.edit;
    const command = text("pre.command", `${relay.command} --step ${Math.min(k, relay.taken)} --all`);
    fill(body, [
      text("h3", `Steps ${k - 1} and ${k}`, edit && `: ${edit}`),
      trip && text("p.verdict", trip.verdict),
      view === "document" ? documentAt(stored, k) : roundTrip(stored, k),
      note("To see this step in a terminal, run:"),
      command,
    ]);
  }

  return {
    title: `${relay.system} on ${nameOf(relay)}`,
    move: last ? move : () => {},
    content: [
      text("p.verdict", relay.verdict),
      relay.stopped && text("p.problem", relay.stopped),
      relay.text && element("p.words", { dir: "auto" }, relay.text),
      last > 0 && [
        element("nav.trips", { ariaLabel: "The earned score after each round trip" }, trips),
        text("div.controls", element("nav.tabs", { ariaLabel: "View" }, tabs), slider, reading),
        body,
      ],
    ],
  };
}

function roundTrip({ steps, documents }, k) {
  const taken = [k - 1, k].filter((at) => steps[at]);
  if (!taken.length) return note("This round trip was left out to keep the file small.");
  const instruction = (at) =>
    text(
      "div",
      text("h4", `Step ${at}, ${at % 2 ? "forward" : "inverse"}`),
      element("p.instruction", { dir: "auto" }, steps[at].instruction),
      steps[at].problems.map((problem) => text("p.problem", problem)),
      steps[at].notes.map(note),
    );
  const reply = (at) =>
    text("div", text("h4", `Reply at step ${at}`), element("pre.reply", { tabIndex: 0, dir: "auto" }, steps[at].reply || "(none)"));
  return [
    text("div.pair.steps", taken.map(instruction)),
    taken.map((at) => steps[at].listings.map(listing)),
    documents ? text("div.pair.steps", taken.map(reply)) : note("The replies were left out to keep the file small."),
  ];
}

function listing({ heading, differences, left_out: leftOut, sides: names, is_folded: isFolded }) {
  const content = [
    differences.length > 0 && columnNames(names),
    differences.map(({ heading: what, about, fields }) =>
      text(
        "div.change",
        text("b", what),
        about.map((each) => text("span.note", " · ", text("bdi", each))),
        fields.map(([name, pieces]) => row(name, pieces)),
      ),
    ),
    note(leftOut),
  ];
  return isFolded ? text("details.listing", text("summary", heading), content) : text("div.listing", text("h3", heading), content);
}

const columnNames = ([before, after]) => text("div.row.names", text("span"), text("h4.before", before), text("h4.after", after));
const row = (name, pieces) => text(pieces.some(Array.isArray) ? "div.row.changed" : "div.row", text("span", name), sides(pieces));

function documentAt({ steps, seed, documents }, k) {
  if (!documents) return note("The documents of this relay were left out to keep the file small.");
  if (!steps[k]) return note("This round trip has no inverse step yet.");
  const fileView = ({ name, state, rows, left_out: leftOut }) => {
    const lines = new Map(seed).get(name);
    return text(
      "div.file",
      text("h4", name, state && text("span.note", ` · ${state}`)),
      columnNames(["The seed", `After step ${k}`]),
      rows.map((each) => (each.fold ? fold(each, lines) : row(`${each.line ?? ""}`, each.pieces))),
      note(leftOut),
    );
  };
  return [
    documents[steps[k].document].map(fileView),
    note("Every change to the text is marked, even a change of spelling that costs nothing. The round trip's view lists what was charged, including any formatting that text cannot show."),
  ];
}

function fold({ fold: [from, to], label }, lines) {
  if (!lines) return text("div.fold", `${label}, left out to keep the file small`);
  const folded = text("details.fold", text("summary", label));
  const open = () => folded.append(text("div", lines.slice(from, to).map((line, index) => row(`${from + index + 1}`, [line.slice(0, -1)]))));
  folded.addEventListener("toggle", open, { once: true });
  return folded;
}
