import { announce } from "../announcer.js";
import { act, attempt, here, startGame } from "../api.js";
import { drawSeats, drawStage } from "../board.js";
import { advice, drawStatus, isSeeing } from "../camera_status.js";
import { open } from "../dialogs.js";
import { score } from "../dice.js";
import { $, $$, h, icon, paint } from "../dom.js";
import { show, valueOf } from "../forms.js";
import { follow } from "../live.js";
import { startCamera } from "../filming.js";
import { enterRoll, reviseRoll } from "../mending.js";
import { keepFresh, load } from "../pictures.js";
import { drawPrompt } from "../prompt.js";
import { roundsView } from "../rounds.js";
import { drawSeating } from "../seating.js";
import { drawSetup, stillHere } from "../setup.js";
import { enter } from "../shell.js";
import { onSpaceBar } from "../space_bar.js";
import { t } from "../texts.js";

const ROOMY_UP_TO = 3; // players; beyond that the camera's picture shrinks
const [PAUSE, PLAY] = ["M8 5v14M16 5v14", "M7 5l12 7-12 7z"];
let state, lobby;
let settingUp = false;
let wantsCamera = new URLSearchParams(location.search).has("camera");

const isAsleep = () => ["paused", "idle"].includes(state.camera.state);
const stand = () => lobby && state.game?.stand_on && act("stand", { roll: state.game.stand_on });
const takesPhotos = () => document.body.classList.contains("takes-photos") && !isSeeing(state.camera);

function draw() {
  if (!state || lobby === undefined) return;
  const inSetup = Boolean(lobby) && (settingUp || !state.game);
  drawSetup(inSetup, state, lobby);
  $("#waiting").hidden = Boolean(lobby || state.game);
  $("#game").hidden = inSetup || !state.game;
  $("#open-players").disabled = !state.game?.turn;
  drawCamera(state.camera);
  show($("#settings"), state.settings);
  if (state.game) drawGame(state.game);
}

function drawCamera(camera) {
  drawStatus($("#camera-status"), camera);
  $("#camera-advice").textContent = advice(camera);
  $("#peek").hidden = !(lobby && isSeeing(camera));
  $("#pause").hidden = !isSeeing(camera);
  $("#pause").setAttribute("aria-label", t(isAsleep() ? "camera.resume" : "camera.pause"));
  paint($("#pause"), isAsleep(), () => icon(isAsleep() ? PLAY : PAUSE));
}

function drawGame(game) {
  const onTap = lobby && ((roll) => reviseRoll(state.game, roll));
  $("#game").classList.toggle("roomy", stillHere(game).length <= ROOMY_UP_TO);
  drawStage($("#stage"), state, onTap);
  drawSeats($("#seats"), state, onTap);
  drawPrompt($("#prompt"), state);
  drawSeating(game);
  const lists = [$("#side"), $("#rounds")].filter((list) => list.offsetParent !== null);
  for (const list of lists) paint(list, [game, Boolean(lobby)], () => roundsView(game, onTap));

  const standing = game.rolls.findLast(({ id }) => id === game.stand_on);
  $("#stand").textContent = standing ? t("stand.on", { score: score(standing.dice) }) : t("stand");
  $("#stand").disabled = !standing;
  $("#stand").hidden = Boolean(game.winner);
  $("#rematch").hidden = !game.winner;
  $("#enter").textContent = t(game.winner ? "new_game" : takesPhotos() ? "camera.photo" : "enter_roll");
  $("#undo").disabled = !game.undo;
  paint($("#undo"), game.undo, () => h("span", {}, undoLabel(game.undo)));
}

function undoLabel(undo) {
  if (!undo) return t("undo");
  const what = t(`undo.${undo.kind}`, { name: undo.player ?? "", score: undo.dice ? score(undo.dice) : "" });
  return t("undo.named", { what: what.replace(/\s*[(（][)）]/, "") });
}

function setUp(wanted) {
  settingUp = wanted;
  refreshLobby();
  draw();
}

$("#stand").onclick = stand;
$("#undo").onclick = () => act("undo", { event: state.game.undo.event });
$("#enter").onclick = () => {
  if (state.game.winner) setUp(true);
  else if (takesPhotos()) $("#photo").click();
  else enterRoll(state.game.turn);
};
// With the version, two phones that tap at once start one game.
$("#rematch").onclick = () =>
  stillHere(state.game).length < 2 ? setUp(true) : startGame({ players: stillHere(state.game), version: state.version });
$("#pause").onclick = () => act(isAsleep() ? "resume" : "pause");
$("#new-game").onclick = () => setUp(true);
$("#setup-cancel").onclick = () => setUp(false);
$("#settings").onchange = ({ target }) => attempt("PATCH", `${here}/settings`, { [target.name]: valueOf(target) });
$("#history").addEventListener("opened", draw);
$("#invite").addEventListener("opened", () => load([$("#join-code")], `${here}/code.png`));
$("#camera").addEventListener("opened", () => lobby && load([$("#camera-code")], `${here}/code.png?camera`));
addEventListener("resize", draw);
onSpaceBar(stand);

const refreshLobby = enter((entered) => {
  lobby = entered;
  draw();
  if (lobby && wantsCamera) {
    wantsCamera = false;
    open("camera");
    startCamera();
  }
});
follow((now, before) => {
  state = now;
  if (before && now.game?.id !== before.game?.id) setUp(false);
  draw();
  announce(now, before);
});
keepFresh($$(".preview"), () => state && isSeeing(state.camera) && `${here}/camera.jpg`);
