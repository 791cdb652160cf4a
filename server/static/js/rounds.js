// A game round by round, the newest first.

import { rollView } from "./dice.js";
import { h } from "./dom.js";
import { rollsById, unsureRolls } from "./game.js";
import { nameView } from "./names.js";
import { outcomeText, unscoredText } from "./outcomes.js";
import { keepsake } from "./pictures.js";
import { t } from "./texts.js";

const ROUNDS_WITH_PICTURES = 3; // older ones show theirs when tapped

export function roundsView(game, onTap) {
  const rolls = rollsById(game);
  const views = game.rounds.map((round, index) => {
    const { turns, outcome } = round;
    const pictured = onTap && index >= game.rounds.length - ROUNDS_WITH_PICTURES;
    const view = (roll) => rollView(roll, { onTap, numbered: false, extra: pictured && keepsake(roll) });
    const line = (turn) =>
      h("li", {},
        nameView(turn.roll_off ? `${t("roll_off")}: ${turn.player}` : turn.player),
        turn.rolls.map((id) => view(rolls.get(id))),
      );
    return turns.length > 0 && h("div", { class: "round" },
      h("h3", {}, t("round", { number: index + 1 })),
      h("ol", {}, turns.map(line)),
      outcome && h("p", {}, outcomeText(outcome, unsureRolls(game, [round])[0])),
    );
  });
  const note = game.rolls.length ? unscoredText(game) : t("history.empty");
  return [note && h("p", { class: "quiet" }, note), views.reverse()];
}
