import { attempt, here } from "../api.js";
import { $, fill, h } from "../dom.js";
import { reviseRoll } from "../mending.js";
import { roundsView } from "../rounds.js";
import { enter } from "../shell.js";
import { language, listed, t } from "../texts.js";

const CORRECTABLE = 5; // the table's latest games
let started = false;

function gameView(summary, correctable) {
  const when = new Date(summary.started).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const unfinished = t(summary.status === "running" ? "games.running" : "games.abandoned");
  const title = (winner) => (winner ? t("wins", { name: winner }) : unfinished);
  const [heading, rounds] = [h("strong", {}, title(summary.winner)), h("div")];
  async function drawRounds() {
    const game = await attempt("GET", `${here}/games/${summary.id}`);
    if (!game) return;
    heading.textContent = title(game.winner);
    fill(rounds, roundsView(game, correctable && ((roll) => reviseRoll(game, roll, drawRounds))));
  }
  const line = h("span", { class: "quiet" }, `${when} · ${listed(summary.names)}`);
  return h("details", { ontoggle: ({ target }) => target.open && drawRounds() }, h("summary", {}, heading, line), rounds);
}

async function addPage(before) {
  const page = await attempt("GET", `${here}/games${before ? `?before=${before}` : ""}`);
  if (!page) return;
  $("#games").append(...page.games.map((summary, at) => gameView(summary, !before && at < CORRECTABLE)));
  $("#more").hidden = !page.more;
  $("#more").onclick = () => addPage(page.games.at(-1).id);
  $("#nothing").hidden = $("#games").childElementCount > 0;
}

enter((lobby) => {
  $("#nothing").textContent = t(lobby ? "ranking.empty" : "watch_only");
  if (!lobby) $("#nothing").hidden = false;
  if (lobby && !started) addPage();
  started ||= Boolean(lobby);
});
