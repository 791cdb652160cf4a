// What a change would do to a game, line by line.

import { dice, hearts, score } from "./dice.js";
import { h } from "./dom.js";
import { headline } from "./outcomes.js";
import { t } from "./texts.js";

const THROWS_LISTED = 6;

const tiesWithoutRollOff = (game) => game.rounds.filter(({ outcome }) => outcome && outcome.no_roll_off).length;
const line = (...content) => h("li", {}, content);

function movedLine({ dice: faces, from, to }) {
  const key = !from ? "effect.added" : !to ? "effect.dropped" : "effect.moved";
  return line(dice(faces), h("span", {}, t(key, { score: score(faces), from, to })));
}

const livesLine = ({ name, from, to }) =>
  h("li", { class: "changed-lives" }, hearts(to, Infinity, 0), h("span", {}, t("effect.lives", { name, from, to })));

// `effect` is from a preview, and `before` and `after` are the game on either side of it.
export function effectView({ moved, lives, points, winner }, before, after) {
  const unlisted = moved.length - THROWS_LISTED;
  const warning = (text) => h("li", { class: "warning" }, text);
  return h("ul", { class: "effect" },
    moved.slice(0, THROWS_LISTED).map(movedLine),
    unlisted > 0 && line(t("effect.more", { count: unlisted })),
    !moved.some(({ from, to }) => from && to) && line(t("effect.none_moved")),
    points
      ? (points.length ? points.map((change) => h("li", { class: "changed-lives" }, t("effect.points", change))) : line(t("effect.no_points")))
      : (lives.length ? lives.map(livesLine) : line(t("effect.no_lives"))),
    tiesWithoutRollOff(after) > tiesWithoutRollOff(before) && warning(t("round.no_roll_off")),
    winner && winner.from && !winner.to && warning(t("effect.unfinished", { name: winner.from })),
    line(h("strong", {}, headline(after))),
  );
}
