"use strict";
// Scores, ranks, marks and verdicts come ready from Python. These scripts only choose and lay them out.
// Text only ever enters the page as text nodes.

function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  fill(node, children);
  return node;
}

const text = (name, ...children) => element(name, {}, ...children);

function fill(node, children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) node.append(...(typeof child === "string" ? isolateEscapes(child) : [child]));
  }
}

// The "u" of a spelled-out control character must not set the direction of a line of Arabic.
function isolateEscapes(words) {
  return words
    .split(/(\\u[0-9a-f]{4})/)
    .map((part, index) => (index % 2 ? Object.assign(document.createElement("bdi"), { textContent: part }) : part));
}

function note(words) {
  return words && text("p.note", words.split(/`(roundtrip .+?)`/).map((part, index) => (index % 2 ? text("code", part) : part)));
}

function address(view, choices) {
  return `#${view}?${new URLSearchParams(Object.entries(choices).filter(([, value]) => value !== null))}`;
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// A piece is unchanged text, or the old and the new text of a change.
function sides(pieces) {
  return ["before", "after"].map((name, side) => {
    const parts = pieces.map((piece) => (Array.isArray(piece) ? piece[side] && text("mark", piece[side]) : unchanged(piece)));
    return element(`div.side.${name}`, { dir: "auto" }, parts);
  });
}

// In a very long line, the middle of an unchanged stretch is folded too.
function unchanged(words) {
  const [LONGEST, KEPT] = [900, 200];
  if (words.length <= LONGEST) return words;
  const characters = [...words];
  const unfold = () => {
    const middle = element("span", { tabIndex: -1 }, characters.slice(KEPT, -KEPT).join(""));
    button.replaceWith(middle);
    middle.focus({ preventScroll: true });
  };
  const button = element("button.link", { onclick: unfold }, " … show unchanged text … ");
  return [characters.slice(0, KEPT).join(""), button, characters.slice(-KEPT).join("")];
}
