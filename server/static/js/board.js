// The scorecard that phones and the TV share: the stage, and the seats.

import { hearts, rollView, score } from "./dice.js";
import { classes, h, last, paint } from "./dom.js";
import { freshOutcome, guessBehindOutcome, rollsById, shownRound, unsureRolls } from "./game.js";
import { fitAll, fitted, nameView } from "./names.js";
import { headline, outcomeText, rollText, scoreText } from "./outcomes.js";
import { percent, t } from "./texts.js";

const CROWDED_FROM = 6;

export function drawStage(element, { game, odds, settings }, onTap) {
  paint(element, [game, odds, settings.forfeit, Boolean(onTap)], () => {
    if (!game) return h("h2", {}, t("waiting"));
    const outcome = freshOutcome(game);
    const round = game.roll_off ? t("roll_off") : t("round", { number: game.round });
    const left = !game.winner && t("throws_left", { count: game.roll_limit - game.rolls_used });
    const owed = outcome && outcome.losers.length > 0 && !guessBehindOutcome(game) && settings.forfeit;
    return [
      h("p", { class: "over" }, [round, left].filter(Boolean).join(" · ")),
      h("h2", {}, fitted(headline(game))),
      outcome ? result(game, outcome, onTap) : throws(game, onTap),
      owed && h("p", { class: "forfeit" }, owed),
      game.to_beat && h("p", { class: "beat" }, t("to_beat", { score: toBeat(game) })),
      odds && odds.if_stand !== null &&
        h("p", { class: "odds" }, t("odds.choice", { stand: percent(odds.if_stand), again: percent(odds.if_throw) })),
    ];
  });
  fitAll(element);
}

function toBeat(game) {
  const isGuess = unsureRolls(game, [last(game.rounds)]).some((roll) => game.losing.includes(roll.player) && score(roll.dice) === score(game.to_beat));
  return scoreText({ dice: game.to_beat, confirmed: !isGuess });
}

function throws(game, onTap) {
  const [roll, turn] = [last(game.rolls), last(last(game.rounds).turns)];
  if (!roll || !turn) return h("div", { class: "throws" });
  if (turn.ended === null) return h("div", { class: "throws" }, rollView(roll, { onTap }));
  return h("div", { class: "result" }, rollView(roll, { onTap }), h("span", {}, rollText(roll)));
}

function result(game, outcome, onTap) {
  const losing = last(shownRound(game).turns.filter((turn) => outcome.losers.includes(turn.player)));
  const roll = losing && rollsById(game).get(last(losing.rolls));
  return h("div", { class: "result outcome" }, roll && rollView(roll, { onTap }), h("span", {}, outcomeText(outcome, guessBehindOutcome(game))));
}

// `onRoll` gets a roll that is tapped. `onName` gets the name, for those among `tappable`.
export function drawSeats(element, { game, odds }, taps = {}) {
  const players = game ? game.players.filter(({ name }) => !game.gone.includes(name)) : [];
  const crowded = players.length >= CROWDED_FROM;
  element.classList.toggle("crowded", crowded);
  paint(element, [game, odds, Boolean(taps.onRoll)], () => players.map((player) => seat(game, player, odds, crowded, taps)));
  fitAll(element);
}

function seat(game, { name, lives }, odds, crowded, { onRoll, onName, tappable = [] }) {
  const [rolls, late] = [rollsById(game), game.latecomers.includes(name)];
  const ids = shownRound(game).turns.filter((turn) => turn.player === name).flatMap((turn) => turn.rolls).slice(-3);
  const [current, losing, out] = [game.turn === name, game.losing.includes(name), !lives && !late];
  const isSure = !freshOutcome(game) || !guessBehindOutcome(game);
  const tag = late ? "seat.late" : out && isSure ? "seat.out" : losing ? "seat.losing" : null;
  const chance = odds ? odds.lose[name] : undefined;
  const who = [
    h("span", { class: "name-box" }, fitted(nameView(name))),
    h("span", { class: "facts" },
      (lives > 0 || (out && !isSure)) && hearts(lives, game.rules.lives, crowded ? (tag || odds ? 0 : 5) : 6),
      tag && h("span", { class: "tag" }, t(tag)),
      chance !== undefined && h("span", { class: "chance", title: t("setting.odds") }, percent(chance)),
    ),
  ];
  return h(
    "li",
    { class: classes({ seat: true, current, losing, out: out && isSure }), "aria-current": current && "true" },
    tappable.includes(name)
      ? h("button", { class: "who", title: t("fix.turn", { name }), "data-focus": `seat ${name}`, onclick: () => onName(name) }, who)
      : h("div", { class: "who" }, who),
    ids.map((id) => rollView(rolls.get(id), { onTap: onRoll, earlier: id !== last(ids) })),
  );
}
