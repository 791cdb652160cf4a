// Looks things up in a game's state.

import { score } from "./dice.js";
import { t } from "./texts.js";

export const rollsById = (game) => new Map(game.rolls.map((roll) => [roll.id, roll]));

// The last round's outcome, until the next round's first throw.
export function freshOutcome(game) {
  const [before, last] = [game.rounds.at(-2), game.rounds.at(-1)];
  return last.outcome ?? (last.turns.length ? null : (before?.outcome ?? null));
}

// The round whose scores the seats show: the one just lost stays up until the next throw.
export const shownRound = (game) => game.rounds.findLast((round) => round.turns.length) ?? game.rounds[0];

// The turn that a roll is in, the roll before it, and the turn before that one.
export function placeOf(game, roll) {
  const turns = game.rounds.flatMap((round) => round.turns);
  const at = turns.findIndex((turn) => turn.rolls.includes(roll.id));
  const before = game.rolls[game.rolls.findIndex(({ id }) => id === roll.id) - 1];
  return { turn: turns[at], turnBefore: turns[at - 1], before };
}

// The one action that gives a roll to the other player whom it might belong to.
export function handOver(game, roll) {
  const { turn, turnBefore, before } = placeOf(game, roll);
  if (turn.rolls[0] !== roll.id) {
    const thrownAgain = game.rules.free_31 && score(before.dice) === "31";
    return thrownAgain ? null : { label: t("fix.next_players"), action: "stand", roll: before.id };
  }
  if (!turnBefore?.can_go_on) return null;
  return { label: t("fix.still", { name: turnBefore.player }), action: "continue", roll: before.id };
}
