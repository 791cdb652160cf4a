// A game round by round, the newest first.

import { rollView, scoreAs } from "./dice.js";
import { h } from "./dom.js";
import { charges, hasBegun, rollsById, unsureRolls } from "./game.js";
import { nameView } from "./names.js";
import { chargeText, outcomeText, unscoredText } from "./outcomes.js";
import { keepsake } from "./pictures.js";
import { claimView } from "./stages.js";
import { t } from "./texts.js";

const ROUNDS_WITH_PICTURES = 3; // older ones show theirs when tapped

const firstId = ({ claims, turns }) => (claims ? claims[0].id : turns[0].rolls[0]);

export function roundsView(game, onTap) {
  scoreAs(game.rules);
  const rolls = rollsById(game);
  const views = game.rounds.map((round, index) => {
    const { turns, outcome, claims = [] } = round;
    const pictured = onTap && index >= game.rounds.length - ROUNDS_WITH_PICTURES;
    const view = (roll) => rollView(roll, { onTap, numbered: false, extra: pictured && keepsake(roll) });
    const line = (turn) =>
      h("li", {},
        nameView(turn.roll_off ? `${t("roll_off")}: ${turn.player}` : turn.player),
        turn.rolls.map((id) => view(rolls.get(id))),
      );
    const said = (claim) => h("li", {}, nameView(claim.player), claimView(claim, { onTap, numbered: false }));
    const next = game.rounds.slice(index + 1).find(hasBegun);
    const charged = charges(game).filter(({ id }) => (!index || id >= firstId(round)) && !(next && id >= firstId(next)));
    return hasBegun(round) && h("div", { class: "round" },
      h("h3", {}, t("round", { number: index + 1 })),
      h("ol", {}, claims.map(said), turns.map(line)),
      outcome && h("p", {}, outcomeText(outcome, game, unsureRolls(game, [round])[0])),
      charged.map((charge) => h("p", {}, chargeText(charge, game))),
    );
  });
  const note = hasBegun(game.rounds[0]) ? unscoredText(game) : t("history.empty");
  return [note && h("p", { class: "quiet" }, note), views.reverse()];
}
