// The scorecard's keys and its two main buttons, for each kind of game.

import { act, stand } from "./commands.js";
import { prefers } from "./device.js";
import { score, scoreAs } from "./dice.js";
import { $, paint } from "./dom.js";
import { latestId, rollsById } from "./game.js";
import { enterByHand, toggleKeypad } from "./hand_entry.js";
import { scoreKeys } from "./keypad.js";
import { shown } from "./live.js";
import { scoreText } from "./outcomes.js";
import { t } from "./texts.js";

// A claim leaves no roll behind, so these name the version that was seen.
const call = (action, fields, label) => act(action, { ...fields, version: shown().version }, { label });
export const claim = (faces, player) =>
  call("claim", { score: 10 * faces[0] + faces[1], player }, t("cup.claims", { name: player || shown().game.turn, score: score(faces) }));

// A button is { label, about, onTap }, and is disabled without `onTap`. `keys` is null while they are put away.
const MOVES = {
  mexico(game) {
    const [standing, isOpen] = [rollsById(game).get(game.stand_on), prefers("keypad")];
    return {
      main: { label: standing ? t("stand.on", { score: scoreText(standing) }) : t("stand"), about: game.stand_on, onTap: standing && stand },
      second: { label: t(isOpen ? "keypad.hide" : "enter_roll"), expanded: isOpen, onTap: toggleKeypad },
      keys: isOpen && { label: t("pick.enter", { name: game.turn }), onPick: enterByHand },
    };
  },
  maexchen(game) {
    const about = game.claim && !game.lifted && game.claim.id;
    const lifted = { label: t("cup.tap_dice"), onPick: (dice) => call("roll", { dice }, score(dice)) };
    return {
      main: { label: t("cup.lift"), about, onTap: about && (() => call("doubt", {}, t("cup.lift"))) },
      second: { label: t("cup.concede"), about, onTap: about && game.stake > 1 && (() => call("concede", {}, t("cup.concede"))) },
      keys: game.lifted ? lifted : { label: t("cup.pick", { name: game.turn }), onPick: (faces) => claim(faces), allowed: game.legal_claims },
    };
  },
};

function drawButton(button, { label, about, expanded, onTap }, game, redraw) {
  Object.assign(button, { textContent: label, hidden: Boolean(game.winner), disabled: !onTap });
  button.dataset.about = about;
  button.onclick = () => {
    onTap();
    redraw();
  };
  if (expanded === undefined) button.removeAttribute("aria-expanded");
  else button.setAttribute("aria-expanded", expanded);
}

export function drawMoves(game, plays, redraw) {
  scoreAs(game.rules);
  const { main, second, keys } = MOVES[game.kind](game);
  const isOpen = Boolean(plays && keys && !game.winner);
  drawButton($("#stand"), main, game, redraw);
  drawButton($("#enter"), second, game, redraw);
  $("#game").classList.toggle("by-hand", isOpen);
  $("#keypad").hidden = !isOpen;
  $("#keypad").dataset.about = [game.id, game.turn, latestId(game), game.lifted, game.claim && game.claim.id];
  if (!isOpen) return;
  paint($("#keypad"), [game.kind, game.rules.hundreds, game.lifted, keys.allowed], () => scoreKeys(keys.onPick, keys.allowed));
  $("#keypad [role=group]").setAttribute("aria-label", keys.label);
}
