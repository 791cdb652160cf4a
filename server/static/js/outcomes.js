// How a roll, a round or a game came out, in words. What rests on a guess is said as one.

import { isMexico, score } from "./dice.js";
import { guessBehindOutcome } from "./game.js";
import { listed, t } from "./texts.js";

export const scoreText = ({ dice, confirmed }) => (confirmed ? score(dice) : t("guess", { score: score(dice) }));

export const rollText = (roll) =>
  t("threw", { name: roll.player, score: roll.confirmed && isMexico(roll.dice) ? t("mexico") : scoreText(roll) });

export function lossText(outcome) {
  if (!outcome.losers.length) return t("round.nobody");
  const key = outcome.losers.length > 1 ? "round.lose" : "round.loses";
  return t(key, { name: listed(outcome.losers), count: outcome.lives_lost });
}

// `guess` is an unsure roll of that round, if it has one.
export function outcomeText(outcome, guess) {
  if (guess) return t("if_right", { score: score(guess.dice), effect: lossText(outcome) });
  const why = outcome.losers.length && t(`round.${outcome.reason}`, { score: score(outcome.dice) });
  return [lossText(outcome), why, outcome.no_roll_off && t("round.no_roll_off")].filter(Boolean).join(" ");
}

export function headline(game) {
  if (!game.winner) return t("turn", { name: game.turn });
  return t(guessBehindOutcome(game) ? "wins.unsure" : "wins", { name: game.winner });
}

export function undoText(undo) {
  if (!undo) return t("undo");
  const what = t(`undo.${undo.kind}`, { name: undo.player || "", score: undo.dice ? score(undo.dice) : "" });
  return t("undo.named", { what: what.replace(/\s*[(（][)）]/, "") });
}

// Throws that came after the win, or whose player a correction has since put out.
export const unscoredText = ({ unscored }) =>
  unscored.length > 0 && t("unscored", { scores: listed(unscored.map(({ dice }) => score(dice))) });
