// The relays behind a point, a cell or a row, worst first.

const MOST_LISTED = 200;
const nameOf = (relay) => relay.seed + (relay.repeat ? `, repeat ${relay.repeat}` : "");
const relayAddress = ({ system, seed, repeat }, k, view = null) => address("relay", { system, seed, repeat, k, view });

function listView(relays, choices) {
  const [systems, domain, edit] = [choices.getAll("system"), choices.get("domain"), choices.get("edit")];
  const k = Number(choices.get("k")) || Infinity;
  // With an edit, a row is about its hardest round trip. Otherwise it is about the last one up to k.
  const tripOf = ({ trips }) =>
    edit === null
      ? trips.findLast((trip) => trip.k <= k)
      : trips.filter((trip) => trip.edit === edit).sort((a, b) => b.hardness - a.hardness)[0];
  const place = ({ trip }) => (edit === null ? (trip?.rank ?? Number.MAX_SAFE_INTEGER) : -trip.hardness);
  const chosen = relays
    .filter((relay) => (!systems.length || systems.includes(relay.system)) && (domain ?? relay.domain) === relay.domain)
    .map((relay) => ({ relay, trip: tripOf(relay) }))
    .filter(({ trip }) => edit === null || trip)
    .sort((a, b) => place(a) - place(b));

  function row({ relay, trip }) {
    const opensAt = edit !== null || relay.broke > k ? trip.k : null;
    const context = [systems.length !== 1 && relay.system, domain === null && !relay.text && relay.domain];
    return text(
      "tr",
      text(
        "td",
        element("a", { href: relayAddress(relay, opensAt) }, nameOf(relay)),
        text("span.note", " ", context.filter(Boolean).join(" · ")),
        !relay.counted && text("span.problem", " incomplete: not in the score"),
        relay.text && element("div.words", { dir: "auto" }, relay.text),
        edit !== null && text("div.note", `Step ${trip.k}: ${trip.verdict}`),
      ),
      text("td.n", trip?.earned ?? "–"),
      text("td.n", trip?.score ?? "–"),
      text("td", trip?.cause || "–"),
      text("td", text("div.spark", relay.trips.map(bar))),
    );
  }

  const bar = ({ score, earned }) => element("i", { style: `--score:${score}%;--earned:${earned}%` });
  const headers = [["th", "seed"], ["th.n", "earned"], ["th.n", "RS@k"], ["th", "lost to"], ["th", "by step"]];
  const body = text("tbody", chosen.slice(0, MOST_LISTED).map(row));
  const more = element("button.link", { onclick: showAll }, `Show all ${chosen.length}`);
  function showAll() {
    body.append(...chosen.slice(MOST_LISTED).map(row));
    body.rows[MOST_LISTED].querySelector("a").focus();
    more.remove();
  }
  const title = [
    systems.length ? systems.join(" and ") : "Every relay",
    domain !== null && ` on ${domain}`,
    edit !== null && `, with the edit ${edit}`,
    k < Infinity && `, at step ${k}`,
  ];
  return {
    title: title.filter(Boolean).join(""),
    content: chosen.length
      ? [
          note(`Relays, worst first: ${chosen.length}. Each bar is a round trip. Its blue part was earned, and its grey part is undone work.`),
          element("table.plain.stacked.relays", { style: "--columns:4" }, text("thead", text("tr", headers.map((header) => text(...header)))), body),
          chosen.length > MOST_LISTED && more,
        ]
      : note("No relay in this report fits this address."),
  };
}
