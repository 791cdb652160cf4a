import { here, read } from "../api.js";
import { dice } from "../dice.js";
import { $, $$, h, paint } from "../dom.js";
import { follow, records } from "../live.js";
import { nameView } from "../names.js";
import { enter } from "../shell.js";
import { t } from "../texts.js";

let period = "tonight";
let asked = 0; // only the newest answer is drawn

function place(player) {
  const counts = ["games", "wins", "mexicos"].map((what) => t(`ranking.${what}`, { count: player[what] }));
  return h("li", {},
    h("div", {}, h("strong", {}, nameView(player.name)), h("span", { class: "quiet" }, counts.join(" · "))),
    h("span", { class: "rating" }, String(player.rating)),
  );
}

function bar(count, index, counts) {
  const column = h("span", { class: "bar" });
  column.style.setProperty("--share", count / Math.max(...counts, 1));
  return h("li", {}, h("span", { class: "unseen" }, `${index + 1}: `), String(count), column, dice([index + 1]));
}

async function draw() {
  const ticket = ++asked;
  const [ranking, faces] = await Promise.all([read(`/api/ranking?period=${period}`), read(`${here}/faces`)]);
  if (!ranking || !faces || ticket !== asked) return;
  paint($("#ranking"), ranking, () => ranking.players.map(place));
  $("#nobody").hidden = ranking.players.length > 0;
  paint($("#faces"), faces, () => faces.faces.map(bar));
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
follow(() => {});
records.addEventListener("ranking", draw);
