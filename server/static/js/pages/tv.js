import { announce } from "../announcer.js";
import { here } from "../api.js";
import { drawSeats, drawStage } from "../board.js";
import { advice, drawStatus, isCounting, isSeeing, isTroubled } from "../camera_status.js";
import { changes } from "../changes.js";
import { stand } from "../commands.js";
import { dice } from "../dice.js";
import { $, fill, h, paint } from "../dom.js";
import { follow, shown } from "../live.js";
import { fitAll, fitted } from "../names.js";
import { lossText, unscoredText } from "../outcomes.js";
import { keepFresh, load } from "../pictures.js";
import { openQuestions } from "../questions.js";
import { enter } from "../shell.js";
import { onSpaceBar } from "../space_bar.js";
import { t } from "../texts.js";
import { keepAwake } from "../wake_lock.js";

const MOMENT_MS = { mexico: 2500, loss: 4000, winner: 7000 };
let timer, plays;

function hint({ game, camera, settings }) {
  if (camera.practice && camera.practice.running) return t("practice.running");
  if (isTroubled(camera)) return advice(camera);
  if (game && game.winner) return unscoredText(game);
  return game && game.stand_on && settings.gesture && isCounting(camera) && t("hint.gesture");
}

function drawNotice(state) {
  const [question] = openQuestions(state);
  const text = !question ? hint(state) : question.kind === "tilted" ? question.text : `${question.text} ${t("tv.answer")}`;
  $("#notice").classList.toggle("asking", Boolean(question));
  paint($("#notice"), text, () => text && fitted(text));
  fitAll($("#notice"));
}

function moments({ mexico, outcome, winner }, { forfeit }) {
  const headline = (text) => h("strong", {}, text);
  return [
    mexico && ["mexico", dice(mexico.dice), headline(t("mexico")), h("p", {}, mexico.player)],
    outcome && outcome.losers.length &&
      ["loss", dice(outcome.dice), headline(lossText(outcome)), forfeit && h("p", { class: "forfeit" }, forfeit)],
    winner && ["winner", dice([2, 1]), headline(t("wins", { name: winner }))],
  ].filter(Boolean);
}

function celebrate([first, ...later]) {
  clearTimeout(timer);
  $("#moment").hidden = !first;
  if (!first) return;
  const [kind, ...content] = first;
  fill($("#moment"), content);
  timer = setTimeout(() => celebrate(later), MOMENT_MS[kind]);
}

enter((lobby) => {
  plays = Boolean(lobby && lobby.plays);
  $("#join").hidden = !lobby;
  if (lobby) load([$("#join-code")], `${here}/code.png`);
}, { onlyShows: true });
follow((now, before) => {
  $("main").classList.toggle("no-game", !now.game);
  drawStatus($("#camera-status"), now.camera);
  drawStage($("#stage"), now);
  drawSeats($("#seats"), now);
  drawNotice(now);
  if (before && now.version !== before.version) celebrate(moments(changes(now, before), now.settings));
  announce(now, before);
});
onSpaceBar(() => plays && stand());
keepFresh([$(".preview")], () => shown() && isSeeing(shown().camera) && `${here}/camera.jpg?upright=1`);
keepAwake();
