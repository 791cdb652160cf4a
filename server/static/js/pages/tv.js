import { announce, changes } from "../announcer.js";
import { act, hasKey, here } from "../api.js";
import { drawSeats, drawStage } from "../board.js";
import { advice, drawStatus, isCounting, isSeeing, isTroubled } from "../camera_status.js";
import { dice, isMexico, score } from "../dice.js";
import { $, fill, h } from "../dom.js";
import { follow } from "../live.js";
import { lossText } from "../outcomes.js";
import { keepFresh, load } from "../pictures.js";
import { enter } from "../shell.js";
import { onSpaceBar } from "../space_bar.js";
import { t } from "../texts.js";
import { keepAwake } from "../wake_lock.js";

const MOMENT_MS = { mexico: 2500, loss: 4000, winner: 7000 };
let state, timer;

function notice({ game, camera, settings }) {
  const last = game?.rolls.at(-1);
  if (camera.held.length) return t("ask.playing", { score: score(camera.held.at(-1)) });
  if (game?.void) return t("ask.tilted");
  if (last && !last.confirmed) return t("tv.unsure", { score: score(last.dice) });
  if (isTroubled(camera)) return advice(camera);
  return game?.stand_on && settings.gesture && isCounting(camera) ? t("hint.gesture") : "";
}

function moments({ roll, outcome, winner }, { forfeit }) {
  const headline = (text) => h("strong", {}, text);
  return [
    roll && isMexico(roll.dice) && ["mexico", dice(roll.dice), headline(t("mexico")), h("p", {}, roll.player)],
    outcome?.losers.length &&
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
  $("#join").hidden = !lobby;
  if (lobby) load([$("#join-code")], `${here}/code.png`);
});
follow((now, before) => {
  state = now;
  drawStatus($("#camera-status"), now.camera);
  drawStage($("#stage"), now);
  drawSeats($("#seats"), now);
  $("#notice").textContent = notice(now);
  if (now.version !== before?.version) celebrate(moments(changes(now, before), now.settings));
  announce(now, before);
});
onSpaceBar(() => hasKey() && state?.game?.stand_on && act("stand", { roll: state.game.stand_on }));
keepFresh([$(".preview")], () => state && isSeeing(state.camera) && `${here}/camera.jpg`);
keepAwake();
