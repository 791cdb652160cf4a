// A game round by round, the newest first.

import { rollView } from "./dice.js";
import { h } from "./dom.js";
import { rollsById } from "./game.js";
import { outcomeText } from "./outcomes.js";
import { keepsake } from "./pictures.js";
import { t } from "./texts.js";

const ROUNDS_WITH_PICTURES = 3; // older ones show theirs when tapped

export function roundsView(game, onTap) {
  const rolls = rollsById(game);
  const views = game.rounds.map(({ turns, outcome }, index) => {
    const pictured = onTap && index >= game.rounds.length - ROUNDS_WITH_PICTURES;
    const view = (roll) => rollView(roll, { onTap, numbered: false, extra: pictured && keepsake(roll) });
    const line = (turn) =>
      h("li", {},
        h("span", { class: "one-line" }, turn.roll_off ? `${t("roll_off")}: ${turn.player}` : turn.player),
        turn.rolls.map((id) => view(rolls.get(id))),
      );
    return turns.length > 0 && h("div", { class: "round" },
      h("h3", {}, t("round", { number: index + 1 })),
      h("ol", {}, turns.map(line)),
      outcome && h("p", {}, outcomeText(outcome)),
    );
  });
  return game.rolls.length ? views.reverse() : [h("p", { class: "quiet" }, t("history.empty"))];
}
