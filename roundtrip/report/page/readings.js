// Pointing at a curve, or reaching it with the keyboard, shows every system's value at that step.

const tip = document.getElementById("tip");

function showReadings({ target }) {
  const point = target.closest?.(".point");
  tip.hidden = !point;
  if (!point) return;
  const plot = point.closest(".plot");
  const line = (each) =>
    text(
      each === point ? "div.chosen" : "div",
      element("i", { style: each.closest(".series").getAttribute("style") }),
      text("bdi", each.closest(".series").dataset.system),
      text("span", each.dataset.reading),
    );
  const level = [...plot.querySelectorAll(`.point[data-k="${point.dataset.k}"]`)];
  fill(tip, [text("small", `${plot.dataset.measure} at step ${point.dataset.k}`), level.map(line)]);
  const box = point.getBoundingClientRect();
  const left = Math.min(box.left + box.width / 2 - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth - 8);
  const top = box.top > tip.offsetHeight ? box.top - tip.offsetHeight : box.bottom;
  Object.assign(tip.style, { left: `${Math.max(left, 8) + scrollX}px`, top: `${top + scrollY}px` });
}

// The last point of a line is its only stop for the Tab key. The arrow keys move along it.
function moveAlongLine(event) {
  const neighbour = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
  if (neighbour && !event.altKey && event.target.matches(".point")) event.target[neighbour]?.focus();
}

document.addEventListener("pointerover", showReadings);
document.addEventListener("focusin", showReadings);
document.addEventListener("keydown", moveAlongLine);
