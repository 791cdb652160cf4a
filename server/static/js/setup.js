// Names, lives, start.

import { act, startGame } from "./api.js";
import { ask, toast } from "./dialogs.js";
import { $, h, paint } from "./dom.js";
import { show, valuesIn } from "./forms.js";
import { seatRows } from "./seating.js";
import { listed, t } from "./texts.js";

const [FEWEST, MOST, LONGEST_NAME, REGULARS_OFFERED] = [2, 10, 24, 10];
const [form, input] = [$("#setup"), $("#setup-name")];
const same = (a, b) => a.toLowerCase() === b.toLowerCase();
let names = [];
let state, lobby;

export const stillHere = (game) => game.players.map(({ name }) => name).filter((name) => !game.gone.includes(name));

export function drawSetup(shown, newState, newLobby) {
  [state, lobby] = [newState, newLobby];
  if (shown && form.hidden) {
    names = state.game ? stillHere(state.game) : [];
    show(form, state.settings.rules);
  }
  form.hidden = !shown;
  if (shown) draw();
}

function draw() {
  const seat = (order) => {
    names = order;
    draw();
  };
  paint($("#setup-seats"), names, () => seatRows(names, { onOrder: seat, onRemove: (gone) => seat(names.filter((n) => n !== gone)) }));
  const offered = lobby.regulars.filter((regular) => !names.some((name) => same(name, regular))).slice(0, REGULARS_OFFERED);
  paint($("#regulars"), offered, () =>
    offered.map((name) => h("button", { type: "button", onclick: () => add(name) }, h("span", { class: "one-line" }, `+ ${name}`))),
  );
  $("#setup-cancel").hidden = !state.game;
  $("#reopen").hidden = Boolean(state.game) || !lobby.unfinished;
  if (lobby.unfinished) $("#reopen").textContent = t("setup.reopen", { names: listed(lobby.unfinished.names) });
}

function problemWith(name) {
  if (!name) return t("error.empty_name");
  if ([...name].length > LONGEST_NAME) return t("error.bad_name");
  if (names.some((other) => same(other, name))) return t("error.repeated_name", { name });
  return names.length >= MOST ? t("error.player_count") : null;
}

function add(name) {
  const problem = problemWith(name);
  if (problem) toast(problem);
  else names = [...names, name];
  draw();
  return !problem;
}

function addTyped() {
  const added = add(input.value.trim());
  if (added) input.value = "";
  return added;
}

form.onsubmit = (event) => {
  event.preventDefault();
  addTyped();
  input.focus();
};

$("#start").onclick = async () => {
  if (input.value.trim() && !addTyped()) return;
  if (names.length < FEWEST) return toast(t("error.player_count"));
  const running = state.game && !state.game.winner;
  if (running && !(await ask(t("setup.abandon.ask"), t("new_game")))) return;
  await startGame({ players: names, rules: valuesIn(form) });
};

$("#reopen").onclick = () => act("reopen", { game: lobby.unfinished.id });
