import { attempt, here } from "../api.js";
import { dice } from "../dice.js";
import { $, $$, fill, h } from "../dom.js";
import { follow } from "../live.js";
import { enter } from "../shell.js";
import { t } from "../texts.js";

let period = "tonight";

function place(player) {
  const counts = ["games", "wins", "mexicos"].map((what) => t(`ranking.${what}`, { count: player[what] }));
  return h("li", {},
    h("div", {}, h("strong", { class: "one-line" }, player.name), h("span", { class: "quiet" }, counts.join(" · "))),
    h("span", { class: "rating" }, String(player.rating)),
  );
}

function bar(count, index, counts) {
  const column = h("span", { class: "bar" });
  column.style.setProperty("--share", count / Math.max(...counts, 1));
  return h("li", {}, h("span", { class: "unseen" }, `${index + 1}: `), String(count), column, dice([index + 1]));
}

async function draw() {
  const asked = period;
  const [ranking, faces] = await Promise.all([attempt("GET", `/api/ranking?period=${asked}`), attempt("GET", `${here}/faces`)]);
  if (!ranking || !faces || asked !== period) return;
  fill($("#ranking"), ranking.players.map(place));
  $("#nobody").hidden = ranking.players.length > 0;
  fill($("#faces"), faces.faces.map(bar));
  $("#verdict").textContent = t(`faces.${faces.verdict}`);
}

for (const button of $$("[data-period]")) {
  button.onclick = () => {
    period = button.dataset.period;
    $$("[data-period]").forEach((other) => other.setAttribute("aria-pressed", other === button));
    draw();
  };
}
enter(() => {});
follow((now, before) => now.version !== before?.version && draw());
