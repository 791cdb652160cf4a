// The scorecard that phones and the TV share: the stage, and the seats.

import { hearts, isMexico, rollView, score } from "./dice.js";
import { classes, h, paint } from "./dom.js";
import { freshOutcome, rollsById, shownRound } from "./game.js";
import { outcomeText } from "./outcomes.js";
import { percent, t } from "./texts.js";

const CROWDED_FROM = 6;

export function drawStage(element, { game, odds, settings }, onTap) {
  paint(element, [game, odds, settings.forfeit, Boolean(onTap)], () => {
    if (!game) return h("h2", {}, t("waiting"));
    const outcome = freshOutcome(game);
    const round = game.roll_off ? t("roll_off") : t("round", { number: game.round });
    const left = !game.winner && t("throws_left", { count: game.roll_limit - game.rolls_used });
    return [
      h("p", { class: "over" }, [round, left].filter(Boolean).join(" · ")),
      h("h2", { class: game.winner && "winner" }, game.winner ? t("wins", { name: game.winner }) : t("turn", { name: game.turn })),
      outcome ? result(game, outcome, onTap) : throws(game, onTap),
      outcome?.losers.length > 0 && settings.forfeit && h("p", { class: "forfeit" }, settings.forfeit),
      game.to_beat && h("p", { class: "beat" }, t("to_beat", { score: score(game.to_beat) })),
      odds && odds.if_stand !== null &&
        h("p", { class: "odds" }, t("odds.choice", { stand: percent(odds.if_stand), again: percent(odds.if_throw) })),
    ];
  });
}

function throws(game, onTap) {
  const roll = game.rolls.at(-1);
  if (!roll) return h("div", { class: "throws" });
  if (game.rounds.at(-1).turns.at(-1).ended === null) return h("div", { class: "throws" }, rollView(roll, { onTap }));
  const words = t("threw", { name: roll.player, score: isMexico(roll.dice) ? t("mexico") : score(roll.dice) });
  return h("div", { class: "result" }, rollView(roll, { onTap }), h("span", {}, words));
}

function result(game, outcome, onTap) {
  const losing = shownRound(game).turns.findLast((turn) => outcome.losers.includes(turn.player));
  const roll = losing && rollsById(game).get(losing.rolls.at(-1));
  return h("div", { class: "result" }, roll && rollView(roll, { onTap }), h("span", {}, outcomeText(outcome)));
}

export function drawSeats(element, { game, odds }, onTap) {
  const players = game?.players.filter(({ name }) => !game.gone.includes(name)) ?? [];
  const crowded = players.length >= CROWDED_FROM;
  element.classList.toggle("crowded", crowded);
  paint(element, [game, odds, Boolean(onTap)], () => players.map((player) => seat(game, player, odds, crowded, onTap)));
}

function seat(game, { name, lives }, odds, crowded, onTap) {
  const [rolls, late] = [rollsById(game), game.latecomers.includes(name)];
  const ids = shownRound(game).turns.filter((turn) => turn.player === name).flatMap((turn) => turn.rolls).slice(-3);
  const [current, losing, out] = [game.turn === name, game.losing.includes(name), !lives && !late];
  const tag = late ? "seat.late" : out ? "seat.out" : losing ? "seat.losing" : null;
  const chance = odds?.lose[name];
  return h(
    "li",
    { class: classes({ seat: true, current, losing, out }), "aria-current": current && "true" },
    h("div", { class: "who" },
      h("span", { class: "name" }, name),
      h("span", { class: "facts" },
        lives > 0 && hearts(lives, game.rules.lives, crowded ? (tag || odds ? 0 : 5) : 6),
        tag && h("span", { class: "tag" }, t(tag)),
        chance !== undefined && h("span", { class: "chance", title: t("setting.odds") }, percent(chance)),
      ),
    ),
    ids.map((id) => rollView(rolls.get(id), { onTap, earlier: id !== ids.at(-1) })),
  );
}
