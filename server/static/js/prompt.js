// The strip above the buttons: the one thing that most needs a tap, or else a hint.

import { act, hasKey } from "./api.js";
import { advice, isCounting, isTroubled } from "./camera_status.js";
import { dice, score } from "./dice.js";
import { h, paint } from "./dom.js";
import { handOver } from "./game.js";
import { reviseRoll } from "./mending.js";
import { keepsake } from "./pictures.js";
import { t } from "./texts.js";

const DOUBTS = ["disagree", "unmoved", "extra_die", "in_hand", "covered", "cut", "tilted", "asked"];
let declinedRedeal = null;

const button = (label, onclick, primary) =>
  h("button", { class: primary && "primary", "data-focus": primary ? "yes" : "no", onclick }, label);
const question = (text, ...answers) => h("div", { class: "ask" }, h("p", {}, text), h("div", { class: "row" }, answers));
const hint = (text) => h("p", { class: "hint" }, text);

export const doubtText = (doubt) => t(`doubt.${DOUBTS.includes(doubt) ? doubt : "unclear"}`);

export function drawPrompt(element, state) {
  const { game, camera, settings } = state;
  const facts = [game, camera.held, advice(camera), settings.gesture, hasKey(), declinedRedeal];
  paint(element, facts, () => {
    if (!hasKey()) return hint(t("watch_only"));
    return held(camera) ?? voided(game) ?? redeal(game, () => drawPrompt(element, state)) ?? unsure(game) ?? calm(state);
  });
}

function held({ held: throws }) {
  if (!throws.length) return null;
  return question(
    t("ask.playing", { score: score(throws.at(-1)) }),
    button(t("ask.count"), () => act("resume", { count: 1 }), true),
    throws.length > 1 && button(t("ask.count_all", { count: throws.length }), () => act("resume", { count: throws.length })),
    button(t("ask.not_playing"), () => act("pause")),
  );
}

function voided({ void: tilted }) {
  if (!tilted) return null;
  return question(
    t("ask.tilted"),
    keepsake({ id: tilted.roll }),
    button([t("ask.count_anyway"), dice(tilted.dice)], () => act("restore", { roll: tilted.roll })),
  );
}

function redeal({ redeal: offer, undo }, redraw) {
  if (!offer || declinedRedeal === undo.event) return null;
  const effect = offer.winner ? t("wins", { name: offer.winner }) : t("turn", { name: offer.turn });
  const decline = () => {
    declinedRedeal = undo.event;
    redraw();
  };
  return question(
    t("ask.redeal", { effect }),
    button(t("ask.keep"), decline, true),
    button(t("ask.redeal.yes"), () => act("redeal", { roll: offer.roll })),
  );
}

// Only the last two rounds are asked about; older doubts keep their mark in the history.
function unsure(game) {
  const recent = game.rounds.slice(-2).flatMap((round) => round.turns.flatMap((turn) => turn.rolls));
  const roll = game.rolls.findLast(({ id, confirmed }) => !confirmed && recent.includes(id));
  if (!roll) return null;
  return question(
    `${roll.player}: ${score(roll.dice)}? ${doubtText(game.doubts[roll.id])}`,
    keepsake(roll),
    button([t("ask.yes"), dice(roll.dice)], () => act("confirm", { roll: roll.id }), true),
    button(t("ask.no"), () => reviseRoll(game, roll)),
  );
}

function calm({ game, camera, settings }) {
  const other = game.rolls.length > 0 && handOver(game, game.rolls.at(-1));
  const teach = settings.gesture && isCounting(camera) && game.stand_on !== null;
  return [
    isTroubled(camera) ? hint(advice(camera)) : teach && hint(t("hint.gesture")),
    other && h("button", { id: "hand-over", "data-focus": "other", onclick: () => act(other.action, { roll: other.roll }) }, other.label),
  ];
}
