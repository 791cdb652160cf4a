// How a round ended, in words.

import { score } from "./dice.js";
import { listed, t } from "./texts.js";

export function lossText(outcome) {
  if (!outcome.losers.length) return t("round.nobody");
  const key = outcome.losers.length > 1 ? "round.lose" : "round.loses";
  return t(key, { name: listed(outcome.losers), count: outcome.lives_lost });
}

export function outcomeText(outcome) {
  const why = outcome.losers.length && t(`round.${outcome.reason}`, { score: score(outcome.dice) });
  return [lossText(outcome), why].filter(Boolean).join(" ");
}
